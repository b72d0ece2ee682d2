"""How often the 90% intervals of `simulate` hold the true effect of a knockout.

Each design is generated twice from one seed: as measured, for the fit, and without noise but with
every regulator knocked out, for the truth. Effects are in each gene's standard deviations.
"""

import tempfile
from pathlib import Path

import pandas as pd

from .program import Chronoreg, parser
from .sets import Experiment
from .tables import read, show

REGULATORS = 20
DESIGNS = {
    "default": "",
    "replicates": "--series 4 --times 9 --replicates 3",
    "steps": "--stimulus step --series 8 --times 9",
    "random starts": "--stimulus none --series 10 --times 11",
    "smooth": "--stimulus smooth --series 3 --times 17",
    "noisy": "--noise 0.3 --replicates 2",
    "no edges": "--no-edges",
}


def judged(chronoreg: Chronoreg, folder: Path, design: str, seed: int) -> pd.DataFrame:
    """A row for each knockout and each other gene that `simulate` lists, with the `true` effect."""
    design = f"--regulators {REGULATORS} {design}"
    given = Experiment.generated(chronoreg, folder / "given", design, seed)
    network = " ".join(word for word in design.split() if word == "--no-edges")
    noiseless = f"--regulators {REGULATORS} {network} --knockouts {REGULATORS} --noise 0 --biological-noise 0"
    exact = Experiment.generated(chronoreg, folder / "exact", noiseless, seed)
    chronoreg.text("infer", *given.inputs(), "-o", folder / "fit", "--force", "--no-report")
    spread = read(given.expression).set_index("gene").std(axis=1)
    truth = read(exact.expression).set_index("gene")
    tables = []
    for column in truth.filter(like="knockout_"):
        gene = str(column).removeprefix("knockout_")
        changes = chronoreg.table("simulate", folder / "fit", "--knockout", gene, "--top", "1")
        true = (truth[column] - truth["wild_type"]) / spread
        tables.append(changes.query("not held").assign(true=changes["gene"].map(true)))
    return pd.concat(tables)


def figures(rows: pd.DataFrame) -> dict[str, float]:
    """Coverage, of all intervals and of those that exclude zero."""
    holds = rows["true"].between(rows["effect_lower"], rows["effect_upper"])
    sure = rows["effect_lower"] * rows["effect_upper"] > 0
    return {
        "listed": len(rows),
        "hold the truth": holds.mean(),
        "exclude zero": sure.sum(),
        "of those, hold the truth": holds[sure].mean(),
        "right direction": (rows["true"] * rows["effect"] > 0)[sure].mean(),
        "far end over near end": (rows["effect_upper"] / rows["effect_lower"])[sure].map(ratio).median(),
    }


def ratio(value: float) -> float:
    return max(value, 1 / value)


def main() -> None:
    line = parser("intervals", __doc__)
    line.add_argument("--seed", type=int, default=1, help="of the first network")
    line.add_argument("--networks", type=int, default=2, help="of each design")
    arguments = line.parse_args()
    seeds = iter(range(arguments.seed, arguments.seed + arguments.networks * len(DESIGNS)))
    with tempfile.TemporaryDirectory() as scratch:
        rows = {
            name: pd.concat(
                [
                    judged(arguments.chronoreg, Path(scratch), design, next(seeds))
                    for _ in range(arguments.networks)
                ],
                ignore_index=True,
            )
            for name, design in DESIGNS.items()
        }
    rows["pooled"] = pd.concat(rows.values(), ignore_index=True)
    show(
        "Intervals of knockouts",
        pd.DataFrame({"design": name} | figures(each) for name, each in rows.items()),
    )


if __name__ == "__main__":
    main()
