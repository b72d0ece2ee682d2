"""From an expression table to a network."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

import pandas as pd

from . import _anndata, _convert, _engine
from ._convert import GeneList, Genes, Path, Table, Tables
from ._executor import Progress, executing
from ._extras import extra
from ._network import Network
from ._results import Text
from ._workflow import call, request

if TYPE_CHECKING:
    from anndata import AnnData
    from distributed import Client

    from ._engine import _Source

_TABLES: dict[str, Callable[[Any, str], _Source | list[_Source]]] = {
    "samples": _convert.table,
    "regulators": _convert.gene_list,
    "targets": _convert.gene_list,
    "prior": _convert.tables,
    "decay_rates": _convert.table,
    "gene_sets": _convert.gene_sets,
}


class Options(TypedDict, total=False):
    """What `infer` and `inspect` both take; `None` leaves an option at its default."""

    samples: Table | None
    organism: str | None
    regulators: GeneList | None
    targets: GeneList | None
    prior: Tables | None
    decay_rates: Table | None
    gene_sets: Tables | Mapping[str, Genes] | None

    layer: str | None
    use_raw: bool | None
    time_key: str | None
    pseudotime_key: str | None
    series_key: str | None
    replicate_key: str | None
    batch_key: str | None

    time_unit: str | None
    orientation: Literal["genes-in-rows", "genes-in-columns", "long"] | None
    sheet: str | int | None
    id_column: str | int | None
    symbol_column: str | None
    value_column: str | None
    pool_cells: bool | None
    decimal: Literal["point", "comma"] | None
    measure: str | None
    birth_day: float | None
    series_by: str | Sequence[str] | None
    time_column: str | int | None
    replicate_column: str | int | None
    batch_column: str | int | None
    regulators_filter: str | int | None
    targets_filter: str | int | None
    prior_regulator_column: str | int | None
    prior_target_column: str | int | None
    prior_sign_column: str | int | None
    prior_weight_column: str | int | None

    control: str | None
    network: bool | None
    method: Literal["bayes", "sde", "second-order"] | None
    scale: Literal["auto", "counts", "linear", "log"] | None
    log_base: float | Literal["e"] | None
    fdr: float | None
    all_edges: bool | None
    shortlist: int | None
    seed: int | None
    search: Literal["ranked", "forward", "stepwise"] | None
    criterion: Literal["aic", "aicc", "bic", "cp"] | None
    max_regulators: int | None
    interactions: bool | None
    harmonics: int | None
    min_correlation: float | Literal["auto"] | None
    gamma: float | None


def infer(
    expression: Path | Sequence[Path] | pd.DataFrame | AnnData,
    *,
    threads: int | None = None,
    client: Client | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Network:
    """Find responding genes, their drivers and a signed network. The input is left unchanged.

    Parameters
    ----------
    expression
        Files or a folder that the command reads, an h5ad file, a DataFrame in either orientation, or an
        AnnData. Single cells are pooled as they are read, so a sparse matrix stays sparse.
    samples
        A sample sheet with `sample` (or the index), `time` and optionally `series`, `replicate`,
        `batch`, `perturbed` and `perturbation`. Without one, times come from the table's labels.
    organism
        "human" or "mouse". The prior, the regulators and the symbols of Ensembl or Entrez ids, where you
        do not give them, are then fetched from their publishers on first use; see `cache`.
    regulators, targets
        Ids or symbols, a file of them, or a boolean Series over genes. By default every gene.
    prior
        Known edges (`regulator`, `target`): one table, a list of them, or a dict that names them.
    decay_rates
        A table of `gene` with `decay_rate` or `half_life`.
    gene_sets
        Pathways or GO terms to test the patterns for: GMT files, or a dict of names and genes.
    layer, use_raw
        The layer of an AnnData, or its `raw`, to use in place of `X`.
    time_key, pseudotime_key, series_key, replicate_key, batch_key
        Columns of an AnnData's `obs`, in place of `samples`.
    control
        The series that the others are compared with, or "none" for each one's own start. By default the
        sheet's `control` column, or a series with a name such as "mock".
    network
        `False` stops after responses and drivers, which takes seconds.
    method
        "bayes" (the default), "sde" or "second-order".
    scale
        "auto" (the default), "counts", "linear" or "log".
    fdr
        The expected share of false calls among responding genes, drivers and selected edges.
    threads
        By default all cores. The result does not depend on it.
    client
        A `dask.distributed` client, whose workers then fit the targets.
    progress
        Whether to show progress; by default in terminals and notebooks.
    **options
        Any other option of `chronoreg infer`, such as `seed`, `all_edges` or `time_unit`.

    Raises
    ------
    ValueError
        For bad input, with the command's message.

    Examples
    --------
    >>> import chronoreg
    >>> data = chronoreg.generate(genes=30)
    >>> net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators, fdr=0.05)
    >>> bool(net.edges.query("selected").q_value.max() <= 0.05)
    True
    """
    bar = Progress(progress)
    with executing(threads, bar) as executor:
        problem = _engine.Problem(request(*_input(expression, options)), executor)
        if client is None:
            return Network(problem.fit(executor))
        from ._cluster import fit

        return Network(fit(problem, client, executor, bar))


def inspect(expression: Path | Sequence[Path] | pd.DataFrame | AnnData, **options: Unpack[Options]) -> str:
    """Say how `infer` would understand its input, and fit nothing.

    >>> import chronoreg
    >>> data = chronoreg.generate(genes=30)
    >>> chronoreg.inspect(data.expression.T, samples=data.samples)
    Table        expression
    Layout       genes in columns...
    """
    rest, tables = _input(expression, options)
    output = call("inspect", None, rest, tables=tables, parts=["reading.txt"], threads=None)
    return Text(output["reading.txt"].rstrip())


def _input(expression: Any, options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options and the tables of a request."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {name!r}; the options are {', '.join(Options.__annotations__)}")
    rest: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    tables = {role: convert(rest.pop(role), role) for role, convert in _TABLES.items() if role in rest}
    keys = {option: rest.pop(option) for option in _anndata.KEYS if option in rest}

    name = "expression"
    source: _Source | list[_Source] | None = None
    if isinstance(expression, str | os.PathLike):
        name = source = _convert.path(expression)
        if name.lower().endswith(".h5ad"):
            expression = _read_h5ad(name)
    # Whoever holds an AnnData has imported its module.
    if isinstance(expression, getattr(sys.modules.get("anndata"), "AnnData", ())):
        if "samples" not in tables:
            tables["samples"] = _anndata.sheet(expression, keys, rest)
        elif keys:
            raise ValueError(f"give either samples or {', '.join(keys)}, not both")
        matrix = _anndata.Matrix(expression, name, rest.pop("layer", None), rest.pop("use_raw", False))
        if "log_base" not in rest and rest.get("scale", "auto") in ("auto", "log"):
            rest |= matrix.scale(is_stated=rest.get("scale") == "log")
        source = matrix.expression(rest.get("symbol_column"))
        rest["orientation"] = "genes-in-rows"
    elif misplaced := [*keys, *(rest.keys() & {"layer", "use_raw"})]:
        raise ValueError(f"{misplaced[0]} is for an AnnData; describe other tables with samples=")
    elif isinstance(expression, list | tuple) and all(
        isinstance(one, str | os.PathLike) for one in expression
    ):
        source = [_convert.path(one) for one in expression]
    elif isinstance(expression, pd.DataFrame):
        source = _convert.measurements(expression)
    elif source is None:
        raise TypeError(
            f"expression is a {type(expression).__name__}; give a path, a DataFrame or an AnnData"
        )

    return rest, {"expression": source, **tables}


def _read_h5ad(path: str) -> object:
    try:
        return extra("anndata", "anndata").read_h5ad(path)
    except OSError as error:
        raise ValueError(f"{path}: cannot be read as h5ad ({error})") from error
