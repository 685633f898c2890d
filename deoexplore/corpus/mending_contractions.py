"""Splitting *don't* into *do* and *n't* in a file that has it as one token, as the Brown corpus does.

Left whole, it would be no negation to any word list or rule. Both parts keep the tags of the whole.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from deoexplore.corpus.documents import Piece, Sentence, Sentences, TokenTable, plain

WHOLE = r"^([A-Za-z]+)([nN]['’][tT])$"
"""Matches such a token. Its groups are the verb and the negation."""

_SIGNS = [re.compile(f"{mark}(?<=[A-Za-z][nN]{mark})[tT]".encode()) for mark in "'’"]
"""These begin with the apostrophe, which is rare, and so are quick to search for."""
_AUXILIARY = "^(aux|cop)"
_split_tables: WeakKeyDictionary[TokenTable, TokenTable] = WeakKeyDictionary()
"""Many documents share a table, which is split only once."""


def split_contractions(content: Iterable[Piece], mended: Counter[str]) -> Iterator[Piece]:
    """A document's content, with each *n't* as a token of its own. Those that are split are counted in `mended`."""
    for piece in content:
        if isinstance(piece, str) or not _may_have_one(piece.utf8()):
            yield piece
            continue
        whole = Sentences(TokenTable.of([piece]), 0, 1) if isinstance(piece, Sentence) else piece
        if whole.table not in _split_tables:
            _split_tables[whole.table] = _split(whole.table)
        split = whole._replace(table=_split_tables[whole.table])
        mended["tokens such as don't, now do and n't"] += split.size - whole.size
        yield next(split.each()) if isinstance(piece, Sentence) else split


def _may_have_one(text: bytes) -> bool:
    return any(sign.search(text) for sign in _SIGNS)


def _split(table: TokenTable) -> TokenTable:
    """The same sentences, in which each whole contraction takes two rows."""
    words = table.columns["words"].dictionary_encode()
    is_whole = pc.match_substring_regex(words.dictionary, WHOLE).take(words.indices).to_numpy(zero_copy_only=False)
    new_places = np.append(0, np.cumsum(1 + is_whole))
    rows = np.repeat(np.arange(len(words)), 1 + is_whole)
    columns = {name: values.take(rows) for name, values in table.columns.items()}

    is_part = is_whole[rows]
    is_negation = np.diff(rows, prepend=-1) == 0
    parts = pc.replace_substring_regex(plain(words.filter(is_whole)), WHOLE, r"\1 \2")
    columns["words"] = pc.replace_with_mask(plain(columns["words"]), is_part, pc.split_pattern(parts, " ").flatten())
    columns["spaces"] = pc.and_(columns.get("spaces", True), ~is_part | is_negation)
    if "lemmas" in columns:
        columns["lemmas"] = pc.if_else(is_part, "", plain(columns["lemmas"]))
    split = TokenTable(columns, new_places[table.edges])
    if "heads" in columns:
        _renumber_heads(split, table, rows, new_places)
        _attach_negations(split, is_negation)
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


def _attach_negations(split: TokenTable, is_negation: np.ndarray) -> None:
    """As in Universal Dependencies, a negation modifies its verb, or the head of that if it is an auxiliary."""
    heads = split.columns["heads"].to_numpy()
    relations = plain(Sentences(split, 0, len(split)).column("relations"))
    is_parsed = is_negation & (heads >= 0)
    is_auxiliary = pc.match_substring_regex(relations, _AUXILIARY).to_numpy(zero_copy_only=False)
    previous_word = np.arange(len(heads)) - _sentence_starts(split)
    split.columns["heads"] = pa.array(np.where(is_parsed & ~is_auxiliary, previous_word, heads), pa.int32())
    if "relations" in split.columns:
        split.columns["relations"] = pc.if_else(is_parsed, "advmod", relations)
