"""What every reader yields and the indexer takes: documents of running text and of tokenised sentences.

The formats that large tagged corpora come in give many sentences at once, as Arrow columns, so that no token
becomes a Python object.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NO_HEAD = -1
MISSING: dict[str, Any] = {
    "words": "",
    "lemmas": "",
    "tags": "",
    "heads": NO_HEAD,
    "relations": "",
    "spaces": True,
    "upos": "",
}
"""The fields of a `Sentence`, and what a token without one has in its column."""
_TYPES = {str: pa.string(), int: pa.int32(), bool: pa.bool_()}


@dataclass(slots=True)
class Sentence:
    """A sentence that is already tokenised. Each column is absent, or has a value for every word.

    Args:
        words: Its tokens.
        lemmas: Their lemmas.
        tags: Their tags, in any tag set.
        heads: Each one's head, as in CoNLL-U.
        relations: Each one's relation to its head.
        spaces: Whether a space follows each.
        upos: Their universal word classes.

    Example:
        Sentence(["Nobody", "came"], lemmas=["nobody", "come"], tags=["NN", "VBD"])
    """

    words: Sequence[str]
    lemmas: Sequence[str] | None = None
    """An empty string where a word has none; so too for tags and relations."""
    tags: Sequence[str] | None = None
    heads: Sequence[int] | None = None
    """As in CoNLL-U: the head's number in the sentence, from 1, and 0 for the root."""
    relations: Sequence[str] | None = None
    spaces: Sequence[bool] | None = None
    """Whether a space follows each word. If absent, one does."""
    upos: Sequence[str] | None = None
    """Universal Dependencies' word classes, such as `NOUN`, if the file has them beside its own `tags`."""

    @property
    def size(self) -> int:
        """The number of tokens."""
        return len(self.words)

    def utf8(self) -> bytes:
        """The words, with spaces between them."""
        return " ".join(self.words).replace("\u00a0", " ").encode(errors="replace")


@dataclass(eq=False)
class TokenTable:
    """A row for each token, and a column for each field of `Sentence` that any of them has."""

    columns: dict[str, pa.Array]
    """A column of text may be dictionary-encoded already, which spares the indexer that work."""
    edges: np.ndarray
    """Where each sentence starts, and then where the last one ends."""
    fused: Mapping[str, str] = field(default_factory=dict)
    """The written words that are here as others, which do not spell them: German *im* as *in dem*."""

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "TokenTable":
        def column(name: str, missing: Any) -> pa.Array:
            values = (getattr(sentence, name) or repeat(missing, len(sentence.words)) for sentence in sentences)
            return pa.array(list(chain.from_iterable(values)), _TYPES[type(missing)])

        present = [name for name in MISSING if any(getattr(sentence, name) for sentence in sentences)]
        edges = np.cumsum([0, *(len(sentence.words) for sentence in sentences)])
        return cls({name: column(name, MISSING[name]) for name in present}, edges)

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.edges) - 1

    @cached_property
    def written(self) -> tuple[bytes, np.ndarray]:
        """The sentences end to end in UTF-8, with spaces between their words, and where each starts."""
        texts = pc.binary_join(pa.ListArray.from_arrays(self.edges, plain(self.columns["words"])), " ")
        _, offsets, data = texts.buffers()
        return data.to_pybytes(), np.frombuffer(offsets, np.int32, len(texts) + 1)


class Sentences(NamedTuple):
    """Some consecutive sentences of a table: those that belong to one document."""

    table: TokenTable
    first: int
    stop: int

    @property
    def size(self) -> int:
        """The number of tokens."""
        return int(self.table.edges[self.stop] - self.table.edges[self.first])

    def utf8(self) -> bytes:
        text, starts = self.table.written
        return text[starts[self.first] : starts[self.stop]]

    def column(self, name: str) -> pa.Array:
        if name not in self.table.columns:
            return pa.repeat(pa.scalar(MISSING[name], _TYPES[type(MISSING[name])]), self.size)
        return self.table.columns[name].slice(self.table.edges[self.first], self.size)

    def each(self) -> Iterator[Sentence]:
        """The sentences one by one. A field that no word of a sentence has is None."""
        for first in range(self.first, self.stop, 200):  # A preview wants only the first few.
            yield from Sentences(self.table, first, min(first + 200, self.stop))._all()

    def _all(self) -> Iterator[Sentence]:
        lists = {name: plain(self.column(name)).to_pylist() for name in self.table.columns}
        edges = self.table.edges[self.first : self.stop + 1] - self.table.edges[self.first]
        for start, stop in pairwise(edges.tolist()):
            fields = {name: values[start:stop] for name, values in lists.items()}
            given = {name: values for name, values in fields.items() if values.count(MISSING[name]) < len(values)}
            yield Sentence(**given | {"words": fields["words"]})


Piece = str | Sentence | Sentences


@dataclass(slots=True)
class Document:
    """One text of a corpus."""

    name: str
    content: Iterable[Piece]
    """Running text and tokenised sentences, in order, and read only once.

    No sentence continues from one string to the next, so a huge document can be a generator of strings of a few
    megabytes each. Within a string, a blank line ends a sentence and a single line break does not.
    """
    metadata: Mapping[str, str] = field(default_factory=dict)
    sentence_per_line: bool = False
    """Whether sentences in the strings end at line breaks, and nowhere else."""


def one_by_one(content: Iterable[Piece]) -> Iterator[str | Sentence]:
    """A document's content, with each sentence by itself."""
    for piece in content:
        if isinstance(piece, Sentences):
            yield from piece.each()
        else:
            yield piece


def joined(pieces: Sequence[Sentence | Sentences]) -> tuple[TokenTable, np.ndarray]:
    """One table of all the pieces, and where in it each piece starts and the last one ends."""
    runs: list[Sentences | list[Sentence]] = []
    for piece in pieces:
        last = runs[-1] if runs else None
        if isinstance(piece, Sentence):
            if isinstance(last, list):
                last.append(piece)
            else:
                runs.append([piece])
        elif isinstance(last, Sentences) and last.table is piece.table and last.stop == piece.first:
            runs[-1] = Sentences(last.table, last.first, piece.stop)
        else:
            runs.append(piece)
    parts = [Sentences(TokenTable.of(run), 0, len(run)) if isinstance(run, list) else run for run in runs]
    names = {name for part in parts for name in part.table.columns}
    columns = {name: _end_to_end([part.column(name) for part in parts]) for name in names}
    lengths = np.concatenate([np.diff(part.table.edges[part.first : part.stop + 1]) for part in parts])
    edges = np.append(0, np.cumsum(lengths))
    sentence_counts = [1 if isinstance(piece, Sentence) else piece.stop - piece.first for piece in pieces]
    return TokenTable(columns, edges), edges[np.cumsum([0, *sentence_counts])]


def _end_to_end(arrays: list[pa.Array]) -> pa.Array:
    are_alike = len({array.type for array in arrays}) == 1
    return pa.concat_arrays(arrays if are_alike else [plain(array) for array in arrays])


def plain(values: pa.Array) -> pa.Array:
    """A column that is not dictionary-encoded."""
    return values.dictionary_decode() if pa.types.is_dictionary(values.type) else values


def rewritten(values: pa.Array, pattern: str, rewrite: Callable[[str], str]) -> pa.Array:
    """Strings, of which the few that match a pattern have been through a Python function."""
    is_odd = pc.match_substring_regex(values, pattern)
    if not is_odd.true_count:
        return values
    replacements = pa.array([rewrite(value) for value in values.filter(is_odd).to_pylist()], pa.string())
    return pc.replace_with_mask(values, is_odd, replacements)
