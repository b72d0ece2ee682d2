"""Keys, history, addresses and the search box, in both browsers."""

import random

import pytest
from playwright.sync_api import expect

# What the Tab key should reach: every control and link, with one stop for each drawing.
STOPS = """() => {
    window.stops = [...document.querySelectorAll("a[href], button, input, select, [tabindex]")].filter(
        (node) => node.getAttribute("tabindex") !== "-1" && !node.disabled
            && node.getClientRects().length > 0);
    window.reached = [];
    addEventListener("focusin", (event) => reached.push(stops.indexOf(event.target)));
    return stops.length;
}"""


@pytest.fixture(params=["chromium", "firefox"])
def engine(request):
    return request.param


def back(page):
    page.evaluate("""() => new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        history.back();
    })""")
    page.settle()


def views(page):
    return page.locator("#graph h3, #gene h2").all_text_contents()


def test_tab_walks_through_the_whole_page(visit, respond):
    page = visit(respond())
    count = page.evaluate(STOPS)
    for _ in range(count):
        page.keyboard.press("Tab")
    assert page.evaluate("reached") == list(range(count))
    for place in ["patterns", "heat", "drivers", "conditions", "graph", "hubs"]:
        assert page.evaluate("id => stops.some((stop) => stop.matches(`#${id} svg a`))", place), place
    assert page.evaluate("stops.at(-1).closest('section').id") == "methods"


@pytest.mark.parametrize("figure", ["#graph", "#hubs", "#heat"])
def test_arrow_keys_reach_each_gene_of_a_figure(visit, network, figure):
    page = visit(network)
    links = page.locator(f"{figure} svg a")
    gene = links.nth(2).get_attribute("href").removeprefix("#gene=")
    links.first.focus()
    for key in ["End", "Home", "ArrowDown", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#gene h2")).to_contain_text(gene)
    page.settle()
    assert page.evaluate("document.activeElement.closest('section').id") in ["network", "gene"]


def test_sorting_and_paging_by_keyboard_keep_the_focus(visit, network):
    page = visit(network)
    head = page.locator("#edges th", has_text="Effect")
    head.locator("button").focus()
    for order in ["descending", "ascending"]:
        page.keyboard.press("Enter")
        expect(head).to_have_attribute("aria-sort", order)
    expect(head.locator("button")).to_be_focused()
    page.locator("#edges").get_by_role("button", name="Next").click()
    previous = page.locator("#edges").get_by_role("button", name="Previous")
    previous.press("Enter")
    expect(page.locator("#edges output")).to_contain_text("1–15 of")
    expect(previous).to_be_focused()


def test_back_retraces_each_view_to_the_opening_one(visit, network):
    page, seen = visit(network), []
    for control in [
        ".node:has(rect[rx='4']) a >> nth=0",
        "#directions [value=down]",
        ".node:not(:has(rect[rx='4'])) a >> nth=-1",
        "#directions [value=up]",
    ]:
        seen.append(views(page))
        page.click(control)
        page.settle()
    assert [view[0].split()[0] for view in seen[:3]] == ["The", "Around", "Downstream"]
    assert len({tuple(view) for view in seen}) == 4
    for view in reversed(seen):
        back(page)
        assert views(page) == view
    expect(page.get_by_role("button", name="Overview")).to_have_attribute("aria-pressed", "true")


def test_an_address_opens_its_gene_or_says_that_there_is_none(visit, network, rows):
    genes = rows((network / "genes.tsv").read_text(encoding="utf-8"))
    gene = [gene for gene in genes if gene["symbol"].startswith("Sym")][-1]
    page = visit(network, fragment=f"#gene={gene['symbol']}")
    expect(page.locator("#gene h2")).to_have_text(f"{gene['symbol']} {gene['gene']}")
    expect(page.locator("#gene h2")).to_be_in_viewport()
    for name in ["CLN2", "%E0%A4%A", ""]:
        page.evaluate("name => { location.hash = `#gene=${name}`; }", name)
        expect(page.locator("#gene h2")).to_have_text("No such gene")
        back(page)


def test_the_link_that_is_copied_after_a_click_in_the_bar_keeps_the_gene(visit, network):
    page = visit(network, fragment="#gene=G33&view=up")
    page.click("nav >> text=Samples")
    expect(page.locator("#samples h2")).to_be_in_viewport()
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.click("text=Copy link")
    expect(page.locator("#status")).to_have_text("Copied")
    again = visit(network, fragment="#" + page.evaluate("copied").split("#")[1])
    assert views(again) == views(page)
    assert "G33" in views(again)[1]
    expect(again.locator("#samples h2")).to_be_in_viewport()


def test_search_forgets_the_last_name_stays_in_place_and_minds_case(cli, visit, write_table, tmp_path):
    draw = random.Random(1)
    genes = {name: [draw.gauss(0, 1) for _ in range(8)] for name in ["Dl", "dl", "dlg1", "twi", "sna"]}
    cli(
        "infer", write_table(tmp_path / "fly.tsv", range(8), genes), "--method", "sde", "-o", tmp_path / "out"
    )
    page = visit(tmp_path / "out")
    for name in ["dl", "Dl", "twi"]:
        place = page.evaluate("scrollY")
        box = page.locator("#search").bounding_box()
        page.mouse.click(box["x"] + 40, box["y"] + 10)
        page.keyboard.type(name)
        expect(page.locator("#search")).to_have_value(name)
        assert page.evaluate("scrollY") == place
        page.keyboard.press("Enter")
        expect(page.locator("#gene h2")).to_have_text(name)
        page.settle()
    assert place > 0
