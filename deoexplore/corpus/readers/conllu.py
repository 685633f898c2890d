"""CoNLL-U, CoNLL-U Plus and CoNLL-X. The words are the syntactic ones: French `du` is `de` and `le`.

The tests hold this reader against the `conllu` package, which is too slow for a corpus.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import Reading, described, grouped
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ID = re.compile(r"1|(\d{1,9})-(\d{1,9})|\d+\.\d+")
_NEW_DOCUMENT = re.compile(r"# ?newdoc(?: id *= *(.*)|\s*$)")
_METADATA = re.compile(r"# ?(?:meta::|newdoc )([^=]+)=(.*)")


@dataclass
class _Lines:
    """The lines of one sentence."""

    start: int = 0
    words: list[list[str]] = field(default_factory=list)
    ranges: list[tuple[int, int, list[str]]] = field(default_factory=list)


def read(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading.name), Document(reading.name, ()))


def _items(file: File, name: str) -> Iterator[Document | Sentence]:
    """A sentence begins where the numbering does, so empty lines may be missing or doubled."""
    declared = re.match(r"(?:\s*#.*\n)*?\s*# ?global\.columns *= *(.*FORM.*)", file.sample[:5000])
    columns = declared[1].split() if declared else COLUMNS
    is_numbered = columns[0] == "ID"
    if not is_numbered:
        columns = ["ID", *(name.replace("ID", "OWN_ID") if name == "ID" else name for name in columns)]
    lines, fields, is_first = _Lines(), list[tuple[str, str]](), True
    for number, line in enumerate(file.lines() if is_numbered else _numbered(file.lines(), columns), 1):
        cells = line.rstrip().split("\t")
        if len(cells) < len(columns) and not line.startswith("#"):
            cells = _split_at_spaces(line, len(columns))
        if lines.words and len(cells) == len(columns) and cells[0] == str(len(lines.words) + 1):
            lines.words.append(cells)
        elif line.startswith("#"):
            if new := _NEW_DOCUMENT.match(line):
                fields.append(("id", (new[1] or "").strip() or f"{name}:{number}"))
            elif given := _METADATA.match(line):
                fields.append((given[1], given[2]))
        elif line.strip():
            if len(cells) != len(columns) or not (place := _ID.fullmatch(cells[0])):
                problem = f"expected word {len(lines.words) + 1} in {len(columns)} columns with tabs between"
                raise InputError(file.name, f"{problem}; the file is cut off, or in another format", number)
            if "1" in (place[0], place[1]) and lines.words:
                yield _sentence(lines, columns, file)
                lines = _Lines()
            if place[1]:
                lines.ranges.append((int(place[1]), int(place[2]), cells))
            elif place[0] == "1":
                lines.start, lines.words = number, [cells]
                if fields and (is_first or "id" in dict(fields)):
                    metadata = described(fields)
                    yield Document(metadata.pop("id", name), (), metadata)
                fields, is_first = [], False
    if lines.words:
        yield _sentence(lines, columns, file)


def _numbered(lines: Iterable[str], columns: Sequence[str]) -> Iterator[str]:
    """CoNLL-U Plus need not begin with ID. Each word gets its number in front; an empty line ends a sentence."""
    own_place, count = columns.index("OWN_ID") - 1 if "OWN_ID" in columns else None, 0
    for line in lines:
        is_word = bool(line.strip()) and not (line.startswith("#") and not line.startswith("#\t"))
        count = count + 1 if is_word else 0
        own = line.split("\t")[own_place : own_place + 1] if own_place is not None else []
        yield f"{own[0].strip() if own else count}\t{line}" if is_word else line


def _split_at_spaces(line: str, columns: int) -> list[str]:
    """Text that is pasted from a web page or an editor has spaces for tabs. A word may hold a single one."""
    widely = re.split(r"\t| {2,}", line.strip())
    return (
        widely if len(widely) == columns else line.strip().split(None, columns - 1) if "\t" not in line[3:] else widely
    )


def _sentence(lines: _Lines, columns: Sequence[str], file: File) -> Sentence:
    """The tag is XPOS, or UPOS where the file has none. UPOS is kept in either case."""
    table, length = dict(zip(columns, zip(*lines.words, strict=True), strict=True)), len(lines.words)

    def given(name: str) -> Sequence[str] | None:
        values = table.get(name, ())
        if values.count("_") == len(values):
            return None
        return ["" if value == "_" else value for value in values] if "_" in values else values

    written, heads = given("HEAD"), None
    if written and all(written):
        heads = [int(head) if head.isdecimal() and len(head) < 9 else length + 1 for head in written]
        if max(heads) > length:
            raise InputError(file.name, "a HEAD is no word of this sentence; is the file cut off?", lines.start)
    spaces = ["SpaceAfter=No" not in misc for misc in table.get("MISC", ["_"] * length)]
    for first, last, cells in lines.ranges:
        if 0 < first < last <= length:
            joined = "".join(table["FORM"][first - 1 : last]) == cells[columns.index("FORM")]
            spaces[first - 1 : last] = [not joined] * (last - first) + ["SpaceAfter=No" not in cells[-1]]
    tags = given("XPOS") or given("UPOS")
    return Sentence(table["FORM"], given("LEMMA"), tags, heads, given("DEPREL"), spaces, given("UPOS"))
