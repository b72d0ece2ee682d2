"""The suites that judge what a fit says of its own errors."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..sets import Experiment
from ..tables import read, show
from .ranking import COUNTS, Suite
from .trial import Row, Trials

PAIR = ["regulator", "target"]
DESIGNS = {
    "default": "",
    "counts, 6 conditions": f"{COUNTS} --series 6",
    "counts, 1 condition": f"{COUNTS} --series 1",
    "steps, linear values": "--stimulus step --values linear --series 4 --times 9 --replicates 2",
    "random starts": "--stimulus none --series 10 --times 11",
    "periodic": "--stimulus periodic --series 2 --times 25",
    "smooth": "--stimulus smooth --series 3 --times 17",
    "shared stimulus": "--shared-stimulus --series 3 --times 11",
    "noisy, gaps, batches": "--noise 0.3 --missing 0.05 --batches 2 --replicates 2",
    "knockouts": "--knockouts 10 --series 3",
    "500 genes": "--genes 500 --times 8",
}
NETWORKS_A_DESIGN = 2
NULLS = {
    "smooth": "--stimulus smooth",
    "periodic": "--stimulus periodic",
    "shared stimulus": "--stimulus pulse --shared-stimulus",
}
NULL_RUNS = 20


def _marked(trials: Trials, name: str, experiment: Experiment) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fits, and returns every pair that is scored or true, and every credible set, with the truth."""
    trials.fit(experiment)
    gold = read(experiment.gold).query("regulator != target")
    signs = gold["sign"].astype(str).map({"+": 1, "1": 1, "-": -1, "-1": -1})
    truth = gold[PAIR].assign(true_sign=signs, true=1)
    edges = read(trials.result / "edges.tsv").merge(truth, how="outer", on=PAIR)
    edges = edges.assign(true=edges["true"].notna(), selected=edges["selected"].eq(True))
    members = read(trials.result / "credible_sets.tsv").merge(truth, how="left", on=PAIR)
    sets = members.groupby("set").agg(hits=("true", "count"), size=("true", "size"))
    return edges.assign(group=name), sets.assign(group=name)


def _rates(edges: pd.DataFrame, sets: pd.DataFrame) -> Row:
    selected = edges[edges["selected"]]
    signed = selected.dropna(subset="true_sign")
    return {
        "selected": len(selected),
        "false share": 1 - selected["true"].mean(),
        "true edges selected": selected["true"].sum() / edges["true"].sum(),
        "right sign": (signed["sign"] == signed["true_sign"]).mean(),
        "credible sets": len(sets),
        "mean size": sets["size"].mean(),
        "sets with a true regulator": (sets["hits"] > 0).mean(),
    }


def _calibration(edges: pd.DataFrame) -> pd.DataFrame:
    fifths = pd.cut(edges["score"], np.linspace(0, 1, 6).tolist(), include_lowest=True, labels=False)
    table = edges.groupby(fifths).agg(pairs=("true", "size"), mean=("score", "mean"), true=("true", "mean"))
    table.insert(0, "score", [f"{fifth / 5:.1f} to {(fifth + 1) / 5:.1f}" for fifth in table.index])
    return table.assign(gap=table["true"] - table["mean"]).rename(columns={"true": "share true"})


def _judge(trials: Trials, title: str, experiments: Iterable[tuple[str, Experiment]]) -> list[Row]:
    marked = [_marked(trials, name, experiment) for name, experiment in experiments]
    edges, sets = (pd.concat(tables, ignore_index=True) for tables in zip(*marked, strict=True))
    groups = edges.groupby("group", sort=False)
    rows = [{"set": name} | _rates(part, sets[sets["group"] == name]) for name, part in groups]
    pooled, calibration = _rates(edges, sets), _calibration(edges)
    show(f"Error rates, {title}", pd.DataFrame([*rows, {"set": "pooled"} | pooled]))
    show(f"Scores against the truth, {title}", calibration)
    pooled["largest gap in a fifth of the scores"] = calibration["gap"].abs().max()
    shares = (measure for measure in pooled if measure not in ("selected", "credible sets", "mean size"))
    return [{"suite": f"{title}: {measure}", "value": pooled[measure]} for measure in shares]


def on_dream(samples: str) -> Suite:
    """Error rates on the DREAM4 networks of 100 genes, with this sample sheet."""

    def suite(trials: Trials) -> list[Row]:
        sets = trials.public("dream4_100_*", samples=samples)
        return _judge(trials, f"dream4_100_*, {samples}", ((each.name, each) for each in sets))

    return suite


def on_generated(trials: Trials) -> list[Row]:
    """Error rates on a spread of designs, each with networks of its own."""
    names = [name for name in DESIGNS for _ in range(NETWORKS_A_DESIGN)]
    made = ((name, trials.generated(DESIGNS[name], number)) for number, name in enumerate(names))
    return _judge(trials, "generated designs", made)


def without_edges(trials: Trials) -> list[Row]:
    """100 genes that move but do not regulate each other, all of them candidates."""
    rows: list[Row] = []
    for name, design in NULLS.items():
        made = (trials.generated(f"--genes 100 --no-edges {design}", number) for number in range(NULL_RUNS))
        fits = pd.DataFrame([trials.fit(replace(experiment, regulators=None)) for experiment in made])
        rows.append(
            {
                "data": name,
                "runs": len(fits),
                "nothing selected": (fits["selected"] == 0).mean(),
                "mean selected": fits["selected"].mean(),
                "verdicts": ", ".join(f"{n} {word}" for word, n in fits["verdict"].value_counts().items()),
                "CPU s": fits["CPU s"].mean(),
            }
        )
    show("Data with no edges", pd.DataFrame(rows))
    return [
        {"suite": f"no edges, {row['data']}: runs that select nothing", "value": row["nothing selected"]}
        for row in rows
    ]
