"""CoNLL-U, CoNLL-U Plus and CoNLL-X. The words are the syntactic ones: French `du` is `de` and `le`.

The tests hold this reader against the `conllu` package, which is too slow for a corpus.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from deoexplore.corpus.documents import Document, Sentences, TokenTable
from deoexplore.corpus.readers import by_column
from deoexplore.corpus.readers.by_column import cell, flags
from deoexplore.corpus.readers.common import Reading, described, grouped
from deoexplore.corpus.shards import expand_spans
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_DECLARATION = re.compile(r"(?m)^# ?global\.columns *= *(.*FORM.*)")
_NEW_DOCUMENT = re.compile(r"# ?newdoc(?: id *= *(.*)|\s*$)")
_METADATA = re.compile(r"# ?(?:meta::|newdoc )([^=]+)=(.*)")
_BEFORE_A_SENTENCE = r"\n(?!1-).*\n(?=1[-\t ])"


def read(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading.name), Document(reading.name, ()))


def _items(file: File, name: str) -> Iterator[Document | Sentences]:
    declared = _DECLARATION.search(file.sample[:5000])
    columns, blocks = declared[1].split() if declared else list(COLUMNS), file.blocks()
    if "ID" not in columns:
        numbered = _numbered(file.lines())
        columns, blocks = ["ID", *columns], iter(lambda: "".join(islice(numbered, 20_000)), "")
    waiting: list[tuple[str, str]] = []
    is_first = True
    for first_line, lines in by_column.line_blocks(blocks, _BEFORE_A_SENTENCE, r"\n\n"):
        block = _Block(file, first_line, lines, columns)
        fields = block.fields(name)
        fields[0] = waiting + fields[0]
        waiting = fields.pop(block.size, [])  # These belong to the first sentence of the next block.
        if block.size:
            starts = [start for start in fields if "id" in dict(fields[start]) or (is_first and start == 0)]
            metadata = {start: described(fields[start]) for start in starts}
            documents = {start: Document(about.pop("id", name), (), about) for start, about in metadata.items()}
            yield from by_column.with_documents(block.table(), documents)
            is_first = False


def _numbered(lines: Iterable[str]) -> Iterator[str]:
    """CoNLL-U Plus need have no ID. Each word is given one, and an empty line ends a sentence."""
    count = 0
    for line in lines:
        is_word = bool(line.strip()) and not re.match(r"#(?!\t)", line)
        count = count + 1 if is_word else 0
        yield f"{count}\t{line}" if is_word else line


def _split_at_spaces(line: str, columns: int) -> list[str]:
    """Text that is pasted from a web page or an editor has spaces for tabs. A word may hold a single one."""
    widely = re.split(r"\t| {2,}", line.strip())
    return widely if len(widely) == columns or "\t" in line[3:] else line.split(None, columns - 1)


class _Block:
    """Whole sentences. One begins where the numbering does, so empty lines may be missing or doubled."""

    def __init__(self, file: File, first_line: int, lines: pa.Array, columns: Sequence[str]) -> None:
        self._file, self._first_line, self._columns = file, first_line, columns
        self._lines = pc.ascii_rtrim_whitespace(lines)
        self._is_comment = flags(pc.starts_with(self._lines, "#"))
        is_row = ~self._is_comment & (pc.binary_length(self._lines).to_numpy() > 0)
        self._row_lines = np.flatnonzero(is_row)
        self._cells = self._split(self._lines.filter(is_row))
        self._ids = self._cells["ID"]
        numbers = by_column.whole_numbers(self._ids)
        self._is_word = numbers >= 0
        self._word_rows, self._numbers = np.flatnonzero(self._is_word), numbers[self._is_word]
        self.size = len(self._numbers)
        self._check_rows()
        self._edges = by_column.edges_of(np.flatnonzero(self._numbers == 1), self.size)

    def _split(self, rows: pa.Array) -> dict[str, pa.Array]:
        """Arrow's reader of CSV takes rows with tabs. Those that it refuses may have spaces instead."""
        text = pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "\n")[0].as_buffer()
        try:
            table = csv.read_csv(
                pa.BufferReader(text),
                csv.ReadOptions(column_names=self._columns, use_threads=False, block_size=len(text) + 1),
                csv.ParseOptions(delimiter="\t", quote_char=False),
                csv.ConvertOptions(column_types=dict.fromkeys(self._columns, pa.string()), check_utf8=False),
            )
            return {name: table[place].combine_chunks() for place, name in enumerate(self._columns)}
        except pa.ArrowInvalid:
            width = len(self._columns)
            split = [_split_at_spaces(row, width) for row in rows.to_pylist()]
            whole = [cells if len(cells) == width else [""] * width for cells in split]  # An empty ID is refused.
            return {name: pa.array([row[n] for row in whole], pa.string()) for n, name in enumerate(self._columns)}

    def _check_rows(self) -> None:
        expected = np.append(0, self._numbers)[np.cumsum(self._is_word) - self._is_word] + 1
        is_sound = np.empty(len(self._ids), bool)
        is_sound[self._is_word] = (self._numbers == 1) | (self._numbers == expected[self._is_word])
        is_sound[~self._is_word] = flags(pc.match_substring_regex(self._ids.filter(~self._is_word), r"^\d+[-.]\d+$"))
        if not is_sound.all():
            row = int(is_sound.argmin())
            problem = f"expected word {expected[row]} in {len(self._columns)} columns with tabs between"
            raise self._error(f"{problem}; the file is cut off, or in another format", row)

    def _error(self, problem: str, row: int) -> InputError:
        return InputError(self._file.name, problem, self._first_line + int(self._row_lines[row]))

    def fields(self, name: str) -> dict[int, list[tuple[str, str]]]:
        """What the comments say of documents, under the place of the word that follows them."""
        places = np.flatnonzero(self._is_comment)
        places = places[flags(pc.match_substring_regex(self._lines.take(places), "^# ?(newdoc|meta::)"))]
        next_words = np.searchsorted(self._row_lines[self._word_rows], places).tolist()
        fields = defaultdict(list)
        for place, word, line in zip(places.tolist(), next_words, self._lines.take(places).to_pylist(), strict=True):
            if new := _NEW_DOCUMENT.match(line):
                fields[word].append(("id", (new[1] or "").strip() or f"{name}:{self._first_line + place}"))
            elif given := _METADATA.match(line):
                fields[word].append((given[1], given[2]))
        return fields

    def table(self) -> TokenTable:
        """The tag is XPOS, or UPOS in a sentence that has none. UPOS is kept in either case."""
        words = self._column("FORM", self._word_rows)
        tags, upos = self._given("XPOS"), self._given("UPOS")
        if tags is not None and upos is not None:
            lacks_tags = by_column.in_each_sentence(flags(pc.equal(tags, "")), self._edges)
            tags = pc.if_else(lacks_tags, upos, tags) if lacks_tags.any() else tags
        columns = {
            "words": words,
            "lemmas": self._given("LEMMA"),
            "tags": upos if tags is None else tags,
            "upos": upos,
            "relations": self._given("DEPREL"),
            "spaces": pa.array(self._spaces(words)),
        }
        present = {name: column for name, column in columns.items() if column is not None}
        return TokenTable(present | self._heads(), self._edges)

    def _column(self, name: str, rows: np.ndarray) -> pa.Array:
        if name not in self._cells:
            return pa.repeat("_", len(rows))
        return self._cells[name] if len(rows) == len(self._ids) else self._cells[name].take(rows)

    def _given(self, name: str) -> pa.Array | None:
        """A column in which `_` has become an empty string, unless it holds nothing else."""
        values = self._column(name, self._word_rows)
        is_empty = pc.equal(values, "_")
        if not is_empty.false_count:
            return None
        return pc.if_else(is_empty, "", values) if is_empty.true_count else values

    def _heads(self) -> dict[str, pa.Array]:
        written = self._column("HEAD", self._word_rows)
        numbers = by_column.whole_numbers(written)
        is_tree = by_column.are_heads(numbers, self._edges)
        is_broken = ~is_tree & by_column.in_each_sentence(flags(pc.not_equal(written, "_")), self._edges)
        if is_broken.any():
            row = int(self._word_rows[is_broken.argmax()])
            raise self._error("a HEAD is no word of this sentence; is the file cut off?", row)
        return by_column.head_column(numbers, is_tree)

    def _spaces(self, words: pa.Array) -> np.ndarray:
        """The words of a range such as `don't` have no space between them if they spell it. Those of `du` have."""

        def spaced(rows: np.ndarray) -> np.ndarray:
            return ~flags(pc.match_substring(self._column("MISC", rows), "SpaceAfter=No"))

        spaces = spaced(self._word_rows)
        others = np.flatnonzero(~self._is_word)
        if not len(others):
            return spaces
        bounds = pc.split_pattern(self._ids.take(others), "-")
        lengths = by_column.whole_numbers(cell(bounds, 1)) - by_column.whole_numbers(cell(bounds, 0)) + 1
        starts = np.searchsorted(self._word_rows, others)
        is_range = (lengths > 1) & (starts + lengths <= self.size)
        ranges, starts, stops = others[is_range], starts[is_range], (starts + lengths)[is_range]
        inside, offsets = expand_spans(starts, stops)
        spelled = pc.binary_join(pa.LargeListArray.from_arrays(offsets, words.take(inside)), "")
        spaces[inside] = np.repeat(flags(pc.not_equal(spelled, self._column("FORM", ranges))), stops - starts)
        spaces[stops - 1] = spaced(ranges)
        return spaces
