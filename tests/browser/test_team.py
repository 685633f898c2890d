"""A live study, with sign-in through a mock identity provider on loopback."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from threading import Thread

import oidc_provider_mock
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from deoexplore.study.line_choices import Sample
from deoexplore.tables import read_table, to_csv

OWNER, A, B, *OTHERS = PEOPLE = [f"{name}@example.org" for name in ("owner", "a", "b", "c", "d")]
WORDS = ["ban", "hope", "shun", "sing"]
VIEW = "corpus=tiny&method=baseline&min_contexts=1&min_corpus=1"


NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:%(outside)d;
        %(location)s
        location /no-host/ { proxy_pass http://localhost:%(inside)d/deo/; }
        location /no-path/ { proxy_pass http://127.0.0.1:%(inside)d/; }
    }
}
"""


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
    yield server
    server.shutdown()


@pytest.fixture
def set_up(workspace, make_corpus, provider):
    """Write the team's file, for an app that people open at a given address."""
    make_corpus([f"{word} any deal." for word in WORDS])

    def write(url):
        (workspace.folder / "secrets.toml").write_text(f"""
            [auth]
            redirect_uri = "{url}/oauth2callback"
            cookie_secret = "{"only for this test " * 2}"
            client_id = "deoexplore"
            client_secret = "any"
            server_metadata_url = "http://127.0.0.1:{provider.server_port}/.well-known/openid-configuration"
            [team]
            owners = ["{OWNER.title()}"]
            annotators = {[A, B, *OTHERS]}
        """)

    return write


@pytest.fixture
def url(workspace, serve, set_up, free_port):
    port = free_port()
    set_up(f"http://127.0.0.1:{port}")
    return serve(workspace.folder, port=port).url


@pytest.fixture
def proxied(workspace, serve, set_up, free_port, tmp_path):
    """The app under /deo, behind nginx with the manual's settings. Gives nginx's address and the app's server."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    ports = {"outside": free_port(), "inside": free_port()}
    manual = (Path(__file__).parents[2] / "docs" / "team.md").read_text(encoding="utf-8")
    location = re.search("```nginx(.*?)```", manual, re.DOTALL)[1].replace("8501", str(ports["inside"]))
    (tmp_path / "nginx.conf").write_text(NGINX % {**ports, "location": location})
    set_up(f"http://127.0.0.1:{ports['outside']}/deo")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            yield f"http://127.0.0.1:{ports['outside']}", serve(workspace.folder, port=ports["inside"])
        finally:
            proxy.terminate()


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
    sign_in(page, "stranger@example.org")
    expect(page.get_by_text("is not listed")).to_be_visible()
    reveals_nothing(page)
    page.context.clear_cookies()
    page.reload()
    sign_in(page, "x")
    expect(page.get_by_text("no verified e-mail address")).to_be_visible()
    reveals_nothing(page)
    page.close()


def make_pool(owner, pick):
    pick(owner.get_by_label("Annotators", exact=True), A, B)
    owner.keyboard.press("Escape")
    expect(owner.get_by_text("4 words: about 4 for each annotator")).to_be_visible()
    owner.get_by_role("button", name="Make the pool").click()
    expect(owner.get_by_text(f"{B}: 0 of 4")).to_be_visible()


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def test_a_study_from_pool_to_report(url, new_page, workspace, tmp_path, pick):
    owner = sign_in(new_page(url), OWNER)
    owner.goto(f"{url}/pools?{VIEW}")
    make_pool(owner, pick)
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
    first.goto(f"{url}/evaluate?tab=Backup")
    expect(first.locator(".status")).to_have_text("0 of 4 labelled")
    expect(first.get_by_text("A backup to go back to")).to_have_count(0)
    first.goto(f"{url}/agreement?queue=Disputes")
    expect(first.locator(".status")).to_have_text("0 of 4 labelled")
    reveals_nothing(first)
    label_together([first], ["dndn"])

    owner.get_by_role("button", name="See agreement").click()
    expect(owner.get_by_test_id("stMetricValue")).to_have_text(["4", "0.75", "0.60", "0.63"])
    owner.get_by_test_id("stDataFrame").last.hover()
    expect(owner.get_by_test_id("stDataFrame").last.get_by_label("Download as CSV")).to_be_hidden()
    owner.get_by_role("button", name="Adjudicate 1").click()
    expect(owner.locator(".card[data-ready] .sides li")).to_have_text([f"{B}: other — from the sheet", f"{A}: DEO"])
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


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="End session").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()


def wrong_addresses_are_explained(page, proxy):
    page.goto(f"{proxy}/no-host/")
    expect(page.locator("body")).to_contain_text(
        f"is at {proxy}/deo/, but this request was for the host name localhost"
    )
    page.goto(f"{proxy}/no-path/")
    expect(page.locator("body")).to_contain_text("must pass on the whole path")


def a_refusal_is_explained(page, url):
    page.goto(url)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_text("refused to sign you in")).to_be_visible()
    page.goto(f"{url}/oauth2callback?code=old&state=old")
    expect(page.get_by_text("begun too long ago")).to_be_visible()


def signing_out_ends_every_tab_and_the_cookie(owner, url, workspace):
    tab = owner.context.new_page()
    tab.goto(f"{url}/?{VIEW}&word=hope")
    expect(tab.get_by_role("button", name="Non-DEO")).to_be_visible()
    cookies, before = owner.context.cookies(), len(workspace.labels.history())
    sign_out(owner)
    tab.evaluate("[...document.querySelectorAll('button')].find(one => one.innerText === 'Non-DEO')?.click()")
    expect(tab.get_by_role("button", name="Sign in")).to_be_visible()
    reveals_nothing(tab)
    assert len(workspace.labels.history()) == before

    owner.context.add_cookies(cookies)
    owner.goto(f"{url}/pools")
    expect(owner.get_by_role("button", name="Sign in")).to_be_visible()
    tab.close()


def test_behind_a_proxy_under_a_sub_path_with_addresses_from_userinfo(
    proxied, provider, new_page, workspace, monkeypatch
):
    monkeypatch.setattr(
        "oidc_provider_mock._app.OpenIDCode.generate_user_info", lambda _, user, scope: {"sub": user.sub}
    )
    proxy, server = proxied
    url = f"{proxy}/deo"
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    workspace.pools.create("all", [run], [A, "typo@example.org"], overlap=2)
    page = new_page()
    wrong_addresses_are_explained(page, proxy)
    a_refusal_is_explained(page, url)

    page.goto(f"{url}/annotate?word=shun")
    sign_in(page, A)
    expect(page.locator(".card[data-ready] .word")).to_have_text("shun")
    server.kill()
    page.keyboard.press("d")
    server.start()
    expect(page.locator(".recent li")).to_have_text(["shun DEO"])
    assert workspace.labels.verdict("shun", A) == "deo"
    sign_out(page)

    page.goto(f"{url}/pools?{VIEW}")
    sign_in(page, OWNER)
    expect(page.get_by_text("unable to sign in: typo@example.org")).to_be_visible()
    sheet = read_table(download(page, page.get_by_role("button", name="Sheet").first))
    assert sorted(sheet["word"]) == ["ban", "hope", "sing"]
    signing_out_ends_every_tab_and_the_cookie(page, url, workspace)

    provider.shutdown()
    provider.server_close()
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("provider cannot be reached")).to_be_visible()
    (workspace.folder / "secrets.toml").unlink()
    expect(page.get_by_text("The app is closed")).to_be_visible()
    reveals_nothing(page)


def test_an_annotator_judges_only_the_lines_that_were_handed_out(workspace, url, new_page):
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    mine, other = workspace.lines.sample(run, 2)["id"]
    workspace.lines.judge(run, mine, B, "not-npi", note="secret")
    page = sign_in(new_page(f"{url}/annotate?{VIEW}&queue=Lines&line={other}"), A)
    expect(page.get_by_text("assigned to you")).to_be_visible()

    workspace.lines.assign(run, "first", [A, B], Sample(size=1))
    expect(page.locator(".card[data-ready] .status")).to_have_text("0 of 1 judged")
    reveals_nothing(page, A)
    assert "secret" not in page.locator(".card").inner_text()
    page.keyboard.press("a")
    expect(page.locator(".card[data-ready] .reading")).to_have_text("All done")
    assert workspace.lines.export(A)["id"].tolist() == [mine]
