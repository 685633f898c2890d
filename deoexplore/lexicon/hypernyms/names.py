"""Names of several words, such as *United States*. Each counts as one noun."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.semantics.syntax.columns import Columns, word_classes

_SENTENCES_AT_ONCE = 20_000


class Names(NamedTuple):
    """Where the names of several words stand in a corpus, in order."""

    starts: np.ndarray
    stops: np.ndarray
    spellings: list[str]
    """With a capital for each word."""

    @classmethod
    def none(cls) -> "Names":
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64), [])

    @classmethod
    def of(cls, corpus: Corpus) -> "Names":
        starts, stops = np.concatenate([np.zeros((2, 0), np.int64), *_spans(corpus)], axis=1)
        positions, offsets = expand_spans(starts, stops)
        words = corpus.forms.words[corpus.forms.of[corpus.column_at("tokens", positions)]].tolist()
        spellings = [" ".join(words[first:stop]).title() for first, stop in pairwise(offsets.tolist())]
        return cls(starts, stops, spellings)


def _spans(corpus: Corpus) -> Iterator[np.ndarray]:
    """The starts and stops of runs of proper nouns that the tree joins as `compound` or `flat`."""
    sentences, is_proper_tag = corpus.sentence_starts(), word_classes(corpus) == "PROPN"
    for first in range(0, len(sentences), _SENTENCES_AT_ONCE):
        starts = sentences[first : first + _SENTENCES_AT_ONCE]
        trees = Columns(corpus, starts)
        positions, _ = expand_spans(*corpus.sentence_bounds(starts))
        is_proper, token = is_proper_tag[trees.word_class], np.arange(len(positions))
        leans_right = trees.has_relation("compound") & (trees.head > token) & is_proper[trees.head]
        leans_left = trees.has_relation("flat") & (trees.head < token)
        joins_next = is_proper[:-1] & is_proper[1:] & (leans_right[:-1] | leans_left[1:])
        changes = np.diff(joins_next.astype(np.int8), prepend=0, append=0)
        yield np.array([positions[changes == 1], positions[changes == -1] + 1])
