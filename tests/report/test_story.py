"""Samples, responses, drivers and conditions, against the result's own tables."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

FORMAT_1 = Path(__file__).parents[2] / "crates/chronoreg/tests/data/format-1/bayes"


@pytest.fixture
def story(respond):
    return respond("--no-network")


@pytest.fixture
def table(story, rows):
    return lambda name: rows((story / f"{name}.tsv").read_text(encoding="utf-8"))


def planted(page, place):
    """The timeline's significant regulators, without any of the random ones that pass by chance."""
    page.settle()
    return [
        name for name in page.locator(f"{place} svg .name[font-weight]").all_text_contents() if name.isupper()
    ]


def sections(page):
    return page.locator("nav a").all_text_contents()


def test_the_page_has_the_sections_that_its_result_has(cli, visit, respond, story, tmp_path):
    start, end = ["Summary", "Samples"], ["Gene", "Methods"]
    assert sections(visit(respond())) == [*start, "Responses", "Drivers", "Conditions", "Network", *end]
    assert sections(visit(story)) == [*start, "Responses", "Drivers", "Conditions", *end]
    assert sections(visit(respond("--no-network", prior=False))) == [*start, "Responses", "Conditions", *end]
    cli("report", FORMAT_1, "-o", tmp_path / "report.html")
    page = visit(tmp_path)
    assert sections(page) == [*start, "Network", *end]
    expect(page.locator("#heat h3")).to_have_text("Expression over time")


def test_two_times_are_enough(cli, visit, write_table, tmp_path):
    draw = random.Random(1)
    genes = {f"g{k}": [draw.gauss(5, 0.1) + 3 * late * (k < 4) for late in [0, 0, 1, 1]] for k in range(30)}
    cli(
        "infer",
        write_table(tmp_path / "two.tsv", ["0h_a", "0h_b", "6h_a", "6h_b"], genes),
        "--fdr",
        0.001,
        "-o",
        tmp_path / "out",
    )
    page = visit(tmp_path / "out")
    expect(page.locator(".headline")).to_contain_text("4 genes respond")
    expect(page.locator("#heat svg a")).to_have_count(4)


def test_samples_show_their_depth_their_traces_and_the_one_that_failed(visit, story):
    page = visit(story)
    expect(page.locator("#samples .notices")).to_contain_text("s25 was left out")
    expect(page.locator("#components .trace")).to_have_count(3)
    expect(page.locator("#components .sample")).to_have_count(54)
    expect(page.locator("#depth figcaption")).to_contain_text("Flagged: s25")
    hints = page.locator("#depth .sample title").all_text_contents()
    depths = {hint.split(":")[0]: int(hint.split()[1].replace(",", "")) for hint in hints}
    assert depths["s0"] / depths["s1"] == pytest.approx(3, rel=0.05)


def test_a_pattern_leads_to_its_genes(visit, story, table):
    page = visit(story)
    responders = [row for row in table("responses") if row["series"] == "drug" and row["responds"] == "true"]
    expect(page.locator("#counts")).to_contain_text(f"{len(responders)} of 400 genes")
    expect(page.locator("#heat svg a")).to_have_count(len(responders))
    number = next(row["pattern"] for row in responders if row["gene"] == "g40")
    page.click(f"#patterns a:has-text('P{number}:')")
    members = [row["gene"] for row in responders if row["pattern"] == number]
    expect(page.locator("#responders output")).to_contain_text(f"of {len(members)} genes")
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.click("#responders >> text=Copy the names")
    assert sorted(page.evaluate("copied").split()) == sorted(members)


def test_the_heat_map_takes_the_genes_that_the_reader_picks(visit, story):
    page = visit(story)
    page.fill("#picked", "g300, late g1 nonesuch")
    page.keyboard.press("Enter")
    expect(page.locator("#heat svg a text")).to_have_text(["g300", "LATE", "g1"])
    expect(page.locator("#heat output")).to_have_text("No such gene: nonesuch")


def test_the_timeline_orders_the_drivers_and_folds_their_groups(visit, story, hostile):
    page = visit(story)
    assert planted(page, "#drivers") == ["EARLY", "LATE"]
    expect(page.locator("#drivers svg a", has_text="EARLY")).to_contain_text("TWIN")
    expect(page.locator("#drivers tbody")).not_to_contain_text("TWIN")
    page.get_by_label("Unfold the groups").check()
    expect(page.locator("#drivers tr", has_text="TWIN")).to_contain_text("with EARLY")
    page.select_option("#drivers select", hostile[1])
    assert planted(page, "#drivers") == ["EARLY"]


def test_a_driver_shows_its_activity_its_own_mrna_and_its_targets(visit, story):
    page = visit(story)
    page.click("#drivers svg a:has-text('LATE')")
    expect(page.locator("#driver h3").first).to_have_text("LATE: activity and mRNA")
    expect(page.locator("#driver polygon")).to_have_count(2)
    targets = page.locator("#driver svg a text").all_text_contents()
    assert sorted(targets) == [f"g{gene}" for gene in range(30, 55)]
    page.fill("#search", "early")
    page.keyboard.press("Enter")
    expect(page.locator("#driver figcaption").first).to_contain_text("mRNA is not measured")


def test_conditions_differ_as_compare_says_in_either_order(visit, story, hostile):
    page = visit(story)
    for first, sign in [("drug", "+"), (hostile[1], "−")]:
        page.select_option("#first", first)
        assert planted(page, "#differing") == ["LATE"]
        expect(page.locator("#differing td.number").first).to_contain_text(sign + "2.")
        gene = page.locator("#differing td a").first.inner_text()
        assert gene == "LATE" or 30 <= int(gene[1:]) < 60


def test_known_and_new_edges_look_different_and_can_be_filtered(visit, respond, rows):
    edges = rows((respond() / "edges.tsv").read_text(encoding="utf-8"))
    page = visit(respond())
    for kind, known in [("Known", "true"), ("New", "false")]:
        page.locator("#network .kinds").get_by_text(kind).click()
        page.settle()
        drawn = page.locator(".edge").count()
        assert drawn == page.locator(f".edge.{kind.lower()}").count() > 0
        assert page.locator(".edge .casing").count() == (drawn if kind == "Known" else 0)
        count = sum(edge["known"] == known for edge in edges)
        expect(page.locator("#edges output")).to_contain_text(f"of {count:,} edges")


def test_the_methods_paragraph_is_of_this_very_run(cli, visit, respond, story):
    text = visit(story, scripts=False).locator("#methods .text").inner_text()
    version = json.loads((story / "run.json").read_bytes())["version"]
    for fact in [
        f"chronoreg {version}",
        "400 genes in 54 samples",
        "the series mock",
        "s25",
        "(prior.tsv)",
        "Smyth 2004",
    ]:
        assert fact in text
    assert "Gibbs" not in text
    assert cli("report", story, "--methods").strip() == text
    assert "Gibbs" in cli("report", respond(), "--methods")
