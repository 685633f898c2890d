"""Candidates on a small laptop and on a phone."""

from playwright.sync_api import expect


def test_the_evidence_is_beside_the_ranking_on_a_laptop_and_close_below_it_on_a_phone(make_corpus, server, page):
    make_corpus(" ".join(f"They {letter}ex any crime." for letter in "abcdefghijklmnopqrstuvw"))
    page.set_viewport_size({"width": 1024, "height": 800})
    page.goto(f"{server.url}/?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")
    table, button = page.get_by_test_id("stDataFrame").first, page.get_by_role("button", name="Non-DEO")
    expect(page.locator(".kwic summary").first).to_be_in_viewport()
    expect(button).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Lexicon")).to_be_visible()
    assert button.bounding_box()["x"] > table.bounding_box()["x"] + table.bounding_box()["width"]

    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    expect(table).to_be_in_viewport()
    expect(button).to_be_in_viewport(ratio=1)
    assert button.bounding_box()["y"] > table.bounding_box()["y"] + table.bounding_box()["height"]
