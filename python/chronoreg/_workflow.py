"""The engine's workflows, with pandas objects going in and coming out."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _convert, _engine
from ._executor import executing

if TYPE_CHECKING:
    from ._engine import _Columns, _Request, _Source


def request(
    options: Mapping[str, object],
    tables: Mapping[str, _Source | list[_Source] | None],
    parts: Sequence[str] = (),
) -> _Request:
    """What is asked of a workflow. `None` leaves an option at its default, and a table out."""
    given = {name: table for name, table in tables.items() if table is not None}
    listed = {name: table if isinstance(table, list) else [table] for name, table in given.items()}
    return _convert.options(options), listed, parts


def call(
    workflow: str,
    fit: _engine.Fit | None,
    options: Mapping[str, object] | None = None,
    *,
    tables: Mapping[str, _Source | list[_Source] | None] | None = None,
    parts: Sequence[str] = (),
    threads: int | None = 1,
    progress: bool | None = None,
) -> dict[str, Any]:
    """Run a workflow. Its `parts` (by default all) come under their file names, and tables as DataFrames."""
    with executing(threads, progress) as executor:
        output = _engine.call(workflow, fit, request(options or {}, tables or {}, parts), executor)
    return {name: _converted(name, part) for name, part in output}


def _converted(name: str, part: _Columns | str) -> object:
    if isinstance(part, str):
        return json.loads(part) if name.endswith(".json") else part
    return _convert.frame(part)
