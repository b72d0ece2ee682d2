"""Whether what is drawn can be read for what it is, in both browsers."""

import math
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "crates/chronoreg-report/node_modules/axe-core/axe.min.js"

# The edges that touch the box of a gene that is neither of their ends.
UNDER_STRANGERS = """() => {
    const nodes = [...document.querySelectorAll(".node")].map((node) => {
        const [{ e, f }, box] = [node.transform.baseVal[0].matrix, node.querySelector("rect").getBBox()];
        const holds = ({ x, y }) => 2 * Math.abs(x - e) < box.width && 2 * Math.abs(y - f) < box.height;
        return { gene: node.dataset.genes, holds };
    });
    return [...document.querySelectorAll(".edge")].filter((edge) => {
        const [line, ends] = [edge.querySelector(".line"), edge.dataset.genes.split(" ")];
        const length = line.getTotalLength() / 3;
        const points = Array.from({ length }, (_, k) => line.getPointAtLength(3 * k));
        return nodes.some((node) => !ends.includes(node.gene) && points.some(node.holds));
    }).map((edge) => edge.textContent);
}"""


@pytest.fixture(params=["chromium", "firefox"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def crowd(cli, write_table, tmp_path_factory):
    """More edges than the page holds, scattered among many genes."""
    folder, draw = tmp_path_factory.mktemp("crowd"), random.Random(1)
    genes = {f"g{gene}": [round(draw.gauss(0, 1), 2) for _ in range(10)] for gene in range(1300)}
    (folder / "regulators.txt").write_text("".join(f"g{gene}\n" for gene in range(60)))
    table = write_table(folder / "noise.tsv", range(10), genes)
    options = ["--regulators", folder / "regulators.txt", "--method", "sde", "--all-edges"]
    cli("infer", table, *options, "-o", folder / "out")
    return folder / "out"


@pytest.mark.parametrize("width", [360, 1280])
def test_no_edge_runs_under_another_gene(visit, crowd, width):
    page = visit(crowd, width)
    page.locator("#cut").press("End")
    expect(page.locator(".edge")).to_have_count(int(page.locator("#cut").get_attribute("max")))
    assert page.locator(".edge .line[d*=Q]").count() > 0
    assert page.evaluate(UNDER_STRANGERS) == []


def test_resizing_keeps_the_cut_off(visit, network):
    page = visit(network)
    page.locator("#cut").fill("7")
    page.set_viewport_size({"width": 900, "height": 900})
    expect(page.locator("#graph svg")).to_have_attribute("width", re.compile(r"^[78]\d\d$"))
    expect(page.locator(".edge")).to_have_count(7)


def test_the_table_has_every_edge_that_a_gene_lists(cli, visit, write_table, rows, tmp_path):
    draw = random.Random(1)
    genes = {f"g{gene}": [round(draw.gauss(0, 1), 2) for _ in range(5)] for gene in range(1300)}
    (tmp_path / "regulators.txt").write_text("".join(f"g{gene}\n" for gene in range(10)))
    table = write_table(tmp_path / "noise.tsv", range(5), genes)
    cli("infer", table, "--regulators", tmp_path / "regulators.txt", "-o", tmp_path / "out")
    edges = rows((tmp_path / "out/edges.tsv").read_text())
    weakest = list(dict.fromkeys(edge["target"] for edge in edges if int(edge["target"][1:]) >= 10))[-1]
    page = visit(tmp_path / "out", fragment=f"#gene={weakest}")
    expect(page.locator("#omitted")).to_contain_text("the best few of each gene")
    page.fill("#filter", weakest)
    listed = page.locator("#gene .regulators td:first-child").all_text_contents()
    assert len(listed) == 4
    assert page.locator("#edges td:first-child").all_text_contents()[:4] == listed


def test_probes_of_one_gene_are_told_apart_and_list_their_targets(cli, visit, write_table, tmp_path):
    draw = random.Random(1)
    symbols = {"p1": "E2F1", "p2": "E2F1", "p3": "CCNE1", "p4": "CDC6"}
    genes = {p: [s, *(math.sin(t / 3) + draw.gauss(0, 0.1) for t in range(40))] for p, s in symbols.items()}
    table = write_table(tmp_path / "probes.tsv", ["symbol", *range(40)], genes)
    cli("infer", table, "--method", "second-order", "-o", tmp_path / "out")
    page = visit(tmp_path / "out")
    assert sorted(page.locator(".node text").all_text_contents()) == [
        "CCNE1",
        "CDC6",
        "E2F1 (p1)",
        "E2F1 (p2)",
    ]
    page.evaluate(
        "() => { HTMLAnchorElement.prototype.click = function () { window.saved = this.download; }; }"
    )
    for probe, other in [("p1", "p2"), ("p2", "p1")]:
        page.click(f".node [href='#gene={probe}']")
        expect(page.locator("#gene h2")).to_have_text(f"E2F1 ({probe})")
        expect(page.locator("#gene .facts")).to_contain_text(f"other probes: E2F1 ({other})")
        expect(page.locator("#gene .targets")).to_contain_text("CCNE1")
        page.locator("#gene .downloads button").first.click()
        assert page.evaluate("saved") == f"E2F1-{probe}-data-and-fit.svg"


@pytest.mark.parametrize("width", [360, 1280])
def test_every_series_is_named_in_the_heat_map_in_natural_order(cli, visit, write_table, tmp_path, width):
    draw, names = random.Random(1), [f"ts{k}" for k in range(1, 34)]
    samples = [(name, time) for k, name in enumerate(names) for time in range(20 if k == 0 else 2)]
    genes = {f"g{gene}": [draw.gauss(0, 1) for _ in samples] for gene in range(10)}
    table = write_table(tmp_path / "table.tsv", [f"s{k}" for k in range(len(samples))], genes)
    sheet = "".join(f"s{k}\t{name}\t{time}\n" for k, (name, time) in enumerate(samples))
    (tmp_path / "sheet.tsv").write_text("sample\tseries\ttime\n" + sheet)
    cli("infer", table, "--samples", tmp_path / "sheet.tsv", "--method", "sde", "-o", tmp_path / "out")
    page = visit(tmp_path / "out", width)
    headings = page.locator("#heat svg text", has_text=re.compile("^ts"))
    assert headings.all_text_contents() == names == page.locator("#heat option").all_text_contents()
    places = headings.evaluate_all(
        "all => all.map((text) => text.getBoundingClientRect()).map((r) => r.x + r.width / 2)"
    )
    assert min(b - a for a, b in pairwise(places)) >= 11


def test_a_phone_has_the_section_links_and_whole_tables(visit, respond):
    page = visit(respond(), 360)
    for name, section in [("Drivers", "#drivers"), ("Methods", "#methods")]:
        page.click(f"nav >> text={name}")
        expect(page.locator(f"{section} h2")).to_be_in_viewport()
    assert page.locator("td").count() > 100
    assert page.evaluate(
        "[...document.querySelectorAll('.listing .scroll')].every((t) => t.scrollWidth <= t.clientWidth)"
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_equations_explain_their_functions(cli, visit, network, rows):
    equations = rows(cli("tables", network, "equations"))
    page = visit(network)
    for symbol in ["delayed(", "sigmoid(", "stimulus("]:
        gene = next(row["gene"] for row in equations if symbol in row["equation"])
        page.evaluate("gene => { location.hash = `#gene=${gene}`; }", gene)
        expect(page.locator("#gene h2")).to_contain_text(gene)
        expect(page.locator(".equation")).to_contain_text(symbol)
        expect(page.locator(".symbols")).to_contain_text(symbol)


@pytest.mark.parametrize("width", [360, 1280])
def test_axe_finds_nothing_serious(visit, respond, width):
    assert AXE.exists(), "these tests need axe; run `npm install` in crates/chronoreg-report"
    page = visit(respond(), width, "#gene=g35")
    page.add_script_tag(content=AXE.read_text(encoding="utf-8"))
    page.fill("#search", "g1")
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)")
    serious = [fault for fault in found if fault["impact"] in ["serious", "critical"]]
    assert [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious] == []
