"""A sample of each lexeme's occurrences in a corpus.

An occurrence has the lexeme as its form or lemma, and a tag of its class. A lexeme that never has such a tag, or has no
class, takes all its occurrences. To find them, each token gets a key: one number for its token id and its tag's class.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.knowledge.catvar import Lexeme
from deoexplore.semantics.syntax.columns import BROAD_CLASSES, broad_classes, class_column

SAMPLE = 300
"""About this many occurrences of a word are read, however frequent it is."""


class Occurrences(NamedTuple):
    counts: np.ndarray
    """How often each lexeme occurs."""
    positions: np.ndarray
    """Where each sampled occurrence stands."""
    rows: np.ndarray
    """The number of the lexeme that each sampled occurrence belongs to."""


def sample_occurrences(corpus: Corpus, lexemes: Sequence[Lexeme], tokens: int | None = None) -> Occurrences:
    """Count and sample the lexemes in the first `tokens` of a corpus, or in all of it. The sample is repeatable."""
    limit = tokens or corpus.info.tokens
    key_counts = np.zeros(len(corpus.lemmas.of) * _class_count(corpus), np.int64)
    for _, keys in _keys(corpus, limit):
        key_counts += np.bincount(keys, minlength=len(key_counts))
    lexemes_of_key = _lexemes_of_key(corpus, lexemes, key_counts)
    counts = lexemes_of_key.T @ key_counts

    # A token is taken for a lexeme if its draw is below that lexeme's rate. Most are below no rate, and go at once.
    rates = SAMPLE / np.maximum(counts, SAMPLE)
    highest_rate = sparse.csr_array(lexemes_of_key * rates).max(axis=1).toarray().astype(np.float32)
    random = np.random.default_rng(0)
    positions, rows = [], []
    for start, keys in _keys(corpus, limit):
        draws = random.random(len(keys), np.float32)
        possible = np.flatnonzero(draws < highest_rate[keys])
        which, lexeme = lexemes_of_key[keys[possible]].nonzero()
        token = possible[which]
        is_taken = draws[token] < rates[lexeme]
        positions.append(start + token[is_taken])
        rows.append(lexeme[is_taken])
    return Occurrences(counts, np.concatenate(positions), np.concatenate(rows, dtype=np.int64))


def _class_count(corpus: Corpus) -> int:
    """How many keys a token id has: one for each class, and one for none."""
    return len(BROAD_CLASSES) + 1 if "tag" in corpus.columns else 1


def _keys(corpus: Corpus, limit: int) -> Iterator[tuple[int, np.ndarray]]:
    """Each shard's start, and the keys of its tokens, as far as the position `limit`."""
    class_count = _class_count(corpus)
    class_of_tag = broad_classes(corpus).astype(np.int32) if class_count > 1 else None
    for shard in corpus.shards():
        size = limit - shard.start
        if size <= 0:
            continue
        keys = shard.tokens[:size]
        if class_of_tag is not None:
            tags = shard.column(class_column(corpus))[:size]
            keys = keys * class_count + class_of_tag[tags]
        yield shard.start, keys


def _lexemes_of_key(corpus: Corpus, lexemes: Sequence[Lexeme], key_counts: np.ndarray) -> sparse.csr_array:
    """A row for each key, marking the lexemes that it is an occurrence of."""
    class_count = _class_count(corpus)
    words = corpus.language.fold_all([lemma for lemma, _ in lexemes])
    token_ids = _token_ids(corpus.forms, words) + _token_ids(corpus.lemmas, words)
    lexeme, key = sparse.kron(token_ids, np.ones((1, class_count))).nonzero()

    class_numbers = {name: number for number, name in enumerate(BROAD_CLASSES, 1)}
    own_class = np.array([class_numbers.get(word_class, -1) for _, word_class in lexemes])
    is_in_class = key % class_count == own_class[lexeme]
    never_in_class = np.bincount(lexeme, key_counts[key] * is_in_class, len(lexemes)) == 0
    kept = (is_in_class | never_in_class[lexeme]) & (key_counts[key] > 0)
    return _marks(key[kept], lexeme[kept], (len(key_counts), len(lexemes)))


def _token_ids(units: Units, words: Sequence[str]) -> sparse.csr_array:
    """A row for each word, marking the token ids that have it as their unit."""
    id_count = len(units.of)
    ids_of_unit = _marks(units.of, np.arange(id_count), (len(units), id_count))
    return ids_of_unit[units.ids(words)]


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)
