"""Turn a batch of text into integer arrays. This is the indexer's hot path."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus import encoding_chunks
from deoexplore.corpus.documents import NO_HEAD, Sentence, Sentences, joined, plain, rewritten
from deoexplore.io.cleaning import tidy
from deoexplore.language import tokeniser
from deoexplore.language.definition import Language

SENTENCE_FIELDS = {"tag": "tags", "upos": "upos", "head": "heads", "relation": "relations"}
"""The field of a `Sentence` that each column of an index holds."""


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
    chunks, first_chunks = encoding_chunks.split(texts)
    distinct = pc.utf8_slice_codeunits(chunks.dictionary, 0, -1)
    spellings, token_lists = encoding_chunks.tokenise(distinct, language)
    tokens, chunk_starts = encoding_chunks.take_lists(token_lists, chunks.indices)

    def after(is_wanted: np.ndarray) -> np.ndarray:
        """The position after each occurrence of some of the distinct chunks."""
        occurs = pc.take(is_wanted.view(np.uint8), chunks.indices, boundscheck=False)
        return chunk_starts[np.flatnonzero(occurs.to_numpy().view(bool)) + 1]

    line_ends = after(pc.ends_with(chunks.dictionary, "\n").to_numpy(zero_copy_only=False))
    if sentence_per_line:
        sentence_ends = line_ends
    else:
        blank_lines = line_ends[1:][np.diff(line_ends) == 0]
        sentence_ends = np.concatenate([blank_lines, after(_ends_sentence(distinct, language))])
    pieces = chunk_starts[first_chunks]
    edges = np.sort(np.concatenate([pieces, sentence_ends]))
    return Encoded(spellings, tokens, edges[:-1][np.diff(edges) > 0], pieces)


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
        name: pa.concat_arrays([plain(p.columns.get(name, pa.nulls(len(p.tokens), values.type))) for p in parts])
        .fill_null(NO_HEAD if name == "head" else "")
        .take(order)
        for part in parts
        for name, values in part.columns.items()
    }
    pieces = np.cumsum(np.append(0, lengths[np.argsort(places)]))
    spellings = pa.concat_arrays([part.spellings for part in parts])
    return Encoded(spellings, tokens[order], np.flatnonzero(is_start[order]), pieces, columns)
