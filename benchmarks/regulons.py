"""Edge scores under a prior, on public data: new targets, known edges at work, and drivers' targets.

DATA holds the sets that docs/regulons.md lists, and KNOWLEDGE their priors.
"""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from .program import Chronoreg, parser
from .sets import Experiment
from .tables import read, show

Row = dict[str, Any]

SPLIT = ["bsubtilis_nicolas", "ecoli_jozefczuk", "yeast_orlando", "yeast_spellman"]
PRIORS = {"human": "collectri", "mouse": "collectri", "yeast": "yeastract", "ecoli": "regulondb"}
# Each bulk response, with the drivers whose targets another experiment has measured.
RESPONSES = {
    "ecoli_rpos": [("rpoS", "gold_rpos_knockout")],
    "human_a549_dex": [("NR3C1", "gold_chip_a549"), ("NR3C1", "gold")],
    "human_fibroblast_tnf": [("RELA", "gold")],
    "human_hela_cellcycle": [],
    "human_mcf7_estrogen": [("ESR1", "gold_siesr1")],
    "human_mcf7_p53": [],
    "mouse_bcell_ikaros": [("Ikzf1", "gold")],
    "mouse_liver_reverb": [],
    "mouse_liver_zhang": [("Nr1d1", "gold_reverb_knockout")],
    "mouse_mef_nfkb": [],
    "mouse_thelper": [(factor, "gold_chip_thelper") for factor in ("Tbx21", "Gata3", "Stat1")],
    "yeast_stress": [
        ("YMR037C", "gold_overexpression"),
        ("YML007W", "gold_overexpression"),
        *((factor, "gold") for factor in ("YML007W", "YEL009C", "YDL020C")),
    ],
}
DESIGNS = {
    "six conditions": "--genes 150 --regulators 20",
    "two conditions": "--genes 300 --regulators 30 --series 2",
    "switched drivers": "--genes 600 --regulators 30 --drivers 3 --series 1 --times 7 "
    "--replicates 3 --values counts",
}


@dataclass(frozen=True)
class Bench:
    """What every suite needs."""

    chronoreg: Chronoreg
    data: Path
    knowledge: Path
    scratch: Path
    options: list[str]

    def fit(self, experiment: Experiment, *options: object) -> tuple[pd.DataFrame, Row]:
        """The edges of a fit, and its check on hidden edges with its CPU time."""
        result = self.scratch / "result"
        fixed = ["-o", result, "--force", "--no-report", *self.options]
        cost = self.chronoreg.cost("infer", *experiment.inputs(), *fixed, *options)
        check = json.loads((result / "run.json").read_text()).get("prior_check") or {}
        figures = {name: check.get(name) for name in ("informative", "called", "recovered")}
        return read(result / "edges.tsv"), figures | {"CPU s": cost.cpu}

    def response(self, name: str) -> tuple[Experiment, Path, list[object]]:
        """A response, its organism's prior, and the option that names its control."""
        folder, organism = self.data / "responses" / name, name.partition("_")[0]
        control = folder / "control.txt"
        options: list[object] = ["--control", control.read_text().strip()] if control.exists() else []
        return Experiment.at(folder), self.knowledge / organism / f"{PRIORS[organism]}.tsv", options

    def shuffled(self, prior: Path) -> Path:
        """The prior with its targets dealt out anew; every regulator and gene keeps its number of edges."""
        edges = read(prior)
        edges["target"] = np.random.default_rng(1).permutation(edges["target"].to_numpy())
        edges.to_csv(self.scratch / "shuffled.tsv", sep="\t", index=False)
        return self.scratch / "shuffled.tsv"


def against(edges: pd.DataFrame, gold: pd.DataFrame) -> Row:
    """Scores the pairs of a regulator and a target that both have an edge in the gold."""
    pairs = gold[["regulator"]].drop_duplicates().merge(gold[["target"]].drop_duplicates(), how="cross")
    pairs = pairs[pairs["regulator"] != pairs["target"]].merge(edges, how="left")
    pairs = pairs.merge(gold[["regulator", "target"]].drop_duplicates(), how="left", indicator=True)
    true, selected = pairs["_merge"] == "both", pairs["selected"].eq(True)
    aupr = average_precision_score(true, pairs["score"].fillna(-1))
    return {"AUPR": aupr, "selected": selected.sum(), "in the gold": (selected & true).sum()}


def split(bench: Bench, prior: str, gold: str) -> list[Row]:
    """Half of the targets' edges are known, and the other half is scored."""
    rows = []
    for name in SPLIT:
        experiment = Experiment.at(bench.data / name, gold=gold)
        edges, figures = bench.fit(experiment, "--all-edges", "--prior", bench.data / name / prior)
        rows.append({"set": name} | against(edges, read(experiment.gold)) | figures)
    table = pd.DataFrame(rows)
    totals = {column: table[column].sum() for column in ("selected", "in the gold", "called", "recovered")}
    return [*rows, {"set": "all", "AUPR": table["AUPR"].mean()} | totals]


def responses(bench: Bench) -> list[Row]:
    """The edges that each response selects, and how far above chance its drivers' targets are ranked."""
    rows, ratios = [], []
    for name, cases in RESPONSES.items():
        experiment, prior, options = bench.response(name)
        edges, figures = bench.fit(experiment, "--prior", prior, *options)
        genes, own = read(experiment.expression).iloc[:, 0], []
        for driver, file in cases:
            gold = read(experiment.gold.with_name(f"{file}.tsv"))
            others = genes[genes != driver]
            true = others.isin(gold["target"][gold["regulator"] == driver])
            scores = others.map(edges[edges["regulator"] == driver].set_index("target")["score"])
            own.append(average_precision_score(true, scores.fillna(-1)) / true.mean())
        selected = edges[edges["selected"]]
        counts = {"set": name, "known": selected["known"].sum(), "new": (~selected["known"]).sum()}
        rows.append(counts | figures | {"times chance": ", ".join(f"{ratio:.1f}" for ratio in own)})
        ratios += own
    return [*rows, {"set": "geometric mean", "times chance": float(np.exp(np.log(ratios).mean()))}]


def shuffled(bench: Bench) -> list[Row]:
    """The selected edges that a shuffled prior adds to those of a fit without one, and those it loses."""
    sets: list[tuple[Experiment, Path, list[object]]] = [
        (Experiment.at(bench.data / name), bench.data / name / "prior.tsv", []) for name in SPLIT
    ]
    rows = []
    for experiment, prior, options in [*sets, *map(bench.response, RESPONSES)]:
        plain, cost = bench.fit(experiment, *options)
        misled, figures = bench.fit(experiment, "--prior", bench.shuffled(prior), *options)
        before, after = (set(map(tuple, e[e["selected"]].iloc[:, :2].to_numpy())) for e in (plain, misled))
        row = {"set": experiment.name, "added": len(after - before), "lost": len(before - after)}
        rows.append(row | {"informative": figures["informative"], "CPU s without": cost["CPU s"]})
    return rows


def _spoilt(gold: pd.DataFrame, genes: pd.Series, kind: str, seed: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    half, strangers = random.random(len(gold)) < 0.5, random.choice(genes, len(gold))
    return {
        "true": gold,
        "half of the edges": gold[half],
        "half of the targets": gold[gold["target"].isin(genes.sample(frac=0.5, random_state=seed))],
        "half wrong": gold.assign(target=np.where(half, strangers, gold["target"])),
        "shuffled": gold.assign(target=random.permutation(gold["target"].to_numpy())),
    }[kind]


def generated(bench: Bench) -> list[Row]:
    """The false share among selected edges, over five networks, under priors of every quality."""
    fits, prior = [], bench.scratch / "prior.tsv"
    for (design, options), seed in product(DESIGNS.items(), range(1, 6)):
        experiment = Experiment.generated(bench.chronoreg, bench.scratch / "generated", options, seed)
        gold, genes = read(experiment.gold), read(experiment.expression).iloc[:, 0]
        for kind in ["none", "true", "half of the edges", "half of the targets", "half wrong", "shuffled"]:
            if kind != "none":
                _spoilt(gold, genes, kind, seed).to_csv(prior, sep="\t", index=False)
            edges, _ = bench.fit(experiment, *([] if kind == "none" else ["--prior", prior]))
            edges = edges.merge(gold, on=["regulator", "target"], how="left", suffixes=("", " in truth"))
            true, selected = edges["sign in truth"].notna(), edges["selected"]
            new = selected if kind == "none" else selected & ~edges["known"]
            counts = {
                "selected": selected,
                "false": selected & ~true,
                "new": new,
                "new and false": new & ~true,
            }
            counts["wrong sign"] = selected & true & (edges["sign"] != edges["sign in truth"])
            aupr = average_precision_score(true, edges["score"]) * true.sum() / len(gold)
            row = {"design": design, "prior": kind, "AUPR": aupr / 5}
            fits.append(row | {name: flags.sum() for name, flags in counts.items()})
    table = pd.DataFrame(fits).groupby(["design", "prior"], sort=False, as_index=False).sum()
    table["false share"] = table["false"] / table["selected"]
    return [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]


SUITES: dict[str, Callable[[Bench], list[Row]]] = {
    "unseen": lambda bench: split(bench, "prior.tsv", "gold_unseen.tsv"),
    "blocks": lambda bench: split(bench, "prior_blocks.tsv", "gold_blocks.tsv"),
    "responses": responses,
    "shuffled": shuffled,
    "generated": generated,
}


def main() -> None:
    """Runs the suites; options that it does not know go to `chronoreg infer`."""
    command = parser("regulons", __doc__)
    command.add_argument("data", type=Path, metavar="DATA")
    command.add_argument("knowledge", type=Path, metavar="KNOWLEDGE")
    command.add_argument("--suite", action="append", choices=list(SUITES), help="default: all")
    arguments, options = command.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.chronoreg, arguments.data, arguments.knowledge, Path(scratch), options)
        for name in arguments.suite or SUITES:
            show(name, pd.DataFrame(SUITES[name](bench)))


if __name__ == "__main__":
    main()
