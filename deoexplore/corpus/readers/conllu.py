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

from deoexplore.corpus.documents import Document, Sentences, TokenTable
from deoexplore.corpus.readers import by_column
from deoexplore.corpus.readers.by_column import cell, flags
from deoexplore.corpus.readers.common import Reading, described, grouped
from deoexplore.corpus.readers.conllu_rows import Rows
from deoexplore.corpus.shards import expand_spans
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_DECLARATION = re.compile(r"(?m)^# ?global\.columns *= *(.*FORM.*)")
_NEW_DOCUMENT = re.compile(r"# ?newdoc(?: id *= *(.*)|\s*$)")
_METADATA = re.compile(r"# ?(?:meta::|newdoc )([^=]+)=(.*)")
_BEFORE_A_SENTENCE = rb"\n(?!1-).*\n(?=1[-\t ])"


def read(file: File, reading: Reading) -> Iterator[Document]:
    return grouped(_items(file, reading.name), Document(reading.name, ()))


def _items(file: File, name: str) -> Iterator[Document | Sentences]:
    declared = _DECLARATION.search(file.sample[:5000])
    columns, utf8 = declared[1].split() if declared else list(COLUMNS), None
    if "ID" not in columns:
        numbered = _numbered(file.lines())
        columns, utf8 = ["ID", *columns], iter(lambda: "".join(islice(numbered, 20_000)).encode(), b"")
    waiting: list[tuple[str, str]] = []
    is_first = True
    for lines in by_column.blocks(file, _BEFORE_A_SENTENCE, rb"\n\n", utf8=utf8):
        block = _Block(file, lines, columns)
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


class _Block:
    """Whole sentences. One begins where the numbering does, so empty lines may be missing or doubled."""

    def __init__(self, file: File, block: by_column.Block, columns: Sequence[str]) -> None:
        self._file, self._first_line = file, block.first_line
        self._rows = Rows(block, columns)
        numbers = self._rows.numbers("ID", np.arange(len(self._rows.lines)))
        self._is_word = numbers >= 0
        self._word_rows, self._numbers = np.flatnonzero(self._is_word), numbers[self._is_word]
        self._other_rows = np.flatnonzero(~self._is_word)
        self._other_ids = self._rows.cells("ID", self._other_rows)
        self.size = len(self._numbers)
        self._check_rows()
        self._edges = by_column.edges_of(np.flatnonzero(self._numbers == 1), self.size)

    def _check_rows(self) -> None:
        """Words must count up from 1. Any other row must be a range such as `2-3`, or an empty node such as `4.1`."""
        expected = np.append(0, self._numbers) + 1
        is_sound = np.empty(len(self._is_word), bool)
        is_sound[self._is_word] = (self._numbers == 1) | (self._numbers == expected[:-1])
        is_sound[self._other_rows] = flags(pc.match_substring_regex(self._other_ids, r"^\d+[-.]\d+$"))
        if not is_sound.all():
            row = int(is_sound.argmin())
            word = expected[np.count_nonzero(self._is_word[:row])]
            problem = f"expected word {word} in {len(self._rows.columns)} columns with tabs between"
            raise self._error(f"{problem}; the file is cut off, or in another format", row)

    def _error(self, problem: str, row: int) -> InputError:
        return InputError(self._file.name, problem, self._first_line + int(self._rows.lines[row]))

    def fields(self, name: str) -> dict[int, list[tuple[str, str]]]:
        """What the comments say of documents, under the place of the word that follows them."""
        comments = self._rows.comments()
        is_about_a_document = flags(pc.match_substring_regex(comments, "^# ?(newdoc|meta::)"))
        places = self._rows.comment_lines[is_about_a_document]
        next_words = np.searchsorted(self._rows.lines[self._word_rows], places).tolist()
        lines = comments.filter(is_about_a_document).to_pylist()
        fields = defaultdict(list)
        for place, word, line in zip(places.tolist(), next_words, lines, strict=True):
            if new := _NEW_DOCUMENT.match(line):
                fields[word].append(("id", (new[1] or "").strip() or f"{name}:{self._first_line + place}"))
            elif given := _METADATA.match(line):
                fields[word].append((given[1], given[2]))
        return fields

    def table(self) -> TokenTable:
        """The tag is XPOS, or UPOS in a sentence that has none. UPOS is kept in either case."""
        words = self._rows.cells("FORM", self._word_rows)
        tags, upos = self._given("XPOS"), self._given("UPOS")
        if tags is not None and upos is not None:
            lacks_tags = by_column.in_each_sentence(flags(pc.equal(tags, "")), self._edges)
            tags = pc.if_else(lacks_tags, upos, tags) if lacks_tags.any() else tags
        spaces, fused = self._as_written(words)
        columns = {
            "words": words,
            "lemmas": self._given("LEMMA"),
            "tags": upos if tags is None else tags,
            "upos": upos,
            "relations": self._given("DEPREL"),
            "spaces": pa.array(spaces),
        }
        present = {name: column for name, column in columns.items() if column is not None}
        return TokenTable(present | self._heads(), self._edges, fused)

    def _given(self, name: str) -> pa.Array | None:
        """A column in which `_` has become an empty string, unless it holds nothing else."""
        values = self._rows.cells(name, self._word_rows, blank="")
        return values if pc.max(pc.binary_length(values)).as_py() else None

    def _heads(self) -> dict[str, pa.Array]:
        numbers = self._rows.numbers("HEAD", self._word_rows)
        is_tree = by_column.are_heads(numbers, self._edges)
        if not is_tree.all():
            has_head = flags(pc.not_equal(self._rows.cells("HEAD", self._word_rows), "_"))
            is_broken = ~is_tree & by_column.in_each_sentence(has_head, self._edges)
            if is_broken.any():
                row = int(self._word_rows[is_broken.argmax()])
                raise self._error("a HEAD is no word of this sentence; is the file cut off?", row)
        return by_column.head_column(numbers, is_tree)

    def _as_written(self, words: pa.Array) -> tuple[np.ndarray, dict[str, str]]:
        """Whether a space follows each word, and the words of each range that they do not spell, such as `du`.

        The words of a range such as `don't`, which they do spell, have no space between them.
        """
        is_spaced = ~self._rows.hold("MISC", b"SpaceAfter=No")
        spaces = is_spaced[self._word_rows]
        others = self._other_rows
        if not len(others):
            return spaces, {}
        bounds = pc.split_pattern(self._other_ids, "-")
        lengths = by_column.whole_numbers(cell(bounds, 1)) - by_column.whole_numbers(cell(bounds, 0)) + 1
        starts = np.searchsorted(self._word_rows, others)
        is_range = (lengths > 1) & (starts + lengths <= self.size)
        ranges, starts, stops = others[is_range], starts[is_range], (starts + lengths)[is_range]
        inside, offsets = expand_spans(starts, stops)
        parts, written = pa.LargeListArray.from_arrays(offsets, words.take(inside)), self._rows.cells("FORM", ranges)
        is_fused = pc.not_equal(pc.binary_join(parts, ""), written)
        spaces[inside] = np.repeat(flags(is_fused), stops - starts)
        spaces[stops - 1] = is_spaced[ranges]
        pairs = pc.binary_join_element_wise(written, pc.binary_join(parts, " "), "\t").filter(is_fused)
        return spaces, dict(pair.split("\t") for pair in pairs.unique().to_pylist())
