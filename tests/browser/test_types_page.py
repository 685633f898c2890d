from playwright.sync_api import expect

STEMS = ["bal", "dim", "fol", "kum", "pal", "tim", "vol", "zum"]
LEXICON = "".join(f"{stem}ness\tnoun\tmass\n{stem}er\tnoun\tcount\n" for stem in STEMS)


def test_upload_predict_and_evaluate(server, page, make_corpus):
    make_corpus("A baler has much dimness.")
    page.goto(f"{server.url}/types?corpus=tiny")
    seeds = {"name": "seeds.tsv", "mimeType": "text/plain", "buffer": LEXICON.encode()}
    page.locator("input[type=file]").first.set_input_files(seeds)
    expect(page.get_by_text("16 entries, 16 lemmas, 2 types")).to_be_visible()
    page.get_by_label("New words, one a line").fill("redness")
    page.get_by_role("button", name="Predict").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Predicted entries").click()
    assert "redness,noun,mass," in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("tab", name="Evaluate").click()
    page.get_by_role("button", name="Evaluate").click()
    expect(page.get_by_role("button", name="All scores")).to_be_visible()
