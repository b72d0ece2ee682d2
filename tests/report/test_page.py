"""The page of each method, used as a reader would, against the result's own tables."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(visit, result):
    return visit(result)


@pytest.fixture
def edges(rows, result):
    return rows((result / "edges.tsv").read_text(encoding="utf-8"))


@pytest.fixture
def selected(edges):
    return [edge for edge in edges if edge["selected"] == "true"]


def search(page, query):
    page.fill("#search", query)
    page.keyboard.press("Enter")
    page.settle()


def name(edge, end):
    return f"{edge[end + '_symbol']} ({edge[end]})"


def claim(edge):
    verb = "activates" if edge["sign"] == "1" else "represses"
    return f"{name(edge, 'regulator')} {verb} {name(edge, 'target')}"


def drawn(page):
    return [title.split("\n")[0] for title in page.locator("#network .edge > title").all_text_contents()]


def places(page):
    pairs = "nodes => nodes.map(node => [node.dataset.genes, node.getAttribute('transform')])"
    return dict(page.locator("#network .node").evaluate_all(pairs))


def test_the_verdict_and_the_reading_come_first_and_need_no_script(visit, result, selected):
    page, run = visit(result, scripts=False), json.loads((result / "run.json").read_bytes())
    expect(page.locator("section").first).to_contain_text(run["verdict"]["summary"].replace("`", "")[-60:])
    expect(page.locator(".counts")).to_contain_text(f"{len(selected)} edges")
    expect(page.locator("section").nth(1)).to_contain_text("104 in 8 series")
    expect(page.locator("header")).to_contain_text("expression.tsv")
    assert "private-folder" not in page.content()


def test_the_slider_follows_the_ranking_and_moves_no_gene(page, visit, result, edges):
    before = places(page)
    assert before == places(visit(result))
    page.locator("#cut").fill("7")
    assert drawn(page) == [claim(edge) for edge in edges[:7]]
    expect(page.locator("#network output")).to_contain_text("7 edges")
    assert places(page).items() < before.items()
    page.locator("#cut").press("End")
    assert len(drawn(page)) > 7
    assert before.items() <= places(page).items()


def test_signs_differ_without_colour(page):
    assert (
        page.locator(".edge.represses [stroke-dasharray]").count() == page.locator(".represses").count() > 0
    )
    assert page.locator(".edge.activates [d$=Z]").count() == page.locator(".activates").count() > 0
    assert page.locator(".edge.activates [stroke-dasharray], .edge.represses [d$=Z]").count() == 0


@pytest.mark.parametrize("width", [360, 1280])
def test_nothing_overlaps_or_overflows(visit, result, width):
    page = visit(result, width)
    page.locator("#cut").press("End")
    boxes = page.locator(".node rect").evaluate_all("all => all.map(r => r.getBoundingClientRect().toJSON())")
    assert len(boxes) > 10
    for k, a in enumerate(boxes):
        for b in boxes[:k]:
            assert a["left"] > b["right"] or b["left"] > a["right"] or abs(a["y"] - b["y"]) > a["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_click_follows_a_gene_each_way(page, edges, selected):
    best = selected[0]
    for end, button in [("target", "Upstream"), ("regulator", "Downstream")]:
        page.get_by_role("button", name="Overview").click()
        page.settle()
        page.locator(".node").filter(has_text=name(best, end)).click()
        expect(page.locator("#graph h3")).to_contain_text(f"Around {best[end + '_symbol']}")
        expect(page.locator("#gene h2")).to_contain_text(best[end])
        page.get_by_role("button", name=button, exact=True).click()
        page.settle()
        other = "regulator" if end == "target" else "target"
        reach = {best[end]} | {edge[other] for edge in edges if edge[end] == best[end]}
        assert claim(best) in drawn(page)
        assert set(drawn(page)) <= {claim(edge) for edge in edges if edge[end] in reach}


def test_search_finds_a_gene_and_shows_its_own_fit(page, result, selected, cli, rows):
    edge = [edge for edge in selected if edge["target_symbol"].startswith("Sym")][-1]
    gene = edge["target"]
    for query in [edge["target_symbol"].upper(), gene.lower()]:
        search(page, "Flat1")
        expect(page.locator("#gene")).to_contain_text("left out: constant")
        search(page, query)
        expect(page.locator("#gene h2")).to_have_text(f"{edge['target_symbol']} {gene}")
    fit = next(row for row in rows((result / "genes.tsv").read_text(encoding="utf-8")) if row["gene"] == gene)
    assert float(page.locator("#gene .facts b").first.inner_text()) == pytest.approx(
        float(fit["r_squared"]), abs=0.006
    )
    expect(page.locator(".equation")).to_contain_text(edge["regulator_symbol"])
    expect(page.locator("#gene figure").nth(2)).to_contain_text(edge["regulator_symbol"])
    assert page.locator("#gene figure").first.locator("polygon").count() == 8

    dots = page.locator("#gene figure").first.locator(".dots circle")
    heights = dots.evaluate_all("all => all.map(dot => -dot.getAttribute('cy'))")
    curves = rows(cli("tables", result, "curves", gene))
    measured = [float(row["observed"]) for row in curves]
    assert unit(heights) == pytest.approx(unit(measured), abs=0.005)

    page.fill("#search", "no such gene")
    expect(page.locator("#matches")).to_have_text("No gene has that name")


def unit(values):
    return [(value - min(values)) / (max(values) - min(values)) for value in values]


def test_an_address_leads_to_its_gene(visit, result):
    expect(visit(result, fragment="#gene=G33").locator("#gene h2")).to_contain_text("G33")


def test_names_stay_text(page, hostile):
    for text in [*hostile, hostile[0] + "flat"]:
        search(page, text)
        expect(page.locator("#gene h2")).to_contain_text(text)
    expect(page.locator("#input")).to_contain_text(hostile[0] + "flat")
    page.fill("#filter", hostile[1])
    expect(page.locator("#edges tbody tr").first).to_contain_text(hostile[1])


def test_the_table_filters_sorts_and_pages(page, edges):
    cells = page.locator("#edges tbody tr")
    page.locator("#edges").get_by_role("button", name="Next").click()
    expect(cells.first).to_contain_text(edges[15]["target"])
    page.locator("#edges").get_by_role("button", name="Effect").click()
    expect(cells.first).to_contain_text(max(edges, key=lambda edge: abs(float(edge["effect"])))["target"])
    for wanted in [{edges[0]["regulator"]}, {edges[0]["regulator"], edges[0]["target"]}]:
        page.fill("#filter", " ".join(wanted))
        count = sum(wanted <= {edge["regulator"], edge["target"]} for edge in edges)
        expect(page.locator("#edges output")).to_contain_text(f"of {count} edge")


def test_hubs_and_the_heat_map_lead_to_genes(page, selected):
    first = page.locator("#hubs svg a").first
    counts = Counter(edge["regulator"] for edge in selected)
    expect(first.locator("text").last).to_have_text(str(max(counts.values())))
    first.click()
    expect(page.locator("#gene .facts")).to_contain_text(f"targets {max(counts.values())}")
    row = page.locator("#heat svg a").nth(3)
    gene = row.get_attribute("href").removeprefix("#gene=")
    row.click()
    expect(page.locator("#gene h2")).to_contain_text(gene)
