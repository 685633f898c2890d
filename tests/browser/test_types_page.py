from playwright.sync_api import expect

STEMS = ["bal", "dim", "fol", "kum", "pal", "tim", "vol", "zum"]
LEXICON = "".join(f"{stem}ness\tnoun\tmass\n{stem}er\tnoun\tcount\n" for stem in STEMS)


def test_upload_predict_and_evaluate(server, page, make_corpus):
    make_corpus("A baler has much dimness.")
    page.goto(f"{server.url}/types?corpus=tiny")
    seeds = {"name": "seeds.tsv", "mimeType": "text/plain", "buffer": LEXICON.encode()}
    page.locator("input[type=file]").first.set_input_files(seeds)
    expect(page.get_by_text("16 entries, 16 lemmas, 2 types")).to_be_visible()
    page.get_by_label("New words, one a line").fill("redness, baker")
    page.get_by_role("button", name="Predict").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Predicted entries").click()
    predicted = download.value.path().read_text(encoding="utf-8")
    assert "redness,noun,mass," in predicted
    assert "baker,noun,count," in predicted
    page.get_by_role("tab", name="Evaluate").click()
    page.get_by_role("button", name="Evaluate").click()
    expect(page.get_by_role("button", name="All scores")).to_be_visible()

    page.reload()
    expect(page.get_by_role("button", name="All scores")).to_be_visible()
    page.get_by_role("link", name="Corpora").click()
    expect(page.get_by_role("heading", name="Corpora", exact=True)).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Lexicon").last.click()
    page.get_by_text("Types", exact=True).click()
    expect(page.get_by_label("New words, one a line")).to_have_value("redness, baker")
    expect(page.get_by_role("button", name="Predicted entries")).to_be_visible()
    page.get_by_role("button", name="Use another file").click()
    expect(page.get_by_text("For example:")).to_be_visible()
