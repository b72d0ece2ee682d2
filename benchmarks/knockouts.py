"""Predicts the DREAM4 size-100 knockouts from the time series alone, and scores the predictions.

DATA holds dream4_100_1 to dream4_100_5 (Marbach et al. 2010), each with expression.tsv, samples.tsv,
samples_all.tsv and gold.tsv. A response is a gene's value in a knockout, less its median over all
knockouts; it is real if it exceeds four robust standard deviations of those values.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from .program import Chronoreg, parser
from .sets import DREAM4_100
from .tables import show

REAL = 4.0
MAD_TO_SD = 1.4826


def measured(folder: Path) -> pd.DataFrame:
    """A row for each knockout and each other gene, with its robust z-score."""
    sheet = pd.read_csv(folder / "samples_all.tsv", sep="\t").query("perturbation == 'knockout'")
    values = pd.read_csv(folder / "expression.tsv", sep="\t", index_col="gene")[sheet["sample"]]
    values.columns = pd.Index(sheet["perturbed"], name="regulator")
    centred = values.sub(values.median(axis=1), axis=0)
    scores = centred.div(MAD_TO_SD * centred.abs().median(axis=1), axis=0)
    pairs = scores.melt(value_name="z", ignore_index=False).reset_index().query("gene != regulator")
    gold = pd.read_csv(folder / "gold.tsv", sep="\t").rename(columns={"target": "gene"})
    return pairs.merge(gold[["regulator", "gene"]].assign(direct=1), how="left")


def predicted(chronoreg: Chronoreg, folder: Path, options: list[str], knockouts: list[str]) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as result:
        inputs = (folder / "expression.tsv", "--samples", folder / "samples.tsv")
        chronoreg.text("infer", *inputs, "-o", result, "--no-report", *options)
        return pd.concat(
            chronoreg.table("simulate", result, "--knockout", gene, "--top", "1").assign(regulator=gene)
            for gene in knockouts
        )


def score(pairs: pd.DataFrame) -> dict[str, float]:
    real = pairs["z"].abs() > REAL
    figures = {"responses": float(real.sum())}
    for column in ("expected_effect", "effect"):
        moved = pairs[real & (pairs[column] != 0)]
        figures[f"{column}_moved"] = len(moved) / real.sum()
        figures[f"{column}_direction"] = float((np.sign(moved[column]) == np.sign(moved["z"])).mean())
        figures[f"{column}_auroc"] = roc_auc_score(real, pairs[column].abs())
    for name, kind in (("direct", pairs["direct"] == 1), ("indirect", pairs["direct"] == 0)):
        kept = ~real | kind
        figures[f"{name}_auroc"] = roc_auc_score(real[kept], pairs["expected_effect"][kept].abs())
    return figures


def main() -> None:
    line = parser("knockouts", __doc__)
    line.add_argument("data", type=Path, metavar="DATA")
    line.add_argument("options", nargs="*", help="passed to infer, after --")
    arguments = line.parse_intermixed_args()
    networks = {}
    for name in DREAM4_100:
        folder = arguments.data / name
        truth = measured(folder)
        changes = predicted(arguments.chronoreg, folder, arguments.options, list(truth["regulator"].unique()))
        networks[folder.name] = truth.merge(changes, how="left", on=["regulator", "gene"]).fillna(0)
    networks["pooled"] = pd.concat(networks.values(), ignore_index=True)
    figures = pd.DataFrame({name: score(pairs) for name, pairs in networks.items()})
    show("Knockouts predicted from time series", figures.reset_index(names="figure"))


if __name__ == "__main__":
    main()
