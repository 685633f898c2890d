from playwright.sync_api import expect

VERB = "Judges\tn\n,\tpt\nclear\tv_of\nhim\tpro\nof\tp\nany\td\ncrime\tn\n.\tpt\n\n"
ADJECTIVE = "A\td\nclear\taj\nsky\tn\nshone\tv\n.\tpt\n\n"


def test_train_a_model_then_label_one_use(server, page, workspace, make_corpus):
    make_corpus("Judges, clear him of any crime. A clear sky shone. Most of them like him. " * 12)
    page.goto(f"{server.url}/tagger")
    treebank = {"name": "toy.tsv", "mimeType": "text/plain", "buffer": ((VERB + ADJECTIVE) * 10).encode()}
    page.locator("input[type=file]").first.set_input_files(treebank)
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("Tags: 8. Training tokens: 130.")).to_be_visible()

    page.goto(f"{server.url}/?corpus=tiny&word=clear&tab=Uses")
    panel = page.get_by_role("tabpanel", name="Uses")
    expect(panel.locator(".kwic summary").first).to_contain_text("clear him of any")
    panel.get_by_role("button", name="DEO", exact=True).click()
    page.get_by_role("textbox", name="Your name").fill("A")
    page.get_by_role("button", name="Save “clear” as DEO").click()
    expect(panel.get_by_role("button", name="Undo")).to_be_visible()
    assert workspace.labels.gold("en").frames("clear")["[v_of]"] == "deo"
