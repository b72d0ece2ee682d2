"""The R package against the command: whether their tables are equal, and what a call costs.

It needs the package installed, built with the same profile as the binary. R's time is that of `infer` on a
matrix in memory and of making four tables; the command's is that of the whole run, without a report.
"""

import tempfile
from pathlib import Path

import pandas as pd

from .program import Chronoreg, parser, run
from .sets import GENOME, Experiment
from .tables import show

SCRIPT = Path(__file__).with_suffix(".R")
SETS = {"human_a549_dex": "human", "mouse_mef_nfkb": "mouse", "human_mcf7_p53": "human"}


def _race(chronoreg: Chronoreg, files: dict[str, Path], output: Path) -> dict[str, object]:
    options = [f"--{role}={file}" for role, file in files.items() if role != "expression"]
    command = chronoreg.cost(
        "infer", files["expression"], *options, "--threads=1", "--no-report", "-o", output
    )
    printed, _ = run("Rscript", SCRIPT, output, *(f"{role}={file}" for role, file in files.items()))
    seconds, equal, tables = printed.split()[-3:]
    row: dict[str, object] = {"equal tables": f"{equal} of {tables}", "command CPU s": command.cpu}
    return row | {"R CPU s": float(seconds), "ratio": float(seconds) / command.cpu}


def main() -> None:
    """Three real sets with their priors, and a generated genome."""
    line = parser("r", __doc__)
    line.add_argument("data", type=Path, help="the folder of real experiments")
    line.add_argument("knowledge", type=Path, help="the folder of public priors")
    line.add_argument("--only", nargs="+", choices=[*SETS, "genome"], default=[*SETS, "genome"])
    options, rows = line.parse_args(), []
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            files: dict[str, Path] = {}
            folder = options.data / name
            if name in SETS:
                files["prior"] = options.knowledge / SETS[name] / "collectri.tsv"
            else:
                folder = Path(scratch) / name
                Experiment.generated(options.chronoreg, folder, GENOME, 1)
            files |= {role: folder / f"{role}.tsv" for role in ("expression", "samples")}
            files["regulators"] = folder / "regulators.txt"
            rows.append({"set": name} | _race(options.chronoreg, files, Path(scratch) / "result"))
    show("R against the command", pd.DataFrame(rows))


if __name__ == "__main__":
    main()
