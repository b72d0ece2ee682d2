"""The suites on tables that are made to fool a method."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from ..sets import Experiment
from ..tables import read, show
from . import hard_tables
from .errors import NULL_RUNS, PAIR
from .ranking import REAL
from .trial import Row, Trials

NETWORKS = 5
PANEL_SIZES = [12, 25, 40, 80]
SEEDS = 4


def _pairs(table: pd.DataFrame) -> set[tuple[str, ...]]:
    return set(table[PAIR].itertuples(index=False, name=None))


def _selection(trials: Trials, experiment: Experiment, *options: object) -> set[tuple[str, ...]]:
    trials.fit(experiment, *options)
    return _pairs(read(trials.result / "edges.tsv").query("selected"))


def artefacts(trials: Trials) -> list[Row]:
    """The false share under each difficulty, and the true edges that are kept of those without it."""
    rows: list[Row] = []
    for number in range(NETWORKS):
        random = np.random.default_rng(trials.seed + number)
        clean = hard_tables.network(random)
        for name, case in [("clean", clean), *hard_tables.variants(random, clean)]:
            experiment = case.write(trials.scratch / "case")
            selected = _selection(trials, experiment)
            rows.append(
                {
                    "case": name,
                    "selected": len(selected),
                    "true": len(selected & _pairs(read(experiment.gold))),
                }
            )
    table = pd.DataFrame(rows).groupby("case", sort=False).sum().reset_index()
    table["false share"] = 1 - table["true"] / table["selected"]
    table["kept"] = table["true"] / table["true"].iloc[0]
    show("Hard cases", table)
    return [
        {"suite": "hard cases: largest false share", "value": table["false share"].max()},
        {"suite": "hard cases: least kept", "value": table["kept"].min()},
    ]


def hidden_causes(trials: Trials) -> list[Row]:
    """Modules without any edge, with a regulator list and as a small panel."""
    rows: list[Row] = []
    for name, genes, listed in [("100 genes, 15 listed", 100, 15), ("a panel of 25", 25, None)]:
        random = np.random.default_rng(trials.seed)
        cases = (hard_tables.modules(random, genes, listed, dense=bool(listed)) for _ in range(NULL_RUNS))
        selected = [trials.fit(case.write(trials.scratch / "case"))["selected"] for case in cases]
        rows.append(
            {"suite": f"hidden causes, {name}: runs that select any", "value": np.mean(np.sign(selected))}
        )
    return rows


def real_panels(trials: Trials) -> list[Row]:
    """Random panels of real genes, none of which is a known regulator."""
    verdicts, random = [], np.random.default_rng(trials.seed)
    for experiment in trials.public(*REAL):
        regulators = experiment.gold.with_name("regulators.txt").read_text().split()
        table = read(experiment.expression)
        others = table[~table.iloc[:, 0].isin(regulators)]
        for size in PANEL_SIZES:
            panel = trials.scratch / "panel.tsv"
            others.sample(size, random_state=random).to_csv(panel, sep="\t", index=False)
            verdicts.append(trials.fit(replace(experiment, expression=panel, regulators=None))["verdict"])
    return [
        {"suite": "random real panels: verdict network", "value": verdicts.count("network") / len(verdicts)}
    ]


def seeds(trials: Trials) -> list[Row]:
    """How far the selections of different seeds agree, on the short DREAM4 series."""
    indices = []
    for experiment in trials.public("dream4_100_*", samples="samples_short.tsv"):
        selections = [_selection(trials, experiment, "--seed", seed + 1) for seed in range(SEEDS)]
        indices += [len(a & b) / len(a | b) for a, b in combinations(selections, 2) if a | b]
    return [
        {"suite": "seeds: lowest Jaccard index", "value": min(indices)},
        {"suite": "seeds: mean Jaccard index", "value": np.mean(indices)},
    ]
