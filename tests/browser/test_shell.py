"""What all pages share: the title, the sidebar, tables, and how the server stops."""

import os
import subprocess

import pytest
from playwright.sync_api import expect

TEXT = "They refrain from any crime. We doubt any claim. We sing songs. " * 12


def test_titles_line_up_and_the_sidebar_offers_what_a_page_uses(make_corpus, server, page):
    make_corpus(TEXT)
    heights = set()
    for name, ranks in [("evaluate", True), ("agreement", False), ("compare", True), ("types", False)]:
        page.goto(f"{server.url}/{name}?corpus=tiny")
        title = page.get_by_role("heading", name=name.title(), exact=True)
        expect(title).to_be_visible()
        expect(page.locator("[data-test-script-state=notRunning]")).to_be_visible()
        expect(page.get_by_role("combobox", name="Method")).to_have_count(int(ranks))
        heights.add(title.bounding_box()["y"])
    assert len(heights) == 1


def test_the_ranking_fits_with_its_frames_and_tables_have_no_download_of_their_own(make_corpus, server, page):
    make_corpus(TEXT)
    page.goto(f"{server.url}/?corpus=tiny")
    expect(page.locator("[role=gridcell]", has_text="refrain (from)")).to_have_count(1)
    assert page.locator(".dvn-scroller").first.evaluate("table => table.scrollWidth <= table.clientWidth")

    page.get_by_role("tab", name="Spread").click()
    table = page.get_by_role("tabpanel", name="Spread").get_by_test_id("stDataFrame")
    table.hover()
    expect(table.get_by_label("Search")).to_be_visible()
    expect(table.get_by_label("Download as CSV")).to_have_count(1)
    expect(table.get_by_label("Download as CSV")).to_be_hidden()


def test_an_empty_ranking_is_explained_and_not_called_done(make_corpus, server, page):
    make_corpus("We sing songs.")
    page.context.add_cookies([{"name": "deoexplore-annotator", "value": "A", "url": server.url}])
    for name in ("annotate", "curves", "compare"):
        page.goto(f"{server.url}/{name}?corpus=tiny")
        expect(page.get_by_text("None of the NPIs occurs")).to_be_visible()
        expect(page.get_by_text("All done")).to_have_count(0)


def test_without_gold_there_are_no_empty_charts(make_corpus, server, page):
    make_corpus("They zap any crime. We sing songs. " * 12)
    page.goto(f"{server.url}/curves?corpus=tiny&min_corpus=1")
    expect(page.get_by_text("Label some DEOs")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(2)


def test_a_pool_in_another_language_is_not_shown_as_this_ones(make_corpus, workspace, server, page):
    make_corpus("Sie meiden jede Hilfe. " * 12, name="roman", language="de")
    make_corpus(TEXT)
    workspace.pools.create("Runde", [workspace.run("roman")], ["A", "B"])
    page.goto(f"{server.url}/agreement?corpus=tiny&pool=Runde")
    expect(page.get_by_text("The pool “Runde” is in German.")).to_be_visible()
    page.get_by_role("combobox", name="Corpus").fill("roman")
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="Pool")).to_have_value("Runde")


def test_a_button_that_fails_leaves_the_page_standing(make_corpus, workspace, server, page):
    make_corpus(TEXT)
    page.context.add_cookies([{"name": "deoexplore-annotator", "value": "A", "url": server.url}])
    page.goto(f"{server.url}/?corpus=tiny&word={'x' * 500}")
    page.get_by_role("button", name="Other").click()
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_visible()
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible()
    assert workspace.labels.standing().empty


@pytest.mark.skipif(os.name != "posix", reason="Elsewhere a process is ended without a signal.")
def test_the_server_exits_normally_when_asked_to_stop(serve, workspace):
    """Only then are the worker processes cleaned up."""
    server = serve(workspace.folder, stdout=subprocess.DEVNULL)
    server.process.terminate()
    assert server.process.wait(60) == 0


def test_the_demo_scores_as_on_the_command_line_and_cancelled_bootstrapping_is_switched_off(
    demo_workspace, serve, page
):
    server = serve(demo_workspace.folder)
    page.goto(f"{server.url}/evaluate?corpus=demo&method=rate&bootstrap=50")
    page.get_by_role("button", name="Cancel").click()
    ap = page.locator("tr", has_text="certainty").locator("td").nth(1)
    expect(ap).to_be_attached(timeout=120_000)
    assert "bootstrap" not in page.url
    expected = demo_workspace.study.evaluate(demo_workspace.run("demo", method="certainty"))["ap"][0]
    assert float(ap.text_content()) == pytest.approx(expected, abs=0.001)


def test_a_title_stays_on_one_line_on_a_phone(make_corpus, server, page):
    make_corpus(TEXT)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/compare?corpus=tiny&method=rate")
    expect(page.get_by_role("button", name="Save this run")).to_be_visible()
    box = page.get_by_role("heading", name="Compare", exact=True).bounding_box()
    assert box["width"] > box["height"]
