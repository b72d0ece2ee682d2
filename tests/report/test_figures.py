"""Figures as files: from the page, and without a browser."""

import re
from xml.etree import ElementTree

import pytest


def words(svg):
    root = ElementTree.fromstring(svg)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root.find(".//{*}script") is None and root.find(".//{*}a") is None
    return " ".join(text.text for text in root.findall(".//{*}text") if text.text)


def download(page, figure, format):
    with page.expect_download() as saving:
        figure.get_by_role("button", name=f"Download {format}").click()
    assert re.fullmatch(rf"[\w-]+\.{format.lower()}", saving.value.suggested_filename)
    return saving.value.path().read_bytes()


def test_every_figure_downloads_with_its_title_names_and_caveat(visit, respond):
    page = visit(respond(), fragment="#gene=g35")
    figures = page.locator("figure:visible").all()
    assert len(figures) >= 17
    for figure in figures:
        text = words(download(page, figure, "SVG"))
        for shown in figure.locator("h3, figcaption, svg a text").all_text_contents():
            assert shown in text
        # Chromium drops the downloads of a page that starts more than ten in a second.
        page.wait_for_timeout(120)
    assert download(page, figures[0], "PNG").startswith(b"\x89PNG")


def test_the_command_draws_what_the_page_downloads(cli, visit, respond):
    page = visit(respond())
    for name, place in [("drivers", "#drivers figure"), ("hubs", "#hubs")]:
        figure = page.locator(place)
        drawn = cli("figure", respond(), name, "--width", figure.evaluate("figure => figure.clientWidth"))
        assert ElementTree.canonicalize(drawn) == ElementTree.canonicalize(
            download(page, figure, "SVG").decode()
        )


def test_the_command_draws_every_figure_that_its_help_names(cli, respond, hostile):
    names = re.findall(
        r"(?:  |, )([a-z][a-z-]+)(?=,|$)", cli("figure", "--help").split("Figures:")[1], re.MULTILINE
    )
    offered = cli("figure", respond(), "nonesuch", status=2).split("there are ")[1].strip().split(", ")
    assert sorted(names) == sorted(offered)
    for name in names:
        options = ["--genes", "g35"] * (name in ["gene", "fold-change", "regulation"])
        options += ["--series", "drug", hostile[1]] * name.startswith("compare")
        assert len(words(cli("figure", respond(), name, *options))) > 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["network"], "this result has no network"),
        (["gene"], "give its id with --genes"),
        (["heatmap", "--genes", "nonesuch"], "nonesuch"),
        (["patterns", "--series", "mock"], 'no series "mock" has responses'),
        (["compare", "--series", "drug"], "two series"),
        (["activity", "--regulator", "nonesuch"], "nonesuch is not among"),
        (["pca", "--width", "10"], "--width is 10"),
        (["pca", "-o", "figure.pdf"], "ends in .svg"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(cli, respond, arguments, message):
    assert message in cli("figure", respond("--no-network"), *arguments, status=2)
