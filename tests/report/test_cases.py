"""Unusual results, and the report's place in the result folder."""

import itertools
import json
import math
import random

import pytest
from playwright.sync_api import expect


@pytest.fixture
def noise(write_table, tmp_path):
    draw = random.Random(1)
    genes = {f"g{gene}": [draw.gauss(0, 1) for _ in range(12)] for gene in range(30)}
    return write_table(tmp_path / "noise.tsv", range(12), genes)


def test_with_nothing_selected_the_leading_hypotheses_are_labelled(noise, cli, visit, tmp_path):
    cli("infer", noise, "--fdr", 0.001, "-o", tmp_path / "out")
    page = visit(tmp_path / "out")
    expect(page.locator(".counts")).to_contain_text("0 edges selected")
    expect(page.locator("#graph h3")).to_have_text("Leading hypotheses")
    expect(page.locator("#graph figcaption")).to_contain_text("all are hypotheses")
    assert page.locator(".edge").count() >= 20
    expect(page.locator("#hubs h3")).to_contain_text("hypotheses")
    expect(page.locator("#gene")).to_contain_text("beside its likeliest regulators")
    expect(page.locator("#edges tbody tr", has_text="hypothesis")).to_have_count(15)


def test_a_result_without_any_edge_opens(noise, cli, visit, tmp_path):
    cli(
        "infer",
        noise,
        "--method",
        "second-order",
        "--min-correlation",
        0.99,
        "-o",
        tmp_path / "out",
    )
    page = visit(tmp_path / "out")
    expect(page.locator("#verdict .support")).to_have_text("The data do not support a network")
    expect(page.locator("#network")).to_contain_text("no edge to show")


def test_regulators_that_look_alike_are_named_as_rivals(cli, visit, rows, tmp_path):
    cli("generate", "-o", tmp_path, "--genes", 300, "--regulators", 12, "--series", 8, "--stimulated", 0.15)
    sides = ["--samples", tmp_path / "samples.tsv", "--regulators", tmp_path / "regulators.txt"]
    cli("infer", tmp_path / "expression.tsv", *sides, "-o", tmp_path / "out")
    members = rows((tmp_path / "out/credible_sets.tsv").read_text())
    rival = next(second for first, second in itertools.pairwise(members) if first["set"] == second["set"])
    page = visit(tmp_path / "out", fragment=f"#gene={rival['target']}")
    expect(page.locator(".rivals")).to_contain_text(rival["regulator"])


def test_thousands_of_samples_are_thinned_and_rows_follow_their_peaks(write_table, cli, visit, tmp_path):
    draw, times, peaks = random.Random(1), [k / 300 for k in range(3000)], [7, 1, 9, 3, 5]
    bump = {f"peak{at}": [3 * math.exp(-((t - at) ** 2)) + draw.gauss(0, 0.1) for t in times] for at in peaks}
    cli("infer", write_table(tmp_path / "cells.tsv", times, bump), "--method", "sde", "-o", tmp_path / "out")
    page = visit(tmp_path / "out", fragment="#colours=levels")
    expect(page.locator("#gene")).to_contain_text("800 of 3,000 measurements")
    expect(page.locator("#heat svg a text")).to_have_text([f"peak{at}" for at in sorted(peaks)])
    assert (tmp_path / "out/report.html").stat().st_size < 500_000


def test_a_page_that_lacks_a_block_says_so(infer, visit, tmp_path):
    report = infer(tmp_path / "out", "--method", "sde") / "report.html"
    lines = report.read_bytes().splitlines(keepends=True)
    lines.remove([line for line in lines if b'id="parcel-genes' in line][-1])
    report.write_bytes(b"".join(lines))
    expect(visit(report.parent).locator("#omitted")).to_contain_text("the values of 64 of 70 genes")


def test_a_report_made_later_is_the_same_and_belongs_to_the_result(cli, infer, tmp_path):
    report = infer(tmp_path / "out") / "report.html"
    first = report.read_bytes()
    infer(report.parent, "--force", "--no-report")
    assert not report.exists()
    cli("report", report.parent)
    assert report.read_bytes() == first
    assert "report.html" in json.loads((report.parent / "run.json").read_bytes())["files"]
    infer(report.parent, "--force", "--no-report")
    assert not report.exists()


def test_a_file_of_the_user_is_not_replaced(cli, infer, tmp_path):
    report = infer(tmp_path / "out", "--no-report") / "report.html"
    report.write_text("mine")
    assert "not part of the result" in cli("report", report.parent, status=2)
    cli("report", report.parent, "-o", tmp_path / "elsewhere.html")
    assert report.read_text() == "mine"
    assert (tmp_path / "elsewhere.html").read_bytes().startswith(b"<!doctype html>")


def test_the_demo_has_a_report_that_says_it_is_simulated(cli, visit, tmp_path):
    cli("demo", "-o", tmp_path / "demo")
    expect(visit(tmp_path / "demo").locator("header")).to_contain_text("simulated")


def test_many_regulators_of_a_gene_are_drawn_as_the_largest_and_a_rest(write_table, cli, visit, tmp_path):
    draw = random.Random(1)
    genes = {f"g{gene}": [math.sin(t / 3) + draw.gauss(0, 0.1) for t in range(40)] for gene in range(12)}
    cli(
        "infer",
        write_table(tmp_path / "alike.tsv", range(40), genes),
        "--method",
        "second-order",
        "-o",
        tmp_path / "out",
    )
    expect(visit(tmp_path / "out").locator("#gene")).to_contain_text("the rest, with 5 more regulators")
