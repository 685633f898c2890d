"""Vertical text, as the Corpus Workbench, Sketch Engine and TreeTagger have it: a token or a tag a line.

`cwb-decode` writes each attribute as a tag of its own, so `<text_id a1>` is read as `<text id="a1">`.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.columns import ROLES, Columns
from deoexplore.corpus.readers.common import (
    SENTENCE_ENDS,
    Reading,
    at_full_stops,
    attributes,
    described,
    grouped,
    names,
    unclosed,
)
from deoexplore.io.decoding import File

_TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*|[!?])(?:[^\t]*|[^<]*=[^<]*)>$")
_COMMENT = re.compile(r"-DOCSTART-|# .* = |#(?:begin|end) document")
_DOCUMENT_STARTS = ("-DOCSTART-", "#begin document", "# newdoc")
_DOCUMENTS = names("text doc document article file speech post")
_SENTENCES = names("s sentence sent")
_BREAKS = _DOCUMENTS | _SENTENCES | names("p paragraph head div u sp item")
_SAMPLE = 1 << 16


@dataclass
class _Layout:
    """What the start of a file shows. Sentences are `<s>` elements; else end at empty lines; else at full stops."""

    separator: str | None
    columns: Columns
    heading: int
    """How many lines a title and a row of column names take."""
    marked: bool
    spaced_out: bool


def read(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading, _layout(file.sample)), Document(reading.name, ()))


def _layout(sample: str) -> _Layout:
    lines = sample[:_SAMPLE].strip().split("\n")
    top = [line.strip() for line in lines[: -1 if len(sample) > _SAMPLE else None] or lines]
    tokens = [line for line in top if line and not _TAG.match(line) and not _COMMENT.match(line)]
    separator = None if "\t" not in sample and 2 * sum(" " in line for line in tokens) > len(tokens) else "\t"
    rows = [line.split(separator) for line in tokens]
    start = next((n for n, line in enumerate(tokens[:4]) if "\t" in line), 0)
    first = [cell.lower() for row in rows[start : start + 1] for cell in row]
    roles = {role for role, known in ROLES.items() if set(known) & set(first)}
    declared = first if roles > {"words"} else []
    start += bool(declared)
    if comment := re.search(r"positional-attributes:(.*?)-->", sample[:2000]):
        declared = comment[1].replace("/", "").split()
    marked = any((tag := _TAG.match(line)) and tag[2].lower().partition("_")[0] in _SENTENCES for line in top)
    breaks = top[top.index(tokens[start]) :].count("") if start < len(tokens) else 0
    spaced_out = not marked and 0 < breaks < len(tokens) - start - 1
    return _Layout(separator, Columns(rows[start:], declared), start, marked, spaced_out)


def _items(file: File, reading: Reading, layout: _Layout) -> Iterator[Document | Sentence]:
    rows: list[list[str]] = []
    glued: set[int] = set()

    def finished() -> Iterator[Sentence]:
        if rows:
            sentence = layout.columns.sentence(rows, [n + 1 not in glued for n in range(len(rows))] if glued else None)
            yield from [sentence] if layout.marked or layout.spaced_out else at_full_stops(sentence)
        rows.clear()
        glued.clear()

    still_open: dict[str, tuple[int, str]] = {}
    closes, is_new, heading = False, False, layout.heading
    reading.left_out["lines above the first token"] += heading
    for number, written in enumerate(file.lines(), 1):
        line = written.strip()
        if not line:
            if layout.spaced_out:
                yield from finished()
        elif line[0] != "<" or not (tag := _TAG.match(line)):
            if line[0] in "#-" and _COMMENT.match(line):
                if line.startswith(_DOCUMENT_STARTS):
                    yield from finished()
                    yield Document(f"{reading.name}:{number}", ())
                continue
            if heading:
                heading -= 1
                continue
            if len(rows) > 1000 and not layout.marked and (rows[-1][0] in SENTENCE_ENDS or len(rows) > 100_000):
                yield from finished()
            if is_new:
                yield _document(reading.name, [tag for name, tag in still_open.items() if name not in _SENTENCES])
                is_new = False
            rows.append(line.split(layout.separator))
        elif (element := tag[2].lower()) == "g":
            glued.add(len(rows))
        elif "_" in element and element.partition("_")[0] in _BREAKS:
            owner, _, key = element.partition("_")
            yield from finished()
            still_open.pop(element, None)
            if owner in _DOCUMENTS and not tag[1]:
                value = html.escape(html.unescape(line[tag.end(2) : -1].strip()))
                still_open[element], is_new = (number, f'<{owner} {key}="{value}">'), True
        elif element in _BREAKS:
            yield from finished()
            still_open.pop(element, None)
            if tag[1] or line.endswith("/>"):
                closes = True
            elif element in _DOCUMENTS or element in _SENTENCES:
                still_open[element] = number, line
                is_new = is_new or element in _DOCUMENTS
    if closes and still_open:
        element, (number, _) = still_open.popitem()
        raise unclosed(file, element, number)
    yield from finished()


def _document(name: str, tags: list[tuple[int, str]]) -> Document:
    """A document has the attributes of the start tags around it, the innermost first."""
    metadata = described(field for _, tag in reversed(tags) for field in attributes(tag))
    return Document(metadata.pop("id", f"{name}:{tags[-1][0]}" if tags else name), (), metadata)
