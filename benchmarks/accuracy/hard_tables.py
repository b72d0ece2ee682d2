"""Tables made to fool a method, by a simulator that shares nothing with `chronoreg generate`.

Values are log2 levels as genes by series by times by replicates.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..sets import Experiment

Array = NDArray[np.float64]
GENES, REGULATORS, SERIES, MODULES = 150, 20, 6, 5
TIMES = [0, 1, 2, 3, 4, 6, 8, 12]
STEPS_AN_HOUR = 50


@dataclass(frozen=True)
class Case:
    """A table, the rows that may regulate (or all), and the true pairs of rows."""

    values: Array
    regulators: list[int] | None
    edges: list[tuple[int, int]]
    times: list[int]

    def write(self, folder: Path) -> Experiment:
        """Writes the files of an experiment."""
        folder.mkdir(parents=True, exist_ok=True)
        experiment, genes = Experiment.at(folder), np.array([f"g{row:03}" for row in range(len(self.values))])
        places = list(np.ndindex(self.values.shape[1:]))
        sheet = pd.DataFrame(
            [(f"s{k:03}", f"c{series}", self.times[time]) for k, (series, time, _) in enumerate(places)],
            columns=["sample", "series", "time"],
        )
        table = pd.DataFrame(self.values.reshape(len(genes), -1), index=genes, columns=sheet["sample"])
        table.to_csv(experiment.expression, sep="\t", index_label="gene", float_format="%.7g")
        sheet.to_csv(experiment.samples, sep="\t", index=False)
        gold = pd.DataFrame([genes[list(edge)] for edge in self.edges], columns=["regulator", "target"])
        gold.to_csv(experiment.gold, sep="\t", index=False)
        if self.regulators is None:
            return replace(experiment, regulators=None)
        (folder / "regulators.txt").write_text("\n".join(genes[self.regulators]))
        return experiment


def _measured(random: np.random.Generator, levels: Array, replicates: int, noise: float) -> Array:
    resting = random.uniform(6, 11, (len(levels), 1, 1, 1))
    return np.asarray(resting + levels[..., None] + random.normal(0, noise, (*levels.shape, replicates)))


def _impulses(sizes: Array, onsets: Array, widths: Array, times: int) -> Array:
    """A rise and a fall of each gene, with its own size in each series."""
    since = np.arange(times) - onsets[:, None]
    shapes = (1 + np.tanh(since)) * (1 - np.tanh(since - widths[:, None])) / 4
    return np.asarray(sizes[:, :, None] * shapes[:, None, :])


def network(random: np.random.Generator) -> Case:
    """Each gene follows one or two of the regulators, some of which each series pushes."""
    weights, edges = np.zeros((GENES, GENES)), []
    for target in range(GENES):
        candidates = np.setdiff1d(np.arange(REGULATORS), [target])
        for regulator in random.permutation(candidates)[: random.integers(1, 3)]:
            weights[target, regulator] = random.choice([-1, 1]) * random.uniform(0.8, 1.5)
            edges.append((int(regulator), target))
    pushed = (np.arange(GENES) < REGULATORS)[:, None] & (random.random((GENES, SERIES)) < 0.4)
    stimulus, rates = pushed * random.normal(0, 1.5, pushed.shape), random.uniform(0.3, 1, (GENES, 1))
    path = [np.zeros(pushed.shape)]
    for _ in range(TIMES[-1] * STEPS_AN_HOUR):
        drift = rates * (weights @ np.tanh(path[-1]) + stimulus - path[-1]) / STEPS_AN_HOUR
        path.append(path[-1] + drift + random.normal(0, 0.05 / STEPS_AN_HOUR**0.5, pushed.shape))
    levels = np.stack([path[time * STEPS_AN_HOUR] for time in TIMES], axis=2)
    return Case(_measured(random, levels, 2, 0.1), list(range(REGULATORS)), edges, TIMES)


def variants(random: np.random.Generator, clean: Case) -> Iterator[tuple[str, Case]]:
    """The `clean` network with one difficulty at a time."""
    x, count, samples = clean.values, len(TIMES), clean.values.shape[1:]
    onsets, widths = random.uniform(0.5, 0.6 * count, 300), random.uniform(1, count, 300)
    unrelated = _measured(random, _impulses(random.normal(size=(300, SERIES)), onsets, widths, count), 2, 0.1)
    failed = np.zeros(samples)
    failed[3, 1, 1] = 1
    batch = random.normal(0, 0.5, (GENES, 1, 1, 1)) * (np.arange(SERIES) % 2)[:, None, None]
    reads = random.poisson(2 ** (x + random.normal(0, 0.3, samples)))
    tables = {
        "diluted": np.concatenate([x, unrelated]),
        "loading noise": x + random.normal(0, 0.4, samples),
        "loading drift": 2 ** (x + random.normal(0, 0.15, samples).cumsum().reshape(samples)),
        "one dim sample": x - 3 * failed,
        "one scrambled sample": x + failed * random.normal(0, 1.5, x.shape),
        "undeclared batch": x + batch,
        "zeros for missing": x * (random.random(x.shape) > 0.01),
        "fractional counts": reads + (random.random((GENES, 1, 1, 1)) < 0.4) * random.random(x.shape),
    }
    for name, values in tables.items():
        yield name, replace(clean, values=values)
    twins = x[:REGULATORS] + random.normal(0, 0.05, x[:REGULATORS].shape)
    rows = [*range(REGULATORS), *range(GENES, GENES + REGULATORS)]
    copied = [(regulator, GENES + target) for regulator, target in clean.edges if target < REGULATORS]
    yield "twin rows", Case(np.concatenate([x, twins]), rows, clean.edges + copied, TIMES)
    yield "unlisted regulators", replace(clean, regulators=list(range(REGULATORS // 4, REGULATORS)))


def modules(random: np.random.Generator, genes: int, listed: int | None, dense: bool) -> Case:
    """Groups of genes that follow hidden causes, each gene a little earlier or later. There is no edge."""
    series, times, replicates = (4, list(range(12)), 1) if dense else (SERIES, TIMES, 2)
    module = random.integers(MODULES, size=genes)
    loadings = random.choice([-1, 1], (genes, 1)) * random.uniform(0.5, 1.5, (genes, 1))
    levels = _impulses(
        loadings * random.normal(0, 1.5, (MODULES, series))[module],
        random.uniform(0.5, len(times) / 2, MODULES)[module] + random.uniform(0, 1.5, genes),
        random.uniform(2, 0.6 * len(times), MODULES)[module],
        len(times),
    )
    return Case(
        _measured(random, levels, replicates, 0.2), list(range(listed)) if listed else None, [], times
    )
