"""A fitted network, and what can be made of it."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from . import _convert, _engine, _plot
from ._convert import GeneList, Genes, Path, names
from ._executor import ChronoregWarning, executing
from ._extras import extra
from ._figures import Figures
from ._results import Comparison, Simulation, Svg, Text, Validation, Verdict, preformatted
from ._workflow import call

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from networkx import DiGraph

Format = Literal["graphml", "sif", "sbml", "dream", "beeline", "scenic"]


class Network(Figures):
    """What `infer` and `load` return. Genes are named by id or by symbol.

    The tables are copies of the model's, with the columns of the result folder's files; changing them
    changes nothing else.

    >>> import chronoreg
    >>> data = chronoreg.generate(genes=30)
    >>> net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators)
    >>> regulator, target = net.edges.loc[0, ["regulator", "target"]]
    >>> regulator in set(net.trace(target, depth=1).regulator)
    True
    >>> target in set(net.simulate(knockout=regulator).changes.gene)
    True
    >>> net.to_networkx().has_edge(regulator, target)
    True
    """

    def __init__(self, fit: _engine.Fit) -> None:
        self._fit = fit

    @cached_property
    def responses(self) -> pd.DataFrame:
        """A row for each gene in each series: whether it responds, by how much and when."""
        return self._table("responses")

    @cached_property
    def fold_changes(self) -> pd.DataFrame:
        """Each gene's shrunken log2 fold change at each time, with its standard deviation."""
        return self._table("fold_changes")

    @cached_property
    def patterns(self) -> pd.DataFrame:
        """The shapes that responding genes share, at each time."""
        return self._table("patterns")

    @cached_property
    def enrichments(self) -> pd.DataFrame:
        """The gene sets and the regulons that each pattern is enriched for."""
        return self._table("enrichments")

    @cached_property
    def drivers(self) -> pd.DataFrame:
        """The prior's regulators in each series, best first."""
        return self._table("drivers")

    @cached_property
    def activities(self) -> pd.DataFrame:
        """Each regulator's activity at each time, with its standard error."""
        return self._table("activities")

    @cached_property
    def shortlist(self) -> pd.DataFrame:
        """The regulators to perturb next, with their evidence and the genes that should change."""
        return self._table("shortlist")

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The scored edges, best first; those that are `selected` make up the network."""
        return self._table("edges")

    @cached_property
    def genes(self) -> pd.DataFrame:
        """A row for every input gene: how well it is fitted, or why it is not."""
        return self._table("genes")

    @cached_property
    def regulators(self) -> pd.DataFrame:
        """A row for every candidate regulator, those with most evidence first."""
        return self._table("regulators")

    @cached_property
    def credible_sets(self) -> pd.DataFrame:
        """Groups of regulators that the data cannot tell apart."""
        return self._table("credible_sets")

    @property
    def verdict(self) -> Verdict:
        """How far the result can be trusted."""
        return Verdict(**self._facts()["verdict"])

    @property
    def settings(self) -> dict[str, Any]:
        """The options of the fit."""
        return dict(self._facts()["settings"])

    @property
    def reading(self) -> str:
        """How the input was understood."""
        return Text(self._facts()["reading"].rstrip())

    @property
    def notices(self) -> list[str]:
        """The notes and warnings of the fit."""
        return list(self._facts()["notices"])

    def compare(
        self, first: str, second: str, *, fdr: float | None = None, threads: int | None = None
    ) -> Comparison:
        """The genes and the regulators that differ between two series, and from when.

        A change is up where `first` is the higher. A difference that is already there at time 0 is
        reported apart, as `start_log2_fold_change`.
        """
        options = {"first": str(first), "second": str(second), "fdr": fdr}
        output = call("compare", self._fit, options, threads=threads)
        tables = {name.removesuffix(".tsv"): part for name, part in output.items() if name.endswith(".tsv")}
        return Comparison(output["summary.txt"].strip(), **tables)

    def trace(
        self,
        genes: Genes,
        *,
        depth: int | None = None,
        downstream: bool = False,
        min_score: float | None = None,
        compare: GeneList | None = None,
    ) -> pd.DataFrame:
        """The edges upstream of some genes (two layers by default), or `downstream` (one).

        `min_score` follows the edges with at least that score, in place of the selected ones. The
        table's `attrs["tree"]` is the same as text. `compare` tests the genes found against a list,
        such as ChIP targets, and adds `attrs["comparison"]` and `attrs["p_value"]`.
        """
        options = {"genes": names(genes), "depth": depth, "downstream": downstream, "min_score": min_score}
        listed = None if compare is None else _convert.gene_list(compare, "compare")
        parts = ["trace.tsv", "tree.txt", "comparison.txt", "p_value.json"]
        output = call("trace", self._fit, options, tables={"compare": listed}, parts=parts)
        table: pd.DataFrame = output["trace.tsv"]
        table.attrs["tree"] = output["tree.txt"]
        if compare is not None:
            table.attrs.update(comparison=output["comparison.txt"].rstrip(), p_value=output["p_value.json"])
        return table

    def plot_pathway(
        self,
        genes: Genes,
        *,
        depth: int | None = None,
        downstream: bool = False,
        min_score: float | None = None,
    ) -> Svg:
        """Draw what `trace` finds."""
        options = {"genes": names(genes), "depth": depth, "downstream": downstream, "min_score": min_score}
        return Svg(call("trace", self._fit, options, parts=["pathway.svg"])["pathway.svg"])

    def plot_gene(self, genes: Genes, *, series: Genes | None = None) -> Figure:
        """Draw the measurements and the fit of some targets, in every series or in those named."""
        curves = call("curves", self._fit, {"genes": names(genes)})["curves.json"]
        return _plot.fits(curves, names(series), self._facts())

    def simulate(
        self,
        *,
        knockout: Genes | None = None,
        set: Mapping[str, float | str] | None = None,
        genes: Genes | None = None,
        series: str | None = None,
        steady_state: bool = False,
        start: float | None = None,
        until: float | None = None,
        top: int | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Simulation:
        """Run the network forward.

        Parameters
        ----------
        knockout
            Genes to knock out.
        set
            Genes to hold at a value in the table's units, or at a multiple: `{"E2F1": 7.5, "MYC": "4x"}`.
        genes, top
            The genes of interest; without them, the trajectories of the `top` (100) leading genes are kept.
        series, steady_state
            Where the run begins: at the first samples of a series, with its stimulus, or at rest.
        start, until
            When the perturbation begins, and when the run ends.
        """
        held = ["=".join(_convert.cells(pair)) for pair in dict({} if set is None else set).items()]
        options: dict[str, object] = {
            "knockout": names(knockout),
            "set": held,
            "genes": names(genes),
            "top": top,
        }
        options |= {"series": series, "steady_state": steady_state, "from": start, "until": until}
        parts = ["changes.tsv", "trajectories.tsv"]
        output = call("simulate", self._fit, options, parts=parts, threads=threads, progress=progress)
        draw = partial(self._draw_simulation, options, threads)
        return Simulation(output["changes.tsv"], output["trajectories.tsv"], draw)

    def _draw_simulation(self, options: Mapping[str, object], threads: int | None) -> Svg:
        # The run has given its warnings already.
        with warnings.catch_warnings(action="ignore", category=ChronoregWarning):
            output = call("simulate", self._fit, options, parts=["trajectories.svg"], threads=threads)
        return Svg(output["trajectories.svg"])

    def screen(
        self,
        genes: Genes | None = None,
        *,
        series: str | None = None,
        steady_state: bool = False,
        start: float | None = None,
        until: float | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """Knock out each regulator in turn, and rank them by their effect on `genes` (by default all)."""
        options = {"series": series, "steady_state": steady_state, "from": start, "until": until}
        return self._frame("screen", {"genes": names(genes), **options}, threads, progress)

    def validate(
        self,
        *,
        shuffles: int | None = None,
        seed: int | None = None,
        hold_out: Literal["series", "last"] | None = None,
        forecast: bool = True,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Validation:
        """Refit to reshuffled time, and `forecast` held-out samples, which takes up to five fits."""
        options = {"shuffles": shuffles, "seed": seed, "hold_out": hold_out, "forecast": forecast}
        output = call("validate", self._fit, options, threads=threads, progress=progress)
        return Validation(
            output["summary.txt"], output["edges.tsv"], output["fits.tsv"], output.get("forecasts.tsv")
        )

    def table(
        self,
        kind: Literal["fits", "counts", "equations", "abilities", "curves"],
        genes: Genes | None = None,
        *,
        top: int | None = None,
    ) -> pd.DataFrame:
        """A table of `chronoreg tables`, for some targets or for all.

        `fits` lists the `top` (10) best and worst fitted genes.
        """
        return self._frame("tables", {"table": kind, "genes": names(genes), "top": top})

    def export(
        self,
        format: Format,
        path: Path | None = None,
        *,
        top: int | None = None,
        symbols: bool = False,
        series: str | None = None,
        steady_state: bool = False,
    ) -> str | None:
        """Write the selected edges (or the `top` ones) for another tool; without a path, return the text.

        `symbols` names genes by their symbols, where those are unique. An SBML model starts from a
        `series` or from the `steady_state`.
        """
        options: dict[str, object] = {"format": format, "top": top, "symbols": symbols}
        options |= {"series": series, "steady_state": steady_state, "file_name": str(path)}
        return self._deliver(call("export", self._fit, options)["network"], path)

    def report(self, path: Path | None = None) -> str | None:
        """Write the report, one HTML file that works offline; without a path, return the text."""
        return self._deliver(call("report", self._fit, threads=None)["report.html"], path)

    def save(self, folder: Path, *, force: bool = False, report: bool = True) -> None:
        """Write a result folder, for `load` and every command. Only `force` replaces an earlier result."""
        with executing(None) as executor:
            self._fit.save(_convert.path(folder), force, report, executor)

    def to_networkx(self, *, top: int | None = None) -> DiGraph[str]:
        """The selected edges (or the `top` ones) and their genes, with the tables' columns as attributes."""
        edges, genes = self._table("edges"), self._table("genes").set_index("gene")
        edges = edges[edges.selected] if top is None else edges.head(top)
        networkx = extra("networkx", "networkx")
        graph: DiGraph[str] = networkx.from_pandas_edgelist(
            edges, "regulator", "target", True, networkx.DiGraph
        )
        networkx.set_node_attributes(graph, genes.loc[list(graph)].to_dict("index"))
        return graph

    def _table(self, name: str) -> pd.DataFrame:
        return self._frame("tables", {"table": name}, None)

    def _frame(
        self,
        workflow: str,
        options: Mapping[str, object],
        threads: int | None = 1,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """The one table of a workflow."""
        tables: dict[str, pd.DataFrame] = call(
            workflow, self._fit, options, threads=threads, progress=progress
        )
        [table] = tables.values()
        return table

    def _deliver(self, text: str, path: Path | None) -> str | None:
        if path is None:
            return text
        _engine.write(_convert.path(path), text.encode(), self._fit)
        return None

    def _facts(self) -> dict[str, Any]:
        return dict(call("describe", self._fit, parts=["facts.json"])["facts.json"])

    def __repr__(self) -> str:
        summary = call("describe", self._fit, parts=["summary.txt"])["summary.txt"]
        return f"chronoreg.Network, by {self.settings['method']}\n{summary.rstrip()}"

    def _repr_html_(self) -> str:
        details = {"How the input was read": self.reading, "Notices": "\n".join(self.notices)}
        folded = (
            f"<details><summary>{title}</summary>{preformatted(text)}</details>"
            for title, text in details.items()
            if text
        )
        edges = "" if self.verdict.support == "untested" else self.edges.head().to_html(index=False)
        return preformatted(repr(self)) + edges + "".join(folded)

    def __getstate__(self) -> tuple[str, bytes]:
        return "model", self._fit.encode()

    def __setstate__(self, state: tuple[str, bytes]) -> None:
        if state[0] != "model":
            raise ValueError(f"this network was pickled by chronoreg {state[0]}; keep results with save")
        self._fit = _engine.Fit.decode(state[1])


def load(folder: Path) -> Network:
    """Open a result folder that `chronoreg infer` or `Network.save` wrote."""
    return Network(_engine.Fit.load(_convert.path(folder)))
