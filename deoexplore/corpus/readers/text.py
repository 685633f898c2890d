"""Plain text, one sentence a line, and Leipzig's numbered sentences. A file is one document."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, cut, described
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_GUTENBERG = re.compile(
    r"^ *(?:(?P<start>\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*+|\*END\*.?THE SMALL PRINT.*)"
    r"|\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the |this )?Project Gutenberg)",
    re.IGNORECASE | re.MULTILINE,
)
_MARKUP = re.compile(r"(?m)^<(?:\w+ [^<>\n]*=[^<>\n]*|/\w+)> *$|</?[pPh]>")
"""A tag on a line of its own, as in Europarl, or a paragraph mark, as in COCA. `<laughs>` is neither."""
_SAFE_CUTS = r"\w{6}[.!?]\s", r"[.!?]\s|。", r"\s"


def read(file: File, reading: Reading) -> Iterator[Document]:
    yield _document(file, reading, cut(file.blocks(), r"\n[^\S\n]*\n", *_SAFE_CUTS))


def read_lines(file: File, reading: Reading) -> Iterator[Document]:
    document = _document(file, reading, cut(file.blocks(), r"\n", *_SAFE_CUTS))
    document.sentence_per_line = True
    yield document


def read_numbered(file: File, reading: Reading) -> Iterator[Document]:
    def sentences() -> Iterator[str]:
        begun = False
        for number, line in enumerate(file.lines(), 1):
            identifier, tab, sentence = line.partition("\t")
            if tab and identifier.strip().isdigit():
                begun = True
                yield sentence
            elif line.strip() and not begun and number <= 5:
                reading.left_out["lines above the first sentence"] += 1
            elif line.strip():
                raise InputError(file.name, "expected a number, a tab and a sentence; else try --format lines", number)

    stream = sentences()
    yield Document(reading.name, iter(lambda: "".join(islice(stream, 5000)), ""), sentence_per_line=True)


def _document(file: File, reading: Reading, pieces: Iterable[str]) -> Document:
    pieces = (piece.replace("\u00ad\n", "") for piece in pieces)
    if _MARKUP.search(file.sample[:5000]):
        pieces = _without_tags(pieces, reading)
    header = licence_header(file.sample)
    if not header:
        return Document(reading.name, pieces)
    fields = re.findall(r"(?im)^(title|author|language): *(.+)", header)
    return Document(reading.name, without_licence(pieces, reading), described(fields))


def _without_tags(pieces: Iterable[str], reading: Reading) -> Iterator[str]:
    for piece in pieces:
        text, tags = _MARKUP.subn("\n\n", piece)
        reading.left_out["tags"] += tags
        yield text


def licence_header(text: str) -> str:
    """What Project Gutenberg has put before the book, if anything."""
    found = "gutenberg" in text[:5000].lower() and _GUTENBERG.search(text[: 1 << 16])
    return text[: found.end()] if found and found["start"] else ""


def without_licence(pieces: Iterable[str], reading: Reading) -> Iterator[str]:
    """The text between Project Gutenberg's start and end lines, of each book if there are several."""
    inside = False
    for piece in pieces:
        start = 0
        for mark in _GUTENBERG.finditer(piece):
            if inside:
                yield piece[start : mark.start()]
            inside, start = bool(mark["start"]), mark.end()
            reading.left_out["Project Gutenberg licences"] += inside
        if inside:
            yield piece[start:]
