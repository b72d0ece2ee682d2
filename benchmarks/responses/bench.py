"""The public experiments, and running chronoreg on one."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pandas as pd

from ..program import Chronoreg
from ..tables import read

PRIORS = {
    "human": "collectri.tsv",
    "mouse": "collectri.tsv",
    "yeast": "yeastract.tsv",
    "ecoli": "regulondb.tsv",
}


@dataclass(frozen=True)
class Study:
    """The files of an experiment, and its control series."""

    name: str
    expression: Path
    samples: Path
    prior: Path | None = None
    control: str | None = None

    def having(self, folder: Path, **tables: pd.DataFrame) -> Self:
        """The same with some of its tables replaced, by files in `folder`."""
        paths = {role: folder / f"{role}.tsv" for role in tables}
        for role, table in tables.items():
            table.to_csv(paths[role], sep="\t", index=role == "expression")
        return replace(self, **paths)  # type: ignore[arg-type]

    def arguments(self) -> list[object]:
        """Those of `chronoreg infer`."""
        prior = ["--prior", self.prior] if self.prior else []
        return [self.expression, "--samples", self.samples, "--control", self.control or "none", *prior]


@dataclass(frozen=True)
class Bench:
    """What every suite needs."""

    chronoreg: Chronoreg
    data: Path
    knowledge: Path
    scratch: Path
    runs: int
    seed: int
    peers: bool

    def study(self, name: str) -> Study:
        """A public experiment, with its organism's usual prior."""
        folder, organism = self.data / name, name.split("_")[0]
        control = (folder / "control.txt").read_text().strip() if (folder / "control.txt").exists() else None
        prior = self.knowledge / organism / PRIORS[organism]
        return Study(name, folder / "expression.tsv", folder / "samples.tsv", prior, control)

    def bulk_studies(self) -> list[Study]:
        """All but those of single cells."""
        names = sorted(path.parent.name for path in self.data.glob("*/drivers.tsv"))
        return [self.study(name) for name in names if not name.endswith("_cells")]

    def generated(self, design: str, seed: int) -> Study:
        """A new experiment; `design` holds options of `chronoreg generate`."""
        folder = self.scratch / "generated"
        self.chronoreg.text("generate", "-o", folder, "--force", "--seed", seed, *design.split())
        return Study(
            design, folder / "expression.tsv", folder / "samples.tsv", folder / "prior.tsv", "control"
        )

    def seeds(self) -> range:
        """Those of a suite that is no test of a null hypothesis."""
        return range(self.seed, self.seed + max(1, self.runs // 20))

    def infer(self, study: Study, *tables: str) -> list[pd.DataFrame]:
        """Some tables of its responses and drivers."""
        folder = self.scratch / "fit"
        options = ["--no-network", "--no-report", "--force", "--threads", 1, "-o", folder]
        self.chronoreg.text("infer", *study.arguments(), *options)
        return [read(folder / f"{name}.tsv") for name in tables]
