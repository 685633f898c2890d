"""Who is signed in. A browser's cookie holds only a random token, and the server keeps a file for each session.

To sign out deletes the file, which ends the session for every tab and every copy of the cookie. The files are not in
the database, where restoring a backup would bring ended sessions back.
"""

import hmac
import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from deoexplore.io.atomic import draft_of, writing_to
from deoexplore.ui.signin.team import Team

LIFETIME = 30 * 24 * 3600
"""Seconds for which a sign-in lasts."""


class Session(NamedTuple):
    """`address` is the verified e-mail address in lower case, or empty. `way_out` ends the provider's own session."""

    address: str
    way_out: str = ""


class Sessions:
    """The sessions of one team."""

    def __init__(self, team: Team) -> None:
        self._folder = team.folder / "sessions"
        self._secret = team.auth["cookie_secret"].encode()
        self.cookie = f"deoexplore-session-{sha256(team.home.encode()).hexdigest()[:8]}"
        """The cookie's name. Studies that share a host name each have their own."""

    def start(self, session: Session) -> str:
        """Keep a new session, and return the token for its cookie."""
        with writing_to(self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
        self._forget_expired()
        token = secrets.token_urlsafe()
        with draft_of(self._file(token)) as draft:
            draft.write_text(json.dumps(session._asdict()), encoding="utf-8")
        return token

    def find(self, cookies: Mapping[str, str]) -> Session | None:
        """The session of the browser that has these cookies, unless it has none, or that has ended."""
        file = self._file(cookies.get(self.cookie, ""))
        try:
            return None if _has_expired(file) else Session(**json.loads(file.read_text(encoding="utf-8")))
        except (OSError, ValueError):
            return None

    def end(self, cookies: Mapping[str, str]) -> None:
        self._file(cookies.get(self.cookie, "")).unlink(missing_ok=True)

    def _file(self, token: str) -> Path:
        """A file's name does not give its token away, and a new cookie secret ends every session."""
        return self._folder / hmac.new(self._secret, token.encode(), "sha256").hexdigest()

    def _forget_expired(self) -> None:
        for file in self._folder.iterdir():
            with suppress(FileNotFoundError):  # Someone has just signed out.
                if _has_expired(file):
                    file.unlink()


def _has_expired(file: Path) -> bool:
    return time.time() - file.stat().st_mtime > LIFETIME
