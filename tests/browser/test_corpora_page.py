from playwright.sync_api import expect


def test_upload_correct_add_and_remove(workspace, make_corpus, server, page, tmp_path, pick):
    make_corpus("They denied any part in it.")
    (tmp_path / "survey.csv").write_text("question;answer\nDid you see it?;I doubt <b anyone *ever* did.\n")
    page.goto(f"{server.url}/corpora?corpus=tiny")
    page.locator("input[type=file]").set_input_files(tmp_path / "survey.csv")
    expect(page.get_by_text("the text could be in 'question' or 'answer'")).to_be_visible()
    expect(page.get_by_role("button", name="Add corpus")).to_be_disabled()

    pick(page.get_by_role("combobox", name="Text column"), "answer")
    page.keyboard.press("Escape")
    expect(page.locator(".first-sentences")).to_have_text("I doubt < b anyone * ever * did .")
    page.get_by_role("button", name="Add corpus").click()
    expect(page.get_by_text("From words to candidates in survey")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Added survey: 6 words in 1 sentence and 1 document.")).to_be_visible()

    page.get_by_role("button", name="Remove").first.click()
    page.get_by_role("button", name="Remove the corpus “survey”").click()
    expect(page.get_by_role("button", name="Remove")).to_have_count(1)
    assert "survey" not in workspace.corpora


def test_the_language_box_follows_the_text_until_the_user_chooses(server, page, tmp_path, pick):
    def give(name, shown):
        page.get_by_label("Or the path").fill(str(tmp_path / name))
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown).first).to_be_visible()

    (tmp_path / "es.txt").write_text("No sabe nada de la casa en que vive con su madre, ni va a verla por la tarde.")
    (tmp_path / "fi.txt").write_text("Hän ei ole koskaan nähnyt ketään, joka olisi voinut auttaa meitä tässä asiassa.")
    (tmp_path / "short.txt").write_text("Taxi, hotel.")
    (tmp_path / "en.txt").write_text("We sing.")
    page.goto(f"{server.url}/corpora")
    box = page.get_by_role("combobox", name="Language", exact=True)
    give("mistyped.txt", "mistyped.txt")
    give("es.txt", "First sentences of es.txt")
    expect(box).to_have_value("Spanish")
    give("en.txt", "First sentences of en.txt")
    expect(box).to_have_value("English")
    for name, question in [("fi.txt", "looks like Finnish"), ("short.txt", "Which language is this?")]:
        give(name, question)
        expect(page.get_by_role("button", name="Add corpus")).to_be_disabled()
    pick(box, "German")
    give("es.txt", "First sentences of es.txt")
    expect(box).to_have_value("German")


def test_the_form_keeps_its_name_and_format_as_files_come_and_go(server, page, tmp_path, pick):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("We deny it. We did not see any.")
    page.goto(f"{server.url}/corpora")
    upload, name = page.locator("input[type=file]"), page.get_by_role("textbox", name="Name", exact=True)
    upload.set_input_files(tmp_path / "a.txt")
    expect(name).to_have_value("a")
    name.fill("mine")
    pick(page.get_by_role("combobox", name="Format"), "One sentence a line")
    expect(page.locator(".first-sentences li")).to_have_count(1)

    page.get_by_role("button", name="Remove a.txt").click()
    expect(name).to_have_count(0)
    upload.set_input_files(tmp_path / "b.txt")
    expect(page.get_by_text("First sentences of b.txt")).to_be_visible()
    expect(name).to_have_value("mine")
    expect(page.locator(".first-sentences li")).to_have_count(1)
