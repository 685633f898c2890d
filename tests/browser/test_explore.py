from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_learned_list_is_vetoed_kept_saved_and_compared(workspace, make_corpus, server, page):
    make_corpus(["We deny any harm.", "We deny one whit.", "They doubt one whit.", "We saw one harm."] * 3)
    page.goto(f"{server.url}/bootstrap?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Start")
    expect(page.get_by_role("heading", name="harm", exact=True)).to_be_visible()
    press(page, "Veto this NPI")
    expect(page.get_by_role("heading", name="deny", exact=True)).to_be_visible()
    press(page, "Keep this list")
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible()
    page.wait_for_url(lambda url: "npis=deny" in url and "npis=harm" not in url and "bootstrap" not in url)

    page.goto(f"{server.url}/compare?{page.url.partition('?')[2]}")
    press(page, "Save this run")
    page.get_by_label("Name of the run").fill("*kept* ![](http://localhost/x)")
    page.keyboard.press("Enter")
    press(page, "Saved runs (1)")
    expect(page.get_by_text("*kept* ![](http").first).to_be_visible()
    expect(page.get_by_text("In both:")).to_be_visible()
    assert "whit" in workspace.saved[workspace.saved.names()[0]].npis
    workspace.saved.remove(workspace.saved.names()[0])  # As another tab might.
    press(page, "Remove")
    expect(page.get_by_role("button", name="Saved runs (0)").first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_language_is_added_with_one_seed(workspace, make_corpus, server, page, tmp_path):
    make_corpus("We deny any harm.")
    (text := tmp_path / "frisian.txt").write_text("Sy wegerje ienige help.")
    page.goto(f"{server.url}/corpora?corpus=tiny")
    page.get_by_label("Or the path").fill(str(text))
    page.keyboard.press("Enter")
    press(page, "Other")
    page.get_by_label("Code", exact=True).fill("fy")
    press(page, "Add language")
    expect(page.get_by_text("Give at least one NPI")).to_be_visible()
    page.get_by_role("textbox", name="Seed NPIs").fill("ienige")
    press(page, "Add language")
    expect(page.get_by_label("Code", exact=True)).to_have_count(0)
    press(page, "Add corpus")
    expect(page.get_by_text("Added frisian")).to_be_visible()
    assert "wegerje" in workspace.run("frisian", min_corpus=1).ranking["word"].tolist()
