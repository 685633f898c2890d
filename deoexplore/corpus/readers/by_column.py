"""What the readers share that take a megabyte of lines at a time and work on its columns, in Arrow and NumPy."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import NO_HEAD, Document, Sentences, TokenTable
from deoexplore.corpus.readers.common import CLOSERS, SENTENCE_ENDS, cut


def line_blocks(blocks: Iterable[str], *places: str) -> Iterator[tuple[int, pa.Array]]:
    """Arrays of lines with their line ends, and the number of each array's first line.

    The text is cut at the first of the patterns in `places` that it has.
    """
    first = 1
    for piece in cut(blocks, *places, r"\n", r"\s"):
        data = piece.encode() if piece.endswith("\n") else f"{piece}\n".encode()
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
        offsets = np.append(0, ends).astype(np.int32)
        yield first, pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(data))
        first += len(ends) - (not piece.endswith("\n"))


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
    is_number = pc.and_(pc.ascii_is_decimal(texts), pc.less(pc.binary_length(texts), 9))
    return (texts if is_number.false_count == 0 else pc.if_else(is_number, texts, "-1")).cast(pa.int32()).to_numpy()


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
