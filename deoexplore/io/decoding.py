"""A user's file as a stream of text, whatever its compression, encoding and line ends."""

import bz2
import codecs
import gzip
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
from functools import cached_property
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import IO, Any

from deoexplore.errors import DeoError, InputError

BLOCK = 1 << 20
MAX_LINE = 256 << 20
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
"""What reading a truncated or corrupt file can raise."""
ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252 cp1250 iso8859-1 iso8859-2
    iso8859-15 iso8859-16 cp1251 koi8-r iso8859-5 cp1253 iso8859-7 cp1254 cp1255 cp1256 cp1257 cp1258 cp874
    cp932 euc-jp gb18030 big5 cp949""".split()  # noqa: SIM905
"""What a guess chooses among. With rarer ones, such as the Mac's, a short file from Windows is often misread."""

_BINARY = "the file is binary, not text; save it as plain text, or give its --encoding"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_COMPRESSIONS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


class NotTextError(InputError):
    """A file that is empty, or binary."""


class File:
    """A stream that is read once. Its first block is kept, to tell the format from."""

    def __init__(
        self, name: str, stream: IO[bytes], encoding: str | None = None, on_read: Callable[[int], None] | None = None
    ) -> None:
        """`on_read` is told the size of each block."""
        self.name, self._stream, self._on_read = name, stream, on_read
        self.encoding = encoding and codec(encoding)
        """As given; else None until the first block that is not ASCII decides it."""
        self._evidence = b""
        self._line = 1
        self.head = self._read()
        opener = next((opener for magic, opener in _COMPRESSIONS.items() if re.match(magic, self.head)), None)
        if opener:
            self._stream = opener(as_stream(chain([self.head], iter(lambda: stream.read(BLOCK), b""))))
            self.head = self._read()

    @property
    def suffix(self) -> str:
        """The extension in lower case, less that of any compression."""
        return Path(re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())).suffix

    @cached_property
    def sample(self) -> str:
        """How the text begins."""
        self._decide(self.head)
        text = self.head.decode(self.encoding or "utf-8", "replace").lstrip("\ufeff")
        if not text or text.isspace():
            raise NotTextError(self.name, "the file is empty")
        if len(_CONTROL.findall(text, 0, 4000)) > 2 + min(len(text), 4000) // 15:
            raise NotTextError(self.name, _BINARY, 1)
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")

    @property
    def accented(self) -> list[str]:
        """Some of the words read so far that are not ASCII: they show whether the encoding is right."""
        text = self._evidence.decode(self.encoding or "utf-8", "ignore").replace("\ufeff", "")
        odd = islice(filterfalse(str.isascii, text.split()), 100)
        words = dict.fromkeys(word.strip(string.punctuation)[:30] for word in odd)
        return sorted(words, key=lambda word: not word.isalpha())[:8]

    def raw(self) -> Iterator[bytes]:
        """The bytes, decompressed."""
        return chain([self.head], iter(self._read, b""))

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes, for formats that keep their directory at the end."""
        if isinstance(self._stream, io.BytesIO | io.BufferedReader) and self._stream.seekable():
            self._stream.seek(0)
            yield self._stream
        else:
            with tempfile.TemporaryFile() as copy:
                copy.writelines(self.raw())
                copy.seek(0)
                yield copy

    def utf8(self) -> Iterator[bytes]:
        """The text in blocks of UTF-8 with Unix line ends. A file in UTF-8 passes unchecked."""
        decoder, skip = None, codecs.BOM_UTF8
        for block in chain(self.raw(), [b""]):
            self._decide(block)
            if self.encoding not in (None, "utf-8"):
                decoder = decoder or codecs.getincrementaldecoder(self.encoding)()
                block = self._checked(decoder, block, self._line).encode()
            block = block.removeprefix(skip)
            skip = b"\n" if block.endswith(b"\r") else b""
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            yield block
            self._line += block.count(b"\n")

    def blocks(self) -> Iterator[str]:
        """The text, in blocks of about a megabyte that end anywhere. No-break spaces become plain ones."""
        decoder = codecs.getincrementaldecoder("utf-8")()
        return (self._checked(decoder, block, self._line).replace("\u00a0", " ") for block in self.utf8())

    def read(self, limit: int, way_out: str) -> str:
        """The whole text, for formats that cannot be read as a stream."""
        blocks = []
        for block in self.blocks():
            blocks.append(block)
            if len(blocks) * BLOCK > limit + 2 * BLOCK:
                raise InputError(self.name, f"this format has a limit of {limit >> 20} MB a file; {way_out}")
        return "".join(blocks)

    def byte_lines(self) -> Iterator[bytes]:
        """The lines in UTF-8, each with its line end."""
        stream = as_stream(self.utf8())
        while line := stream.readline(MAX_LINE):
            if len(line) == MAX_LINE:
                raise InputError(self.name, f"the line is longer than the limit of {MAX_LINE >> 20} MB", self._line)
            yield line

    def lines(self) -> Iterator[str]:
        """The lines, each with its line end."""
        for number, line in enumerate(self.byte_lines(), 1):
            try:
                yield line.decode()
            except UnicodeDecodeError as error:
                raise self.misread(error, number) from None

    def misread(self, error: UnicodeError, line: int) -> InputError:
        """The error for bytes that the encoding does not allow, in a stretch that begins at `line`."""
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        problem = f"this is not valid {self.encoding or 'utf-8'}: the file is damaged here, or needs another --encoding"
        return InputError(self.name, problem, line)

    def _checked(self, decoder: codecs.IncrementalDecoder, block: bytes, line: int) -> str:
        try:
            return decoder.decode(block, final=not block)
        except UnicodeError as error:
            raise self.misread(error, line) from None

    def _read(self) -> bytes:
        try:
            block = self._stream.read(BLOCK)
        except DAMAGE as error:
            problem = f"the file is cut off or damaged ({error}); copy or download it again"
            raise InputError(self.name, problem, self._line) from None
        if self._on_read:
            self._on_read(len(block))
        return block

    def _decide(self, block: bytes) -> None:
        if self._evidence or (block.isascii() and b"\0" not in block):
            return
        self.encoding = self.encoding or _guess(self.name, block)
        first = re.search(rb"[\x80-\xff]", block)
        self._evidence = block if b"\0" in block or not first else block[block.rfind(b" ", 0, first.start()) + 1 :]
        self._evidence = self._evidence[: 1 << 15]


def _guess(name: str, block: bytes) -> str:
    """chardet's guess, for a block that is not UTF-8. One bad byte among many good letters is damage, not Latin-1."""
    text = block.decode(errors="replace")
    if b"\0" not in block and len(block) - len(text) > 4 * text.count("\ufffd"):
        return "utf-8"
    import chardet

    guess = chardet.detect(block, include_encodings=ENCODINGS, max_bytes=BLOCK, prefer_superset=True)["encoding"]
    if guess is None:
        raise NotTextError(name, _BINARY, 1)
    return codec(guess)


def codec(encoding: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise DeoError(f"Unknown --encoding {encoding!r}. Try utf-8, utf-16, cp1252 or iso-8859-2.") from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def open_path(path: Path) -> IO[bytes]:
    """Open a file for reading, or say why not."""
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(path, f"cannot be opened ({error.strerror}); check the path") from None


def as_stream(blocks: Iterable[bytes]) -> IO[bytes]:
    """Blocks of bytes as a file, for the libraries that want one."""
    return io.BufferedReader(_Blocks(blocks), 1 << 16)


class _Blocks(io.RawIOBase):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks, self._rest = filter(None, blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size
