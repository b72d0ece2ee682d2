"""Result folders made by the real binary: the one that CHRONOREG names, or else that on PATH."""

import io
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest

AWKWARD_NAMES = ['<script>&"x', "1st-gene", "1st.gene", "Ünï β", "time", "sigmoid", "it's"]


def chronoreg(*arguments, status=0):
    command = [os.environ.get("CHRONOREG", "chronoreg"), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, done.stderr
    return done


@dataclass
class Result:
    folder: Path

    def run(self, command, *arguments, status=0):
        return chronoreg(command, self.folder, *arguments, status=status)

    def table(self, command, *arguments, **reading):
        return pd.read_csv(io.StringIO(self.run(command, *arguments).stdout), sep="\t", **reading)

    @property
    def edges(self):
        return pd.read_csv(self.folder / "edges.tsv", sep="\t")

    @property
    def selected(self):
        return self.edges.query("selected")


@pytest.fixture(scope="session")
def fit(tmp_path_factory):
    """Fits generated data whose regulators have awkward names, and of which one is no target."""
    results = {}

    def fit(*options, values="log"):
        if (options, values) not in results:
            folder = tmp_path_factory.mktemp("fit")
            design = ["--genes", 30, "--regulators", 7, "--series", 8, "--times", "2,3,4,5,6,7,8,10,12,14"]
            chronoreg("generate", "-o", folder, *design, "--stimulated", 0.2, "--values", values)
            names = dict(zip((folder / "regulators.txt").read_text().split(), AWKWARD_NAMES, strict=True))
            table = pd.read_csv(folder / "expression.tsv", sep="\t", index_col=0).rename(index=names)
            table.to_csv(folder / "expression.tsv", sep="\t")
            for file, genes in [("regulators.txt", AWKWARD_NAMES), ("targets.txt", table.index.drop("it's"))]:
                pd.Series(genes).to_csv(folder / file, sep="\t", index=False, header=False)
            chronoreg(
                *["infer", folder / "expression.tsv", "--samples", folder / "samples.tsv"],
                *["--regulators", folder / "regulators.txt", "--targets", folder / "targets.txt"],
                *["-o", folder / "result", "--no-report", *options],
            )
            results[options, values] = Result(folder / "result")
        return results[options, values]

    return fit


@pytest.fixture
def with_activities():
    return Result(Path(__file__).parents[2] / "crates/chronoreg/tests/data/format-1/bayes-prior")


@pytest.fixture(scope="session")
def without_its_driver(tmp_path_factory):
    """A fit with a prior to a table that lacks the one driver, that driver, and its true targets' signs."""
    folder = tmp_path_factory.mktemp("driver")
    design = ["--genes", 300, "--regulators", 15, "--series", 1, "--times", 7, "--replicates", 3]
    chronoreg("generate", "-o", folder, *design, "--drivers", 1, "--prior-wrong", 0.1)
    driver = pd.read_csv(folder / "gold_drivers.tsv", sep="\t").iloc[0]
    table = pd.read_csv(folder / "expression.tsv", sep="\t", index_col=0)
    table.drop(driver.regulator).to_csv(folder / "expression.tsv", sep="\t")
    chronoreg(
        *[
            "infer",
            folder / "expression.tsv",
            "--samples",
            folder / "samples.tsv",
            "--prior",
            folder / "prior.tsv",
        ],
        *["--regulators", folder / "regulators.txt", "-o", folder / "result", "--no-report"],
    )
    gold = pd.read_csv(folder / "gold.tsv", sep="\t", index_col="target")
    return Result(folder / "result"), driver.regulator, gold.sign[gold.regulator == driver.regulator]
