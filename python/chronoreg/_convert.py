"""pandas objects and options, to and from the engine. What a table means is the engine's business."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api import types

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._engine import _Columns, _Source

Path: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = "Path | pd.DataFrame | pd.Series[Any]"
Tables: TypeAlias = "Table | list[Table] | tuple[Table, ...] | Mapping[str, Table]"
Genes: TypeAlias = str | int | Iterable[Hashable]
GeneList: TypeAlias = Path | Iterable[Hashable]


def path(given: Path) -> str:
    return os.path.expanduser(given)


def cell(value: object) -> str:
    """A value as it would stand in a file."""
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float | np.floating):
        # One gap turns a column of ids or replicate numbers into floats.
        return str(value).removesuffix(".0") if value == value else ""
    if pd.isna(value) is True:
        return ""
    if isinstance(value, timedelta | np.timedelta64):
        return f"{pd.Timedelta(value) / pd.Timedelta(hours=1)} h"
    return str(value)


def cells(values: Iterable[object]) -> list[str]:
    return list(map(cell, values))


def names(genes: Genes | None) -> list[str]:
    """One gene or several."""
    if genes is None:
        return []
    return cells(genes) if isinstance(genes, Iterable) and not isinstance(genes, str) else [cell(genes)]


def _with_index(frame: pd.DataFrame, index: bool) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and the levels of the index as its first columns."""
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)] if index else []
    header = cells([*(level.name for level in levels), *frame.columns.tolist()])
    return header, {place: _spelt(level) for place, level in enumerate(levels)}


def _spelt(column: pd.Index[Any] | pd.Series[Any]) -> list[str]:
    values = column.to_numpy()
    if types.infer_dtype(values, skipna=False) == "string":
        return list(values.tolist())
    # Python's own numbers are quicker to spell, but would give a float32 too many digits.
    return cells(values.tolist() if values.dtype.kind in "biuO" else values)


def _numeric(frame: pd.DataFrame) -> NDArray[np.bool_]:
    """Which columns hold numbers."""
    dtypes = frame.dtypes.tolist()
    is_numeric = {dtype: types.is_any_real_numeric_dtype(dtype) for dtype in set(dtypes)}
    return np.array([is_numeric[dtype] for dtype in dtypes], bool)


def _source(
    frame: pd.DataFrame, name: str, index: bool, numeric: NDArray[np.bool_], headed: bool = True
) -> _Source:
    """A table whose `numeric` columns pass as numbers, and the others as text."""
    header, texts = _with_index(frame, index)
    levels = len(texts)
    texts |= {levels + place: _spelt(frame.iloc[:, place]) for place in np.flatnonzero(~numeric).tolist()}
    if not numeric.any():
        return name, [*([header] if headed else []), *zip(*texts.values(), strict=True)]
    numbers = frame if numeric.all() else frame.iloc[:, numeric]
    return name, header, texts, np.ascontiguousarray(numbers.to_numpy(np.float64, na_value=np.nan).T)


def measurements(frame: pd.DataFrame, name: str = "expression") -> _Source:
    """A table with its index, unless that only counts the rows beside columns of labels."""
    if frame.columns.nlevels == 1:
        numeric = _numeric(frame)
        is_bare = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
        return _source(frame, name, bool(numeric.all()) or not is_bare, numeric)
    if frame.index.nlevels > 1:
        raise ValueError(f"{name}: both axes have several levels; keep one level for the genes")
    return measurements(frame.T, name)


def table(given: Table, name: str) -> _Source:
    """A sample sheet, a table of edges or the like."""
    if isinstance(given, str | os.PathLike):
        return path(given)
    frame = given.to_frame() if isinstance(given, pd.Series) else given
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"{name} is a {type(given).__name__}; give a path or a DataFrame")
    numeric = _numeric(frame)
    # Filtering or sorting a table leaves its old row numbers behind.
    numbered = isinstance(frame.index, pd.RangeIndex) or (
        types.is_integer_dtype(frame.index) and not numeric.all()
    )
    headed = not frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    # A sheet passes as text, so that a time of 0.1 stays 0.1 even in a float32.
    exact = numeric & (headed and name not in ("samples", "obs"))
    return _source(frame, name, frame.index.name is not None or not numbered, exact, headed)


def tables(given: Tables, name: str) -> list[_Source]:
    """One table or several. Those in memory are called by their keys, or else are numbered."""
    if isinstance(given, Mapping):
        return [table(each, key) for key, each in given.items()]
    if isinstance(given, list | tuple):
        return [table(each, f"{name} {number}") for number, each in enumerate(given, 1)]
    return [table(given, name)]


def gene_sets(given: Tables | Mapping[str, Genes], name: str) -> _Source | list[_Source]:
    """GMT files, tables of sets and genes, or the genes of each set by its name."""
    if not isinstance(given, Mapping):
        return tables(given, name)
    sets: Mapping[str, Any] = given
    return name, [[cell(title), "", *names(genes)] for title, genes in sets.items()]


def gene_list(given: GeneList, name: str) -> _Source:
    """A file, a table, any collection of names, or a mask such as `adata.var["is_tf"]`."""
    if isinstance(given, str | os.PathLike | pd.DataFrame):
        return table(given, name)
    if isinstance(given, pd.Series) and types.is_bool_dtype(given):
        given = given.index[given.fillna(False)]
    genes = cells(given)
    if not genes:
        raise ValueError(f"{name}: no genes are listed")
    # The header keeps a first gene called TF from being taken for one.
    return name, [[gene] for gene in ["gene", *genes]]


def frame(columns: _Columns) -> pd.DataFrame:
    """A table of the engine, as pandas would read its file."""
    arrays = {}
    for name, (dtype, content, words) in columns.items():
        values = np.frombuffer(content, dtype)
        arrays[name] = (
            values if words is None else np.array([word or np.nan for word in words], object)[values]
        )
    return pd.DataFrame(arrays, copy=False)


def options(given: Mapping[str, object]) -> str:
    """Options as JSON. `None` leaves one at the engine's default."""
    stated = {name: value for name, value in given.items() if value is not None}
    for name, value in stated.items():
        if isinstance(value, float | np.floating) and not np.isfinite(value):
            raise ValueError(f"`{name}` is {value}; give a finite number")
    return json.dumps(stated, default=_plain)


def _plain(value: Any) -> object:
    """JSON's own types for those of numpy and pandas, and for ranges."""
    if isinstance(value, np.generic | np.ndarray | pd.Index | pd.Series | range):
        return np.asarray(value).tolist()
    raise TypeError(f"{value!r} cannot be the value of an option")
