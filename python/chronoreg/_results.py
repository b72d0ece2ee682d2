"""What the analyses return, each with a form for notebooks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Literal

import pandas as pd

from . import _convert, _engine


class Text(str):
    """Lines that a prompt or a notebook shows as they are."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Svg:
    """A figure, which a notebook shows."""

    text: str

    def save(self, path: _convert.Path) -> None:
        """Write it as an SVG file."""
        if not _convert.path(path).lower().endswith(".svg"):
            raise ValueError(f"{path}: the figure is SVG; give a name that ends in .svg")
        _engine.write(_convert.path(path), self.text.encode(), None)

    def _repr_svg_(self) -> str:
        return self.text


@dataclass(frozen=True)
class Verdict:
    """How far a result can be trusted."""

    support: Literal["network", "ranking", "nothing", "untested"]
    """What the data support: a network at the stated error rate, a mere ranking of edges, or no edge."""
    summary: str
    """What responds and what drives it, and then the above in words."""
    advice: list[str]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What differs between two series. The tables are like the fit's of the same name."""

    summary: str
    responses: pd.DataFrame
    fold_changes: pd.DataFrame
    patterns: pd.DataFrame
    enrichments: pd.DataFrame | None = None
    drivers: pd.DataFrame | None = None
    """`None` without a prior, as are `activities`."""
    activities: pd.DataFrame | None = None

    def __repr__(self) -> str:
        return self.summary


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """A run of the fitted equations."""

    changes: pd.DataFrame
    """What the perturbation changes, ranked."""
    trajectories: pd.DataFrame
    """A row for each gene at each time, with intervals."""
    _draw: Callable[[], Svg]

    @cached_property
    def figure(self) -> Svg:
        """The leading trajectories. Drawing takes longer than the run, so it waits until it is asked for."""
        return self._draw()

    def _main(self) -> pd.DataFrame:
        return self.trajectories if self.changes.empty else self.changes

    def __repr__(self) -> str:
        return repr(self._main())

    def _repr_html_(self) -> str:
        return self.figure.text + self._main().to_html(max_rows=10, index=False)


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """How a network stands up to reshuffled time and to held-out samples."""

    summary: str
    edges: pd.DataFrame
    """How often each selected edge keeps its sign."""
    fits: pd.DataFrame
    """How each target's fit compares with its reshuffled fits."""
    forecasts: pd.DataFrame | None
    """Each gene's errors in forecasts, if any were made."""

    def __repr__(self) -> str:
        return self.summary


def preformatted(text: str) -> str:
    return f"<pre style='white-space: pre-wrap'>{escape(text)}</pre>"
