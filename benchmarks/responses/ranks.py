"""Where the known drivers of an experiment are ranked."""

import numpy as np
import pandas as pd
from scipy.stats import gmean

from ..tables import read, show
from . import peers
from .bench import Bench, Study

COMPLEXES = ["AP1", "NFKB"]
MATRICES = ["yeast_kemmeren_deletion_log2fc.tsv", "yeast_idea_induction_15min_log2fc.tsv"]


def rankable(study: Study) -> set[str]:
    """The prior's regulators that are genes and have enough measured targets."""
    assert study.prior
    net = peers.network(study.prior)
    measured = net[net["target"].isin(pd.read_csv(study.expression, sep="\t", usecols=[0]).iloc[:, 0])]
    sizes = measured["source"].value_counts()
    return set(sizes.index[sizes >= peers.FEWEST_TARGETS]) - set(COMPLEXES)


def typical_rank(scores: pd.DataFrame, labels: pd.DataFrame, regulators: set[str]) -> float:
    """The geometric mean, over series, of that of the primary drivers' ranks among unlabelled regulators.

    One that has no score ranks last.
    """
    by_series = []
    for series, own in scores.groupby("series"):
        score = own.set_index("regulator")["score"].reindex(sorted(regulators)).fillna(-np.inf)
        known = labels[(labels["series"] == series) & labels["regulator"].isin(regulators)]
        rivals = score.drop(known["regulator"])
        primary = known.loc[known["role"] == "primary", "regulator"]
        if len(primary):
            by_series.append(gmean([1 + (rivals >= score[driver]).sum() for driver in primary]))
    return float(gmean(by_series))


def ulm_scores(study: Study) -> pd.DataFrame:
    """The root mean square over the times, which is the best way to use it."""
    assert study.prior
    net = peers.network(study.prior)
    each = {name: peers.ulm(change, net).pow(2).mean(axis=1) for name, change in peers.changes(study).items()}
    table: pd.DataFrame = pd.concat(each, names=["series", "regulator"]).rename("score").reset_index()
    return table


def _row(bench: Bench, study: Study, labels: pd.DataFrame) -> dict[str, object]:
    [drivers], regulators = bench.infer(study, "drivers"), rankable(study)
    row: dict[str, object] = {"set": study.name, "chronoreg": typical_rank(drivers, labels, regulators)}
    if bench.peers:
        row["decoupler ULM"] = typical_rank(ulm_scores(study), labels, regulators)
    return row | {"selected in a series": drivers.groupby("series")["selected"].sum().median()}


def real_experiments(bench: Bench) -> None:
    """The textbook drivers of the bulk experiments."""
    rows = [
        _row(bench, study, read(bench.data / study.name / "drivers.tsv")) for study in bench.bulk_studies()
    ]
    table = pd.DataFrame(rows).set_index("set")
    ranks = table.drop(columns="selected in a series")
    means = {"all": ranks.apply(gmean)}
    if bench.peers:
        gains = (ranks["decoupler ULM"] / ranks["chronoreg"]).nlargest(3).index
        means["without the three that gain most"] = ranks.drop(gains).apply(gmean)
    show("Typical rank of a driver", pd.concat([table, pd.DataFrame(means).T]).reset_index(names="set"))


def perturbations(bench: Bench) -> None:
    """The deleted or induced factor, from one column of changes. The scoring was chosen on the odd ones."""
    rows = []
    for name in MATRICES:
        matrix = pd.read_csv(bench.knowledge / "truth" / name, sep="\t", index_col="gene")
        study = Study(name, bench.scratch, bench.scratch, bench.knowledge / "yeast" / "yeastract.tsv")
        study = study.having(bench.scratch, expression=matrix.assign(zero=0.0))
        factors = list(matrix.columns[matrix.columns.isin(rankable(study))])
        for half, chosen in [("odd", factors[::2]), ("even", factors[1::2])]:
            sheet = [
                (sample, factor, time) for factor in chosen for time, sample in enumerate(["zero", factor])
            ]
            samples = pd.DataFrame(sheet, columns=["sample", "series", "time"])
            labels = pd.DataFrame({"series": chosen, "regulator": chosen, "role": "primary"})
            row = _row(bench, study.having(bench.scratch, samples=samples), labels)
            del row["selected in a series"]
            rows.append(row | {"half": half})
    show("Typical rank of the perturbed factor", pd.DataFrame(rows))
