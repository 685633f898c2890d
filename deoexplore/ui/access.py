"""Who may see what. Alone on your own computer, you see everything.

For a team, the workspace has a `secrets.toml`: Streamlit signs people in by its `[auth]`, and `[team]` lists them.
"""

import tomllib
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import streamlit as st

from deoexplore.errors import DeoError, InputError
from deoexplore.ui.annotator import signed_in_as
from deoexplore.ui.state import workspace

SECRETS = "secrets.toml"
SETTINGS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
SHORTEST_SECRET = 32
HELP = "See docs/team.md."


class Team(NamedTuple):
    owners: list[str]
    annotators: list[str]
    host: str


def read_team(file: Path) -> Team | None:
    """The team, or None if there is no such file. Half a set-up is an error, so that it never opens the door."""
    if not file.exists():
        return None
    try:
        secrets = tomllib.loads(file.read_text(encoding="utf-8"))
    except (ValueError, OSError) as error:
        raise InputError(file, f"this cannot be read as TOML in UTF-8: {error}. {HELP}") from error
    auth, lists = (found if isinstance(found := secrets.get(name), dict) else {} for name in ("auth", "team"))
    if missing := [name for name in SETTINGS if not (auth.get(name) and isinstance(auth[name], str))]:
        raise InputError(file, f"sign-in is not set up: [auth] lacks {', '.join(missing)}. {HELP}")
    if len(auth["cookie_secret"]) < SHORTEST_SECRET:
        raise InputError(file, f"cookie_secret must be {SHORTEST_SECRET} random characters or more. {HELP}")
    callback = urlsplit(auth["redirect_uri"])
    if not callback.hostname or callback.path != "/oauth2callback":
        raise InputError(file, f"redirect_uri must be the app's address, followed by /oauth2callback. {HELP}")
    return Team(_addresses(file, lists, "owners"), _addresses(file, lists, "annotators"), callback.hostname)


def _addresses(file: Path, lists: dict[str, Any], role: str) -> list[str]:
    listed = lists.get(role)
    if not (listed and isinstance(listed, list) and all(isinstance(one, str) and "@" in one for one in listed)):
        raise InputError(file, f'[team] must list e-mail addresses: {role} = ["name@example.org"]. {HELP}')
    return [address.strip().lower() for address in listed]


def check_address(address: str | None, folder: Path) -> Team | None:
    """A workspace's team, if it has one. Without one, refuse any address but loopback."""
    if (found := read_team(folder / SECRETS)) or _is_loopback(address or ""):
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
    found = check_address(address, folder)
    hosts = [found.host] if found else ["localhost", "127.0.0.1", address]
    options = [f"--server.address={address}", f"--secrets.files={folder / SECRETS}"]
    options += [f"--server.allowedHosts={host}" for host in dict.fromkeys(hosts)]
    return [*options, f"--browser.serverAddress={found.host}"] if found else options


def team() -> Team | None:
    """The running app's team."""
    return check_address(st.get_option("server.address"), workspace().folder)


def role() -> str:
    """`owner`, `annotator`, `unlisted` or `signed out`."""
    if not (found := team()):
        return "owner"
    if not st.user.get("is_logged_in"):
        return "signed out"
    address = signed_in_as()
    return "owner" if address in found.owners else "annotator" if address in found.annotators else "unlisted"


def has_role(*roles: str) -> bool:
    """While the team's file is unusable, nobody has any."""
    try:
        return role() in roles
    except DeoError:
        return False


def shown_problem(error: Exception) -> str:
    """A message may name a local path or another person, which only an owner may see."""
    return str(error) if has_role("owner") else "Something went wrong. Try again, and tell the owner if it lasts."
