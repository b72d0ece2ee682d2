"""How often something is called where there is nothing to find."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ..tables import read, show
from .bench import Bench, Study

# Series with three replicates or more at most times.
REPLICATED = [
    ("mouse_bcell_ikaros", "control"),
    ("human_a549_dex", "dex"),
    ("human_a549_dex", "washout"),
    ("human_mcf7_estrogen", "E2"),
    ("ecoli_rpos", "cold_wt"),
]
QUIET = "--genes 3000 --regulators 100 --control --series 1 --stimulated 0 --times 0,1,2,4,8,16"
DESIGNS = {
    "counts, 3 replicates": f"{QUIET} --values counts --replicates 3",
    "log values, 2 replicates, batches": f"{QUIET} --replicates 2 --batches 2 --missing 0.03",
    "log values, no replicates": f"{QUIET},24,36,48",
}


def _summary(bench: Bench, name: str, studies: Iterable[Study], tables: list[str]) -> list[dict[str, object]]:
    runs = [bench.infer(study, *tables) for study in studies]
    rows: list[dict[str, object]] = []
    for kind, results in zip(tables, zip(*runs, strict=True), strict=True):
        p_values = pd.concat([result["p_value"] for result in results])
        rows.append(
            {"data": name, "of": kind, "runs": len(runs)}
            | {"runs with a call": np.mean([(result["q_value"] <= 0.1).any() for result in results])}
            | {f"p < {level}": (p_values < level).mean() for level in [0.001, 0.01, 0.1, 0.5]}
        )
    return rows


def _show(title: str, rows: list[dict[str, object]]) -> None:
    table = pd.DataFrame(rows)
    means = {
        kind: own.drop(columns=["data", "of"]).mean().to_dict() | {"runs": own["runs"].sum()}
        for kind, own in table.groupby("of")
    }
    totals = pd.DataFrame([{"data": "all", "of": kind} | row for kind, row in means.items()])
    show(title, pd.concat([table, totals]))


def shuffled_priors(bench: Bench) -> None:
    """Real responses, with the targets of the prior dealt out anew among its edges."""
    random, studies = np.random.default_rng(bench.seed), bench.bulk_studies()

    def shuffled(study: Study) -> Iterator[Study]:
        assert study.prior
        prior = read(study.prior)[["regulator", "target", "sign"]]
        for _ in range(-(-bench.runs // len(studies))):
            yield study.having(bench.scratch, prior=prior.assign(target=random.permutation(prior["target"])))

    rows = [row for study in studies for row in _summary(bench, study.name, shuffled(study), ["drivers"])]
    _show("A shuffled prior", rows)


def split_replicates(bench: Bench) -> None:
    """One real series, with its replicates at each time dealt into a treated series and its control."""
    random = np.random.default_rng(bench.seed)

    def splits(study: Study, series: str) -> Iterator[Study]:
        samples = read(study.samples).query("series == @series", local_dict={"series": series})
        samples = samples[samples.groupby("time")["time"].transform("size") > 2]
        for _ in range(-(-bench.runs // len(REPLICATED))):
            dealt = samples.sample(frac=1, random_state=random)
            halves = np.where(dealt.groupby("time").cumcount() % 2, "first", "second")
            yield replace(study.having(bench.scratch, samples=dealt.assign(series=halves)), control="second")

    rows = []
    for name, series in REPLICATED:
        rows += _summary(
            bench, f"{name} {series}", splits(bench.study(name), series), ["responses", "drivers"]
        )
    _show("Replicates split against each other", rows)


def generated(bench: Bench) -> None:
    """Generated cultures that were not treated, but whose regulators fluctuate and pass that on."""
    seeds = range(bench.seed, bench.seed + -(-bench.runs // len(DESIGNS)))
    rows = []
    for name, design in DESIGNS.items():
        rows += _summary(
            bench, name, (bench.generated(design, seed) for seed in seeds), ["responses", "drivers"]
        )
    _show("Generated data without a response", rows)
