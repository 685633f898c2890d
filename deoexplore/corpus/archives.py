"""The files in zip and tar archives. Nothing is unpacked to a path that an archive names."""

import tarfile
import zipfile
from collections.abc import Iterator
from typing import IO

from deoexplore.errors import InputError
from deoexplore.io.decoding import File
from deoexplore.io.unpacking import DAMAGE, as_stream

MAX_DEPTH = 3
MAX_MEMBERS = 1_000_000
MAX_RATIO = 200
ALWAYS_ALLOWED = 500 << 20


def is_archive(file: File) -> bool:
    return file.head[257:262] == b"ustar" or file.head.startswith((b"PK\3\4", b"PK\5\6"))


def check_growth(name: str, packed: int, unpacked: int) -> None:
    """Refuse what unpacks to far more than any real text does."""
    if unpacked > max(ALWAYS_ALLOWED, MAX_RATIO * packed):
        problem = f"it unpacks to over {ALWAYS_ALLOWED >> 20} MB and {MAX_RATIO} times its size, which is the limit"
        raise InputError(name, f"{problem}; if you trust it, unpack it and add the files")


def members(file: File, depth: int) -> Iterator[tuple[str, IO[bytes] | None]]:
    """Each member's path and bytes, which a link does not have. `depth` counts the archives around this one."""
    if depth >= MAX_DEPTH:
        raise InputError(file.name, f"archives may lie at most {MAX_DEPTH} deep; unpack it and add the files")
    try:
        for count, member in enumerate(_zip(file) if file.head.startswith(b"PK") else _tar(file), 1):
            if count > MAX_MEMBERS:
                raise InputError(file.name, f"an archive may hold {MAX_MEMBERS:,} files; unpack it and add the folder")
            yield member
    except (*DAMAGE, ValueError) as error:
        raise InputError(file.name, f"the archive is cut off or damaged ({error}); copy or download it again") from None
    except RuntimeError:
        raise InputError(file.name, "the archive has a password or a rare compression; unpack it first") from None


def _zip(file: File) -> Iterator[tuple[str, IO[bytes] | None]]:
    with file.seekable() as stream, zipfile.ZipFile(stream) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename.split("/"))
        check_growth(file.name, stream.seek(0, 2), sum(entry.file_size for entry in entries))
        for entry in entries:
            if entry.external_attr >> 28 == 0o12:
                yield entry.filename, None
            elif not entry.is_dir():
                with archive.open(entry) as member:
                    yield entry.filename, member


def _tar(file: File) -> Iterator[tuple[str, IO[bytes] | None]]:
    stream = as_stream(file.raw())
    with tarfile.open(fileobj=stream, mode="r|", bufsize=tarfile.BLOCKSIZE * 128, errors="replace") as archive:
        for entry in archive:
            if not entry.isdir():
                yield entry.name.removeprefix("./"), archive.extractfile(entry) if entry.isfile() else None
        if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("its end is missing")
