"""Tokenising by chunks. A chunk is what stands between white space, such as `didn't,`.

A text of millions of chunks has only some thousands of distinct ones, and only those are cut into tokens. Arrow and
NumPy do nearly all of the work, without holding the GIL.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.io.cleaning import clean
from deoexplore.language import tokeniser
from deoexplore.language.definition import Language

BLOCK_BYTES = 500_000
"""Text is split a block at a time, which stays in the processor's cache. That is three times as fast."""

_BLANK_LINE = b"\n\n"
_WIDE_SPACES = re.compile("[\x85\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_BEGINS_MARK = np.isin(np.arange(256), [mark.encode()[0] for mark in tokeniser.PLAIN_MARKS])
"""For each byte, whether a plain mark begins with it in UTF-8. No plain letter begins with such a byte."""


def split(texts: Sequence[bytes]) -> tuple[pa.DictionaryArray, np.ndarray]:
    """The chunks of some texts, and the number of each text's first chunk, followed by the number of chunks.

    Each chunk keeps the byte of white space that ends it, and a blank line follows each text.
    """
    edges = np.cumsum([0, *map(len, texts)]) + len(_BLANK_LINE) * np.arange(len(texts) + 1)
    _, first_texts = np.unique(edges[:-1] // BLOCK_BYTES, return_index=True)
    blocks, first_chunks, total = [], [], 0
    for first, stop in pairwise([*first_texts, len(texts)]):
        data = np.frombuffer(_BLANK_LINE.join([*texts[first:stop], b""]), np.uint8)
        spaces = np.flatnonzero(data <= ord(" "))
        blocks.append(_cut_before(data, spaces[:-1] + 1))
        first_chunks.append(total + spaces.searchsorted(edges[first:stop] - edges[first]))
        total += len(spaces)
    coded = pa.chunked_array(blocks).dictionary_encode().chunks
    numbers = pa.concat_arrays([block.indices for block in coded])
    chunks = pa.DictionaryArray.from_arrays(numbers, coded[-1].dictionary, safe=False)
    return chunks, np.concatenate([*first_chunks, [total]])


def _cut_before(data: np.ndarray, places: np.ndarray) -> pa.StringArray:
    """Bytes as strings, with a new string at each of the places. The bytes are not copied."""
    offsets = np.concatenate([[0], places, [len(data)]], dtype=np.int32)
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))


def tokenise(chunks: pa.Array, language: Language) -> tuple[pa.Array, pa.ListArray]:
    """The distinct tokens of chunks that have no white space, and each chunk as a list of their numbers."""
    pattern = tokeniser.not_plain_pattern(language.proclitics, language.enclitics)
    needs_rules = pc.match_substring_regex(chunks, pattern).to_numpy(zero_copy_only=False)
    parts = [_cut_at_marks(chunks.filter(~needs_rules)), _cut_by_rules(chunks.filter(needs_rules), language)]
    plain_first = np.argsort(needs_rules, kind="stable")
    lists = pa.concat_arrays(parts).take(pc.inverse_permutation(plain_first))
    tokens = lists.values.dictionary_encode()
    return tokens.dictionary, pa.ListArray.from_arrays(lists.offsets, tokens.indices)


def _cut_at_marks(chunks: pa.Array) -> pa.ListArray:
    """The tokens of plain chunks: each mark is one, and so is each word between marks."""
    if not len(chunks):
        return pa.array([], pa.list_(pa.string()))
    spaced = pc.utf8_replace_slice(chunks, 0, 0, " ")
    size = pc.sum(pc.binary_length(spaced)).as_py()
    data = np.frombuffer(spaced.buffers()[2], np.uint8, size)
    characters = np.flatnonzero(data >> 6 != 0b10)  # In UTF-8, the bytes that continue a character begin with 10.
    first_bytes = data[characters]
    is_mark, is_space = _BEGINS_MARK[first_bytes], first_bytes == ord(" ")
    begins_token = is_space.copy()
    begins_token[1:] |= (is_mark[1:] | is_mark[:-1]) & ~is_space[:-1]
    tokens = _cut_before(data, characters[begins_token][1:])
    first_tokens = np.flatnonzero(is_space[begins_token])
    return pa.ListArray.from_arrays(np.append(first_tokens, len(tokens)), tokens)


def _cut_by_rules(chunks: pa.Array, language: Language) -> pa.ListArray:
    """The tokens of any chunks, by one search with the language's pattern."""
    lines = "".join(f" {chunk}\n" for chunk in chunks.to_pylist())
    found = language.token_pattern.findall(_WIDE_SPACES.sub(" ", clean(lines)), concurrent=False)
    tabbed = [line.strip("\t") or None for line in "\t".join(found).split("\n")[:-1]]
    return pc.split_pattern(pa.array(tabbed, pa.string()), "\t")


def take_lists(lists: pa.ListArray, numbers: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The lists with these numbers end to end, and where each starts, followed by where the last one ends.

    Arrow takes strings twice as fast as lists, so each list of 32-bit numbers passes for a string of bytes.
    """
    byte_offsets = pa.py_buffer(lists.offsets.to_numpy() * 4)
    strings = pa.Array.from_buffers(pa.binary(), len(lists), [None, byte_offsets, lists.values.buffers()[1]])
    _, offsets, data = pc.take(strings, numbers, boundscheck=False).buffers()
    starts = np.frombuffer(offsets, np.int32, len(numbers) + 1) // 4
    return np.frombuffer(data, np.int32, starts[-1]), starts
