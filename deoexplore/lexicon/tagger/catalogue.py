"""The models that a workspace keeps by name, for the app and for telling uses apart."""

import re
from collections.abc import Iterator
from pathlib import Path

from deoexplore.errors import DeoError, check_type
from deoexplore.io.atomic import draft_of, make_folder, writing_to
from deoexplore.lexicon.tagger import storage
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.work.cache import Cache

SUFFIX = ".tagger"
_CHOICE = "in-use.txt"


class Taggers:
    """A model is the file `LANGUAGE/NAME.tagger`, which the command line can use as it is."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self.folder = folder
        self._cache = cache

    def names(self, language: str | None = None) -> list[str]:
        """The names of the models, or of one language's, the newest first."""
        return [path.stem for path in self._paths() if language in (None, path.parent.name)]

    def path(self, name: str) -> Path:
        if found := next((path for path in self._paths() if path.stem == name), None):
            return found
        raise DeoError(f"There is no model named {name!r}. This workspace has: {', '.join(self.names()) or 'none'}.")

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __getitem__(self, name: str) -> Tagger:
        path = self.path(name)
        return self._cache.get((storage.load, path, path.stat().st_mtime_ns), lambda: storage.load(path))

    def in_use(self, language: str) -> str | None:
        """The name of the model that tells a language's uses apart: the one that was chosen, or else the newest."""
        names = self.names(language)
        choice = self.folder / language / _CHOICE
        chosen = choice.read_text(encoding="utf-8") if choice.exists() else None
        return chosen if chosen in names else next(iter(names), None)

    def use(self, name: str) -> None:
        """Let the model of this `name` tell uses apart in its language.

        Example:
            ws.taggers.use("erg")
        """
        with draft_of(self.path(name).with_name(_CHOICE)) as draft:
            draft.write_text(name, encoding="utf-8")

    def check_name(self, name: str) -> None:
        """Refuse a name that a new model cannot have."""
        check_type(name, str, "the model's name first, as text")
        if not re.fullmatch(r"\w[\w .-]{0,59}", name):
            raise DeoError("Give the model a name of up to 60 letters, digits, spaces, dots and hyphens.")
        if name.casefold() in map(str.casefold, self.names()):
            raise DeoError(f"There is already a model named {name!r}. Choose another name, or remove that one first.")

    def add(self, name: str, tagger: Tagger) -> None:
        """Keep a model under a new name. If its language has a model in use, that one stays in use.

        Args:
            name: Up to 60 letters, digits, spaces, dots and hyphens.
            tagger: A trained model.

        Example:
            ws.taggers.add("erg", Tagger.train(read_tagged("treebank.tsv")))
        """
        check_type(tagger, Tagger, "a model, as `Tagger.train` or `storage.load` returns it")
        self.check_name(name)
        if current := self.in_use(tagger.language.code):
            self.use(current)
        folder = self.folder / tagger.language.code
        make_folder(folder)
        storage.save(tagger, folder / f"{name}{SUFFIX}")

    def remove(self, name: str) -> None:
        """Delete the model of this `name`.

        Example:
            ws.taggers.remove("erg")
        """
        with writing_to(path := self.path(name)):
            path.unlink()

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"*/*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)
