"""Plain text, one sentence a line, and Leipzig's numbered sentences. A file is one document."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from deoexplore.corpus.documents import Document
from deoexplore.corpus.readers.common import Reading, cut, described
from deoexplore.corpus.readers.formats import ID_NUMBER, match_but_for
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

_GUTENBERG = re.compile(
    r"^ *(?:(?P<start>\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*+|\*END\*.?THE SMALL PRINT.*)"
    r"|\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the |this )?Project Gutenberg)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBER = re.compile(ID_NUMBER)
_TIME_OR_SPEAKER = re.compile(r"[\[(]?\d+[:/.-]\d|<\S+> |[\w ]{1,20}: ")
_SAFE_CUTS = r"\w{6}[.!?]\s", r"[.!?]\s|。", r"\s"


def read(file: File, reading: Reading) -> Iterator[Document]:
    if _has_a_message_a_line(file.sample):
        reading.mended["files like a chat, whose line ends now end sentences"] += 1
        pieces: Iterable[str] = (piece.replace("\n", "\n\n") for piece in cut(file.blocks(), r"\n", *_SAFE_CUTS))
    else:
        pieces = cut(file.blocks(), r"\n[^\S\n]*\n", *_SAFE_CUTS)
    yield _document(file, reading, pieces)


def _has_a_message_a_line(sample: str) -> bool:
    """Whether a text is like a chat, in which a line end is the end of a sentence."""
    start = sample[:20_000].strip()
    line_ends = start.count("\n")
    if line_ends < 2:
        return False
    if _are_stamped(start.split("\n")):
        return True
    full_stops = start.count(". ") + start.count(".\n") + start.endswith(".")
    has_many_full_stops = full_stops and 5 * (full_stops + 1) > line_ends
    return not has_many_full_stops and _are_unwrapped([line.strip() for line in start.split("\n")])


def _are_stamped(lines: list[str]) -> bool:
    """Whether nearly every line begins with a time or a speaker's name, so that none continues the line above."""
    filled = list(filter(None, lines))
    return match_but_for(_TIME_OR_SPEAKER.match, filled, len(filled) // 10)


def _are_unwrapped(lines: list[str]) -> bool:
    """Whether lines end though the next word would have fitted, and not in commas, as those of verse do."""
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    lengths = sorted(map(len, lines))
    margin = 0.9 * max(lengths[19 * len(lengths) // 20], 50)
    early = sum(len(line) + len(after.split()[0]) < margin for line, after in breaks)
    unfinished = sum(line[-1] in ",;:-" for line, _ in breaks)
    stamped = sum(bool(_TIME_OR_SPEAKER.match(after)) for _, after in breaks)
    is_unwrapped = 4 * early > len(breaks) or 2 * stamped > len(breaks) or lengths[len(lengths) // 2] > 120
    return len(breaks) > 1 and is_unwrapped and 5 * unfinished < len(breaks)


def read_lines(file: File, reading: Reading) -> Iterator[Document]:
    document = _document(file, reading, cut(file.blocks(), r"\n", *_SAFE_CUTS))
    document.sentence_per_line = True
    yield document


def read_numbered(file: File, reading: Reading) -> Iterator[Document]:
    def sentences() -> Iterator[str]:
        begun = False
        for number, line in enumerate(file.lines(), 1):
            identifier, tab, sentence = line.partition("\t")
            if tab and _NUMBER.fullmatch(identifier.strip()):
                begun = True
                yield sentence
            elif line.strip() and not begun and number <= 5:
                reading.left_out["lines above the first sentence"] += 1
            elif line.strip():
                problem = "expected a number, a tab and a sentence; else try the format lines"
                raise InputError(file.name, problem, number, setting="format")

    stream = sentences()
    yield Document(reading.name, iter(lambda: "".join(islice(stream, 5000)), ""), sentence_per_line=True)


def _document(file: File, reading: Reading, pieces: Iterable[str]) -> Document:
    header = licence_header(file.sample)
    if not header:
        return Document(reading.name, pieces)
    fields = re.findall(r"(?im)^(title|author|language): *(.+)", header)
    return Document(reading.name, without_licence(pieces, reading), described(fields))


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
