"""PDF. PDFium gives each page's lines and their places, and `pdf_layout` makes running text of them."""

import re
import threading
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
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
"""PDFium writes a hyphen that ends a line as one of these two characters, with no line end after it."""
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d][^\W\d])|(?<=[^\d\s][.,;:!?”’)]))\d{1,3}\b")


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

    written = found[0].rstrip()
    printed = [place for place, letter in enumerate(written) if letter != " "]
    typical = sorted(printed[len(printed) // 8 :: max(1, len(printed) // 4)], key=height)
    middle = typical[len(typical) // 2]
    size = height(middle)
    text = _NOTE_MARK.sub(lambda mark: "" if height(mark.start()) < 0.9 * size else mark[0], written)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(r"(?<=[.!?][’”])(?=[A-Z])", " ", text)  # Kerning narrows this space so much that PDFium drops it.
    return Line(
        text=re.sub("[\x02\ufffe]", "-", text),
        depth=(page_top - box(middle)[1] - size / 2) / page_height,
        size=size / page_height,
        width=abs(box(printed[-1])[2] - box(0)[0]),
    )
