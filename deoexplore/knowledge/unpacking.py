"""Taking a resource's files out of a folder or an archive."""

import lzma
import os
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
    elif source.suffix == ".deb":
        with source.open("rb") as package:
            _skip_to_data(package)
            yield from _contents_of_tar(package, files)
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            for entry in archive.namelist():
                if (name := PurePosixPath(entry).name) in files:
                    yield name, archive.open(entry)
    elif tarfile.is_tarfile(source):
        with source.open("rb") as packed:
            yield from _contents_of_tar(packed, files)
    elif len(files) == 1:
        with lzma.open(source) if source.suffix == ".xz" else source.open("rb") as single:
            yield files[0], single


def _contents_of_tar(packed: IO[bytes], files: tuple[str, ...]) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=packed, mode="r|*") as tar:
        for member in tar:
            name = PurePosixPath(member.name).name
            if name in files and member.isfile() and (stream := tar.extractfile(member)):
                yield name, stream


def _skip_to_data(package: IO[bytes]) -> None:
    """Move to the tar archive that holds a Debian package's files; see deb(5) and ar(5).

    Each member has a header of 60 bytes, with its name first and its size at 48, and is padded to an even length.
    """
    package.seek(len(b"!<arch>\n"))
    while not (header := package.read(60)).startswith(b"data.tar"):
        size = header[48:58].strip()
        if not size.isdigit():
            raise EOFError("it is not a Debian package")
        package.seek(int(size) + int(size) % 2, os.SEEK_CUR)
