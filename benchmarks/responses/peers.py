"""decoupler, limma and DESeq2, used as their manuals advise."""

from pathlib import Path

import numpy as np
import pandas as pd

from ..program import run
from ..tables import read
from .bench import Study

SCRIPT = Path(__file__).with_name("peers.R")
FEWEST_TARGETS = 5


def changes(study: Study) -> dict[str, pd.DataFrame]:
    """For each series, genes by times: the mean log2 change from the control, or else from the start."""
    samples = read(study.samples)
    levels = read(study.expression).set_index("gene")[samples["sample"].unique()]
    if (levels.dtypes == np.int64).all():
        logs = levels[(levels > 0).all(axis=1)].apply(np.log)
        sizes = logs.sub(logs.mean(axis=1), axis=0).median().apply(np.exp)
        levels = (levels / sizes + 5).apply(np.log2)
    means = {}
    for name, series in samples.groupby("series"):
        by_time = {time: levels[point["sample"]].mean(axis=1) for time, point in series.groupby("time")}
        means[str(name)] = pd.DataFrame(by_time).T.interpolate(limit_direction="both").T
    found = {}
    for name, own in means.items():
        if name != study.control:
            change = own - means[study.control] if study.control else own.sub(own.iloc[:, 0], axis=0)
            change = change.dropna(axis=1, how="all").fillna(0)
            found[name] = change.loc[:, change.std() > 1e-6]
    return found


def network(prior: Path) -> pd.DataFrame:
    """A prior in decoupler's form; an edge without a sign activates."""
    edges = read(prior).query("regulator != target").drop_duplicates(["regulator", "target"])
    weight = np.where(edges["sign"].astype(str).str.startswith("-"), -1.0, 1.0)
    return pd.DataFrame({"source": edges["regulator"], "target": edges["target"], "weight": weight})


def ulm(change: pd.DataFrame, net: pd.DataFrame) -> pd.DataFrame:
    """decoupler's univariate linear model: regulators by the columns of `change`."""
    import decoupler

    scores: pd.DataFrame = decoupler.mt.ulm(
        change.T.rename(index=str), net, tmin=FEWEST_TARGETS, empty=False
    )[0]
    return scores.T.set_axis(change.columns, axis=1)


def differential(method: str, study: Study, output: Path) -> tuple[pd.Series, float]:
    """Each gene's adjusted p-value by a method of `peers.R`, and its CPU time from a matrix in memory."""
    seconds, _ = run("Rscript", SCRIPT, method, study.expression, study.samples, study.control, output)
    return read(output).set_index("gene")["q_value"], float(seconds)
