"""The formats of edges, read back as their users read them."""

import networkx as nx
import pandas as pd
import pytest


def pairs(table, first="regulator", second="target"):
    return list(zip(table[first], table[second], strict=True))


@pytest.mark.parametrize("method", ["bayes", "sde"])
def test_networkx_reads_the_selected_edges_with_their_types(fit, method):
    result = fit("--method", method)
    graph = nx.parse_graphml(result.run("export", "--format", "graphml").stdout)
    assert graph.is_directed() and set(graph.edges) == set(pairs(result.selected))
    assert graph.nodes['<script>&"x']["label"] == '<script>&"x'
    for row in result.selected.itertuples():
        edge = graph.edges[row.regulator, row.target]
        assert edge["sign"] == row.sign and isinstance(edge["sign"], int) and edge["in_network"] is True
        assert "selected" not in edge
        assert (edge["score"], edge["effect"]) == pytest.approx((row.score, row.effect))
        assert ("q_value" in edge) == (method == "bayes")


def test_sif_has_a_signed_relation_and_top_takes_the_best(fit):
    result = fit("--method", "bayes")
    sif = result.table("export", "--format", "sif", "--top", 100, names=["regulator", "relation", "target"])
    best = result.edges.head(100)
    assert pairs(sif) == pairs(best)
    assert list(sif.relation) == list(best.sign.map({1: "activates", -1: "represses"}))
    assert "not selected" in result.run("export", "--format", "sif", "--top", 100).stderr


def test_the_benchmark_formats_hold_the_whole_ranking(fit):
    result = fit("--method", "bayes")
    dream = result.table("export", "--format", "dream", names=["Gene1", "Gene2", "EdgeWeight"])
    pd.testing.assert_frame_equal(dream, result.table("export", "--format", "beeline"))
    assert pairs(dream, "Gene1", "Gene2") == pairs(result.edges) and len(dream) > len(result.selected)
    assert dream.EdgeWeight.is_monotonic_decreasing and dream.EdgeWeight.min() >= 0


def test_dream_scores_lie_between_0_and_1_in_the_order_of_the_t_statistics(fit):
    result = fit("--method", "sde")
    dream = result.table("export", "--format", "dream", names=["regulator", "target", "score"])
    assert result.edges.score.max() > 1 and pairs(dream) == pairs(result.edges)
    assert dream.score.between(0, 1).all() and dream.score.is_monotonic_decreasing


def test_scenic_has_the_separator_that_its_suffix_promises(fit, tmp_path):
    result = fit("--method", "bayes")
    for name, separator in [("edges.csv", ","), ("edges.tsv", "\t")]:
        result.run("export", "--format", "scenic", "-o", tmp_path / name)
        assert pairs(pd.read_csv(tmp_path / name, sep=separator), "TF") == pairs(result.selected)


def test_scenic_gets_signs_beside_real_correlations(fit):
    result = fit("--method", "bayes")
    scenic = result.table("export", "--format", "scenic")
    assert list(scenic.columns) == ["TF", "target", "importance", "regulation", "rho"]
    assert list(scenic.regulation) == list(result.selected.sign)
    rho = pd.read_csv(result.folder.parent / "expression.tsv", sep="\t", index_col=0).T.corr()
    assert list(scenic.rho) == pytest.approx([rho.loc[pair] for pair in pairs(scenic, "TF")])
