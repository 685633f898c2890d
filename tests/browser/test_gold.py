import json

from playwright.sync_api import expect


def test_search_read_the_judgements_and_download_the_lexicon(make_corpus, workspace, server, page):
    make_corpus(["They rule out any war.", "They balk at any cost.", "They balk at it."])
    workspace.labels.add("rule", "deo", "A", frame="out", note="![](x) of war", word_class="verb")
    workspace.labels.add("balk", "deo", "A", frame="at")
    page.goto(f"{server.url}/evaluate?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")

    tab = page.get_by_role("tabpanel", name="Gold list")
    tab.get_by_placeholder("Search").fill("rule out")
    page.keyboard.press("Enter")
    grid = tab.get_by_test_id("stDataFrame")
    expect(grid.locator("td").first).to_have_text("rule")
    grid.click(position={"x": 40, "y": 52}, delay=100)
    expect(page.get_by_text("![](x) of war")).to_be_visible()

    page.get_by_role("tab", name="Lexicon").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="JSON").click()
    entries = {entry["word"]: entry for entry in json.loads(started.value.path().read_text(encoding="utf-8"))}
    assert (entries["rule"]["word_class"], entries["balk"]["frame_count"]) == ("verb", 2)


def test_a_backup_is_restored_once_and_the_restore_can_be_taken_back(
    make_corpus, workspace, server, page, tmp_path, pick
):
    make_corpus("They balk at any cost.")
    workspace.labels.add("balk", "deo", "A")
    backup = workspace.database.backup(tmp_path / "monday.db")
    workspace.labels.add("balk", "other", "A")
    page.goto(f"{server.url}/evaluate?corpus=tiny&tab=Backup")
    upload = page.locator("input[type=file]")
    upload.set_input_files({"name": "notes.db", "mimeType": "text/plain", "buffer": b"No database. " * 99})
    expect(page.get_by_text("notes.db: this is no backup")).to_be_visible()

    upload.set_input_files(backup)
    expect(page.get_by_text("lacks 1 judgement of the workspace: 1 by A.")).to_be_visible()
    page.get_by_role("button", name="Restore monday.db").dblclick(delay=100)
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    assert workspace.labels.gold().label("balk") == "deo"
    expect(page.get_by_text("while this tab was open")).to_have_count(0)
    (replaced,) = workspace.database.backups.iterdir()

    workspace.database.path.write_bytes(b"")
    page.reload()
    expect(page.get_by_text("the file is empty or cut off")).to_be_visible()
    expect(page.get_by_text("deoexplore restore")).to_have_count(0)
    pick(page.get_by_role("combobox", name="Or one that the workspace has kept"), replaced.name)
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("heading", name="Evaluate")).to_be_visible()
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    assert workspace.labels.gold().label("balk") == "other"


def test_the_lexicon_does_not_repeat_the_notices_above_it(make_corpus, server, page):
    make_corpus("We deny any plan. " * 30)
    page.goto(f"{server.url}/evaluate?corpus=tiny&tab=Lexicon")
    expect(page.get_by_role("button", name="LaTeX")).to_be_visible()
    expect(page.get_by_text("This ranking is by rate")).to_have_count(1)


def test_to_freeze_twice_is_an_error_only_if_the_list_has_changed(make_corpus, workspace, server, page):
    make_corpus("They balk at any cost.")
    workspace.study.frozen.freeze("first")
    workspace.labels.add("balk", "deo", "A")
    workspace.study.frozen.freeze("second")
    page.goto(f"{server.url}/evaluate?corpus=tiny&tab=Versions")
    page.get_by_label("Name of the version").fill("first")
    page.get_by_role("button", name="Freeze").click()
    expect(page.get_by_text("is frozen already")).to_be_visible()
    page.get_by_label("Name of the version").fill("second")
    page.get_by_role("button", name="Freeze").click()
    expect(page.get_by_text("is frozen already")).to_have_count(0)
