"""WordNet and CatVar: optional, and kept in the workspace once the user has pointed to them or fetched them."""

import hashlib
import lzma
import os
import shutil
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import writing_to
from deoexplore.knowledge import catvar, wordnet
from deoexplore.language.definition import Language
from deoexplore.progress import Progress, silent


@dataclass(frozen=True)
class Resource:
    """A set of files, how to read them, and where their makers publish them."""

    title: str
    files: tuple[str, ...]
    reader: Callable[[Path], Any]
    licence: str
    url: str
    sha256: str


RESOURCES = {
    "wordnet": Resource(
        "WordNet",
        wordnet.FILES,
        wordnet.WordNet,
        "WordNet 3.0 licence, Princeton University",
        "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz",
        "658b1ba191f5f98c2e9bae3e25c186013158f30ef779f191d2a44e5d25046dc8",
    ),
    "catvar": Resource(
        "CatVar",
        (catvar.FILE,),
        catvar.CatVar,
        "Open Software License 1.1, University of Maryland",
        "https://raw.githubusercontent.com/nizarhabash1/catvar/849925e11458ee59c77175759a21d023698d2255/catvar21.signed",
        "1408eb72ab1b57a6a11dde1bcfdef167e9735886ebe1fecfef65dae4d857caa9",
    ),
}


class Resources:
    """The resources of a workspace. Failing its own copy, WordNet is read from `WNSEARCHDIR` or Debian's folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def location(self, name: str) -> Path | None:
        files = _resource(name).files
        places = [self.folder / name]
        if name == "wordnet":
            places.append(Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")))
        return next((place for place in places if all((place / file).is_file() for file in files)), None)

    def has(self, name: str) -> bool:
        return self.location(name) is not None

    def state(self) -> tuple[tuple[Path, int], ...]:
        """Changes whenever a resource comes, goes or is replaced."""
        return tuple(_stamp(RESOURCES[name], place) for name in RESOURCES if (place := self.location(name)))

    def wordnet(self) -> wordnet.WordNet:
        return self._open("wordnet")

    def catvar(self) -> catvar.CatVar:
        return self._open("catvar")

    def table(self) -> pd.DataFrame:
        rows = [(name, str(self.location(name) or ""), resource.licence) for name, resource in RESOURCES.items()]
        return pd.DataFrame(rows, columns=["name", "location", "licence"])

    def add(self, name: str, path: str | os.PathLike[str]) -> None:
        """Copy a resource in from its folder, its archive or (CatVar) its one file. A faulty one changes nothing."""
        resource, path = _resource(name), Path(path).expanduser()
        with self._scratch() as scratch:
            ready = scratch / name
            ready.mkdir()
            try:
                _gather(resource, path, scratch / "unpacked", ready)
            except (OSError, EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile) as error:
                raise InputError(path, f"{resource.title} could not be read from here ({error}).") from error
            try:
                resource.reader(ready).check()
            except InputError as error:
                raise InputError(path, error.problem) from error
            self.remove(name)
            ready.rename(self.folder / name)

    def fetch(self, name: str, progress: Progress = silent) -> None:
        """Download a resource from its makers, and check that it is the expected file."""
        resource = _resource(name)
        way_out = f"Download it yourself, then run: deoexplore resource add {name} PATH"
        content = bytearray()
        try:
            with urlopen(resource.url, timeout=30) as response:
                while block := response.read(1 << 18):
                    content += block
                    size = max(len(content), int(response.headers.get("Content-Length", 0)))
                    progress(f"Fetching {resource.title}", len(content) / size)
        except (OSError, HTTPException) as error:
            raise DeoError(f"Could not fetch {resource.url} ({error}). {way_out}") from error
        if hashlib.sha256(content).hexdigest() != resource.sha256:
            raise DeoError(f"{resource.url} did not give the expected file. {way_out}")
        with self._scratch() as scratch:
            download = scratch / resource.url.rpartition("/")[2]
            download.write_bytes(content)
            self.add(name, download)

    def remove(self, name: str) -> None:
        """Delete the workspace's copy."""
        _resource(name)
        if (self.folder / name).exists():
            with writing_to(self.folder / name):
                shutil.rmtree(self.folder / name)

    def _open(self, name: str) -> Any:
        resource, location = _resource(name), self.location(name)
        if location is None:
            raise DeoError(
                f"This needs {resource.title}. Get it with `deoexplore resource fetch {name}`, "
                f"or point to your copy with `deoexplore resource add {name} PATH`."
            )
        return _read(resource, *_stamp(resource, location))

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".", dir=self.folder) as scratch:
                yield Path(scratch)


def is_english(language: Language) -> bool:
    """Whether WordNet, CatVar and the English patterns apply: `en` or a variety such as `en-GB`."""
    return language.code.partition("-")[0] == "en"


def _resource(name: str) -> Resource:
    if name not in RESOURCES:
        raise DeoError(f"There is no resource named {name!r}. Choose from: {', '.join(RESOURCES)}.")
    return RESOURCES[name]


def _stamp(resource: Resource, location: Path) -> tuple[Path, int]:
    return location, (location / resource.files[0]).stat().st_mtime_ns


@lru_cache(maxsize=4)
def _read(resource: Resource, location: Path, modified: int) -> Any:
    return resource.reader(location)


def _gather(resource: Resource, path: Path, unpacked: Path, ready: Path) -> None:
    """Put the resource's files, from wherever in `path` they are, into `ready`."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder.")
    source = path
    if path.is_file() and zipfile.is_zipfile(path):
        shutil.unpack_archive(path, source := unpacked, "zip")
    elif path.is_file() and tarfile.is_tarfile(path):
        shutil.unpack_archive(path, source := unpacked, "tar", filter="data")
    elif path.is_file() and len(resource.files) == 1:
        content = path.read_bytes()
        (ready / resource.files[0]).write_bytes(lzma.decompress(content) if path.suffix == ".xz" else content)
        return
    for file in resource.files:
        found = next((match for depth in range(3) for match in source.glob("*/" * depth + file)), None)
        if found is None:
            raise InputError(
                path, f"there is no {file} in here. Give the folder or archive that holds {resource.title}."
            )
        shutil.copyfile(found, ready / file)
