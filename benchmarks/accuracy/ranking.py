"""The suites that judge a ranking by its AUPR. Each prints its sets, and returns its rows of the summary."""

from collections.abc import Callable
from statistics import geometric_mean

import numpy as np
import pandas as pd

from ..peers import RUSTSCENIC, STAND_IN
from ..sets import Experiment
from ..tables import show
from .trial import Row, Trials

Suite = Callable[[Trials], list[Row]]

REAL = ["yeast_kelliher", "yeast_orlando", "yeast_spellman", "ecoli_jozefczuk", "bsubtilis_nicolas"]
COUNTS = "--genes 100 --times 0,0.5,1,2,4,8 --replicates 3 --values counts"
COUNT_NETWORKS = 5
BINS = 20


def _summary(title: str, rows: list[Row]) -> Row:
    table = pd.DataFrame(rows)
    show(title, table)
    means = table[["AUPR", "chance", "CPU s"]].mean()
    return {"suite": title, "value": means["AUPR"], "chance": means["chance"], "CPU s a set": means["CPU s"]}


def simple(pattern: str, samples: str = "samples.tsv") -> Suite:
    """Sets with a complete gold standard."""
    title = pattern if samples == "samples.tsv" else f"{pattern}, {samples}"
    return lambda trials: [_summary(title, list(map(trials.judge, trials.public(pattern, samples=samples))))]


def real(trials: Trials) -> list[Row]:
    """Real data, with partial gold standards."""
    rows = [trials.judge(each, pairs="covered") for each in trials.public(*REAL)]
    rows = [row | {"over chance": row["AUPR"] / row["chance"]} for row in rows]
    overall = {"value": geometric_mean(row["over chance"] for row in rows), "chance": 1.0}
    return [_summary("real sets, AUPR over chance (geometric mean)", rows) | overall]


def counts(conditions: int) -> Suite:
    """Generated raw counts at 6 uneven times, with 3 replicates."""

    def suite(trials: Trials) -> list[Row]:
        rows = []
        for number in range(COUNT_NETWORKS):
            experiment = trials.generated(f"{COUNTS} --series {conditions}", number)
            rows.append(trials.judge(experiment) | trials.peer(STAND_IN, experiment, "--counts"))
        summary = _summary(f"generated counts, {conditions} condition{'s' * (conditions > 1)}", rows)
        if trials.with_peers:
            summary |= {"peer": STAND_IN, "its value": np.mean([row[STAND_IN] for row in rows])}
        return [summary]

    return suite


def screening(trials: Trials) -> list[Row]:
    """What sampling a shortlist loses against sampling all of 1,600 regulators."""
    rows = []
    for series in (4, 10):
        experiment = trials.generated(f"--genes 1600 --regulators 1600 --series {series} --times 12", series)
        full = trials.judge(experiment, "--shortlist", 1600)
        row = trials.judge(experiment) | {"set": f"{12 * series} samples"}
        rows.append(row | {"full scan": full["AUPR"], "full scan, CPU s": full["CPU s"]})
    peer = {"peer": "full scan", "its value": np.mean([row["full scan"] for row in rows])}
    return [_summary("screening 1,600 regulators", rows) | peer]


def beeline(trials: Trials) -> list[Row]:
    """Simulated single cells along two branches of pseudotime (Pratapa et al. 2020)."""
    expression, times, gold = (
        trials.data / "as_published" / f"beeline_{name}.csv"
        for name in ("ExpressionData", "PseudoTime", "GroundTruthNetwork")
    )
    experiment = Experiment("BEELINE", expression, times, None, gold)
    others = (
        trials.peer(RUSTSCENIC, experiment)
        | trials.peer(STAND_IN, experiment)
        | trials.peer(STAND_IN, experiment, f"--bins={BINS}", label=f" on {BINS} bins")
    )
    summary = _summary("BEELINE", [trials.judge(experiment) | others])
    if scores := {name: value for name, value in others.items() if not name.endswith("CPU s")}:
        best = max(scores, key=lambda name: scores[name])
        summary |= {"peer": best, "its value": scores[best]}
    return [summary]
