from playwright.sync_api import expect


def test_a_typed_sentence_gets_arrows_and_stays_text(server, page):
    page.goto(f"{server.url}/polarity")
    expect(page.locator(".sentence").first).to_contain_text("dog↓")
    page.get_by_role("textbox", name="Text").fill("Few cats purr. ![](http://127.0.0.1/x.png) <img src=x>")
    page.get_by_role("button", name="Mark").click()
    expect(page.locator(".sentence .word.down")).to_have_text(["cats↓", "purr↓"])
    expect(page.locator(".sentence .word.operator")).to_have_text(["Few"])
    expect(page.locator(".sentence").last).to_contain_text("<img")
    expect(page.locator(".polarity img")).to_have_count(0)


def test_a_long_paste_is_marked_or_refused_but_never_dropped(server, page):
    page.goto(f"{server.url}/polarity")
    box = page.get_by_role("textbox", name="Text")
    box.fill("No cat purrs.\n" * 500)
    page.get_by_role("button", name="Mark").click()
    expect(page.get_by_text("the first 200 of 500 sentences")).to_be_visible()
    box.fill("No cat purrs. " * 8000)
    page.get_by_role("button", name="Mark").click()
    expect(page.get_by_text("This text has 112,000 characters")).to_be_visible()
    expect(page.locator(".sentence")).to_have_count(0)
