"""Generated inputs of several shapes, in each format, and the results that commands start from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from ..program import Chronoreg
from ..sets import GENOME, Experiment
from ..tables import read

SHAPES = {
    "small": "--genes 500 --regulators 50 --series 4 --times 12",
    "genes": "--genes 5000 --regulators 50 --series 4 --times 12",
    "regulators": "--genes 500 --regulators 500 --series 4 --times 12",
    "times": "--genes 500 --regulators 50 --series 4 --times 120",
    "series": "--genes 500 --regulators 50 --series 40 --times 12",
    "large": GENOME,
}

PROMOTER_BASES, MOTIFS, MOTIF_BASES = 1000, 100, 10

FORMATS: dict[str, Callable[[pd.DataFrame, Path], object]] = {
    "gzipped.tsv.gz": lambda table, path: table.to_csv(path, sep="\t"),
    "decimal_comma.csv": lambda table, path: table.to_csv(path, sep=";", decimal=",", lineterminator="\r\n"),
    "utf16.txt": lambda table, path: table.to_csv(path, sep="\t", encoding="utf-16"),
    "genes_in_columns.csv": lambda table, path: table.T.to_csv(path, index_label="sample"),
    "long.csv": lambda table, path: table.melt(var_name="sample", ignore_index=False).to_csv(path),
    "workbook.xlsx": lambda table, path: table.to_excel(path),
}


@dataclass
class Files:
    """What the commands need for one shape. Each file is made when first asked for."""

    chronoreg: Chronoreg
    folder: Path
    shape: str

    @cached_property
    def experiment(self) -> Experiment:
        """The generated data."""
        return Experiment.generated(self.chronoreg, self.folder, f"{SHAPES[self.shape]} --values counts", 2)

    @cached_property
    def promoters(self) -> Path:
        """A random sequence for each gene."""
        genes, path = read(self.experiment.expression)["gene"], self.folder / "promoters.fa"
        bases = np.random.default_rng(0).choice(
            np.frombuffer(b"ACGT", np.uint8), (len(genes), PROMOTER_BASES)
        )
        path.write_text(
            "".join(f">{gene}\n{row.tobytes().decode()}\n" for gene, row in zip(genes, bases, strict=True))
        )
        return path

    @cached_property
    def motifs(self) -> Path:
        """Random motifs, in JASPAR's format."""
        path, random = self.folder / "motifs.jaspar", np.random.default_rng(0)
        with path.open("w") as file:
            for number in range(MOTIFS):
                counts = (100 * random.dirichlet([0.2] * 4, MOTIF_BASES)).round().astype(int).T
                rows = (
                    f"{base} [ {' '.join(map(str, row))} ]" for base, row in zip("ACGT", counts, strict=True)
                )
                print(f">M{number} TF{number}", *rows, sep="\n", file=file)
        return path

    def inputs(self, layout: str | None = None) -> list[object]:
        """The arguments of `infer` and `inspect`, with the expression in one of `FORMATS`."""
        path = self.folder / layout if layout else self.experiment.expression
        if layout and not path.exists():
            FORMATS[layout](read(self.experiment.expression).set_index("gene"), path)
        return [path, "--samples", self.experiment.samples, *self.experiment.candidates()]

    def infer(self, name: str, *options: object) -> list[object]:
        """The command that fits the result `name`."""
        return ["infer", *self.inputs(), "-o", self.folder / name, "--force", "--no-report", *options]

    def result(self) -> Path:
        """The result with the true edges as prior, which is fitted unless a timed command has done that."""
        if not (self.folder / "result").exists():
            self.chronoreg.text(*self.infer("result", "--prior", self.experiment.gold))
        return self.folder / "result"

    @cached_property
    def names(self) -> dict[str, str]:
        """The `regulator` and the `target` of the best edge, and the `first` and `second` series."""
        best, series = (
            read(self.result() / "edges.tsv").iloc[0],
            read(self.experiment.samples)["series"].unique(),
        )
        return {
            "regulator": best["regulator"],
            "target": best["target"],
            "first": series[0],
            "second": series[1],
        }
