"""Vertical text, as the Corpus Workbench, Sketch Engine and TreeTagger have it: a token or a tag a line."""

import re
from collections.abc import Iterator

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.columns import Columns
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
from deoexplore.files import File

_TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*|[!?])(?:[^\t]*|[^<]*=[^<]*)>$")
_DOCUMENTS = names("text doc document article file")
_SENTENCES = names("s sentence sent")
_BREAKS = _DOCUMENTS | _SENTENCES | names("p paragraph head div u sp item")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading.name), Document(reading.name, ()))


def _items(file: File, name: str) -> Iterator[Document | Sentence]:
    """Sentences are `<s>` elements; else they end at empty lines; else at full stops."""
    top = [line.strip() for line in file.sample[: 1 << 16].strip().split("\n")[:-1] or [file.sample]]
    tokens = [line for line in top if line and not _TAG.match(line) and not _is_comment(line)]
    mark = None if "\t" not in file.sample and 2 * sum(" " in line for line in tokens) > len(tokens) else "\t"
    declared = re.search(r"positional-attributes:(.*?)-->", file.sample[:2000])
    columns = Columns([line.split(mark) for line in tokens], declared[1].replace("/", "").split() if declared else ())
    marked = any((tag := _TAG.match(line)) and tag[2].lower() in _SENTENCES for line in top)
    spaced_out = not marked and 0 < top.count("") < len(tokens) - 1
    rows: list[list[str]] = []
    glued: set[int] = set()

    def finished() -> Iterator[Sentence]:
        if rows:
            sentence = columns.sentence(rows, [n + 1 not in glued for n in range(len(rows))] if glued else None)
            yield from [sentence] if marked or spaced_out else at_full_stops(sentence)
        rows.clear()
        glued.clear()

    still_open: dict[str, int] = {}
    closes, fields = False, list[tuple[str, str]]()
    for number, written in enumerate(file.lines(), 1):
        line = written.strip()
        if not line:
            if spaced_out:
                yield from finished()
        elif line[0] != "<" or not (tag := _TAG.match(line)):
            if line[0] in "#-" and _is_comment(line):
                continue
            if len(rows) > 1000 and not marked and (rows[-1][0] in SENTENCE_ENDS or len(rows) > 100_000):
                yield from finished()
            if fields:
                metadata, fields = described(fields), []
                yield Document(metadata.pop("id", name), (), metadata)
            rows.append(line.split(mark))
        elif (element := tag[2].lower()) == "g":
            glued.add(len(rows))
        elif element in _BREAKS:
            yield from finished()
            if tag[1] or line.endswith("/>"):
                closes = True
                still_open.pop(element, None)
                fields = [] if element in _DOCUMENTS else fields
            elif element in _DOCUMENTS or element in _SENTENCES:
                still_open[element] = number
                if element in _DOCUMENTS:
                    fields = [*attributes(line), *fields, ("id", f"{name}:{number}")]
    if closes and still_open:
        raise unclosed(file, *still_open.popitem())
    yield from finished()


def _is_comment(line: str) -> bool:
    return line.startswith("-DOCSTART-") or (line.startswith("# ") and " = " in line)
