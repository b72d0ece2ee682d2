"""How many responding genes are found at a false discovery rate of 0.1."""

import numpy as np
import pandas as pd

from ..tables import show
from . import peers
from .bench import Bench, Study

GENES, REPLICATES, TIMES = 8000, 3, np.array([0, 1, 2, 4, 8, 24.0])
RESPONDING = 0.15
METHODS = ["limma-voom", "limma-voom, equal starts", "DESeq2"]
# The share of genes in which the series differ from the start on, as two strains would.
CASES = {"equal starts": 0.0, "standing differences": 0.1}


def _pulses(random: np.random.Generator, share: float) -> np.ndarray:
    """Log2 changes in a share of genes: an input that comes on and may go off, followed with decay."""
    start = random.choice([0, 0, 1, 4], GENES) * random.lognormal(0, 0.4, GENES)
    end = start + np.where(random.random(GENES) < 0.4, random.lognormal(1, 0.6, GENES), np.inf)
    decay = np.log(2) / random.lognormal(0.5, 0.7, GENES)
    on, off = (np.exp(-decay[:, None] * (TIMES - at[:, None]).clip(0)) for at in (start, end))
    size = random.choice([-1, 1], GENES) * random.lognormal(-0.2, 0.6, GENES) * (random.random(GENES) < share)
    return np.asarray(size[:, None] * (off - on))


def experiment(bench: Bench, seed: int, standing: float) -> tuple[Study, pd.Series]:
    """Negative binomial counts of a treated series and its control, and which genes respond."""
    random = np.random.default_rng(seed)
    response, in_both = _pulses(random, RESPONDING), _pulses(random, 0.1)
    offset = random.normal(0, 0.5, (GENES, 1)) * (random.random((GENES, 1)) < standing)
    changes = np.hstack([in_both, in_both + response + offset]).repeat(REPLICATES, axis=1)
    level = random.lognormal(5.5, 1.3, (GENES, 1))
    means = level * np.exp2(changes) * random.lognormal(0, 0.25, changes.shape[1])
    dispersion = (0.03 + 1 / level) * random.lognormal(0, 0.5, (GENES, 1))
    counts = random.poisson(means * random.gamma(1 / dispersion, dispersion, means.shape))

    labels: list[list[object]] = [["control", "treated"], [*TIMES], [*range(REPLICATES)]]
    samples = pd.MultiIndex.from_product(labels, names=["series", "time", "replicate"]).to_frame(index=False)
    samples.insert(0, "sample", [f"sample{number}" for number in samples.index])
    genes = pd.Index([f"gene{number}" for number in range(GENES)], name="gene")
    study = Study("generated", bench.scratch, bench.scratch, control="control")
    study = study.having(
        bench.scratch, expression=pd.DataFrame(counts, genes, samples["sample"]), samples=samples
    )
    return study, pd.Series(response.any(axis=1), genes)


def run(bench: Bench) -> None:
    """Treated and control, 6 times, 3 replicates."""
    rows = []
    for case, standing in CASES.items():
        for seed in bench.seeds():
            study, responds = experiment(bench, seed, standing)
            q_values = {"chronoreg": bench.infer(study, "responses")[0].set_index("gene")["q_value"]}
            for method in METHODS if bench.peers else []:
                q_values[method] = peers.differential(method, study, bench.scratch / "peer.tsv")[0]
            for method, q_value in q_values.items():
                called = responds[q_value.index[q_value <= 0.1]]
                rows.append((case, method, called.sum() / responds.sum(), 1 - called.mean()))
    table = pd.DataFrame(rows, columns=["case", "method", "responders found", "false share"])
    show("Responding genes", table.groupby(["case", "method"], sort=False).mean().reset_index())
