"""A user's file as a stream of text. xopen unpacks it, chardet names its encoding, and `io.TextIOWrapper` reads it."""

import codecs
import io
import lzma
import re
import string
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import IO, Any

from deoexplore.errors import DeoError, InputError

BLOCK = 1 << 20
HEAD = 4 << 20
"""How many bytes the encoding is told from."""
MAX_LINE = 256 << 20
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
"""What reading a truncated or corrupt archive or workbook can raise."""
ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp1250 iso8859-1 iso8859-2
    iso8859-15 iso8859-16 cp1251 koi8-r iso8859-5 cp1253 iso8859-7 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    cp932 euc-jp gb18030 big5 cp949""".split()  # noqa: SIM905
"""What chardet chooses among. With rarer ones, such as the Mac's, a short file from Windows is often misread."""
BINARY = "the file is binary, not text; save it as plain text"

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_SUFFIX = re.compile(rf"(\.\w+)(?:{'|'.join(map(re.escape, _COMPRESSIONS))})?$")
_PLAIN_STREAMS = (io.BytesIO, io.BufferedReader, io.BufferedRandom)
_DETECTION: dict[str, Any] = {"include_encodings": ["ascii", *ENCODINGS], "max_bytes": HEAD, "compat_names": False}


class NotTextError(InputError):
    """A file that holds no text that can be read, such as an empty file or a picture."""


class File:
    """A stream that is read once. Its start is kept as `head`, to tell the format and the encoding from."""

    def __init__(
        self, name: str, stream: IO[bytes], encoding: str | None = None, on_read: Callable[[int], None] | None = None
    ) -> None:
        """`on_read` is told the size of each block after unpacking."""
        from xopen import xopen

        self.name, self._source, self._on_read = name, stream, on_read
        self.given_encoding = encoding
        packed = as_stream(iter(partial(stream.read, BLOCK), b""))  # It has no name, so xopen goes by its content.
        with self._damage_named():
            self._stream = xopen(packed, "rb", threads=0)
        self._is_packed = self._stream is not packed
        self.head = self._read(HEAD)

    @cached_property
    def suffix(self) -> str:
        """The extension in lower case, less that of any compression."""
        found = _SUFFIX.search(self.name.lower())
        return found[1] if found and found[1] not in _COMPRESSIONS else ""

    @cached_property
    def encoding(self) -> str:
        """The encoding that was given, or else the one that chardet finds."""
        import chardet

        name = self.given_encoding or chardet.detect(self.head, **_DETECTION)["encoding"]
        if name is None:
            raise NotTextError(self.name, BINARY, 1)
        if not self.given_encoding and not codec(name).startswith("utf"):
            self._refuse_if_mixed()
        return codec(name)

    def _refuse_if_mixed(self) -> None:
        """One stray byte rules UTF-8 out, and any other encoding would garble all of the file's accents."""
        text = self.head.decode("utf-8", "replace")
        strays = text.count("\ufffd")
        sound = len(text) - len(text.encode("ascii", "ignore")) - strays
        if 0 < strays <= sound:
            line = 1 + text.count("\n", 0, text.index("\ufffd"))
            problem = "this is not UTF-8, as the rest is: the file is damaged here, or mixes two encodings"
            way_out = "retype the line, or give the encoding latin-1 and check the accents"
            raise InputError(self.name, f"{problem}; {way_out}", line, setting="encoding")

    @cached_property
    def sample(self) -> str:
        """How the text begins."""
        text = io.TextIOWrapper(io.BytesIO(self.head[:BLOCK]), self.encoding, "replace", self._newline)
        start = text.read().lstrip("\ufeff").replace("\r", "")
        if not start or start.isspace():
            raise NotTextError(self.name, "the file is empty")
        return start.replace("\u00a0", " ")

    @cached_property
    def _newline(self) -> str | None:
        """Scripts on Windows often end lines with CR CR LF. That is one line end, so there only the LF counts."""
        return "\n" if b"\r" in self.head and re.search(rb"\r\0?\r\0?\n", self.head[: 1 << 16]) else None

    @property
    def accented(self) -> list[str]:
        """Some of the first words that are not ASCII. They show a user whether the encoding is right."""
        if self.head.isascii():
            return []
        text = self.head.decode(self.encoding, "ignore").replace("\ufeff", "")
        first = re.search(r"[^\x00-\x7f]", text)
        start = max(text.rfind(" ", 0, first.start()), text.rfind("\n", 0, first.start()), 0) if first else 0
        odd = islice(filterfalse(str.isascii, re.split(r'[\s<>",;|]', text[start : start + (1 << 15)])), 100)
        words = dict.fromkeys(word.strip(string.punctuation)[:30] for word in odd)
        return sorted(words, key=lambda word: not word.isalpha())[:8]

    def raw(self) -> Iterator[bytes]:
        """The bytes, unpacked."""
        if len(self.head) < HEAD:
            return iter([self.head])
        return chain([self.head], iter(partial(self._read, BLOCK), b""))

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

    def blocks(self) -> Iterator[str]:
        """The text, in blocks of about a megabyte that end anywhere. No-break spaces become plain ones."""
        with self._text() as text:
            block = text.read(BLOCK).removeprefix("\ufeff")
            while block:
                yield (block.replace("\r", "") if self._newline else block).replace("\u00a0", " ")
                block = text.read(BLOCK)

    def lines(self) -> Iterator[str]:
        """The lines, each with its line end."""
        with self._text() as text:
            line = text.readline(MAX_LINE).removeprefix("\ufeff")
            while line:
                if len(line) == MAX_LINE:
                    raise InputError(self.name, f"a line is longer than the limit of {MAX_LINE >> 20} MB")
                yield line.replace("\r", "") if self._newline else line
                line = text.readline(MAX_LINE)

    def read(self, limit: int, way_out: str) -> str:
        """The whole text, for formats that cannot be read as a stream."""
        blocks = []
        for block in self.blocks():
            blocks.append(block)
            if len(blocks) * BLOCK > limit + BLOCK:
                raise InputError(self.name, f"this format has a limit of {limit >> 20} MB a file; {way_out}")
        return "".join(blocks)

    @contextmanager
    def _text(self) -> Iterator[IO[str]]:
        """The open text. A byte that its encoding does not allow is reported with its line."""
        stream = _Blocks(self.raw(), count_lines=True)
        try:
            yield io.TextIOWrapper(stream, self.encoding, newline=self._newline)  # type: ignore[type-var]
        except UnicodeError as error:
            unread = error.object.count(b"\n", error.start) if isinstance(error, UnicodeDecodeError) else 0
            problem = f"this is not valid {self.encoding}: the file is damaged here, or needs another encoding"
            raise InputError(self.name, problem, 1 + stream.lines_served() - unread, setting="encoding") from None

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


def codec(encoding: str) -> str:
    """Python's own name for the codec that reads an encoding. ASCII is a part of UTF-8, and is read as that."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        problem = f"Unknown encoding {encoding!r}. Try utf-8, utf-16, cp1252 or iso-8859-2."
        raise DeoError(problem, setting="encoding") from None
    name = codecs.lookup(encoding).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name


def open_path(path: Path) -> IO[bytes]:
    """Open a file for reading, or say why not."""
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(path, f"cannot be opened ({error.strerror}); check the path") from None


def as_stream(blocks: Iterable[bytes]) -> IO[bytes]:
    """Blocks of bytes as a file, for the libraries that want one."""
    return io.BufferedReader(_Blocks(blocks))


class _Blocks(io.RawIOBase):
    def __init__(self, blocks: Iterable[bytes], count_lines: bool = False) -> None:
        self._blocks, self._count_lines = filter(None, blocks), count_lines
        self._block, self._served, self._earlier_lines = b"", 0, 0

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        if self._served == len(self._block):
            if not (following := next(self._blocks, b"")):
                return b""
            self._earlier_lines = self.lines_served() if self._count_lines and self._block else 0
            self._block, self._served = following, 0
        part = self._block[self._served : self._served + size]
        self._served += len(part)
        return part

    def readinto(self, buffer: Any) -> int:
        part = self.read(len(buffer))
        buffer[: len(part)] = part
        return len(part)

    def lines_served(self) -> int:
        import numpy as np

        served = np.frombuffer(self._block, np.uint8, self._served)  # NumPy counts faster than `bytes.count`.
        return self._earlier_lines + int(np.count_nonzero(served == ord("\n")))
