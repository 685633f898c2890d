"""The models that a workspace keeps by name, for the app and for telling uses apart."""

import re
from functools import lru_cache
from pathlib import Path

from deoexplore.errors import DeoError
from deoexplore.io.atomic import make_folder, writing_to
from deoexplore.lexicon.tagger import storage
from deoexplore.lexicon.tagger.model import Tagger

SUFFIX = ".tagger"


class Taggers:
    """A model is the file `LANGUAGE/NAME.tagger`, which the command line can use as it is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self, language: str | None = None) -> list[str]:
        """The names of the models, or of one language's, the newest first."""
        return [path.stem for path in self._paths() if language in (None, path.parent.name)]

    def path(self, name: str) -> Path:
        if found := next((path for path in self._paths() if path.stem == name), None):
            return found
        raise DeoError(f"There is no model named {name!r}. This workspace has: {', '.join(self.names()) or 'none'}.")

    def __getitem__(self, name: str) -> Tagger:
        return _load(path := self.path(name), path.stat().st_mtime_ns)

    def newest(self, language: str) -> Tagger | None:
        return next((self[name] for name in self.names(language)), None)

    def check_name(self, name: str) -> None:
        """Refuse a name that a new model cannot have."""
        if not re.fullmatch(r"\w[\w .-]{0,59}", name):
            raise DeoError("Give the model a name of up to 60 letters, digits, spaces, dots and hyphens.")
        if name.casefold() in map(str.casefold, self.names()):
            raise DeoError(f"There is already a model named {name!r}. Choose another name, or remove that one first.")

    def add(self, name: str, tagger: Tagger) -> None:
        self.check_name(name)
        folder = self.folder / tagger.language.code
        make_folder(folder)
        storage.save(tagger, folder / f"{name}{SUFFIX}")

    def remove(self, name: str) -> None:
        with writing_to(path := self.path(name)):
            path.unlink()

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"*/*{SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)


@lru_cache(maxsize=3)
def _load(path: Path, modified: int) -> Tagger:
    return storage.load(path)
