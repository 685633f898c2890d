"""Lines are corrected on the card: by keys, clicks and touch, and by several annotators."""

import pytest
from playwright.sync_api import expect

from deoexplore.study.line_choices import Cell
from deoexplore.tables import to_csv

OPTIONS = {"method": "baseline", "min_contexts": 1, "min_corpus": 1}
VIEW = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"
TEXTS = [f"Clerk {n} did not deny, or rule out, that <img src=x> had any luck." for n in range(4)]


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus(*TEXTS, name="tiny")
    return workspace.run("tiny", **OPTIONS)


def ready(page, number):
    """Wait until the card takes keys for the line of one clerk."""
    expect(page.locator(".card[data-ready] .passage")).to_have_text(TEXTS[number])


def word(page, text):
    return page.locator(".passage").get_by_text(text, exact=True)


def named(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    return page


def said(workspace):
    return workspace.lines.export()[["annotator", "environment", "licenser", "note"]].to_numpy().tolist()


def test_a_cell_is_corrected_disputed_and_settled(workspace, run, server, new_page):
    guess = workspace.tokens("tiny", **OPTIONS).loc[0, ["environment", "licenser"]].tolist()
    page = new_page(f"{server.url}/licensing?{VIEW}")
    page.get_by_role("button", name="Correct these lines").click()
    ready(named(page, "Anna"), 0)
    page.keyboard.down("Enter")
    ready(page, 1)
    page.keyboard.down("Enter")  # The key is still held.
    page.keyboard.up("Enter")
    word(page, "rule").dblclick()
    word(page, "out").click(modifiers=["Shift"])
    page.keyboard.type("ta note\n")
    page.reload()
    ready(page, 1)
    expect(page.locator(".reading")).to_have_text("any → lexical licensed by rule out")
    assert said(workspace) == [["Anna", *guess, ""]]

    page.get_by_role("button", name="Accept").dblclick()
    ready(page, 2)
    page.keyboard.type("xa")
    ready(page, 3)
    assert said(workspace)[1:] == [["Anna", "lexical", "rule out", "a note"], ["Anna", "not-npi", "", ""]]
    page.reload()
    ready(page, 3)
    page.keyboard.press("u")
    ready(page, 2)
    assert workspace.tokens("tiny", **OPTIONS)["source"].tolist() == ["Anna", "Anna", "guess", "guess"]

    workspace.lines.judge(run, workspace.lines.export()["id"][1], "Ben", "lexical", "deny")
    page.goto(f"{server.url}/agreement?{VIEW}&on=Lines")
    page.get_by_role("button", name="Adjudicate 1").click()
    ready(page, 1)
    expect(page.locator(".sides")).to_contain_text("Anna: lexical (rule out) — a note")
    page.keyboard.type("2a")
    expect(page.locator(".card[data-ready] .reading")).to_have_text("All done")
    assert workspace.tokens("tiny", **OPTIONS).loc[1, ["licenser", "source"]].tolist() == ["deny", "Anna"]

    page.goto(f"{server.url}/annotate?{VIEW}&queue=Lines")
    expect(page.locator(".card[data-ready] .status")).to_have_text("2 of 4 judged")
    page.get_by_placeholder("Open a line").fill(workspace.lines.export()["id"][0])
    page.keyboard.press("Enter")
    ready(page, 0)
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator(".card[data-ready] .status")).to_have_text("1 of 4 judged")
    page.get_by_text("With judged").click()
    expect(page.locator(".card[data-ready] .status")).to_have_text("0 of 4 judged")

    page.get_by_text("Export and import").click()
    sheet = to_csv(workspace.tokens("tiny", **OPTIONS).tail(1).assign(source="Dora")).encode()
    expect(page.get_by_text("Table of judged lines")).to_be_visible()
    upload = page.get_by_test_id("stMain").locator("input[type=file]")
    upload.set_input_files({"name": "tokens.csv", "mimeType": "text/csv", "buffer": sheet})
    page.get_by_role("button", name="Import 1").click()
    expect(page.get_by_text("Every judgement in this file is in the workspace")).to_be_visible()
    assert said(workspace)[-1] == ["Dora", *guess, ""]

    # Another name gets its own batch first, sees nobody's judgements, and can work by touch.
    environment = workspace.tokens("tiny", **OPTIONS)["environment"][0]
    workspace.lines.assign(run, "first", "Carla", Cell("any", "environment", environment))
    phone = page.context.browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page = phone.new_page()
    page.goto(f"{server.url}/annotate")
    ready(named(page, "carla"), 0)
    assert "Anna" not in page.locator(".card").inner_text()
    word(page, "deny").tap()
    page.get_by_role("button", name="question").tap()
    page.get_by_role("button", name="Accept").tap()
    expect(page.locator(".card[data-ready] .status")).to_contain_text("1 of")
    assert said(workspace)[-1] == ["Carla", "question", "deny", ""]
    phone.close()
