"""Turn a batch of text into integer arrays. This is the indexer's hot path.

Text is split at white space into chunks, such as `didn't,`. Arrow finds the distinct chunks, without holding the
GIL, and only those few meet the tokeniser.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import NO_HEAD, Sentence, Sentences, joined, rewritten
from deoexplore.io.cleaning import clean, tidy
from deoexplore.language import tokeniser
from deoexplore.language.definition import Language

SENTENCE_FIELDS = {"tag": "tags", "upos": "upos", "head": "heads", "relation": "relations"}
"""The field of a `Sentence` that each column of an index holds."""
_WIDE_SPACES = re.compile("[\x85\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")


@dataclass
class Encoded:
    """Pieces of text as tokens. All numbers are local to these pieces."""

    spellings: pa.Array
    """Each distinct token: the space before it if any, its text, then a tab and its lemma if the file gave one."""
    tokens: np.ndarray
    sentences: np.ndarray
    """Where each sentence starts."""
    pieces: np.ndarray
    """Where each piece starts, and then where the last one ends."""
    columns: dict[str, pa.Array] = field(default_factory=dict)


def encode_text(texts: Sequence[bytes], language: Language, sentence_per_line: bool) -> Encoded:
    """Tokenise running text, given as UTF-8, and find its sentences."""
    data = np.frombuffer(b"\n\n".join([*texts, b""]), np.uint8)
    ends = np.flatnonzero(data <= ord(" "))
    offsets = np.zeros(len(ends) + 1, np.int32)
    np.add(ends, 1, out=offsets[1:], casting="unsafe")  # A chunk keeps the byte that ends it, so nothing is copied.
    chunks = pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(data)).dictionary_encode()
    distinct = pc.utf8_slice_codeunits(chunks.dictionary, 0, -1)
    spellings, chunk_tokens = _tokenise(distinct, language)
    tokens = chunk_tokens.take(chunks.indices)
    starts = tokens.offsets.to_numpy()
    pieces = starts[np.searchsorted(offsets, np.cumsum([0, *(len(text) + 2 for text in texts)], dtype=np.int32))]
    lines = starts[1:][data.take(ends) == ord("\n")]
    if sentence_per_line:
        breaks = [lines]
    else:
        blank = lines[1:][np.diff(lines) == 0]
        breaks = [blank, starts[1:][_ends_sentence(distinct, language).take(chunks.indices.to_numpy())]]
    edges = np.sort(np.concatenate([pieces, *breaks]))
    return Encoded(spellings, tokens.values.to_numpy(), edges[:-1][np.diff(edges) > 0], pieces)


def _tokenise(chunks: pa.Array, language: Language) -> tuple[pa.Array, pa.ListArray]:
    """The distinct tokens of the chunks, and each chunk as a list of their numbers.

    Most chunks are plain letters with at most a comma or stop. Arrow cuts those, so that other threads can run.
    """
    is_plain = pc.match_substring_regex(chunks, tokeniser.PLAIN_CHUNK)
    letters = pc.ascii_rtrim(chunks, tokeniser.PLAIN_MARKS)
    marks = pc.if_else(pc.equal(letters, chunks), None, pc.utf8_slice_codeunits(chunks, -1))
    plain = pc.binary_join_element_wise(
        pc.binary_join_element_wise("", letters, " "), marks, "\t", null_handling="skip"
    )
    others = "".join(f" {chunk}\n" for chunk in chunks.filter(pc.invert(is_plain)).to_pylist())
    found = language.token_pattern.findall(_WIDE_SPACES.sub(" ", clean(others)), concurrent=False)
    cut = [line.strip("\t") or None for line in "\t".join(found).split("\n")[:-1]]
    lists = pc.split_pattern(pc.replace_with_mask(plain, pc.invert(is_plain), pa.array(cut, pa.string())), "\t")
    tokens = lists.values.dictionary_encode()
    return tokens.dictionary, pa.ListArray.from_arrays(lists.offsets, tokens.indices)


def _ends_sentence(chunks: pa.Array, language: Language) -> np.ndarray:
    ends = pc.match_substring_regex(chunks, tokeniser.SENTENCE_END).to_numpy(zero_copy_only=False)
    shortened = pc.match_substring_regex(chunks.filter(ends), tokeniser.abbreviation_pattern(language.abbreviations))
    ends[ends] = ~shortened.to_numpy(zero_copy_only=False)
    return ends


def encode_sentences(pieces: Sequence[Sentence | Sentences]) -> Encoded:
    """Keep the tokens, lemmas, tags and dependencies that a file gives."""
    table, piece_edges = joined(pieces)
    whole = Sentences(table, 0, len(table))
    is_spaced = np.roll(whole.column("spaces").to_numpy(zero_copy_only=False), 1)
    is_spaced[table.edges[:-1]] = True
    words, lemmas = (whole.column(name).dictionary_encode() for name in ("words", "lemmas"))

    # A token is a word, a lemma and a space or none. The three numbers make one, which is quicker to count than text.
    shape = len(words.dictionary), len(lemmas.dictionary), 2
    combined = np.ravel_multi_index((words.indices.to_numpy(), lemmas.indices.to_numpy(), is_spaced), shape)
    tokens = pa.array(combined).dictionary_encode()
    word, lemma, space = np.unravel_index(tokens.dictionary.to_numpy(), shape)
    word_texts = rewritten(words.dictionary, "[^!-~]", tidy).take(word)
    lemma_texts = rewritten(lemmas.dictionary, "[^!-~]", tidy).take(lemma)
    tabs = pc.if_else(pc.equal(lemma_texts, ""), "", "\t")
    spellings = pc.binary_join_element_wise(pc.if_else(space > 0, " ", ""), word_texts, tabs, lemma_texts, "")
    columns = {name: table.columns[field] for name, field in SENTENCE_FIELDS.items() if field in table.columns}
    return Encoded(spellings, tokens.indices.to_numpy(), table.edges[:-1], piece_edges, columns)


def interleave(parts: Sequence[Encoded], numbers: Sequence[Sequence[int]]) -> Encoded:
    """Put pieces that were encoded apart back in order. `numbers` has the place of each piece of each part."""
    if len(parts) == 1:
        return parts[0]
    places, lengths = np.concatenate(numbers), np.concatenate([np.diff(part.pieces) for part in parts])
    order = np.argsort(np.repeat(places, lengths), kind="stable")
    shifts = np.cumsum([0, *(len(part.spellings) for part in parts)], dtype=np.int32)
    tokens = np.concatenate([part.tokens + shift for part, shift in zip(parts, shifts, strict=False)])
    is_start = np.concatenate([np.bincount(part.sentences, minlength=len(part.tokens)) for part in parts])
    columns = {
        name: pa.concat_arrays([p.columns.get(name, pa.nulls(len(p.tokens), values.type)) for p in parts])
        .fill_null(NO_HEAD if name == "head" else "")
        .take(order)
        for part in parts
        for name, values in part.columns.items()
    }
    pieces = np.cumsum(np.append(0, lengths[np.argsort(places)]))
    spellings = pa.concat_arrays([part.spellings for part in parts])
    return Encoded(spellings, tokens[order], np.flatnonzero(is_start[order]), pieces, columns)
