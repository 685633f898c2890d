from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_a_learned_list_is_vetoed_and_kept(make_corpus, server, page):
    make_corpus(["We deny any harm.", "We deny one whit.", "They doubt one whit.", "We saw one harm."] * 3)
    page.goto(f"{server.url}/npis?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")
    page.get_by_role("tab", name="Bootstrap").click()
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Start")
    expect(page.get_by_role("heading", name="harm", exact=True)).to_be_visible()
    press(page, "Veto this NPI")
    expect(page.get_by_role("heading", name="one", exact=True)).to_be_visible()
    press(page, "Keep this list")
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible()
    page.wait_for_url(lambda url: "npis=one" in url and "npis=harm" not in url and "bootstrap" not in url)


def test_an_npi_candidate_is_read_added_and_taken_off_again(make_corpus, server, page):
    licensed = [f"They {licenser} care a whit." for licenser in ("never", "hardly", "do not", "seldom")] * 3
    make_corpus([*licensed, "We lost a whit.", *["They care for us.", "We do not see any."] * 30])
    page.goto(f"{server.url}/npis?corpus=tiny&method=rate&phrase=care a whit")
    expect(page.get_by_role("heading", name="care a whit")).to_be_visible()
    expect(page.locator(".kwic summary")).to_have_count(12)
    page.get_by_role("button", name="Add to the NPIs").dblclick()
    page.wait_for_url(lambda url: url.count("npis=care") == 1 and "npis=any" in url)
    press(page, "Listed")
    press(page, "Take it off the list")
    expect(page.get_by_role("button", name="Add to the NPIs")).to_be_visible()
    assert "npis=care" not in page.url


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
