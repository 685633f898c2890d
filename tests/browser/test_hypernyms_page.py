from itertools import combinations
from pathlib import Path

from playwright.sync_api import expect

from deoexplore.corpus.documents import Sentence


def clause(subject, verb, other):
    return Sentence(
        [subject, verb, other], tags=["NN", "VB", "NN"], heads=[2, 0, 2], relations=["nsubj", "root", "obj"]
    )


def test_learn_from_own_pairs_then_browse_and_export(server, page, make_corpus):
    kinds = [f"oak{n}" for n in range(30)]
    make_corpus([clause(x, "is", "tree") for x in kinds] + [clause(a, "hit", b) for a, b in combinations(kinds, 2)])
    page.goto(f"{server.url}/hypernyms?corpus=tiny")
    listed = "".join(f"{x},tree\n" for x in kinds[1:]).encode()
    page.locator("input[type=file]").set_input_files({"name": "pairs.csv", "mimeType": "text/csv", "buffer": listed})
    expect(page.get_by_text("pairs.csv")).to_be_visible()
    page.get_by_role("button", name="Learn", exact=True).click()
    page.get_by_text("Only new pairs").click()
    expect(page.locator(".kwic summary").first).to_contain_text("oak0 is tree")
    with page.expect_download() as download:
        page.get_by_role("button").filter(has_text="Pairs").click()
    assert "oak0 is tree" in Path(download.value.path()).read_text(encoding="utf-8")
    page.get_by_role("tab", name="Patterns").click()
    expect(page.get_by_text("X ←nsubj— be —obj→ Y in its example pairs")).to_be_visible()
