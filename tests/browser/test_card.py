"""No label is lost, doubled or put on the wrong word."""

import pytest
from playwright.sync_api import expect

WORDS = [f"verb{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
NOTE = "no doubt, or scarcely <b>1</b> ![](http://127.0.0.1:9/x)"

WITNESS = """
    window.pressed = [];
    addEventListener("keydown", event => {
        const word = [...document.querySelectorAll("*")].map(e => e.shadowRoot?.querySelector(".word")).find(Boolean);
        pressed.push([word?.textContent, event.key]);
    }, true);
"""


@pytest.fixture
def url(make_corpus, server):
    make_corpus([f"{word} any <img src=x> deal." for word in WORDS])
    return f"{server.url}/annotate?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"


def ready(page, word=None):
    """Wait until the card takes keys, and return its word."""
    shown = page.locator(".card[data-ready] .word")
    expect(shown).to_have_text(word) if word else expect(shown).to_be_visible()
    return shown.text_content()


def log(workspace):
    return workspace.labels.history()[["word", "label"]].fillna("undo").to_numpy().tolist()


def held_and_fast_keys(page, workspace):
    ready(page, "verba")
    page.keyboard.down("d")
    ready(page, "verbb")
    for _ in range(10):
        page.keyboard.down("d")
    page.keyboard.up("d")
    page.keyboard.press("Alt+n")
    assert ready(page) == "verbb"
    assert log(workspace) == [["verba", "deo"]]

    while len(log(workspace)) < 4:
        page.keyboard.type("ndo", delay=15)
    following = ready(page)
    made, keys = log(workspace)[1:], {"deo": "d", "non-deo": "n", "other": "o"}
    assert [word for word, _ in made] + [following] == WORDS[1 : len(made) + 2]
    assert all([word, keys[label]] in page.evaluate("pressed") for word, label in made)


def a_note_and_a_reload(page, workspace):
    word, before = ready(page), log(workspace)
    page.keyboard.type("fout\nt" + NOTE + "\n")
    page.reload()
    ready(page, word)
    expect(page.locator("[name=note]")).to_have_value(NOTE)
    assert log(workspace) == before
    page.keyboard.press("o")
    page.reload()
    ready(page, WORDS[WORDS.index(word) + 1])
    assert log(workspace) == [*before, [word, "other"]]
    assert workspace.labels.standing().iloc[-1][["frame", "note"]].tolist() == ["out", NOTE]
    expect(page.locator("[name=note]")).to_have_value("")

    page.keyboard.press("u")
    ready(page, word)
    expect(page.locator("[name=frame]")).to_have_value("out")
    assert log(workspace) == [*before, [word, "other"], [word, "undo"]]
    page.get_by_role("button", name="Non-DEO").dblclick(delay=150)
    ready(page, WORDS[WORDS.index(word) + 1])
    assert log(workspace)[len(before) + 2 :] == [[word, "non-deo"]]


def two_tabs(page, workspace):
    before, tab = log(workspace), page.context.new_page()
    tab.goto(page.url)
    first, second, third = WORDS[WORDS.index(ready(tab)) :][:3]
    for each, key, following in [(page, "d", second), (tab, "d", second), (page, "n", third), (tab, "o", third)]:
        each.keyboard.press(key)
        ready(each, following)
    assert log(workspace) == [*before, [first, "deo"], [second, "non-deo"], [second, "other"]]
    tab.close()


def undo_at_once_and_a_skipped_note(page, workspace):
    word, before = ready(page), log(workspace)
    page.keyboard.type("dutsecond thoughts\n")
    ready(page, word)
    expect(page.locator("[name=note]")).to_have_value("second thoughts")
    assert log(workspace) == [*before, [word, "deo"], [word, "undo"]]

    page.keyboard.press("s")
    ready(page, WORDS[WORDS.index(word) + 1])
    tab = page.context.new_page()
    tab.goto(f"{page.url}&word={word}")
    ready(tab, word)
    expect(tab.locator("[name=note]")).to_have_value("second thoughts")
    tab.close()


def keys_after_other_controls(page, workspace, pick):
    def labels_by_key():
        word, before = ready(page), log(workspace)
        page.keyboard.press("n")
        expect(page.locator(".recent li").first).to_have_text(f"{word} non-DEO")
        assert log(workspace) == [*before, [word, "non-deo"]]

    pick(page.get_by_label("Queue", exact=True), "Disputes")
    ready(page, "All done")
    pick(page.get_by_label("Queue", exact=True), "Ranking")
    expect(page.locator(".status")).to_contain_text("of the top")
    labels_by_key()
    cut_off = page.get_by_label("Min. in contexts", exact=True)
    cut_off.fill("1")
    cut_off.press("Enter")
    labels_by_key()

    before = log(workspace)
    page.get_by_label("Open a word").click()
    page.keyboard.type("verba\n")
    ready(page, "verba")
    assert log(workspace) == before
    labels_by_key()


def a_killed_server(page, workspace, server):
    page.reload()  # After a run of the whole page, Streamlit asks for no other when it reconnects.
    word, before = ready(page), log(workspace)
    server.kill()
    page.keyboard.press("n")
    expect(page.locator(".problem")).to_contain_text(f"Not saved: “{word}”, non-DEO")
    assert log(workspace) == before
    page.keyboard.press("o")
    server.start()
    second, third = WORDS[WORDS.index(word) + 1 :][:2]
    ready(page, third)
    expect(page.locator(".problem")).to_be_hidden()
    assert log(workspace) == [*before, [word, "non-deo"], [second, "other"]]


def test_every_label_lands_once_on_the_word_that_was_shown(url, page, workspace, server, pick):
    """The scenes share a server, because starting one takes longer than any of them."""
    page.add_init_script(WITNESS)
    page.goto(url)
    page.get_by_label("Your name").fill("É; A")
    page.keyboard.press("Enter")
    expect(page.locator(".card .lines")).to_contain_text("<img src=x>")
    held_and_fast_keys(page, workspace)
    a_note_and_a_reload(page, workspace)
    two_tabs(page, workspace)
    undo_at_once_and_a_skipped_note(page, workspace)
    keys_after_other_controls(page, workspace, pick)
    a_killed_server(page, workspace, server)
    assert workspace.labels.annotators() == ["É; A"]


def test_an_idle_card_is_told_of_a_restore_and_drops_what_that_took_away(workspace, url, page):
    backup = workspace.database.backup()
    page.goto(url)
    page.get_by_label("Your name").fill("A")
    page.keyboard.press("Enter")
    ready(page, "verba")
    page.keyboard.press("d")
    saved, notice = page.locator(".recent li"), page.get_by_text("A backup was restored while this tab was open")
    expect(saved).to_have_count(1)
    expect(notice).to_have_count(0)

    workspace.database.restore(backup)
    expect(notice).to_be_visible()
    expect(saved).to_have_count(0)
    word = ready(page)
    page.keyboard.press("n")
    expect(saved).to_have_count(1)
    assert log(workspace) == [[word, "non-deo"]]

    page.get_by_role("link", name="Corpora").click()
    expect(page.get_by_role("heading", name="Corpora")).to_be_visible()
    expect(notice).to_have_count(0)
