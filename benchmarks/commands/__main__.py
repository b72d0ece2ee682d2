"""Times every command through the command line, Python and R, on generated counts, in a few minutes.

The small shape has 500 genes and 50 regulators, and the large one 20,000 and 1,600, each in 4 series of
12 times. The shapes genes, regulators, times and series have ten times as many of that as the small one.
It needs release builds of the Python package with anndata and, for R's columns, of the R package.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import pandas as pd

import chronoreg

from ..program import parser, run
from ..tables import show
from .files import SHAPES, Files
from .in_python import Session
from .jobs import OTHERS, USUAL, Job

CELLS = "sparse cells"


def _seconds(seconds: float) -> str:
    return f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 0}f}"


def _in_r(files: Files, calls: list[str]) -> list[str]:
    """The cost of each call, or nothing where the R package is not installed."""
    has_package = ["Rscript", "-e", "library(chronoreg)"]
    if (
        not shutil.which("Rscript")
        or subprocess.run(has_package, capture_output=True, check=False).returncode
    ):
        return [""] * len(calls)
    names = files.names | {"folder": files.folder, "promoters": files.promoters, "motifs": files.motifs}
    command = ["Rscript", str(Path(__file__).with_name("in_r.R")), *(f"{k}={v}" for k, v in names.items())]
    printed = subprocess.check_output(command, input="\n".join(calls) + "\n", text=True)
    return [_seconds(float(seconds)) for seconds in printed.split()]


def _costs(files: Files, jobs: list[Job]) -> pd.DataFrame:
    """A row for each job, and a column for each interface."""
    costs = {job.name: files.chronoreg.cost(*job.command(files)) for job in jobs}
    command = {name: f"{_seconds(cost.cpu)} ({cost.memory:,.0f})" for name, cost in costs.items()}
    session, repeated = Session(files), [job for job in jobs if files.shape == "small" or not job.is_long]
    python = {job.name: _seconds(session.cost(job.python)) for job in repeated if job.python}
    calls = {job.name: job.r for job in repeated if job.r}
    r = dict(zip(calls, _in_r(files, list(calls.values())), strict=True))
    return pd.DataFrame({f"{files.shape}: command": command, "Python": python, "R": r}, list(command))


def main() -> None:
    """Runs the jobs asked for, on the shapes asked for."""
    line = parser("commands", __doc__)
    line.add_argument("--shapes", nargs="+", choices=SHAPES, default=["small", "large"])
    line.add_argument("--all", action="store_true", help="also other layouts, methods and slow options")
    line.add_argument("--only", default="", metavar="REGEX", help=f"the rows whose names match, or '{CELLS}'")
    line.add_argument("--keep", type=Path, metavar="DIR", help="keep inputs and results here, and reuse them")
    options = line.parse_args()
    warnings.simplefilter("ignore", chronoreg.ChronoregWarning)
    if re.search(options.only, CELLS):
        designs = (run(sys.executable, "-m", f"{__package__}.cells", kind) for kind in ("time", "pseudotime"))
        rows = [json.loads(printed) for printed, _ in designs]
        show("20,000 genes in 100,000 sparse cells, on all cores", pd.DataFrame(rows))

    os.environ["RAYON_NUM_THREADS"] = "1"
    if jobs := [job for job in USUAL + options.all * OTHERS if re.search(options.only, job.name)]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = options.keep or Path(scratch)
            tables = [
                _costs(Files(options.chronoreg, folder / shape, shape), jobs) for shape in options.shapes
            ]
        show("CPU seconds on one thread (peak MiB)", pd.concat(tables, axis=1).reset_index(names="work"))


if __name__ == "__main__":
    main()
