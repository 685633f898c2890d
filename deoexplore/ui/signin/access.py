"""Who may see what. Alone on your own computer, you see everything. In a team, everyone signs in."""

from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.ui.signin.sessions import Sessions
from deoexplore.ui.signin.team import HELP, SECRETS, Team, read_team
from deoexplore.workspace import Workspace

OWNER, ANNOTATOR, UNLISTED, SIGNED_OUT, CLOSED = "owner", "annotator", "unlisted", "signed out", "closed"


def check_address(address: str | None, folder: Path) -> Team | None:
    """A workspace's team, if it has one. Without one, refuse any address but loopback."""
    found = read_team(folder)
    if found or _is_loopback(address or ""):
        return found
    raise DeoError(
        f"DEO Explore serves on {address or 'every address'} only with sign-in set up, and the owners and annotators "
        f"listed, in {folder / SECRETS}. Set that up, or leave out --address. {HELP}"
    )


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def server_options(address: str, folder: Path) -> list[str]:
    """Streamlit's options for serving a workspace on an address, once that has been checked."""
    options = [f"--server.address={address}"]
    if found := check_address(address, folder):
        return [
            *options,
            f"--server.allowedHosts={found.host}",
            f"--server.baseUrlPath={found.path.strip('/')}",
            f"--browser.serverAddress={found.host}",
            f"--secrets.files={folder / SECRETS}",
        ]
    return options + [f"--server.allowedHosts={host}" for host in dict.fromkeys(["localhost", "127.0.0.1", address])]


def team() -> Team | None:
    """The running app's team. An app that started with one may be behind a proxy, so it never goes on without."""
    folder = Workspace().folder
    found = check_address(st.get_option("server.address"), folder)
    if not found and str(folder / SECRETS) in st.get_option("secrets.files"):
        raise DeoError(f"{folder / SECRETS} has gone. Put it back, or restart the app to work without sign-in.")
    return found


def signed_in_as() -> str | None:
    """The visitor's e-mail address, in lower case, if they are signed in and the provider vouches for it."""
    found = team()
    session = found and Sessions(found).find(st.context.cookies)
    return session.address or None if session else None


def role(cookies: Mapping[str, str] | None = None) -> str:
    """The role of this visitor, or of the one with these cookies. While the team's file is unusable, it is `closed`."""
    try:
        found = team()
    except DeoError:
        return CLOSED
    if not found:
        return OWNER
    session = Sessions(found).find(st.context.cookies if cookies is None else cookies)
    if not session:
        return SIGNED_OUT
    if session.address in found.owners:
        return OWNER
    return ANNOTATOR if session.address in found.annotators else UNLISTED


def shown_problem(error: Exception) -> str:
    """A message may name a local path or another person, which only an owner may see."""
    return str(error) if role() == OWNER else "Something went wrong. Try again, and tell the owner if it lasts."
