import os

import pytest

from deoexplore.errors import DeoError
from deoexplore.ui.signin.access import check_address, server_options
from deoexplore.ui.signin.sessions import LIFETIME, Session, Sessions
from deoexplore.ui.signin.team import read_team

AUTH = """[auth]
redirect_uri = "https://study.example.org/oauth2callback"
cookie_secret = "0123456789abcdef0123456789abcdef"
client_id = "id"
client_secret = "secret"
server_metadata_url = "https://id.example.org/.well-known/openid-configuration"
"""
TEAM = """[team]
owners = ["Owner@Example.org"]
annotators = ["a@example.org"]
"""


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1"])
def test_loopback_needs_no_sign_in(tmp_path, address):
    assert check_address(address, tmp_path) is None


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", None, "192.0.2.1", "study.example.org"])
def test_any_other_address_does(tmp_path, address):
    with pytest.raises(DeoError, match="only with sign-in"):
        check_address(address, tmp_path)
    (tmp_path / "secrets.toml").write_text(AUTH + TEAM)
    assert check_address(address, tmp_path).owners == ["owner@example.org"]


def test_a_team_is_served_under_its_own_host_name_only(tmp_path):
    (tmp_path / "secrets.toml").write_text(AUTH + TEAM)
    hosts = [option for option in server_options("0.0.0.0", tmp_path) if "allowedHosts" in option]
    assert hosts == ["--server.allowedHosts=study.example.org"]


@pytest.mark.parametrize(
    ("secrets", "message"),
    [
        (AUTH, "owners ="),
        (TEAM, "lacks redirect_uri"),
        (AUTH + TEAM.replace('["a@example.org"]', '["a"]'), "annotators ="),
        (AUTH + TEAM.replace('["Owner@Example.org"]', "[]"), "owners ="),
        (AUTH + TEAM.replace('["Owner@Example.org"]', '"owner@example.org"'), "owners ="),
        (AUTH.replace("0123456789abcdef", "x") + TEAM, "cookie_secret"),
        (AUTH.replace("/oauth2callback", "") + TEAM, "redirect_uri"),
        (AUTH + TEAM + "oops", "TOML"),
    ],
)
def test_half_a_set_up_is_refused_even_on_loopback(tmp_path, secrets, message):
    (tmp_path / "secrets.toml").write_text(secrets)
    with pytest.raises(DeoError, match=message):
        check_address("127.0.0.1", tmp_path)


@pytest.mark.parametrize("annotators", ["annotators = []", ""])
def test_an_owner_needs_no_annotators(tmp_path, annotators):
    (tmp_path / "secrets.toml").write_text(AUTH + TEAM.replace('annotators = ["a@example.org"]', annotators))
    team = check_address("0.0.0.0", tmp_path)
    assert (team.owners, team.annotators) == (["owner@example.org"], [])


def test_a_session_ends_on_signing_out_with_age_and_with_a_new_secret(tmp_path):
    (tmp_path / "secrets.toml").write_text(AUTH + TEAM)
    sessions = Sessions(read_team(tmp_path))
    old = {sessions.cookie: sessions.start(Session("a@example.org"))}
    (file,) = (tmp_path / "sessions").iterdir()
    laptop, phone = ({sessions.cookie: sessions.start(Session("a@example.org"))} for _ in range(2))
    os.utime(file, (0, file.stat().st_mtime - LIFETIME - 1))
    sessions.end(laptop)
    found = [sessions.find(cookies) for cookies in ({}, {sessions.cookie: "../secrets.toml"}, old, laptop, phone)]
    assert found == [None, None, None, None, Session("a@example.org")]

    (tmp_path / "secrets.toml").write_text(AUTH.replace("0123", "4567") + TEAM)
    assert Sessions(read_team(tmp_path)).find(phone) is None


def test_a_command_says_who_in_a_pool_cannot_sign_in(workspace, make_corpus, cli):
    make_corpus(["Shun any deal."])
    (workspace.folder / "secrets.toml").write_text(AUTH + TEAM)
    people = ["--annotator", "A@example.org", "--annotator", "b@exmaple.org"]
    low = ["--method", "baseline", "--min-contexts", "1", "--min-corpus", "1"]
    for said in (cli("pool", "create", "p", "tiny", *people, *low), cli("pool", "progress", "p")):
        assert "unable to sign in: b@exmaple.org." in said.stderr
