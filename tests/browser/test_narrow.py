"""Pages on a small laptop and on a phone."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
VIEW = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"


def open_on_a_phone(page, server, address):
    page.context.add_cookies([{"name": "deoexplore-annotator", "value": "Anna", "url": server.url}])
    page.set_viewport_size(PHONE)
    page.goto(server.url + address)


def test_the_evidence_is_beside_the_ranking_on_a_laptop_and_close_below_it_on_a_phone(make_corpus, server, page):
    make_corpus(" ".join(f"They {letter}ex any crime." for letter in "abcdefghijklmnopqrstuvw"))
    page.set_viewport_size({"width": 1024, "height": 800})
    page.goto(f"{server.url}/?{VIEW}")
    table, button = page.get_by_test_id("stDataFrame").first, page.get_by_role("button", name="Non-DEO")
    expect(page.locator(".kwic summary").first).to_be_in_viewport()
    expect(button).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Lexicon")).to_be_visible()
    assert button.bounding_box()["x"] > table.bounding_box()["x"] + table.bounding_box()["width"]

    page.set_viewport_size(PHONE)
    page.reload()
    expect(table).to_be_in_viewport()
    expect(button).to_be_in_viewport(ratio=1)
    assert button.bounding_box()["y"] > table.bounding_box()["y"] + table.bounding_box()["height"]


def test_a_long_note_and_its_buttons_fit_a_phone(make_corpus, workspace, server, page):
    make_corpus("They balk at any cost.")
    workspace.labels.add("balk", "deo", "Anna", note="This note is longer than a phone is wide. " * 2)
    open_on_a_phone(page, server, f"/?{VIEW}&word=balk")
    for part in (page.locator(".judgement"), page.get_by_role("button", name="Withdraw")):
        box = part.bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]


def test_the_buttons_of_the_card_do_not_cover_the_end_of_the_page(make_corpus, server, page):
    make_corpus("They balk at any cost. We do not see any harm.")
    open_on_a_phone(page, server, f"/annotate?{VIEW}&queue=Lines")
    expect(page.locator(".card[data-ready]")).to_be_visible()
    page.get_by_text("Export and import").click()
    expect(page.get_by_role("button", name="Judgements of lines")).to_be_visible()


def test_a_phone_shows_the_whole_legend_of_precision_and_recall(make_corpus, server, page):
    make_corpus("They denied any crime. We doubt any claim. " * 20)
    open_on_a_phone(page, server, f"/evaluate?{VIEW}&tab=Precision and recall")
    chart = page.get_by_test_id("stVegaLiteChart").first
    last_name = chart.locator(".role-legend-label text", has_text="baseline")
    expect(last_name).to_be_visible()
    name, frame = last_name.bounding_box(), chart.bounding_box()
    assert name["x"] + name["width"] <= frame["x"] + frame["width"]
