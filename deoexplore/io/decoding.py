"""A user's file as a stream of text, with plain line ends and no byte-order mark."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, count
from typing import IO

from deoexplore.errors import InputError
from deoexplore.io.encodings import codec, likeliest_encoding
from deoexplore.io.unpacking import BLOCK, BinaryFile, as_stream

MAX_LINE = 256 << 20
BINARY = "the file is binary, not text; save it as plain text"

_DOUBLE_RETURN = re.compile(rb"\r\0{0,3}\r\0{0,3}\n")


class NotTextError(InputError):
    """A file that holds no text that can be read, such as an empty file or a picture."""


class File(BinaryFile):
    """A file that may be read as text, once. Without an `encoding`, the `language` helps to tell it."""

    def __init__(
        self,
        name: str,
        stream: IO[bytes],
        encoding: str | None = None,
        on_read: Callable[[int], None] | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(name, stream, on_read)
        self.given_encoding, self._language = encoding, language

    @cached_property
    def encoding(self) -> str:
        name = self.given_encoding or likeliest_encoding(self.head, self._language)
        if name is None:
            raise NotTextError(self.name, BINARY, 1)
        return codec(name)

    @cached_property
    def sample(self) -> str:
        """How the text begins."""
        start = self._decoder("replace").decode(self.head[:BLOCK], final=True).lstrip("\ufeff")
        if not start or start.isspace():
            raise NotTextError(self.name, "the file is empty")
        return start.replace("\r", "").replace("\u00a0", " ")

    def blocks(self) -> Iterator[str]:
        """The text, in blocks of about a megabyte that end anywhere. No-break spaces become plain ones."""
        return (block.replace("\u00a0", " ") for block in self._text() if block)

    def read(self, limit: int, way_out: str) -> str:
        """The whole text, for formats that cannot be read as a stream."""
        blocks = []
        for block in self.blocks():
            blocks.append(block)
            if len(blocks) * BLOCK > limit + BLOCK:
                raise InputError(self.name, f"this format has a limit of {limit >> 20} MB a file; {way_out}")
        return "".join(blocks)

    def lines(self) -> Iterator[str]:
        """The lines, each with its line end."""
        return map(self.decoded, self.utf8_lines(), count(1))

    def utf8(self) -> Iterator[bytes]:
        """The text in blocks of UTF-8, for the libraries that parse bytes. They must check that it is valid."""
        if self.encoding == "utf-8" and b"\r" not in self.head and not self.head.startswith(codecs.BOM_UTF8):
            blocks = self.raw(later_size=4 * BLOCK)  # Arrow and NumPy work faster on more at a time.
            return _with_plain_line_ends(blocks)
        return map(str.encode, self._text())

    def utf8_lines(self) -> IO[bytes]:
        """`utf8` as a file whose lines can be read safely, because none is longer than the limit."""
        return as_stream(self._without_endless_lines(self.utf8()))

    def _without_endless_lines(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        length = 0
        for block in blocks:
            length = 0 if b"\n" in block else length + len(block)
            if length >= MAX_LINE:
                raise InputError(self.name, f"a line is longer than the limit of {MAX_LINE >> 20} MB")
            yield block

    def decoded(self, utf8: bytes, line: int) -> str:
        """A stretch of `utf8` that begins at a line, as text."""
        try:
            return utf8.decode()
        except UnicodeDecodeError as error:
            raise self._misread(error, line) from None

    def _misread(self, error: UnicodeError, line: int) -> InputError:
        """The error for a byte that the encoding does not allow, in a stretch of the file that begins at `line`."""
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        problem = f"this is not valid {self.encoding}: the file is damaged here, or needs another encoding"
        return InputError(self.name, problem, line, setting="encoding")

    def _text(self) -> Iterator[str]:
        decoder, line, byte_order_mark = self._decoder("strict"), 1, "\ufeff"
        for block in chain(self.raw(), [b""]):
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeError as error:
                raise self._misread(error, line) from None
            yield text.removeprefix(byte_order_mark).replace("\r", "")
            line, byte_order_mark = line + block.count(b"\n"), ""

    def _decoder(self, errors: str) -> io.IncrementalNewlineDecoder:
        """Scripts on Windows often end lines with CR CR LF. That is one line end, so there the CRs are just dropped."""
        has_double_returns = b"\r" in self.head and _DOUBLE_RETURN.search(self.head, 0, 1 << 16)
        decoder = codecs.getincrementaldecoder(self.encoding)(errors)
        return io.IncrementalNewlineDecoder(decoder, translate=not has_double_returns)


def _with_plain_line_ends(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """A file that was joined from several may change its line ends anywhere, and a block may end within one."""
    follows_return = False
    for block in blocks:
        rest = block.removeprefix(b"\n") if follows_return else block
        follows_return = block.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest
