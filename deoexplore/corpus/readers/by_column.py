"""What the readers share that take some megabytes of lines at a time and work on its columns, in Arrow and NumPy."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import NO_HEAD, Document, Sentences, TokenTable
from deoexplore.corpus.readers.common import CLOSERS, SENTENCE_ENDS, cut
from deoexplore.io.decoding import File

LETTER = rb"[\w\xc3-\xe1\xe4-\xed]"
"""The first byte of a letter or digit of any script, in UTF-8."""
_MOST_DIGITS = 8
_LAST_RESORTS = rb"\n", rb"\s", rb"(?=[^\x80-\xbf])"
"""Where to cut text: at a line end, else at a space, else between any two characters."""


class Block(NamedTuple):
    """Whole lines in UTF-8, each with its line end."""

    data: bytes
    first_line: int

    @property
    def values(self) -> np.ndarray:
        """The bytes, as numbers."""
        return np.frombuffer(self.data, np.uint8)

    def split_at(self, edges: np.ndarray) -> pa.Array:
        """The stretch from each edge to the next, with no copy made."""
        offsets = pa.py_buffer(edges.astype(np.int32, copy=False))
        return pa.StringArray.from_buffers(len(edges) - 1, offsets, pa.py_buffer(self.data))

    def lines(self) -> pa.Array:
        return self.split_at(edges_after(self.values == ord("\n")))

    def stretches(self, starts: np.ndarray, stops: np.ndarray) -> pa.Array:
        """Some stretches of the text, which are in order and do not overlap."""
        if not len(starts):
            return pa.array([], pa.string())
        edges = np.empty(2 * len(starts), np.int32)
        edges[::2], edges[1::2] = starts, stops
        return pc.take(self.split_at(edges), np.arange(0, len(edges), 2, dtype=np.int32), boundscheck=False)


def blocks(file: File, *places: bytes, utf8: Iterable[bytes] | None = None) -> Iterator[Block]:
    """A file's text, or some `utf8` made from it, cut at the first of the patterns in `places` that it has."""
    first_line = 1
    for piece in cut(file.utf8() if utf8 is None else utf8, *places, *_LAST_RESORTS):
        block = Block(piece if piece.endswith(b"\n") else piece + b"\n", first_line)
        try:
            block.split_at(np.array([0, len(block.data)])).validate(full=True)
        except pa.ArrowInvalid:
            file.decoded(block.data, first_line)  # This raises the error that names the line.
        yield _with_plain_spaces(block)
        first_line += int(np.count_nonzero(block.values[: len(piece)] == ord("\n")))


def _with_plain_spaces(block: Block) -> Block:
    """No-break spaces are rare, and NumPy finds that there are none much faster than `replace` does."""
    first, second = no_break_space = "\u00a0".encode()
    if first in block.data and (block.values[np.flatnonzero(block.values == first) + 1] == second).any():
        return Block(block.data.replace(no_break_space, b" "), block.first_line)
    return block


def edges_after(is_end: np.ndarray) -> np.ndarray:
    """The edges of the stretches that end where something is true: 0, and then the place after each end."""
    ends = np.flatnonzero(is_end)
    edges = np.zeros(len(ends) + 1, np.int32)
    np.add(ends, 1, out=edges[1:], casting="unsafe")
    return edges


def flags(values: pa.BooleanArray) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)


def cell(rows: pa.ListArray, place: int | np.ndarray) -> pa.Array:
    """One cell of each row, or an empty string if the row is too short."""
    offsets = rows.offsets.to_numpy()
    places = offsets[:-1] + place
    is_missing = places >= offsets[1:]
    if not is_missing.any():
        return rows.values.take(places)
    return rows.values.take(pa.array(places, mask=is_missing)).fill_null("")


def edges_of(starts: np.ndarray, size: int) -> np.ndarray:
    """The edges of a table's sentences, from places where one starts. They may repeat, and come in any order."""
    is_edge = np.zeros(size + 1, bool)
    is_edge[starts] = is_edge[0] = is_edge[size] = True
    return np.flatnonzero(is_edge)


def after_full_stops(words: pa.Array) -> np.ndarray:
    """The places of the words that follow a full stop, or a full stop and closing quotes or brackets."""
    is_closer = flags(pc.is_in(words, pa.array(CLOSERS, pa.string())))
    is_stop = flags(pc.is_in(words, pa.array(SENTENCE_ENDS, pa.string())))
    others = np.flatnonzero(~is_closer)
    stops_before = np.cumsum(is_stop)[others]
    return others[np.diff(stops_before, prepend=0) > 0]


def in_each_sentence(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each token, whether something is true of all the tokens of its sentence."""
    return np.repeat(np.logical_and.reduceat(values, edges[:-1]), np.diff(edges))


def whole_numbers(texts: pa.Array) -> np.ndarray:
    """Each text as a number, or -1 if it is none."""
    _, offsets, data = texts.buffers()
    edges = np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset)
    return numbers_in(np.frombuffer(data or b" ", np.uint8), edges[:-1], edges[1:])


def numbers_in(data: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """The number that each stretch of some bytes spells, or -1 if it spells none."""
    lengths = stops - starts
    is_number = (lengths > 0) & (lengths <= _MOST_DIGITS)
    numbers = np.zeros(len(starts), np.int32)
    for place in range(min(lengths.max(initial=0), _MOST_DIGITS)):
        digits = data.take(starts + place, mode="clip") - np.uint8(ord("0"))  # Any other byte gives more than 9.
        goes_on = place < lengths
        is_number &= (digits <= 9) | ~goes_on
        numbers = np.where(goes_on, 10 * numbers + digits, numbers)
    return np.where(is_number, numbers, -1)


def are_heads(numbers: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each token, whether every number in its sentence is that of a word in it, or 0."""
    lengths = np.diff(edges)
    return in_each_sentence((numbers >= 0) & (numbers <= np.repeat(lengths, lengths)), edges)


def head_column(numbers: np.ndarray, is_tree: np.ndarray) -> dict[str, pa.Array]:
    return {"heads": pa.array(np.where(is_tree, numbers, NO_HEAD), pa.int32())} if is_tree.any() else {}


def with_documents(table: TokenTable, documents: Mapping[int, Document]) -> Iterator[Document | Sentences]:
    """A table's sentences, for `grouped`. Each document comes before the token at which it starts."""
    starting = dict(zip(np.searchsorted(table.edges, list(documents)).tolist(), documents.values(), strict=True))
    for first, stop in pairwise([*sorted({0, *starting}), len(table)]):
        if first in starting:
            yield starting[first]
        if stop > first:
            yield Sentences(table, first, stop)
