"""Reports made by the real binary (CHRONOREG, or else on PATH), opened in the browsers on PATH."""

import csv
import functools
import math
import os
import random
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = ["</script><script>window.hit=1</script>", "<img src=x onerror=window.hit=1>", "A&B 'β' <!--"]

# The browsers open local files only. They look up no name, and their own services stay off.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
]
FIREFOX_PREFERENCES = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def cli():
    def cli(*arguments, status=0):
        done = subprocess.run(
            [os.getenv("CHRONOREG", "chronoreg"), *map(str, arguments)], capture_output=True, check=False
        )
        assert done.returncode == status, done.stderr.decode()
        return done.stdout.decode() + done.stderr.decode()

    return cli


@pytest.fixture(scope="session")
def rows():
    return lambda text: list(csv.DictReader(text.splitlines(), delimiter="\t"))


@pytest.fixture(scope="session")
def infer(cli, tmp_path_factory):
    """Fits generated genes with symbols, three of them hostile, beside a constant gene with a hostile id."""
    data = tmp_path_factory.mktemp("private-folder")
    cli("generate", "-o", data, "--genes", 70, "--series", 8, "--stimulated", 0.15)
    header, *body = (line.split("\t") for line in (data / "expression.tsv").read_text().splitlines())
    names = dict(zip((data / "regulators.txt").read_text().split(), HOSTILE, strict=False))
    table = [[header[0], "symbol", *header[1:]]]
    table += [[gene, names.get(gene, f"Sym{gene[1:]}x"), *values] for gene, *values in body]
    table.append([HOSTILE[0] + "flat", "Flat1", *["8.5"] * len(header[1:])])
    (data / "expression.tsv").write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")

    def infer(folder, *options, status=0):
        sides = ["--samples", data / "samples.tsv", "--regulators", data / "regulators.txt"]
        cli("infer", data / "expression.tsv", *sides, "-o", folder, *options, status=status)
        return folder

    return infer


@pytest.fixture(scope="session", params=["bayes", "sde", "second-order"])
def result(request, infer, tmp_path_factory):
    loose = ["--min-correlation", 0.5] if request.param == "second-order" else []
    return infer(tmp_path_factory.mktemp("result"), "--method", request.param, *loose)


@pytest.fixture(scope="session")
def network(infer, tmp_path_factory):
    """The result of the default method alone, for tests that the method does not matter to."""
    return infer(tmp_path_factory.mktemp("network"))


@pytest.fixture(scope="session")
def write_table():
    def write_table(path, columns, genes):
        lines = [["gene", *columns], *([name, *values] for name, values in genes.items())]
        path.write_text("".join("\t".join(map(str, line)) + "\n" for line in lines), encoding="utf-8")
        return path

    return write_table


@pytest.fixture(scope="session")
def respond(cli, write_table, tmp_path_factory):
    """Fits the usual experiment: counts of a control and two treatments, with a prior.

    EARLY, which is not measured, drives g0 to g29 in both treatments, and TWIN has the same targets. LATE
    drives g30 to g59 in `drug` alone. One sample has failed.
    """
    data, draw = tmp_path_factory.mktemp("usual"), random.Random(1)
    series = ["mock", "drug", HOSTILE[1]]
    design = [(name, time, copy) for name in series for time in [0, 1, 2, 4, 8, 24] for copy in "abc"]

    def count(gene, name, time, copy):
        early = 3 * (1 - math.exp(-time)) * (gene < 30 and name != "mock")
        late = 2.5 * (time > 4) * (30 <= gene <= 60 and name == "drug")
        noise = 2 if (name, time, copy) == ("drug", 2, "b") else 0.15
        depth = 3 if (name, time, copy) == ("mock", 0, "a") else 1
        return round(depth * 2 ** (6 + gene % 5 + early + late + draw.gauss(0, noise)))

    names = [f"s{k}" for k in range(len(design))]
    genes = {"LATE" if g == 60 else f"g{g}": [count(g, *sample) for sample in design] for g in range(400)}
    write_table(data / "counts.tsv", names, genes)
    sheet = [f"{name}\t{series}\t{time}h\n" for name, (series, time, _) in zip(names, design, strict=True)]
    (data / "samples.tsv").write_text("sample\tseries\ttime\n" + "".join(sheet))
    regulons = {"EARLY": range(30), "TWIN": range(2, 26), "LATE": range(30, 55)}
    regulons |= {f"g{k}": draw.sample(range(100, 400), 20) for k in range(61, 80)}
    edges = [f"{regulator}\tg{target}\t1\n" for regulator, targets in regulons.items() for target in targets]
    (data / "prior.tsv").write_text("regulator\ttarget\tsign\n" + "".join(edges))
    (data / "regulators.txt").write_text("LATE\n" + "".join(f"g{k}\n" for k in [0, *range(61, 70)]))

    @functools.cache
    def respond(*options, prior=True):
        folder = tmp_path_factory.mktemp("story")
        sides = ["--samples", data / "samples.tsv", "--regulators", data / "regulators.txt"]
        sides += ["--prior", data / "prior.tsv"] * prior
        cli("infer", data / "counts.tsv", *sides, "--control", "mock", "-o", folder, *options)
        return folder

    return respond


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"these tests need {names[0]} on PATH; on Debian, run `apt-get install {names[0]}`"
    return found


@pytest.fixture(scope="session")
def launch():
    """Starts each browser once. Playwright drives a stock Firefox through WebDriver BiDi."""
    with sync_playwright() as playwright:

        @functools.cache
        def launch(engine):
            if engine == "chromium":
                path = program("chromium", "chromium-browser")
                return playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
            return playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=program("firefox-esr", "firefox"),
                firefox_user_prefs=FIREFOX_PREFERENCES,
                # Without this, a released Firefox ignores the preference for its settings server.
                env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
            )

        yield launch


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def visit(launch, engine):
    """Opens a folder's report. Any console message, request or injected script then fails the test."""
    pages, trouble = [], []

    def visit(folder, width=1280, fragment="", scripts=True):
        address = (folder / "report.html").as_uri()
        page = launch(engine).new_page(viewport={"width": width, "height": 900}, java_script_enabled=scripts)
        pages.append(page)
        own = (address, "data:", "blob:")
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        page.settle = lambda: page.wait_for_selector("body[aria-busy=false]")
        page.goto(address + fragment)
        if scripts:
            page.settle()
        return page

    yield visit
    for page in pages:
        assert page.evaluate("window.hit") is None
        assert page.locator("img").count() == 0
        markup = page.locator("main").evaluate("main => main.outerHTML")
        assert re.findall(r"(?:NaN|undefined|Infinity|null(?! model)|\[object).{0,60}", markup)[:3] == []
        page.close()
    assert trouble == []
