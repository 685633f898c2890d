import json

from playwright.sync_api import expect


def test_search_read_the_judgements_and_download_the_lexicon(make_corpus, workspace, server, page):
    make_corpus(["They rule out any war.", "They balk at any cost.", "They balk at it."])
    workspace.labels.add("rule", "deo", "A", frame="out", note="![](x) of war", word_class="verb")
    workspace.labels.add("balk", "deo", "A", frame="at")
    page.goto(f"{server.url}/evaluate?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")

    tab = page.get_by_role("tabpanel", name="Gold list")
    tab.get_by_placeholder("Search").fill("rule out")
    page.keyboard.press("Enter")
    grid = tab.get_by_test_id("stDataFrame")
    expect(grid.locator("td").first).to_have_text("rule")
    grid.click(position={"x": 40, "y": 52}, delay=100)
    expect(page.get_by_text("![](x) of war")).to_be_visible()

    page.get_by_role("tab", name="Lexicon").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="JSON").click()
    entries = {entry["word"]: entry for entry in json.loads(started.value.path().read_text(encoding="utf-8"))}
    assert (entries["rule"]["word_class"], entries["balk"]["frame_count"]) == ("verb", 2)
