from playwright.sync_api import expect


def test_the_corpus_and_the_knowledge_are_shown_apart(real_knowledge, workspace, serve, page):
    ranking = workspace.run("demo").ranking
    unattested = ranking[(ranking["attested"] == 0) & (ranking["close_to"] != "")].iloc[0]
    page.goto(f"{serve(workspace.folder).url}/?word={unattested['word']}")
    expect(page.get_by_text("not attested")).to_contain_text(f"close to {unattested['close_to']}", timeout=90_000)
    page.get_by_text("Only attested words").click()
    counted = f"Candidates: {(ranking['attested'] > 0).sum():,} of {len(ranking):,}."
    expect(page.get_by_text(counted)).to_be_visible()
    page.reload()
    expect(page.get_by_text(counted)).to_be_visible()


def test_the_sidebar_shows_the_lower_cut_off_of_a_small_corpus(real_knowledge, make_corpus, server, page):
    make_corpus("They refuse to admit any crime. We lack money, and sing.")
    page.goto(f"{server.url}/?corpus=tiny")
    expect(page.get_by_role("spinbutton", name="Min. in corpus")).to_have_value("1", timeout=90_000)


def test_a_failed_download_is_told_and_can_be_tried_again(workspace, make_corpus, serve, page, monkeypatch):
    """The failure is a recent one, so the app tries nothing unasked. The button is not pressed."""
    make_corpus("Er leugnet, jemals gesungen zu haben. " * 30, language="de")
    workspace.resources.folder.mkdir()
    (workspace.resources.folder / ".multilingual.failed").write_text("the publisher stopped answering")
    monkeypatch.delenv("DEOEXPLORE_OFFLINE")
    page.goto(f"{serve(workspace.folder).url}/?corpus=tiny")
    expect(page.get_by_text("This ranking is by rate")).to_contain_text("publisher stopped answering", timeout=90_000)
    page.get_by_text("Word knowledge", exact=True).click()
    expect(page.get_by_text("480 MB, from huggingface.co")).to_be_visible()
    expect(page.get_by_role("button", name="Fetch it")).to_be_enabled()


def test_offline_a_copy_of_a_resource_is_added_in_the_app(workspace, make_corpus, write_wordnet, server, page):
    make_corpus("They deny any crime. " * 30)
    page.goto(f"{server.url}/?corpus=tiny")
    page.get_by_text("Word knowledge", exact=True).click()
    page.get_by_role("button", name="Use my copy").first.click()
    expect(page.get_by_role("button", name="Fetch it")).to_have_count(0)
    page.get_by_label("Its folder, archive or file").fill(str(write_wordnet({"n rifle": ["n gun"]})))
    page.keyboard.press("Enter")
    expect(page.get_by_text("This ranking is by rate")).to_contain_text(
        "the word encoder is not here", ignore_case=True
    )
    assert workspace.resources.has("wordnet")
