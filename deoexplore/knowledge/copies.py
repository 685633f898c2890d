"""Where a resource's files are, and whether they are still those that were added."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import xxhash

from deoexplore.errors import InputError
from deoexplore.io.atomic import draft_of
from deoexplore.knowledge.published import RESOURCES, is_installed
from deoexplore.work.cache import Cache

SHARED = "DEOEXPLORE_RESOURCES"
RECORD = "checksum"
"""The file in a workspace's copy that holds the checksum which the copy had when it was added."""

T = TypeVar("T")


class Copies:
    """The copies of the resources that a workspace can see. A damaged copy of its own counts as missing."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self._folder, self._cache = folder, cache

    def location(self, name: str) -> Path | None:
        """The workspace's copy, or else the one in the shared folder, or else the system's."""
        own = self._folder / name
        places = [own]
        if shared := os.environ.get(SHARED):
            places.append(Path(shared).expanduser() / name)
        if name == "wordnet":
            places.append(Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")))
        if self.is_damaged(name):
            places = [place for place in places if place.resolve() != own.resolve()]
        return next((place for place in places if _is_complete(name, place)), None)

    def is_damaged(self, name: str) -> bool:
        """Whether the workspace has a copy that has lost a file, or has changed since it was added."""
        own = self._folder / name
        if not _is_complete(name, own):
            return (own / RECORD).exists()
        return not self.while_unchanged(name, own, "soundness", lambda: self._is_sound(name, own))

    def checksum(self, name: str, place: Path) -> str:
        return self.while_unchanged(name, place, "checksum", lambda: _checksum(name, place))

    def while_unchanged(self, name: str, place: Path, purpose: str, make: Callable[[], T]) -> T:
        """What `make` gives for a copy. It is called again only when the files have changed."""
        return self._cache.get((name, purpose, stamp(name, place)), make)

    def _is_sound(self, name: str, own: Path) -> bool:
        """A copy with no record, from an earlier release or put there by hand, is tried out and then given one."""
        try:
            if (own / RECORD).exists():
                return (own / RECORD).read_bytes().strip() == self.checksum(name, own).encode()
            if not is_installed(name):
                return True
            RESOURCES[name].reader(own).check()
        except (OSError, InputError):
            return False
        with suppress(OSError, InputError):
            record(name, own)
        return True


def record(name: str, place: Path) -> None:
    """Note a sound copy's checksum beside its files."""
    with draft_of(place / RECORD) as draft:
        draft.write_text(_checksum(name, place), "ascii")


def stamp(name: str, place: Path) -> tuple[object, ...]:
    """A value that changes whenever a file of a copy does."""
    statuses = [(place / file).stat() for file in RESOURCES[name].files]
    return place, *((status.st_size, status.st_mtime_ns) for status in statuses)


def _is_complete(name: str, place: Path) -> bool:
    return all((place / file).is_file() for file in RESOURCES[name].files)


def _checksum(name: str, place: Path) -> str:
    digest = xxhash.xxh3_64()
    for file in RESOURCES[name].files:
        with (place / file).open("rb") as content:
            while block := content.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()[:8]
