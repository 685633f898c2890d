"""Parsed sentences laid end to end as arrays, and the chunks that follow from their trees."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import spread

TAG_CLASSES = {
    "noun": "NN|NOUN|PROPN|NP|NE$",
    "verb": "V|AUX|MD",
    "adjective": "JJ|ADJ|AJ",
    "adverb": "RB|RR|ADV|AV",
    "preposition": "IN$|ADP|APPR|SCONJ|TO$",
    "pronoun": "PRP|PRON|WP|EX$",
    "particle": "RP$|PART|PTK",
}
"""How the tags of each class start, in the Penn, Universal, Brown, CLAWS and STTS tagsets. Classes count from 1."""

_NOUN, _PRONOUN = (list(TAG_CLASSES).index(name) + 1 for name in ("noun", "pronoun"))
_INSIDE_A_CHUNK = "(det|predet|amod|compound|nummod|quantmod|poss|nmod:poss|aux|auxpass|cop|neg|advmod)(:|$)"


def tag_classes(corpus: Corpus) -> np.ndarray:
    """The class of each of the corpus's tags, or 0 if it has none of them."""
    patterns = list(enumerate(TAG_CLASSES.values(), 1))
    return np.array([next((n for n, p in patterns if re.match(p, tag.upper())), 0) for tag in corpus.values("tag")])


@dataclass(frozen=True)
class Chunks:
    """Flat phrases, numbered in order of the text."""

    of: np.ndarray
    """The chunk of each token."""
    kind: np.ndarray
    """The class of each chunk's head, plus 1: a noun heads a noun chunk, and so does a pronoun."""
    head: np.ndarray
    """The token that heads each chunk."""


class Trees:
    """The sentences around some positions. Each array has a value per token, and `at` has the positions' tokens."""

    def __init__(self, corpus: Corpus, positions: np.ndarray) -> None:
        self.corpus = corpus
        starts, stops = corpus.sentence_bounds(positions)
        distinct, first, sentence = np.unique(starts, return_index=True, return_inverse=True)
        everywhere, offsets = spread(distinct, stops[first])
        self.at = offsets[sentence] + positions - starts
        self.start = np.repeat(offsets[:-1].astype(np.int32), np.diff(offsets))
        """The first token of each token's sentence."""
        tokens, self.tag, heads, self.relation = (
            corpus.column_at(column, everywhere) for column in ("tokens", "tag", "head", "relation")
        )
        self.word = corpus.lemmas.of[tokens]
        self.is_dependent = heads > 0
        self.head = np.where(self.is_dependent, self.start + heads - 1, np.arange(len(heads), dtype=np.int32))
        """A root is its own head."""

    def has_relation(self, pattern: str) -> np.ndarray:
        """Whether each token's relation to its head starts with the pattern."""
        return np.array([bool(re.match(pattern, name)) for name in self.corpus.values("relation")])[self.relation]

    def below(self, tokens: np.ndarray, parents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every pair of an index into `tokens` and another token whose entry in `parents` is that token."""
        children = np.flatnonzero(parents != np.arange(len(parents)))
        children = children[np.argsort(parents[children], kind="stable")]
        edges = np.append(0, np.cumsum(np.bincount(parents[children], minlength=len(parents))))
        found, offsets = spread(edges[tokens], edges[tokens + 1])
        return np.repeat(np.arange(len(tokens)), np.diff(offsets)), children[found]

    @cached_property
    def chunks(self) -> Chunks:
        """A chunk is a head with the unbroken run of determiners, modifiers and auxiliaries before it."""
        token = np.arange(len(self.head), dtype=np.int32)
        top = np.where(self.has_relation(_INSIDE_A_CHUNK) & (self.head > token), self.head, token)
        while not np.array_equal(top, higher := top[top]):
            top = higher
        is_last = np.append(top[1:] != top[:-1], True)[: len(top)]
        heads = np.flatnonzero(is_last)
        classes = tag_classes(self.corpus)[self.tag[heads]]
        return Chunks(np.cumsum(is_last) - is_last, np.where(classes == _PRONOUN, _NOUN, classes) + 1, heads)
