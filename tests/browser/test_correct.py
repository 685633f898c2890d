"""Every label can be corrected on screen, and nothing is saved, shown or removed that the user did not mean."""

import re

import pytest
from playwright.sync_api import expect

WORDS = ["ready", "shun", "sing", "hope"]
VIEW = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"
NOTE = "*only* with <b>to</b> ![](http://127.0.0.1:9/x)"


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus([f"It rained. They {word} any deal. So be it." for word in WORDS])
    return workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)


def button(page, name):
    """A button by its text, whatever its icon."""
    return page.get_by_role("button", name=re.compile(rf"(^|\s){name}$"))


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def card_shows(page, word):
    expect(page.locator(".card[data-ready] .word")).to_have_text(word)


def said(workspace, word, *fields):
    own = [one for one in workspace.labels.of_word(word) if one.annotator == "Anna"]
    return [tuple(getattr(one, name) for name in ("frame", "label", *fields)) for one in own]


def an_abandoned_label_is_not_saved(page, url, workspace):
    page.goto(f"{url}/?{VIEW}&word=sing")
    button(page, "Other").click()
    expect(page.get_by_label("Your name")).to_be_visible()
    candidates = page.evaluate("navigation.currentEntry.key")
    page.get_by_role("link", name="Annotate").click()
    expect(button(page, "Start labelling")).to_be_visible()
    give_name(page, "anna")
    expect(page.locator(".card")).to_be_visible()
    page.evaluate("key => { navigation.traverseTo(key) }", candidates)  # This is Back, however many steps it takes.
    expect(page.get_by_text("Nobody has judged this word.")).to_be_visible()
    assert said(workspace, "sing") == []


def on_candidates(page, url, workspace, pick):
    page.goto(f"{url}/?{VIEW}&word=ready")
    expect(page.locator(".judgement")).to_have_text([f"Anna: DEO as “ready + to” — {NOTE}"])
    button(page, "Non-DEO").click()
    expect(page.locator(".judgement")).to_have_text([f"Anna: Non-DEO — {NOTE}"])
    assert workspace.labels.gold().label("ready") == "non-deo"
    button(page, "Undo").dblclick(delay=100)
    expect(page.locator(".judgement")).to_contain_text("ready + to")

    button(page, "Change").click()
    page.get_by_label("Frame", exact=True).fill("for")
    pick(page.get_by_role("combobox", name="Word class"), "adjective")
    pick(page.get_by_role("combobox", name="Example"), "They ready any deal.")
    button(page, "Save").click()
    expect(page.locator(".judgement")).to_contain_text("ready + for")
    expected = ("for", "deo", NOTE, "adjective", "They ready any deal.")
    assert said(workspace, "ready", "note", "word_class", "example") == [expected]

    workspace.labels.add("ready", "other", "Anna", adjudication=True)
    page.reload()
    page.get_by_role("button", name="Withdraw").nth(1).click()
    button(page, "Withdraw your adjudication of “ready”").dblclick(delay=100)
    expect(page.locator(".judgement")).to_have_count(1)
    assert said(workspace, "ready", "adjudication") == [("for", "deo", False)]


def on_the_card(page, url, workspace):
    workspace.labels.add("ready", "other", "Ben", note="free choice")
    page.goto(f"{url}/annotate?{VIEW}&word=Ready")
    card_shows(page, "ready")
    expect(page.locator(".sides li").last).to_have_text("Ben: other — free choice")
    button(page, "Change").click()
    page.keyboard.type("awwf")
    page.keyboard.press("Control+a")
    page.keyboard.type("with\nd")
    expect(page.locator(".card[data-ready] .word")).not_to_have_text("ready")
    expected = ("with", "deo", NOTE, "adjective", "subject", "strawson")
    assert said(workspace, "ready", "note", "word_class", "argument", "strictness") == [expected]
    expect(page).not_to_have_url(re.compile("word="))

    page.keyboard.press("u")
    card_shows(page, "ready")
    button(page, "Withdraw").dblclick()
    expect(page.locator(".sides li")).to_have_count(1)
    assert said(workspace, "ready") == []
    page.reload()
    card_shows(page, "ready")
    page.keyboard.press("u")
    expect(page.locator(".sides li")).to_have_count(2)
    expect(page.locator("[name=note]")).to_have_value(NOTE)


def on_a_phone(browser, url, workspace):
    with browser.new_context(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(f"{url}/annotate?{VIEW}&word=shun")
        give_name(page, "Anna")
        card_shows(page, "shun")
        button(page, "Example").tap()
        page.get_by_label("Word class").select_option("verb")
        for name in ("DEO", "Non-DEO", "Other", "Skip"):
            expect(button(page, name)).to_be_in_viewport(ratio=1)
        button(page, "DEO").tap()
        expect(page.locator(".recent li").first).to_have_text("shun DEO")
    assert said(workspace, "shun", "word_class", "example") == [("", "deo", "verb", "They shun any deal.")]


def test_labels_are_corrected_wherever_a_word_is_shown(workspace, run, server, page, browser, pick):
    workspace.labels.add("ready", "deo", "Anna", frame="to", note=NOTE)
    an_abandoned_label_is_not_saved(page, server.url, workspace)
    on_candidates(page, server.url, workspace, pick)
    on_the_card(page, server.url, workspace)
    on_a_phone(browser, server.url, workspace)


def test_the_queue_follows_the_annotator_and_their_pools(workspace, run, server, page, new_page, pick):
    pools, queue = workspace.pools, page.get_by_role("combobox", name="Queue")
    (first,) = pools.create("first", [run], ["Ben"], depth=1).words
    page.goto(f"{server.url}/annotate?{VIEW}")
    give_name(page, "Anna")
    pick(queue, "Disputes")
    expect(page.locator(".status")).to_have_text("0 left to settle")
    page.get_by_role("link", name="Corpora").click()
    expect(page).to_have_url(re.compile("corpora.*queue=Disputes"))
    page.reload()
    page.get_by_role("link", name="Annotate").click()
    expect(queue).to_have_value("Disputes")

    button(page, "Anna").click()
    give_name(page, "ben")
    card_shows(page, first)
    expect(queue).to_have_value("Pool: first")
    page.keyboard.press("d")
    card_shows(page, "All done")

    pools.create("second", [run], ["Ben"], depth=3)
    expect(page.locator(".status")).to_have_text("0 of 2 labelled")
    page.get_by_role("link", name="Candidates").click()
    expect(page.get_by_text("you have 2 words left to judge blind")).to_be_visible()
    expect(page.get_by_test_id("stDataFrame")).to_have_count(0)
    button(page, "Show it anyway").click()
    expect(page.get_by_test_id("stDataFrame").first).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Label my words").click()
    expect(page.locator(".status")).to_have_text("0 of 2 labelled")
    owner = new_page(f"{server.url}/pools?{VIEW}")
    owner.get_by_role("button", name="Remove").click()
    button(owner, "Remove the pool “second”").dblclick(delay=100)
    expect(page.get_by_text("The pool “second” has been removed")).to_be_visible()
    expect(owner.get_by_role("heading", name="first")).to_be_visible()
    assert pools.names() == ["first"]
