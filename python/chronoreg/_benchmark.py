"""Data with a known network, and scores against one."""

from __future__ import annotations

import io
import math
import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import pandas as pd

from . import _convert
from ._convert import GeneList, Table
from ._network import Network, load
from ._workflow import call


class _Tables(NamedTuple):
    expression: pd.DataFrame
    """Genes by samples."""
    samples: pd.DataFrame
    regulators: list[str]
    gold: pd.DataFrame
    """The true edges, with their signs."""


class Generated(_Tables):
    """A simulated experiment. It unpacks into `expression`, `samples`, `regulators` and `gold`."""

    prior: pd.DataFrame | None = None
    """With `drivers` or `control`: known edges, of which some are wrong."""
    gold_drivers: pd.DataFrame | None = None
    """With those too: the regulators that were switched, and when."""


def generate(
    *, times: int | Iterable[float] | None = None, threads: int | None = None, **design: Any
) -> Generated:
    """Simulate an experiment on a known random network.

    `times` is a number of even time points, or a list. The `design` takes the other options of
    `chronoreg generate`, such as `genes`, `regulators`, `series`, `replicates`, `drivers` and `seed`.

    >>> import chronoreg
    >>> chronoreg.generate(genes=50, times=[0, 1, 2, 4, 8], series=2, replicates=3).expression.shape
    (50, 30)
    """
    files = call("generate", None, {"times": times, **design}, threads=threads)

    def read(name: str) -> pd.DataFrame:
        # The usual parser may miss the last digit, and results must equal those from the files.
        return pd.read_csv(io.StringIO(files[name]), sep="\t", float_precision="round_trip")

    expression = read("expression.tsv").set_index("gene")
    made = Generated(expression, read("samples.tsv"), files["regulators.txt"].split(), read("gold.tsv"))
    if "prior.tsv" in files:
        made.prior, made.gold_drivers = read("prior.tsv"), read("gold_drivers.tsv")
    return made


def evaluate(
    edges: Network | Table,
    gold: Table,
    *,
    pairs: Literal["all", "covered"] | None = None,
    regulators: GeneList | None = None,
    targets: GeneList | None = None,
    top: int | None = None,
) -> dict[str, float]:
    """Score a network, a result folder or any tool's table of edges against known ones.

    Parameters
    ----------
    pairs
        Judge "all" candidate pairs (the default), or only regulators and targets that the gold has "covered".
    regulators, targets
        The candidates; by default those of the network, or of both tables.
    top
        Measure precision among this many pairs; by default as many as there are true edges.

    Examples
    --------
    >>> import chronoreg
    >>> data = chronoreg.generate(genes=30)
    >>> net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators)
    >>> scores = chronoreg.evaluate(net, data.gold)
    >>> scores["aupr"] > 2 * scores["chance"]
    True
    """
    if isinstance(edges, str | os.PathLike) and os.path.isdir(_convert.path(edges)):
        edges = load(edges)
    lists = {"regulators": regulators, "targets": targets}
    tables = {role: _convert.gene_list(genes, role) for role, genes in lists.items() if genes is not None}
    tables["gold"] = _convert.table(gold, "gold")
    if not isinstance(edges, Network):
        tables["edges"] = _convert.table(edges, "edges")
    fit = edges._fit if isinstance(edges, Network) else None
    scores = call("evaluate", fit, {"pairs": pairs, "top": top}, tables=tables)["scores.json"]
    return {name: math.nan if score is None else score for name, score in scores.items()}
