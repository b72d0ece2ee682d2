"""A matrix of cells by genes, passed a part at a time so that it is never copied or made dense."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from ._engine import _Entries, _Source

# The most values in one part, zeros included.
_PART = 2_000_000
# A dense matrix with more values than this is passed in parts too.
_LARGEST_WHOLE = 50_000_000


def suits(matrix: Any) -> bool:
    """Whether a matrix is sparse, in memory or on disk, or else too large to copy."""
    return hasattr(matrix, "format") or matrix.shape[0] * matrix.shape[1] > _LARGEST_WHOLE


def source(matrix: Any, name: str, ids: list[str], symbols: list[str] | None, cells: list[str]) -> _Source:
    """The engine's form of a matrix that has a row for each of `cells`."""
    if getattr(matrix, "format", "csr") not in ("csr", "csc"):
        matrix = matrix.tocsr()
    return name, ids, symbols, cells, partial(_parts, matrix)


def _parts(matrix: Any) -> Iterator[_Entries]:
    by_gene = getattr(matrix, "format", None) == "csc"
    length, width = matrix.shape[::-1] if by_gene else matrix.shape
    step = max(1, _PART // max(1, width))
    for start in range(0, length, step):
        part = matrix[:, start : start + step] if by_gene else matrix[start : start + step]
        if hasattr(part, "tocoo"):
            entries = part.tocoo()
            cells, genes, values = entries.row, entries.col, entries.data
        else:
            part = np.asarray(part)
            cells, genes = part.nonzero()
            values = part[cells, genes]
        genes, cells = (genes + start, cells) if by_gene else (genes, cells + start)
        yield genes.astype(np.uint32), cells.astype(np.uint32), values.astype(np.float64)
