"""A team's settings, from `secrets.toml`: `[auth]` names the provider, and `[team]` lists the people."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from deoexplore.errors import InputError

SECRETS = "secrets.toml"
CALLBACK = "oauth2callback"
SETTINGS = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
SHORTEST_SECRET = 32
HELP = "See docs/team.md."


class Team(NamedTuple):
    """The e-mail addresses of those who may sign in, in lower case, and the settings in `[auth]`."""

    folder: Path
    owners: list[str]
    annotators: list[str]
    auth: dict[str, Any]

    @property
    def home(self) -> str:
        """The address at which people open the app. It ends in a slash."""
        return str(self.auth["redirect_uri"]).removesuffix(CALLBACK)

    @property
    def host(self) -> str:
        return urlsplit(self.home).hostname or ""

    @property
    def path(self) -> str:
        """The path of `home`: `/`, or a sub-path such as `/deo/`."""
        return urlsplit(self.home).path

    def warnings(self, names: Iterable[str]) -> list[str]:
        """What an owner should know about a pool's annotators: which of them cannot sign in."""
        unlisted = [name for name in names if name.lower() not in [*self.owners, *self.annotators]]
        if not unlisted:
            return []
        remedy = f"Add each one's e-mail address to [team] in {SECRETS}, or send them a sheet."
        return [f"Not listed for this study, and so unable to sign in: {', '.join(unlisted)}. {remedy}"]


def read_team(folder: Path) -> Team | None:
    """A workspace's team, or None if it has none. Half a set-up is an error, so that it never opens the door."""
    file = folder / SECRETS
    if not file.exists():
        return None
    try:
        secrets = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (ValueError, OSError) as error:
        raise InputError(file, f"this cannot be read as TOML in UTF-8: {error}. {HELP}") from error
    auth, lists = _table(secrets, "auth"), _table(secrets, "team")
    _check_auth(file, auth)
    owners = _addresses(file, lists, "owners")
    if not owners:
        raise _not_listed(file, "owners")
    return Team(folder, owners, _addresses(file, lists, "annotators"), auth)


def _table(secrets: dict[str, Any], name: str) -> dict[str, Any]:
    found = secrets.get(name)
    return found if isinstance(found, dict) else {}


def _check_auth(file: Path, auth: dict[str, Any]) -> None:
    if missing := [name for name in SETTINGS if not (auth.get(name) and isinstance(auth[name], str))]:
        raise InputError(file, f"sign-in is not set up: [auth] lacks {', '.join(missing)}. {HELP}")
    if len(auth["cookie_secret"]) < SHORTEST_SECRET:
        raise InputError(file, f"cookie_secret must be {SHORTEST_SECRET} random characters or more. {HELP}")
    callback = urlsplit(auth["redirect_uri"])
    if callback.scheme not in ("http", "https") or not callback.hostname or not callback.path.endswith(f"/{CALLBACK}"):
        raise InputError(file, f"redirect_uri must be the app's address, followed by /{CALLBACK}. {HELP}")


def _addresses(file: Path, lists: dict[str, Any], role: str) -> list[str]:
    listed = lists.get(role, [])
    if not isinstance(listed, list) or not all(isinstance(one, str) and "@" in one for one in listed):
        raise _not_listed(file, role)
    return [address.strip().lower() for address in listed]


def _not_listed(file: Path, role: str) -> InputError:
    return InputError(file, f'[team] must list e-mail addresses: {role} = ["name@example.org"]. {HELP}')
