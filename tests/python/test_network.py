"""What only Python offers of a network."""

import pickle
import sys

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import chronoreg

matplotlib.use("agg")


def test_the_graph_holds_the_selected_edges(net):
    graph, selected = net.to_networkx(), net.edges.query("selected")
    assert set(graph.edges) == set(zip(selected.regulator, selected.target, strict=True))
    best = selected.iloc[0]
    assert graph.edges[best.regulator, best.target]["effect"] == best.effect
    assert graph.nodes[best.target]["n_regulators"] == graph.in_degree(best.target)
    assert net.to_networkx(top=3).number_of_edges() == 3


def test_a_missing_extra_is_named(net, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ModuleNotFoundError, match="pip install networkx"):
        net.to_networkx()


def test_a_plot_shows_the_measurements_and_the_fit(net, data):
    gene, series = net.edges.target[0], data.samples.series[0]
    assert len(net.plot_gene(gene).axes) == data.samples.series.nunique()
    [axes] = net.plot_gene(gene, series=series).axes
    fitted, measured = axes.lines
    samples = data.samples.query("series == @series")["sample"]
    assert np.corrcoef(measured.get_ydata(), data.expression.loc[gene, samples])[0, 1] > 0.999
    assert list(fitted.get_ydata()) == list(net.table("curves", gene).query("series == @series").fitted)
    with pytest.raises(ValueError, match="no series 'other'"):
        net.plot_gene(gene, series="other")
    plt.close("all")


def test_a_figure_is_saved_as_svg(net, tmp_path):
    figure = net.plot_pathway(net.edges.target[0])
    figure.save(tmp_path / "pathway.svg")
    assert (tmp_path / "pathway.svg").read_text(encoding="utf-8") == figure._repr_svg_()
    with pytest.raises(ValueError, match="is SVG"):
        figure.save(tmp_path / "pathway.png")


def test_names_stay_text_in_a_notebook(data):
    marked = data.expression.rename(index=lambda gene: f"<script>{gene}")
    net = chronoreg.infer(marked, samples=data.samples, regulators=[f"<script>{g}" for g in data.regulators])
    for page in (net._repr_html_(), net.simulate(knockout=net.edges.regulator[0])._repr_html_()):
        assert "&lt;script&gt;" in page
        assert "<script>" not in page
    assert net.verdict.summary in repr(net)


def test_editing_a_table_leaves_the_model_alone(net):
    copy = pickle.loads(pickle.dumps(net))
    pd.testing.assert_frame_equal(copy.edges, net.edges, check_exact=True)
    copy.edges.loc[:, "selected"] = False
    assert copy.export("sif") == net.export("sif") != ""
    assert copy.to_networkx().edges == net.to_networkx().edges


def test_saving_replaces_only_a_result_and_only_by_force(net, tmp_path):
    net.save(tmp_path / "out")
    with pytest.raises(ValueError, match="already holds a result"):
        net.save(tmp_path / "out")
    net.save(tmp_path / "out", force=True)
    with pytest.raises(ValueError, match="part of a result"):
        net.export("dream", tmp_path / "out/edges.tsv")
    with pytest.raises(ValueError, match="no chronoreg result"):
        net.save(tmp_path, force=True)
    with pytest.raises(ValueError, match="no chronoreg result"):
        chronoreg.load(tmp_path)


def test_an_export_spares_the_fits_input(folder, files):
    with pytest.raises(ValueError, match="overwrite the input"):
        chronoreg.load(folder).export("sif", files / "samples.tsv")


def test_commas_separate_genes(net):
    first, second = net.edges.target.unique()[:2]
    pd.testing.assert_frame_equal(net.screen(f"{first},{second}"), net.screen([first, second]))


def test_bad_requests(net):
    gene = net.edges.regulator[0]
    for request, message in [
        (lambda: net.trace("nobody"), "nobody"),
        (lambda: net.trace([]), "at least one gene"),
        (lambda: net.trace(gene, depth=-1), "depth"),
        (lambda: net.plot_gene("nobody"), "nobody"),
        (lambda: net.simulate(set={gene: "much"}), "no level"),
        (lambda: net.simulate(series="a", steady_state=True), "not both"),
        (lambda: net.validate(hold_out="last", forecast=False), "`hold_out` .* `forecast=False`"),
        (lambda: net.export("pdf"), "graphml"),
        (lambda: net.table("all"), "equations"),
        (lambda: chronoreg.generate(gene=5), 'no option "gene"'),
    ]:
        with pytest.raises(ValueError, match=message):
            request()
