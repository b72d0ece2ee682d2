"""An AnnData as an expression table and a sample sheet."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from pandas.api import types

from . import _convert, _sparse

if TYPE_CHECKING:
    from anndata import AnnData
    from numpy.typing import NDArray

    from ._engine import _Source

KEYS = ("time_key", "pseudotime_key", "series_key", "replicate_key", "batch_key")
# No assay spans 2^40.
_LARGEST_LOG = 40
# The kind of a matrix shows in this many cells.
_SAMPLED_CELLS = 200
# No factor has more levels than this.
_MOST_LEVELS = 100


def _pick(holder: Any, key: str, option: str, place: str) -> Any:
    if key not in holder:
        known = ", ".join(str(name) for name in holder if name is not None) or "none"
        raise ValueError(f"{option} is {key!r}, which is not in {place}; it has: {known}")
    return holder[key]


def _some_cells(matrix: Any) -> NDArray[np.float64]:
    part = matrix[:: max(1, matrix.shape[0] // _SAMPLED_CELLS)]
    return np.asarray(part.toarray() if hasattr(part, "toarray") else part, np.float64)


class Matrix:
    """`X`, a layer or `raw`, with its genes."""

    def __init__(self, adata: AnnData, name: str, layer: str | None, use_raw: bool) -> None:
        if use_raw and (layer is not None or adata.raw is None):
            raise ValueError(f"{name}: use_raw needs an AnnData that has raw, and goes with no layer")
        holder: Any = adata.raw if use_raw else adata
        self.adata, self.name, self.var, self.is_layer = adata, name, holder.var, layer is not None
        self.values: Any = holder.X if layer is None else _pick(adata.layers, layer, "layer", "layers")
        if self.values is None:
            raise ValueError(f"{name}: X is empty; name the layer that holds the expression")
        self.others = [f"layer={other!r}" for other in adata.layers if other not in (layer, None)]
        self.others += ["use_raw=True"] if adata.raw is not None and not use_raw else []

    def scale(self, is_stated: bool) -> dict[str, Any]:
        """The options that follow from `uns["log1p"]`, which does not say to which matrix it applies."""
        if "log1p" not in self.adata.uns:
            return {}
        part, base = _some_cells(self.values), self.adata.uns["log1p"].get("base")
        totals = np.nansum(part, axis=1)
        if np.nanmin(part) < 0 and not is_stated:
            # log(1 + x) is never negative, so it has been scaled or regressed since.
            if self.others:
                raise ValueError(
                    f"{self.name}: the values have been scaled, so they give no fold changes; choose the "
                    f"counts or their logarithms with {' or '.join(self.others)}, or give scale='log'"
                )
            return {}
        is_counts = bool(np.all(np.isnan(part) | (part == np.round(part))))
        is_normalised = np.nanmin(part) == 0 and np.allclose(totals, totals[0], rtol=1e-4)
        if self.is_layer and self.adata.X is not None:
            # A choice of genes no longer has one total, but X may be its logarithm.
            logs = np.log1p(np.abs(part)) / np.log(base or np.e)
            is_normalised |= np.allclose(logs, _some_cells(self.adata.X), atol=1e-4)
        if not is_stated and is_normalised and not is_counts:
            return {"scale": "linear"}
        if np.nanmin(part) < 0 or (not is_stated and (is_counts or np.nanmax(part) > _LARGEST_LOG)):
            return {}
        return {"log_base": base or "e"}

    def expression(self, symbol_column: str | None) -> _Source:
        """The table with genes in rows, where none can be mistaken for an attribute of the samples."""
        ids, cells = _convert.cells(self.var.index), _convert.cells(self.adata.obs_names)
        titles, texts = ["gene"], {0: ids}
        if symbol_column is not None:
            titles.append(symbol_column)
            texts[1] = _convert.cells(_pick(self.var, symbol_column, "symbol_column", "var"))
        if _sparse.suits(self.values):
            return _sparse.source(self.values, self.name, ids, texts.get(1), cells)
        return self.name, titles + cells, texts, np.ascontiguousarray(self.values, np.float64)


def sheet(adata: AnnData, keys: Mapping[str, str], options: dict[str, Any]) -> _Source:
    """`obs` as a sample sheet. The `keys` become the `options` that name a sheet's columns."""
    obs: Any = adata.obs
    for option, key in keys.items():
        _pick(obs, key, option, "obs")
    if {"time_key", "pseudotime_key"} <= keys.keys():
        raise ValueError("give either time_key or pseudotime_key, not both")
    named = keys.get("time_key") or keys.get("pseudotime_key") or options.get("time_column")
    times = named or next((name for name in ("time", "pseudotime") if name in obs), None)
    if times is None:
        known = ", ".join(map(str, obs)) or "no columns"
        raise ValueError(f"name the times with time_key or pseudotime_key; obs has: {known}")
    if "pseudotime_key" in keys:
        obs, times = (
            obs.drop(columns="pseudotime", errors="ignore").assign(pseudotime=obs[times]),
            "pseudotime",
        )
    options["time_column"] = times
    options |= {
        f"{part}_column": keys[f"{part}_key"] for part in ("replicate", "batch") if f"{part}_key" in keys
    }
    if "series_key" in keys:
        options["series_by"] = keys["series_key"]
    # What was measured of each cell cannot group cells, and is slow to spell.
    is_measured = [
        types.is_float_dtype(column) and column.nunique() > _MOST_LEVELS for _, column in obs.items()
    ]
    kept = obs.loc[:, ~np.array(is_measured) | (obs.columns == times)]
    return _convert.table(kept.rename_axis("sample" if "sample" not in obs else "cell_id"), "obs")
