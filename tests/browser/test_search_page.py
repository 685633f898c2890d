from playwright.sync_api import expect


def test_a_search_is_explained_counted_and_kept_on_reload(make_corpus, server, page):
    make_corpus("They refused to go. She refuses <b>any</b> help. We refused it.")
    page.goto(f"{server.url}/search?corpus=tiny")

    def search(query):
        page.get_by_label("Query").fill(query)
        page.get_by_label("Query").press("Enter")

    search("refus.*")
    expect(page.get_by_text('write "refus.*"%c, which finds 3')).to_be_visible()
    search('[word="a"')
    expect(page.get_by_text("cannot be read at character 10")).to_be_visible()
    search("refus*")
    expect(page.get_by_text("3 matches in 1 document")).to_be_visible()
    expect(page.locator(".kwic details:visible")).to_have_count(3)
    expect(page.locator(".kwic b")).to_have_count(0)
    page.get_by_role("tab", name="Frequencies").click()
    expect(page.locator(".kwic details:visible")).to_have_count(2)
    page.reload()
    expect(page.get_by_label("Query")).to_have_value("refus*")
    expect(page.locator(".kwic details:visible")).to_have_count(2)


def test_a_query_stays_with_its_corpus(make_corpus, server, page):
    make_corpus("They refused to go.")
    make_corpus("They lack any hope.", name="other")
    page.goto(f"{server.url}/search?corpus=tiny&query=refused")
    expect(page.get_by_text("1 match in 1 document")).to_be_visible()
    page.get_by_role("combobox", name="Corpus").fill("other")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Query")).to_have_value("")
    assert "query=" not in page.url
