"""Candidates and Curves in a real browser."""

import csv
import http.client
import re
import socket

import pytest
from playwright.sync_api import expect

TEXT = (
    "They deny any crime. Zebras deny ever seeing it. We doubt any claim. We sing songs. They eat apples. "
    "Ants deny <img src=/missing/x> ![x](/missing/y) **any** harm. "
) * 4
VIEW = "?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"


def heading(page, word):
    return page.get_by_role("heading", name=word, exact=True)


def search(page, word):
    page.get_by_placeholder("Search for a word").fill(word)
    page.keyboard.press("Enter")


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_the_first_screen_shows_the_demo_ranked_and_its_curves(server, page):
    page.goto(server.url)
    expect(page.locator(".kwic summary .npi").first).to_be_visible(timeout=90_000)
    expect(page.get_by_text("Likely downward-entailing operators")).to_be_visible()

    page.get_by_role("combobox", name="Method").fill("certainty")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Min. in corpus", exact=True)).to_have_value("150")
    expect(page.get_by_label("Min. in contexts", exact=True)).to_have_value("10")

    page.get_by_role("link", name="Curves").click()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(4)
    expect(page).to_have_url(re.compile("curves.*method=certainty"))
    curves = downloaded(page, "Curves")
    likelihoods = {
        m: [float(r["log_likelihood"]) for r in curves if r["method"] == m] for m in ("baseline", "distillation")
    }
    assert len(set(likelihoods["baseline"])) == 1
    assert likelihoods["distillation"] == sorted(set(likelihoods["distillation"]))


def test_an_arrow_key_counts_while_the_pointer_leaves_the_ranking(make_corpus, workspace, server, page):
    make_corpus(" ".join(f"They {letter}ex any crime." for letter in "abcdefghijkl"))
    first, *others = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1).ranking["word"]
    page.goto(server.url + VIEW)
    expect(heading(page, first)).to_be_visible()
    for word in others:
        page.get_by_test_id("stDataFrame").hover()
        page.keyboard.down("ArrowDown")
        page.mouse.move(900, 100, steps=5)
        page.keyboard.up("ArrowDown")
        expect(heading(page, word)).to_be_visible()


def test_browse_label_and_download(make_corpus, workspace, server, page):
    make_corpus(TEXT)
    ranking = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1).ranking["word"].tolist()
    page.goto(server.url + VIEW)
    expect(heading(page, ranking[0])).to_be_visible()
    assert [row["word"] for row in downloaded(page, "Ranking")] == ranking

    third_row = {"x": 110, "y": 35 + 30 * 2.5}
    page.get_by_test_id("stDataFrame").hover(position=third_row)
    page.get_by_test_id("stDataFrame").click(position=third_row, delay=100)
    expect(heading(page, ranking[2])).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(heading(page, ranking[4])).to_be_visible()
    heading(page, ranking[4]).click()
    page.keyboard.press("ArrowUp")
    expect(heading(page, ranking[3])).to_be_visible()
    page.get_by_test_id("stDataFrame").click(position={"x": 80, "y": 35 + 30 * 3.5}, delay=100)
    expect(page.locator("#portal .gdg-clip-region")).to_be_visible()
    page.keyboard.press("ArrowUp")
    expect(heading(page, ranking[2])).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(heading(page, ranking[3])).to_be_visible()

    search(page, "Deny")
    expect(page.locator(".kwic summary")).to_have_count(12)
    expect(
        page.locator(".kwic summary").filter(has_text="<img src=/missing/x> ![x](/missing/y) **any**")
    ).to_have_count(4)
    expect(page.locator(".kwic img")).to_have_count(0)
    assert sorted(row["npi"] for row in downloaded(page, "Lines")) == ["any"] * 8 + ["ever"] * 4
    assert [row["word"] for row in downloaded(page, "Ranking")] == ["deny"]
    page.locator(".kwic summary").first.click()
    expect(page.locator(".kwic details[open] cite")).to_have_text("doc1")

    page.get_by_role("button", name="Non-DEO").click()
    page.get_by_label("Your name").fill("A")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A: non-deo")).to_be_visible()
    assert workspace.labels.standing()[["word", "label"]].to_numpy().tolist() == [["deny", "non-deo"]]

    page.reload()
    expect(heading(page, "deny")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("A: non-deo")).to_have_count(0)
    assert workspace.labels.standing().empty

    page.goto(f"{server.url}/{VIEW}&label=Unjudged")
    expect(page.locator(".kwic summary").first).to_be_visible()
    page.get_by_role("button", name="Other").click()
    expect(page.get_by_text("A: other")).to_be_visible()

    search(page, "deny")
    expect(heading(page, "deny")).to_be_visible()
    page.get_by_label("Min. in contexts", exact=True).fill("13")
    page.keyboard.press("Enter")
    expect(page.get_by_text("is 12, under the cut-off of 13")).to_be_visible()
    search(page, "![x](/missing/z)")
    expect(page.get_by_text("does not occur")).to_contain_text("![x](/missing")

    page.goto(f"{server.url}/?corpus=tiny&method=nonsense")
    expect(page.locator(".kwic summary").first).to_be_visible()
    expect(page.get_by_text("method must be one of")).to_be_visible()
    page.goto(f"{server.url}/{VIEW}&npis=")
    expect(page.get_by_text("list of NPIs is empty")).to_be_visible()


def test_a_search_tells_the_truth_and_stays_with_its_corpus(make_corpus, server, page):
    make_corpus(TEXT + "We don't.")
    make_corpus("They lack any hope. " * 200, name="other")
    page.goto(f"{server.url}/{VIEW}&label=Non-DEO")
    search(page, "don't")
    expect(page.get_by_text("occurs once")).to_be_visible()
    search(page, "deny (any)")
    expect(page.get_by_text("The filter hides it")).to_be_visible()
    page.get_by_role("combobox", name="Corpus").fill("other")
    page.keyboard.press("Enter")
    expect(page.get_by_placeholder("Search for a word")).to_have_value("")
    expect(page).not_to_have_url(re.compile("search=|word="))


def test_back_retraces_the_users_steps_and_the_sidebar_stays_open(make_corpus, server, page):
    make_corpus(TEXT)
    page.goto(server.url + VIEW)
    expect(page.locator(".kwic summary").first).to_be_visible()
    for cut_off, candidates in [("12", "Candidates: 1."), ("13", "No word passes")]:
        page.get_by_label("Min. in contexts", exact=True).fill(cut_off)
        page.keyboard.press("Enter")
        expect(page.get_by_text(candidates)).to_be_visible()
    for cut_off in ("12", "1"):
        page.go_back()
        expect(page.get_by_label("Min. in contexts", exact=True)).to_have_value(cut_off)
        assert "word=" not in page.url

    page.get_by_text("Word lists").click()
    page.get_by_label("NPIs", exact=True).fill("ever; at all")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Contexts: 4.")).to_be_visible()
    page.get_by_text("Reset to defaults").click()
    expect(page.get_by_text("Reset to defaults")).to_have_count(0)
    page.get_by_label("NPIs", exact=True).click()


def test_the_app_listens_on_loopback_only_and_checks_the_host(server):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port), timeout=5)

    def handshake(host):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        headers = {"Host": host, "Origin": f"http://{host}", "Connection": "Upgrade", "Upgrade": "websocket"}
        headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
        connection.request("GET", "/_stcore/stream", headers=headers)
        return connection.getresponse().status

    assert (handshake("localhost"), handshake("elsewhere.invalid")) == (101, 403)
