"""A download holds what the page shows after the click, and its name says which run and gold list that is."""

import pandas as pd
from playwright.sync_api import expect

TEXT = "They refuse any help. " * 30 + "We doubt any claim. We sing songs. " * 12


def saved(page, label):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=label).first.click()
    return waiting.value


def test_a_download_is_made_from_the_state_at_the_click(make_corpus, workspace, server, page):
    make_corpus(TEXT)
    page.goto(f"{server.url}/?corpus=tiny&method=rate")
    assert "doubt" in pd.read_csv(saved(page, "Ranking").path())["word"].tolist()

    page.get_by_role("spinbutton", name="Min. in corpus").fill("20")  # Enter is not pressed.
    words = pd.read_csv(saved(page, "Ranking").path())["word"].tolist()
    assert words == workspace.run("tiny", method="rate", min_corpus=20).ranking["word"].tolist()
    assert "doubt" not in words
    expect(page.get_by_role("button", name="Save", exact=True)).to_have_count(0)

    page.goto(f"{server.url}/report?corpus=tiny&method=rate&min_corpus=20")
    expect(page.get_by_text("Methods section", exact=True)).to_be_visible()
    workspace.labels.add("sing", "non-deo", "A")  # Someone else, after the page was drawn.
    gold, report = workspace.labels.gold("en"), saved(page, "Report")
    assert gold.hash in report.path().read_text(encoding="utf-8")
    assert report.suggested_filename == f"tiny-min_corpus-20-report-gold-{gold.hash[:8]}.html"
