from playwright.sync_api import expect

TEXT = "They refuse any help. " * 30 + "We doubt any claim. We sing songs. " * 12


def save(page, name):
    page.get_by_role("button", name="Save this run").click()
    page.get_by_label("Name of the run").fill(name)
    page.keyboard.press("Enter")


def test_a_second_saved_run_is_compared_with_the_first_and_a_double_click_removes_one(
    make_corpus, workspace, server, page
):
    make_corpus(TEXT)
    page.goto(f"{server.url}/compare?corpus=tiny&method=rate")
    expect(page.get_by_role("combobox", name="First")).to_have_value("The same, by certainty")
    save(page, "all")
    expect(page.get_by_text("These two rankings are the same")).to_be_visible()
    page.get_by_role("spinbutton", name="Min. in corpus").fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_text("the moves come from their settings alone")).to_be_visible()
    expect(page.get_by_text("Words in both: 1.")).to_be_visible()
    expect(page.get_by_text("May be chance")).to_have_count(0)
    save(page, "frequent")
    expect(page.get_by_role("combobox", name="Second")).to_have_value("Saved: frequent")
    expect(page.get_by_role("combobox", name="First")).to_have_value("Saved: all")

    page.get_by_role("button", name="Saved runs (2)").click()
    page.get_by_role("button", name="Remove").first.click()
    page.get_by_role("button", name="Remove the run “all”").dblclick(delay=150)
    expect(page.get_by_role("button", name="Saved runs (1)").first).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_visible()
    assert workspace.saved.names() == ["frequent"]
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
