"""Vertical text, as the Corpus Workbench, Sketch Engine and TreeTagger have it: a token or a tag a line.

`cwb-decode` writes each attribute as a tag of its own, so `<text_id a1>` is read as `<text id="a1">`.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import Document, Sentences, TokenTable
from deoexplore.corpus.readers import by_column
from deoexplore.corpus.readers.columns import ROLES, Columns
from deoexplore.corpus.readers.common import SENTENCE_ENDS, Reading, attributes, described, grouped, names, unclosed
from deoexplore.io.decoding import File

_TAG = re.compile(r"<(/?)([^\W\d][\w:.-]*|[!?])(?:[^\t]*|[^<]*=[^<]*)>$")
_COMMENT = re.compile(r"-DOCSTART-|# .* = |#(?:begin|end) document")
_DOCUMENT_STARTS = ("-DOCSTART-", "#begin document", "# newdoc")
_DOCUMENTS = names("text doc document article file speech post")
_SENTENCES = names("s sentence sent")
_BREAKS = _DOCUMENTS | _SENTENCES | names("p paragraph head div u sp item")
_SAMPLE = 1 << 16
_AT_A_TAG = rb"\n(?=[ \t]*<(?i:s|sent|sentence|p|text|doc)[\s>_])"
_AT_A_FULL_STOP = rb"\n(?:.*\t)?[.!?](?:[\t ].*)?\n(?=%b)" % by_column.LETTER


class _Kind(IntEnum):
    """What a line is. The kinds from `BREAK` on end a sentence."""

    TOKEN = 0
    IGNORED = 1
    GLUE = 2
    BREAK = 3
    SENTENCE_START = 4
    SENTENCE_END = 5
    DOCUMENT_EDGE = 6


@dataclass
class _Layout:
    """What the start of a file shows. Sentences are `<s>` elements; else end at empty lines; else at full stops."""

    separator: str | None
    columns: Columns
    heading: int
    """How many lines a title and a row of column names take."""
    spaced_out: bool
    """Whether empty lines end sentences."""
    at_full_stops: bool
    """Whether full stops do, because the file marks no sentences, or only a few, such as those that end a text."""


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
    columns = Columns(rows[start:], declared)
    word = columns.places["words"]
    full_stops = sum(row[word] in SENTENCE_ENDS for row in rows if word < len(row))
    at_full_stops = not marked and (not spaced_out or full_stops > 3 * breaks)
    return _Layout(separator, columns, start, spaced_out, at_full_stops)


def _items(file: File, reading: Reading, layout: _Layout) -> Iterator[Document | Sentences]:
    """Few of a block's lines are distinct, and only those are looked at."""
    elements, heading = _OpenElements(reading.name), layout.heading
    reading.left_out["lines above the first token"] += heading
    places = [rb"\n[ \t]*\n", _AT_A_FULL_STOP] if layout.spaced_out else [_AT_A_TAG, _AT_A_FULL_STOP]
    for block in by_column.blocks(file, *places):
        first_line, coded = block.first_line, block.lines().dictionary_encode()
        distinct, codes = pc.ascii_trim_whitespace(coded.dictionary), coded.indices.to_numpy()
        kinds = _kinds(distinct, layout)[codes]
        titles = np.flatnonzero(kinds == _Kind.TOKEN)[:heading]
        kinds[titles], heading = _Kind.IGNORED, heading - len(titles)
        next_tokens = np.cumsum(kinds == _Kind.TOKEN)
        tokens = codes[kinds == _Kind.TOKEN]

        at_edges = np.flatnonzero(kinds == _Kind.DOCUMENT_EDGE)
        edge_lines = distinct.take(codes[at_edges]).to_pylist()
        edges = zip(next_tokens[at_edges].tolist(), (first_line + at_edges).tolist(), edge_lines, strict=True)
        documents = elements.documents(edges, len(tokens))
        elements.note_sentences(kinds, first_line)
        if len(tokens):
            starts, glued = next_tokens[kinds >= _Kind.BREAK], next_tokens[kinds == _Kind.GLUE]
            yield from by_column.with_documents(_table(distinct, tokens, starts, glued, layout), documents)
    elements.check_closed(file)


def _kinds(lines: pa.Array, layout: _Layout) -> np.ndarray:
    kinds = np.full(len(lines), _Kind.TOKEN, np.int8)
    is_sentence_start = by_column.flags(pc.match_substring_regex(lines, r"^<s [^\t]*[^/]>$"))  # These differ by id.
    kinds[is_sentence_start] = _Kind.SENTENCE_START
    odd = np.flatnonzero(by_column.flags(pc.match_substring_regex(lines, "^([<#-]|$)")) & ~is_sentence_start)
    kinds[odd] = [_kind(line, layout) for line in lines.take(odd).to_pylist()]
    return kinds


def _kind(line: str, layout: _Layout) -> _Kind:
    if not line:
        return _Kind.BREAK if layout.spaced_out else _Kind.IGNORED
    if line.startswith(_DOCUMENT_STARTS):
        return _Kind.DOCUMENT_EDGE
    if not (tag := _TAG.match(line)):
        return _Kind.IGNORED if _COMMENT.match(line) else _Kind.TOKEN
    element = tag[2].lower().partition("_")[0]
    if element in _DOCUMENTS:
        return _Kind.DOCUMENT_EDGE
    if element in _SENTENCES:
        return _Kind.SENTENCE_END if tag[1] or line.endswith("/>") else _Kind.SENTENCE_START
    return _Kind.GLUE if element == "g" else _Kind.BREAK if element in _BREAKS else _Kind.IGNORED


def _table(lines: pa.Array, tokens: np.ndarray, starts: np.ndarray, glued: np.ndarray, layout: _Layout) -> TokenTable:
    """`tokens` has the line of each. `starts` are the tokens after a break, and `glued` those with no space before."""
    rows = pc.split_pattern(lines, layout.separator) if layout.separator else pc.ascii_split_whitespace(lines)
    columns = {role: values.take(tokens) for role, values in layout.columns.of(rows).items()}
    marked_edges = edges = by_column.edges_of(starts, len(tokens))
    if layout.at_full_stops:
        edges = np.union1d(marked_edges, by_column.after_full_stops(columns["words"]))
    if "heads" in columns:
        numbers = by_column.whole_numbers(columns.pop("heads"))
        is_marked = np.isin(edges, marked_edges)  # Heads count from where the file starts a sentence.
        is_whole = np.repeat(is_marked[:-1] & is_marked[1:], np.diff(edges))
        columns |= by_column.head_column(numbers, is_whole & by_column.are_heads(numbers, edges))
    if len(glued):
        columns["spaces"] = pa.array(~np.isin(np.arange(1, len(tokens) + 1), glued))
    return TokenTable({role: values for role, values in columns.items() if _has_any(role, values)}, edges)


def _has_any(role: str, values: pa.Array) -> bool:
    return role == "words" or values.type != pa.string() or bool(pc.not_equal(values, "").true_count)


class _OpenElements:
    """The elements that are open, as a file is read. A document has the attributes of all those around it."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._open: dict[str, tuple[int, str]] = {}
        """The line and the start tag of each."""
        self._new_at: int | None = None
        """The line at which a document has begun that has no token yet."""
        self._open_sentence: int | None = None
        self._any_closed = False

    def documents(self, edges: Iterable[tuple[int, int, str]], size: int) -> dict[int, Document]:
        """The documents that start among `size` tokens. Each edge is a tag's next token, its line, and the tag."""
        found, token = {}, 0
        for next_token, number, line in [*edges, (size, 0, "")]:
            if next_token > token and self._new_at:
                found[token], self._new_at = self._document(), None
            token = next_token
            if line:
                self._take(number, line)
        return found

    def _take(self, number: int, line: str) -> None:
        if not (tag := _TAG.match(line)):
            self._new_at = number
            return
        element = tag[2].lower()
        self._open.pop(element, None)
        if tag[1] or ("_" not in element and line.endswith("/>")):
            self._any_closed = True
            return
        if key := element.partition("_")[2]:
            value = html.escape(html.unescape(line[tag.end(2) : -1].strip()))
            line = f'<{element} {key}="{value}">'
        self._open[element], self._new_at = (number, line), number

    def _document(self) -> Document:
        innermost_first = reversed(self._open.values())
        metadata = described(field for _, tag in innermost_first for field in attributes(tag))
        return Document(metadata.pop("id", f"{self._name}:{self._new_at}"), (), metadata)

    def note_sentences(self, kinds: np.ndarray, first_line: int) -> None:
        tags = np.flatnonzero((kinds == _Kind.SENTENCE_START) | (kinds == _Kind.SENTENCE_END))
        if len(tags):
            self._any_closed |= bool((kinds == _Kind.SENTENCE_END).any())
            self._open_sentence = first_line + int(tags[-1]) if kinds[tags[-1]] == _Kind.SENTENCE_START else None

    def check_closed(self, file: File) -> None:
        """In a file that closes its elements, one that is left open shows that the file is cut off."""
        if self._any_closed and self._open_sentence:
            raise unclosed(file, "s", self._open_sentence)
        if self._any_closed and self._open:
            element, (number, _) = self._open.popitem()
            raise unclosed(file, element, number)
