"""The report's figures, and its methods paragraph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ._convert import Genes, names
from ._results import Svg, Text
from ._workflow import call

if TYPE_CHECKING:
    from . import _engine

Edges = Literal["all", "known", "new"]


class Figures:
    """What a result draws. Each figure has its title and caption; a notebook shows it, and `save` writes it.

    A `width` is in pixels, of which 96 make an inch; text keeps its size. Where a `series` is left out, it
    is the one in which most genes respond.
    """

    _fit: _engine.Fit

    @property
    def methods(self) -> str:
        """A paragraph on this very run, for the methods section of a paper."""
        return Text(call("methods", self._fit)["methods.txt"].rstrip())

    def figure(
        self,
        name: str,
        *,
        genes: Genes | None = None,
        regulator: str | None = None,
        series: Genes | None = None,
        edges: Edges | None = None,
        width: int | None = None,
    ) -> Svg:
        """Draw any figure of the report, by the name that `chronoreg figure` gives it."""
        lists = {"genes": names(genes), "series": names(series)}
        options = {"name": name, "regulator": regulator, "edges": edges, "width": width, **lists}
        return Svg(call("figure", self._fit, options)["figure.svg"])

    def plot_samples(self, *, width: int | None = None) -> Svg:
        """Draw the principal components, with each series traced through time."""
        return self.figure("pca", width=width)

    def plot_responses(self, *, width: int | None = None) -> Svg:
        """Draw how many genes have risen and fallen at each time."""
        return self.figure("responses", width=width)

    def plot_patterns(self, series: str | None = None, *, width: int | None = None) -> Svg:
        """Draw the shapes that responding genes share."""
        return self.figure("patterns", series=series, width=width)

    def plot_heatmap(
        self, genes: Genes | None = None, *, series: str | None = None, width: int | None = None
    ) -> Svg:
        """Draw the fold changes of some genes, or of those that respond."""
        return self.figure("heatmap", genes=genes, series=series, width=width)

    def plot_drivers(self, series: str | None = None, *, width: int | None = None) -> Svg:
        """Draw the regulators in the order in which they switch."""
        return self.figure("drivers", series=series, width=width)

    def plot_activity(self, regulator: str | None = None, *, width: int | None = None) -> Svg:
        """Draw a regulator's activity beside its own mRNA; by default, the best driver's."""
        return self.figure("activity", regulator=regulator, width=width)

    def plot_network(
        self, gene: str | None = None, *, edges: Edges | None = None, width: int | None = None
    ) -> Svg:
        """Draw the best edges, or those around a gene."""
        return self.figure("network", genes=gene, edges=edges, width=width)
