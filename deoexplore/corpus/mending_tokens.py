"""Mending those of a file's own tokens that would hide an English negation, an NPI or a bracket from every rule.

The Brown corpus has *don't* as one token, Moses has *don 't*, and spaCy has *do nt*. All become *do* and *n't*. The
parts of a token keep the tags of the whole.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import Piece, Sentence, Sentences, TokenTable, plain, rewritten
from deoexplore.corpus.readers.by_column import flags
from deoexplore.corpus.readers.common import unescaped
from deoexplore.corpus.readers.penn import as_written
from deoexplore.language.contractions import CLITIC, JOINED, NEGATED
from deoexplore.language.folding import APOSTROPHE_MARKS

_ESCAPED = r"^-[LR][RSC]B-$|&\w+;"
_ENDING = r"(?:(?<=[a-z]n{0})t|(?<=n {0})t|(?:(?<=body{0})|(?<=thing{0})|(?<=one{0}))[sdl])"
_SIGNS = [
    *((mark.encode()[-1:], f"{mark}(?i:{_ENDING.format(mark)})") for mark in APOSTROPHE_MARKS),
    (b" nt ", " nt "),
    (b"&", r"&\w+;"),
    (b"B-", "-[LR][RSC]B-"),
]
_SEARCHES = [(needed, re.compile(sign.encode())) for needed, sign in _SIGNS]
"""Patterns for text that may need mending, each with some bytes that it needs, which are much quicker to look for."""
_AUXILIARY = "^(aux|cop)"
_mended_tables: WeakKeyDictionary[TokenTable, TokenTable] = WeakKeyDictionary()
"""Many documents share a table, which is mended only once."""


def mend_tokens(content: Iterable[Piece], mended: Counter[str]) -> Iterator[Piece]:
    """A document's content with its tokens mended. What is done to them is counted in `mended`."""
    for piece in content:
        if isinstance(piece, str) or not _may_need_mending(piece.utf8()):
            yield piece
            continue
        given = Sentences(TokenTable.of([piece]), 0, 1) if isinstance(piece, Sentence) else piece
        if given.table not in _mended_tables:
            _mended_tables[given.table] = _split(_respelled(given.table, mended), mended)
        result = given._replace(table=_mended_tables[given.table])
        yield next(result.each()) if isinstance(piece, Sentence) else result


def _may_need_mending(text: bytes) -> bool:
    return any(needed in text and pattern.search(text) for needed, pattern in _SEARCHES)


def _matching(words: pa.Array, pattern: str) -> np.ndarray:
    """Whether each word matches. Only the distinct ones are tried."""
    coded = words.dictionary_encode()
    return flags(pc.match_substring_regex(coded.dictionary, pattern).take(coded.indices))


def _respelled(table: TokenTable, mended: Counter[str]) -> TokenTable:
    """The same tokens without escapes, and with *do n't* for *don 't* and *do nt*."""
    given = table.columns["words"].dictionary_encode()
    distinct = rewritten(given.dictionary, _ESCAPED, lambda word: unescaped(as_written([word])[0]))
    coded = pa.DictionaryArray.from_arrays(given.indices, distinct)
    words = plain(coded)
    is_ending = _matching(coded, "^(?:'t|nt)$")
    is_ending[table.edges[:-1]] = False
    if is_ending.any():
        endings = np.flatnonzero(is_ending)
        pairs = pc.binary_join_element_wise(words.take(endings - 1), words.take(endings), "")
        is_negated = _matching(pairs, f"(?i)^(?:{NEGATED})n'?t$")
        whole = pc.replace_substring_regex(pairs.filter(is_negated), "(?i)n'?t$", " n't")
        is_part = np.isin(np.arange(len(words)), [endings[is_negated] - 1, endings[is_negated]])
        words = pc.replace_with_mask(words, is_part, pc.split_pattern(whole, " ").flatten())
    mended["tokens such as -LRB- and 't, now ( and n't"] += pc.not_equal(words, plain(given)).true_count
    return replace(table, columns=table.columns | {"words": words})


def _split(table: TokenTable, mended: Counter[str]) -> TokenTable:
    """The same sentences, in which each part of a token such as *don't* or *nobody's* has a row."""
    words = table.columns["words"]
    is_whole = _matching(words, JOINED)
    if not is_whole.any():
        return table
    mended["tokens such as don't, now do and n't"] += int(is_whole.sum())
    parts = pc.split_pattern(pc.replace_substring_regex(words.filter(is_whole), CLITIC, r" \0"), " ")
    lengths = np.ones(len(words), np.int64)
    lengths[is_whole] = parts.value_lengths()
    new_places = np.append(0, np.cumsum(lengths))
    rows = np.repeat(np.arange(len(words)), lengths)
    columns = {name: values.take(rows) for name, values in table.columns.items()}

    is_part = is_whole[rows]
    is_last_part = np.diff(rows, append=len(words)) > 0
    columns["words"] = pc.replace_with_mask(columns["words"], is_part, parts.flatten())
    columns["spaces"] = pc.and_(columns.get("spaces", True), is_last_part)
    if "lemmas" in columns:
        columns["lemmas"] = pc.if_else(is_part, "", plain(columns["lemmas"]))
    split = replace(table, columns=columns, edges=new_places[table.edges])
    if "heads" in columns:
        _renumber_heads(split, table, rows, new_places)
        _attach_clitics(split, new_places[rows])
    return split


def _sentence_starts(table: TokenTable) -> np.ndarray:
    """For each token, the row at which its sentence starts."""
    return np.repeat(table.edges[:-1], np.diff(table.edges))


def _renumber_heads(split: TokenTable, table: TokenTable, rows: np.ndarray, new_places: np.ndarray) -> None:
    """Heads are counted from the sentence's start, so those after a contraction move on."""
    heads = split.columns["heads"].to_numpy()
    head_rows = _sentence_starts(table)[rows] + heads - 1
    moved = new_places.take(head_rows, mode="clip") - _sentence_starts(split) + 1
    split.columns["heads"] = pa.array(np.where(heads > 0, moved, heads), pa.int32())


def _attach_clitics(split: TokenTable, first_parts: np.ndarray) -> None:
    """As in Universal Dependencies, a clitic depends on its word, or on the head of that if it is an auxiliary."""
    heads = split.columns["heads"].to_numpy()
    relations = plain(Sentences(split, 0, len(split)).column("relations"))
    is_clitic = (first_parts != np.arange(len(heads))) & (heads >= 0)
    own_words = first_parts - _sentence_starts(split) + 1
    heads = np.where(is_clitic & ~_matching(relations, _AUXILIARY), own_words, heads)
    split.columns["heads"] = pa.array(heads, pa.int32())
    if "relations" in split.columns:
        is_negation = _matching(split.columns["words"], "(?i)^n.t$")
        split.columns["relations"] = pc.if_else(is_clitic, pc.if_else(is_negation, "advmod", "dep"), relations)
