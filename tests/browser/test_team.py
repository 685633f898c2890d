"""A live study, with sign-in through a mock identity provider on loopback."""

import re
import socket
from threading import Thread

import oidc_provider_mock
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from deoexplore.tables import read_table, to_csv

OWNER, A, B, *OTHERS = PEOPLE = [f"{name}@example.org" for name in ("owner", "a", "b", "c", "d")]
WORDS = ["ban", "hope", "shun", "sing"]
VIEW = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"


@pytest.fixture(autouse=True)
def without_wordnet(monkeypatch, tmp_path):
    """So that no parser is started to seek entailment tests."""
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    app = oidc_provider_mock.app(
        user_claims=[oidc_provider_mock.User(sub="x", claims={"email": OWNER, "email_verified": False})]
    )

    @app.after_request
    def without_the_remote_style_sheet(response):
        response.set_data(re.sub(rb"<link[^>]*>", b"", response.get_data()))
        return response

    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.05]).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


@pytest.fixture
def url(workspace, make_corpus, serve, provider):
    make_corpus([f"{word} any deal." for word in WORDS])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (workspace.folder / "secrets.toml").write_text(f"""
        [auth]
        redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
        cookie_secret = "{"only for this test " * 2}"
        client_id = "deoexplore"
        client_secret = "any"
        server_metadata_url = "{provider}/.well-known/openid-configuration"
        [team]
        owners = ["{OWNER.title()}"]
        annotators = {[A, B, *OTHERS]}
    """)
    return serve(workspace.folder, port=port).url


def sign_in(page, who):
    page.get_by_role("button", name="Sign in").click()
    page.get_by_placeholder("sub").fill(who)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def reveals_nothing(page, who=None):
    expect(page.get_by_test_id("stSidebar")).to_have_count(0)
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(0)
    text = page.locator("body").inner_text() + "".join(page.locator(".card").all_inner_texts())
    assert not [word for word in ["tiny", "baseline", "Rank", "credit", *PEOPLE] if word in text and word != who]


def label_together(pages, keys):
    """Each browser answers its words, all in step, so that their labels reach the server at once."""
    seen = [[] for _ in pages]
    for _ in WORDS:
        for page, words in zip(pages, seen, strict=True):
            words.append(page.locator(".card[data-ready] .word").text_content())
        for page, words, key in zip(pages, seen, keys, strict=True):
            page.keyboard.press(key[WORDS.index(words[-1])])
    for page in pages:
        expect(page.locator(".word")).to_have_text("All done")


def turns_strangers_away(page):
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    reveals_nothing(page)
    page.keyboard.press("Escape")
    sign_in(page, "stranger@example.org")
    expect(page.get_by_text("is not listed")).to_be_visible()
    reveals_nothing(page)
    page.context.clear_cookies()
    page.reload()
    sign_in(page, "x")
    expect(page.get_by_text("no verified e-mail address")).to_be_visible()
    reveals_nothing(page)
    page.close()


def make_pool(owner):
    owner.get_by_label("Annotators", exact=True).click()
    for name in (A, B):
        owner.get_by_role("option", name=name).click()
    owner.keyboard.press("Escape")
    expect(owner.get_by_text("4 words: about 4 for each annotator")).to_be_visible()
    owner.get_by_role("button", name="Make the pool").click()
    expect(owner.get_by_text(f"{B}: 0 of 4")).to_be_visible()


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def test_a_study_from_pool_to_report(url, new_page, workspace, tmp_path):
    owner = sign_in(new_page(url), OWNER)
    owner.goto(f"{url}/pools?{VIEW}")
    make_pool(owner)
    turns_strangers_away(new_page(f"{url}/evaluate?{VIEW}"))

    sheet = read_table(download(owner, owner.get_by_role("button", name="Sheet").last))
    sheet["label"] = sheet["word"].map({"ban": "deo", "hope": "non-deo", "shun": "other", "sing": "non-deo"})
    (tmp_path / "b.csv").write_text(to_csv(sheet.assign(note="from the sheet")))
    owner.locator("input[type=file]").set_input_files(tmp_path / "b.csv")
    owner.get_by_role("button", name="Import 4").click()
    expect(owner.get_by_text(f"{B}: 4 of 4")).to_be_visible()

    first = sign_in(new_page(url), A)
    first.goto(f"{url}/annotate?{VIEW}&queue=Ranking&word=deal")
    expect(first.locator(".status")).to_have_text("0 of 4 labelled")
    reveals_nothing(first)
    first.goto(f"{url}/agreement?queue=Disputes")
    expect(first.locator(".status")).to_have_text("0 of 4 labelled")
    reveals_nothing(first)
    first.keyboard.press("Escape")
    label_together([first], ["dndn"])

    owner.get_by_role("button", name="See agreement").click()
    expect(owner.get_by_test_id("stMetricValue")).to_have_text(["4", "0.75", "0.60", "0.63"])
    owner.get_by_test_id("stDataFrame").last.hover()
    expect(owner.get_by_test_id("stDataFrame").last.get_by_label("Download as CSV")).to_be_hidden()
    owner.get_by_role("button", name="Adjudicate 1").click()
    expect(owner.locator(".card[data-ready] .sides li")).to_have_text([f"{A}: DEO", f"{B}: other — from the sheet"])
    owner.keyboard.press("d")
    expect(owner.locator(".word")).to_have_text("All done")
    assert (workspace.labels.gold().label("shun"), len(workspace.labels.standing())) == ("deo", 8)

    owner.goto(f"{url}/report?{VIEW}")
    report = download(owner, owner.get_by_role("button", name="Report").first).read_text()
    assert "Cohen" in report
    assert "a pool of 4 unjudged words" in report


def test_five_browsers_at_once_lose_no_label_and_who_is_struck_off_changes_none(url, new_page, workspace):
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    workspace.pools.create("all", [run], PEOPLE, overlap=5)
    pages = [sign_in(new_page(url), who) for who in PEOPLE]
    pages[0].get_by_role("link", name="Annotate").click()
    keys = ["dndn", "nodn", "oodd", "ddno", "nnnd"]
    label_together(pages, keys)
    made = workspace.labels.history()[["annotator", "word", "label"]].itertuples(index=False)
    assert sorted((who, word, label[0]) for who, word, label in made) == sorted(
        (who, *pair) for who, own in zip(PEOPLE, keys, strict=True) for pair in zip(WORDS, own, strict=True)
    )

    secrets = workspace.folder / "secrets.toml"
    secrets.write_text(secrets.read_text().replace(B, "another@example.org"))
    pages[PEOPLE.index(B)].locator(".card[data-ready]").get_by_role("button", name="Undo").click()
    expect(pages[PEOPLE.index(B)].get_by_text("is not listed")).to_be_visible()
    assert len(workspace.labels.history()) == len(PEOPLE) * len(WORDS)
