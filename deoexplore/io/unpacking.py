"""A user's file as a stream of bytes. xopen unpacks it if it is compressed."""

import io
import lzma
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from deoexplore.errors import DeoError, InputError

BLOCK = 1 << 20
HEAD = 4 << 20
"""How many bytes the format and the encoding are told from."""
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
"""What reading a truncated or corrupt archive or workbook can raise."""

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_PLAIN_STREAMS = (io.BytesIO, io.BufferedReader, io.BufferedRandom)


class BinaryFile:
    """A stream that is read once. Its start is kept as `head`, to be looked at first."""

    def __init__(self, name: str, stream: IO[bytes], on_read: Callable[[int], None] | None = None) -> None:
        """`on_read` is told the size of each block after unpacking."""
        from xopen import xopen

        self.name, self._source, self._on_read = name, stream, on_read
        self.suffix = _suffix(name)
        """The extension in lower case, less that of any compression."""
        with self._damage_named():
            packed = _without_name(stream)
            self._stream = xopen(packed, "rb", threads=0)
        self._is_packed = self._stream is not packed
        self.head = self._read(HEAD)

    def raw(self, later_size: int = BLOCK) -> Iterator[bytes]:
        """The bytes, unpacked, in blocks. Those after the head may have another size."""
        for start in range(0, len(self.head), BLOCK):
            yield self.head[start : start + BLOCK]
        if len(self.head) == HEAD:
            yield from iter(partial(self._read, later_size), b"")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes, for formats that keep their directory at the end."""
        if len(self.head) < HEAD:
            yield io.BytesIO(self.head)
            return
        if self._is_packed or type(self._source) not in _PLAIN_STREAMS or not self._source.seekable():
            copy = tempfile.TemporaryFile()  # noqa: SIM115  (It is deleted with this object.)
            copy.writelines(self.raw())
            self._source = self._stream = copy
            self._is_packed = False
        self._source.seek(0)
        yield self._source

    def _read(self, size: int) -> bytes:
        with self._damage_named():
            block = self._stream.read(size)
        if self._on_read:
            self._on_read(len(block))
        return block

    @contextmanager
    def _damage_named(self) -> Iterator[None]:
        try:
            yield
        except (DeoError, MemoryError):
            raise
        except Exception as error:  # Each of the decompressors that xopen may choose has an error class of its own.
            problem = f"the file is cut off or damaged ({error}); copy or download it again"
            raise InputError(self.name, problem) from None


def _suffix(name: str) -> str:
    name = name.lower()
    if name.endswith(_COMPRESSIONS):
        name = name.rpartition(".")[0]
    extension = name[name.rfind(".") :]
    return extension if re.fullmatch(r"\.\w+", extension) else ""


def _without_name(stream: IO[bytes]) -> IO[bytes]:
    """xopen goes by the content of a stream that has no name. Browsers unpack a download, but leave it its `.gz`."""
    first_size = 1 << 16
    first = stream.read(first_size)
    if len(first) < first_size:
        return io.BytesIO(first)
    return as_stream(chain([first], iter(partial(stream.read, BLOCK), b"")))


def open_path(path: Path | str) -> IO[bytes]:
    """Open a file for reading, or say why not."""
    try:
        return open(path, "rb")  # noqa: PTH123  (It may be a string.)
    except OSError as error:
        raise InputError(path, f"cannot be opened ({error.strerror}); check the path") from None


def as_stream(blocks: Iterable[bytes]) -> IO[bytes]:
    """Blocks of bytes as a file, for the libraries that want one."""
    return io.BufferedReader(_Blocks(blocks), 1 << 16)


class _Blocks(io.RawIOBase):
    """Blocks of bytes as an unbuffered file."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(unread))
        buffer[:size] = unread[:size]
        self._unread = unread[size:]
        return size
