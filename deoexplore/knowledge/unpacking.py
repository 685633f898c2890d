"""Taking a resource's files out of a folder or an archive."""

import lzma
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from deoexplore.errors import InputError

DEPTH = 3
"""How many levels of a folder are searched."""


def gather(title: str, files: tuple[str, ...], source: Path, target: Path) -> None:
    """Copy the files with these names, from wherever in `source` they are, into the folder `target`.

    An archive's own paths are never written to, so it cannot put anything elsewhere. Python's `extractall`, which
    pooch's unpackers call, is safe against that only from 3.11.4.
    """
    if not source.exists():
        raise InputError(source, "there is no such file or folder.")
    try:
        for name, content in _contents(source, files):
            if not (target / name).exists():
                with (target / name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
    except (OSError, EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile) as error:
        raise InputError(source, f"{title} could not be read from here ({error}).") from error
    for name in files:
        if not (target / name).exists():
            raise InputError(source, f"there is no {name} in here. Give the folder or archive that holds {title}.")


def _contents(source: Path, files: tuple[str, ...]) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the open content of each wanted file."""
    if source.is_dir():
        for path in (path for depth in range(DEPTH) for name in files for path in source.glob("*/" * depth + name)):
            with path.open("rb") as content:
                yield path.name, content
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            for entry in archive.namelist():
                if (name := PurePosixPath(entry).name) in files:
                    yield name, archive.open(entry)
    elif tarfile.is_tarfile(source):
        with tarfile.open(source) as tar:
            for member in tar:
                name = PurePosixPath(member.name).name
                if name in files and member.isfile() and (stream := tar.extractfile(member)):
                    yield name, stream
    elif len(files) == 1:
        with lzma.open(source) if source.suffix == ".xz" else source.open("rb") as single:
            yield files[0], single
