"""PDF. PDFium gives each page's lines and their places, and `pdf_layout` makes running text of them."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2 as pdfium

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers import unread
from deoexplore.corpus.readers.common import Reading
from deoexplore.corpus.readers.pdf_layout import Line, running_text, without_margins
from deoexplore.io.decoding import File, NotTextError

_ONE_AT_A_TIME = threading.Lock()
"""PDFium must not be called from two threads at once, even for different files."""
_LINE = re.compile(r"[^\r\n \t\x02\ufffe\u00a0][^\r\n\x02\ufffe]*(?:[\x02\ufffe]|\r\n[\x02\ufffe\u00ad])?")
"""PDFium writes a hyphen that ends a line as U+0002 or U+FFFE, with no line end after it, and sometimes one before."""
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d][^\W\d])|(?<=[^\d\s][.,;:!?”’)]))\d{1,3}\b|^\d{1,3}(?= ?[^\d\s.,)])")
"""A number after a word or at the start of a line. It marks a note if it is small or raised."""
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
"""TeX draws an accent by itself, and then the letter under it."""
_ACCENT = re.compile(rf"[{''.join(_ACCENTS)}](?=[^\W\d_{''.join(_ACCENTS)}])")
_CODES = {"\x02": "-", "\ufffe": "-", "\r": "", "\n": ""}
_CODES |= {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
_CODES |= {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—"}
"""What control characters stand for. TeX's bitmap fonts name no letters, so their ligatures come as their codes."""


def read(file: File, reading: Reading) -> Iterator[Document]:
    pages = _pages(file)
    kept = without_margins(pages)
    text = running_text(kept)
    if not any(map(str.isalpha, text)):
        raise NotTextError(file.name, "this PDF has no text, only pictures of it; put it through OCR first")
    if not unread.is_prose(text):
        raise NotTextError(file.name, "this PDF's text is not words, or its fonts hide them; put it through OCR first")
    reading.left_out["PDF pages without text"] += sum(not page for page in pages)
    reading.left_out["running heads and page numbers"] += sum(map(len, pages)) - sum(map(len, kept))
    yield Document(reading.name, [text])


def _pages(file: File) -> list[list[Line]]:
    try:
        with file.seekable() as stream, _ONE_AT_A_TIME, closing(pdfium.PdfDocument(stream)) as document:
            return [_lines(page) for page in document]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise NotTextError(file.name, "this PDF has a password; save a copy without one") from None
        raise NotTextError(file.name, "the PDF is cut off or damaged; copy or download it again") from None


def _lines(page: pdfium.PdfPage) -> list[Line]:
    """The lines in the order in which the file draws them, which is nearly always the order of reading."""
    with closing(page), closing(page.get_textpage()) as letters:
        _, page_bottom, _, page_top = page.get_bbox()
        codes = (pdfium.raw.FPDFText_GetUnicode(letters, n) for n in range(letters.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        lines = [_line(letters, found, page_top, page_top - page_bottom or 1) for found in _LINE.finditer(text)]
    lines = [line for line in lines if line.text]
    return lines[:1] + [line for before, line in pairwise(lines) if not _is_note_mark(line, before)]


def _is_note_mark(line: Line, before: Line) -> bool:
    """PDFium often takes a raised number for a line of its own."""
    is_beside = abs(line.depth - before.depth) < 0.7 * before.size
    return is_beside and line.size < 0.9 * before.size and bool(re.fullmatch(r"[\d*†‡, ]{1,7}", line.text))


def _line(letters: pdfium.PdfTextPage, found: re.Match[str], page_top: float, page_height: float) -> Line:
    def box(place: int) -> tuple[float, float, float, float]:
        return letters.get_charbox(found.start() + place, loose=True)

    def height(place: int) -> float:
        _, bottom, _, top = box(place)
        return top - bottom

    def is_small_or_raised(place: int) -> bool:
        """A font's own superscript figures claim the height of any letter, so only their ink shows them."""
        if height(place) < 0.9 * size:
            return True
        is_level = pdfium.raw.FPDFText_GetCharAngle(letters, found.start() + place) == 0
        ink_bottom = letters.get_charbox(found.start() + place)[1]
        return is_level and ink_bottom - box(middle)[1] > 0.45 * size

    def is_over_next_letter(place: int) -> bool:
        left, _, right, _ = box(place)
        return (left + right) / 2 > box(place + 1)[0]

    written = found[0].rstrip(" \t\u00a0")
    printed = [place for place, letter in enumerate(written) if letter not in " \r\n"]
    typical = sorted(printed[len(printed) // 8 :: max(1, len(printed) // 4)], key=height)
    middle = typical[len(typical) // 2]
    size = height(middle)
    meant = [_CODES.get(letter, letter) for letter in written]
    for mark in _NOTE_MARK.finditer(written):
        if is_small_or_raised(mark.start()):
            meant[mark.start() : mark.end()] = [""] * len(mark[0])
    for accent in _ACCENT.finditer(written):
        if is_over_next_letter(accent.start()):
            letter = written[accent.end()].replace("ı", "i")
            meant[accent.start() : accent.end() + 1] = "", unicodedata.normalize("NFC", letter + _ACCENTS[accent[0]])
    text = "".join(meant).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"(?<=[.!?][’”])(?=[A-Z])", " ", text)  # Kerning narrows this space so much that PDFium drops it.
    return Line(
        text=text.strip(),
        depth=(page_top - box(middle)[1] - size / 2) / page_height,
        size=size / page_height,
        width=abs(box(printed[-1])[2] - box(0)[0]),
    )
