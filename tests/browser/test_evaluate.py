from zipfile import ZipFile

from playwright.sync_api import expect


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path()


def test_import_export_freeze_and_report(make_corpus, workspace, server, page, tmp_path):
    make_corpus(["They denied any.", "They balk any.", "They balk it."])
    view = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"
    page.goto(f"{server.url}/evaluate?{view}")
    ap = page.locator("tr", has_text="baseline").locator("td").nth(1)
    expect(ap).to_have_text("1")

    (tmp_path / "mine.csv").write_text("word;label;annotator\nDenied;Non-DEO;A\nnull;other;A\n")
    page.get_by_role("tab", name="Import").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.csv")
    expect(page.get_by_text("2 new, 0 changed")).to_be_visible()
    assert workspace.labels.standing().empty
    page.get_by_role("button", name="Import 2").click()
    expect(ap).to_have_text("0")

    page.get_by_role("tab", name="Gold list").click()
    assert "en,null,,other\n" in download(page, "Gold list").read_text(encoding="utf-8-sig")

    page.get_by_role("tab", name="Versions").click()
    page.get_by_label("Name of the version").fill("first")
    page.get_by_role("button", name="Freeze").click()
    expect(page.get_by_text("Nothing changed.")).to_be_visible()

    page.get_by_role("tab", name="Intervals").click()
    expect(page.get_by_text("no clear difference").first).to_be_visible()

    page.get_by_role("tab", name="Judge next").click()
    grid = page.get_by_role("tabpanel", name="Judge next").get_by_test_id("stDataFrame")
    expect(grid.locator("td").nth(1)).to_have_text("they")
    grid.click(position={"x": grid.bounding_box()["width"] - 60, "y": 52}, delay=100)
    page.wait_for_url("**word=they**")

    page.goto(f"{server.url}/report?{view}")
    assert b"en,denied,,non-deo" in ZipFile(download(page, "as a ZIP")).read("gold.csv")


def test_the_frozen_list_stays_chosen_and_decides_what_to_judge_next(make_corpus, workspace, server, page, pick):
    make_corpus(["They denied any.", "They balk any.", "They balk it."])
    workspace.study.frozen.freeze("first")
    workspace.labels.add("they", "non-deo", "A")
    page.goto(f"{server.url}/evaluate?corpus=tiny&method=baseline&min_contexts=1&min_corpus=1")
    pick(page.get_by_role("combobox", name="Gold list"), "Frozen gold: first")
    page.wait_for_url("**gold=first**")

    page.get_by_role("link", name="Candidates").click()
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible()
    page.wait_for_url("**gold=first**")
    page.reload()
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible()
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_role("combobox", name="Gold list")).to_have_value("Frozen gold: first")
    page.get_by_role("tab", name="Judge next").click()
    expect(page.get_by_role("tabpanel", name="Judge next").locator("td").nth(1)).to_have_text("they")

    page.goto(f"{server.url}/evaluate?corpus=tiny&method=baseline&gold=nonesuch")
    expect(page.get_by_text("there is no “nonesuch” here")).to_be_visible()
