import csv
import io

from playwright.sync_api import expect

from deoexplore.corpus.documents import Document

TEXT = "They refuse any help. We do not want <b>it</b> at all. Is there any tea? Have you ever sung? We refuse it."


def test_cells_and_a_candidates_counts_open_their_lines(make_corpus, cli, server, page, pick):
    make_corpus(*(Document(f"d{year}", [TEXT], {"year": str(year)}) for year in range(1990, 1996)))
    page.goto(f"{server.url}/licensing?corpus=tiny&method=rate")
    licensers = page.locator(".kwic summary .licenser")
    expect(licensers).to_have_text(["refuse"] * 6)

    page.locator("path[aria-label*='NPI: at all; Environment: negation']").click(force=True)
    expect(licensers).to_have_text(["not"] * 6)
    expect(page.locator(".kwic b")).to_have_count(0)
    page.reload()
    expect(licensers).to_have_text(["not"] * 6)

    with page.expect_download() as download:
        page.get_by_role("button", name="Profile").click()
    saved = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert list(saved) == list(csv.DictReader(io.StringIO(cli("profile", "tiny", "--method=rate", "--csv").stdout)))

    page.goto(f"{server.url}/?corpus=tiny&method=rate&word=refuse&tab=Licenses")
    expect(licensers).to_have_text(["refuse"] * 6)
    page.get_by_role("tab", name="Spread").click()
    expect(page.get_by_text("licenses an NPI in 6 of 12 occurrences, in 6 of 6 documents")).to_be_visible()
    pick(page.get_by_role("tabpanel", name="Spread").get_by_role("combobox", name="Lines of"), "1992")
    expect(page.locator(".kwic details:visible")).to_have_count(1)
