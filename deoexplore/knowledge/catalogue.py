"""The resources of a workspace: where each is, and how one is added, fetched and opened."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pandas as pd
from filelock import FileLock, Timeout

from deoexplore.errors import DeoError, InputError, NotInstalledError
from deoexplore.io.atomic import writing_to
from deoexplore.knowledge import copies, fetching
from deoexplore.knowledge.catvar import CatVar
from deoexplore.knowledge.downloads import download
from deoexplore.knowledge.fetching import UnavailableError
from deoexplore.knowledge.published import RESOURCES, Resource, is_installed
from deoexplore.knowledge.unpacking import gather
from deoexplore.knowledge.vectors import Vectors
from deoexplore.knowledge.verbs import Verbs, verbs_of
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.language.definition import Language
from deoexplore.progress import Progress, silent
from deoexplore.work.cache import Cache

if TYPE_CHECKING:
    from deoexplore.knowledge.entries import Dictionary

RETRY_AFTER = 24 * 60 * 60
"""For so many seconds after a download has failed, it is tried again only if the user asks."""


class Resources:
    """WordNet, CatVar and the encoders. Get this from `Workspace.resources`.

    A resource is looked for in the workspace, then in the folder that `DEOEXPLORE_RESOURCES` names. WordNet is also
    looked for in `WNSEARCHDIR`, or else in Debian's folder. A workspace's copy that is damaged counts as missing.
    """

    def __init__(self, folder: Path, cache: Cache | None = None) -> None:
        self.folder = folder
        self.cache = cache or Cache()
        self._copies = copies.Copies(folder, self.cache)
        self._tried: set[str] = set()
        self._replaced: set[str] = set()

    def location(self, name: str) -> Path | None:
        """The folder that holds a resource, if there is one."""
        _resource(name)
        return self._copies.location(name)

    def has(self, name: str) -> bool:
        return self.location(name) is not None

    def state(self) -> tuple[object, ...]:
        """A value that changes whenever a resource comes, goes or is replaced."""
        return tuple(copies.stamp(name, place) for name in RESOURCES if (place := self.location(name)))

    def notice(self, name: str) -> str:
        """A sentence if the workspace's copy of a resource is damaged or has just been replaced, or else ""."""
        copy = f"The workspace’s copy of {_resource(name).title}"
        if not self._copies.is_damaged(name):
            return f"{copy} was damaged, and has been fetched again." if name in self._replaced else ""
        other = self.location(name)
        return f"{copy} is damaged, so the one in {other} is used." if other else f"{copy} is damaged."

    def version(self, name: str) -> str:
        """What tells one copy of a resource from another, such as "3.0, checksum 3f9c01aa"."""
        edition = self.wordnet().release if name == "wordnet" else _resource(name).edition
        return f"{edition}, checksum {self._checksum(name)}"

    def table(self) -> pd.DataFrame:
        """A row for each resource: its `name`, its `location` if it is here, its `licence` and its `source`.

        Example:
            ws.resources.table()
        """
        rows = [(name, str(self.location(name) or ""), each.licence, each.origin) for name, each in RESOURCES.items()]
        return pd.DataFrame(rows, columns=["name", "location", "licence", "source"])

    # Reading

    def wordnet(self) -> WordNet:
        return self._open("wordnet")

    def catvar(self) -> CatVar:
        return self._open("catvar")

    def vectors(self, name: str = "encoder") -> Vectors:
        """The word vectors of `encoder` or `multilingual`.

        >>> refuse, deny = ws.resources.vectors().of(["refuse", "deny"])
        """
        return Vectors(self._open(name), self.folder / "vectors" / f"{name}-{self._checksum(name)}.arrow")

    def dictionary(self) -> "Dictionary":
        """What WordNet says of each word, over all its senses. Its WordNet is not kept in memory after it."""
        from deoexplore.knowledge import entries  # It loads SciPy and the lemmatiser, which most commands do not need.

        path = self.folder / "entries" / f"wordnet-{self._checksum('wordnet')}-{entries.FORMAT}.arrow"
        return entries.Dictionary(WordNet(self.wordnet().folder), path)

    def verbs(self) -> Verbs:
        """WordNet's verbs that take a clause, and its phrasal verbs. Its WordNet is not kept in memory either."""
        place = self._needed("wordnet")
        return self._copies.while_unchanged("wordnet", place, "verbs", lambda: verbs_of(WordNet(place)))

    def _open(self, name: str) -> Any:
        place = self._needed(name)
        return self._copies.while_unchanged(name, place, "reader", lambda: _resource(name).reader(place))

    def _checksum(self, name: str) -> str:
        return self._copies.checksum(name, self._needed(name))

    def _needed(self, name: str) -> Path:
        if (place := self.location(name)) is None:
            damage = ", and the workspace’s copy is damaged" * self._copies.is_damaged(name)
            raise DeoError(f"This needs {_resource(name).title}{damage}. {how_to_get(name)}")
        return place

    # Getting and removing

    def add(self, name: str, path: str | os.PathLike[str]) -> None:
        """Copy a resource in from its folder, its archive or (CatVar) its one file. A faulty one changes nothing.

        Args:
            name: A `name` in `table`, such as `wordnet`.
            path: Its folder, archive or file.

        Example:
            ws.resources.add("wordnet", "WNdb-3.0.tar.gz")
        """
        resource = _resource(name)
        path = Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises for an unknown user.)
        _check_installed(name)
        with self._scratch() as scratch:
            ready = scratch / name
            ready.mkdir()
            gather(resource.title, resource.files, path, ready)
            try:
                resource.reader(ready).check()
            except InputError as error:
                raise InputError(path, error.problem) from error
            copies.record(name, ready)
            self.remove(name)
            ready.rename(self.folder / name)

    def fetch(self, name: str, progress: Progress = silent) -> None:
        """Download a resource from its publisher, and check that it is the expected one.

        Args:
            name: A `name` in `table`, such as `wordnet`.
            progress: Called with each step and the share that is done.

        Example:
            ws.resources.fetch("encoder")
        """
        resource = _resource(name)
        _check_installed(name)
        if fetching.is_forbidden():
            raise UnavailableError(
                f"{resource.title} was not fetched, since {fetching.OFFLINE} is set", how_to_add(name)
            )
        try:
            with self._scratch() as scratch:
                self.add(name, download(resource, scratch, progress))
        except UnavailableError as error:
            self._tried.add(name)
            reason = f"{resource.title} could not be fetched ({error.reason})"
            with suppress(OSError):
                self._failure(name).write_text(reason, "utf-8")
            raise UnavailableError(reason, how_to_get(name)) from error

    def obtain(self, name: str, progress: Progress = silent, *, insist: bool = False) -> None:
        """Fetch a resource if it is not here, or raise `UnavailableError`.

        A recent failure is not tried again, so that no later command waits for it. A caller that insists gets one more
        try, which is not repeated for as long as the workspace is open.
        """
        if self.has(name):
            return
        if insist and name not in self._tried:
            with suppress(OSError):
                self._failure(name).unlink()
        self._refuse_if_hindered(name)
        with self._scratch(), self._turn_to_fetch(name, progress):
            # Another command may have tried while this one waited for the lock.
            self._refuse_if_hindered(name)
            if not self.has(name):
                was_damaged = self._copies.is_damaged(name)
                self.fetch(name, progress)
                if was_damaged:
                    self._replaced.add(name)

    def _turn_to_fetch(self, name: str, progress: Progress) -> AbstractContextManager[object]:
        """Wait until no other command is fetching the resource. The wait is shown, and can be cancelled."""
        lock = FileLock(self.folder / f".{name}.lock")
        while True:
            with suppress(Timeout):
                return lock.acquire(timeout=0.2)
            progress(f"Waiting for another command to fetch {_resource(name).title}", 0)

    def _refuse_if_hindered(self, name: str) -> None:
        if reason := self.obstacle(name):
            raise UnavailableError(reason, how_to_add(name) if fetching.is_forbidden() else how_to_get(name))

    def obstacle(self, name: str) -> str:
        """Why a missing resource would not be fetched unasked, or an empty string if it would be or is here."""
        if self.has(name):
            return ""
        if fetching.is_forbidden():
            state = "cannot be used" if self._copies.is_damaged(name) else "is not here"
            return f"{_resource(name).title} {state}, and {fetching.OFFLINE} forbids fetching it"
        with suppress(OSError):
            if time.time() - self._failure(name).stat().st_mtime < RETRY_AFTER:
                return self._failure(name).read_text("utf-8", "replace")
        return ""

    def remove(self, name: str) -> None:
        """Delete the workspace's copy of a resource.

        Args:
            name: A `name` in `table`, such as `wordnet`.

        Example:
            ws.resources.remove("catvar")
        """
        _resource(name)
        with writing_to(self.folder / name):
            self._failure(name).unlink(missing_ok=True)
            if (self.folder / name).exists():
                shutil.rmtree(self.folder / name)

    def _failure(self, name: str) -> Path:
        return self.folder / f".{name}.failed"

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".", dir=self.folder, ignore_cleanup_errors=True) as scratch:
                yield Path(scratch)


def is_english(language: Language) -> bool:
    """Whether WordNet, CatVar and the English patterns apply: `en` or a variety such as `en-GB`."""
    return language.code.partition("-")[0] == "en"


def _check_installed(name: str) -> None:
    if not is_installed(name):
        raise NotInstalledError("The multilingual encoder needs the multilingual extra.", "pip install safetensors")


def _resource(name: str) -> Resource:
    if name not in RESOURCES:
        raise DeoError(f"There is no resource named {name!r}. Choose from: {', '.join(RESOURCES)}.")
    return RESOURCES[name]


def how_to_add(name: str) -> str:
    return f"If you have a copy, add it with “deoexplore resource add {name} PATH”."


def how_to_get(name: str) -> str:
    return f"Get it with “deoexplore resource fetch {name}”, or your own with “deoexplore resource add {name} PATH”."
