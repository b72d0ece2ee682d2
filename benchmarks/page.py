"""How long Chromium takes to open the report of each result folder and to draw all of it."""

import argparse
import shutil
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def seconds(browser: Browser, report: Path) -> tuple[float, float]:
    """The wall time until the page is painted, and the CPU time of all threads of its renderer."""
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        page.goto(report.resolve().as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        wall = page.evaluate(PAINTED) / 1000
        metrics = {
            metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]
        }
        return wall, metrics["ProcessTime"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.page", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        print("folder\tMB\twall_s\tcpu_s")
        for folder in arguments.folders:
            report = folder / "report.html"
            wall, cpu = map(
                median, zip(*(seconds(browser, report) for _ in range(arguments.runs)), strict=True)
            )
            print(f"{folder}\t{report.stat().st_size / 1e6:.1f}\t{wall:.2f}\t{cpu:.2f}")


if __name__ == "__main__":
    main()
