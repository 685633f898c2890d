"""The syntactic columns of an index as arrays, for counting over many sentences at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.language.word_classes import universal_tags
from deoexplore.semantics.syntax.relations import standard_relation

BROAD_CLASSES = {
    "noun": ("NOUN", "PROPN"),
    "verb": ("VERB", "AUX"),
    "adjective": ("ADJ",),
    "adverb": ("ADV",),
    "preposition": ("ADP", "SCONJ"),
    "pronoun": ("PRON",),
    "particle": ("PART",),
}
"""The classes that a lexicon names, each with its universal tags. They are numbered from 1."""

_NUMBERS = {tag: number for number, tags in enumerate(BROAD_CLASSES.values(), 1) for tag in tags}
_INSIDE_A_CHUNK = ("det", "predet", "amod", "compound", "nummod", "quantmod", "poss", "aux", "auxpass", "cop", "advmod")


def class_column(corpus: Corpus) -> str:
    """The column that tells word classes best: the files' own UPOS if they have it, else their tags."""
    return "upos" if "upos" in corpus.columns else "tag"


def word_classes(corpus: Corpus) -> np.ndarray:
    """The universal tag for each number in the corpus's `class_column`."""
    return np.array(universal_tags(corpus.values(class_column(corpus))))


def broad_classes(corpus: Corpus) -> np.ndarray:
    """As `word_classes`, but the number of one of the `BROAD_CLASSES`, or 0 for any other."""
    return np.array([_NUMBERS.get(tag, 0) for tag in word_classes(corpus)])


@dataclass(frozen=True)
class Chunks:
    """Flat phrases, numbered in order of the text."""

    of: np.ndarray
    """The chunk of each token."""
    kind: np.ndarray
    """The class of each chunk's head, plus 1: a noun heads a noun chunk, and so does a pronoun."""
    head: np.ndarray
    """The token that heads each chunk."""


class Columns:
    """The sentences around some positions. Each array has a value per token, and `at` has the positions' tokens."""

    def __init__(self, corpus: Corpus, positions: np.ndarray) -> None:
        self.corpus = corpus
        starts, stops = corpus.sentence_bounds(positions)
        distinct, first, sentence = np.unique(starts, return_index=True, return_inverse=True)
        everywhere, offsets = expand_spans(distinct, stops[first])
        self.at = offsets[sentence] + positions - starts
        self.start = np.repeat(offsets[:-1].astype(np.int32), np.diff(offsets))
        """The first token of each token's sentence."""
        tokens, self.tag, heads, self.relation = (
            corpus.column_at(column, everywhere) for column in ("tokens", "tag", "head", "relation")
        )
        self.word_class = corpus.column_at(class_column(corpus), everywhere)
        """An index into `word_classes` and `broad_classes`."""
        self.word = corpus.lemmas.of[tokens]
        self.is_dependent = heads > 0
        self.head = np.where(self.is_dependent, self.start + heads - 1, np.arange(len(heads), dtype=np.int32))
        """A root is its own head."""

    def has_relation(self, *names: str) -> np.ndarray:
        """Whether each token's relation to its head is one of these, as `standard_relation` names them."""
        is_named = [standard_relation(label) in names for label in self.corpus.values("relation")]
        return np.array(is_named)[self.relation]

    def below(self, tokens: np.ndarray, parents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every pair of an index into `tokens` and another token whose entry in `parents` is that token."""
        children = np.flatnonzero(parents != np.arange(len(parents)))
        children = children[np.argsort(parents[children], kind="stable")]
        edges = np.append(0, np.cumsum(np.bincount(parents[children], minlength=len(parents))))
        found, offsets = expand_spans(edges[tokens], edges[tokens + 1])
        return np.repeat(np.arange(len(tokens)), np.diff(offsets)), children[found]

    @cached_property
    def chunks(self) -> Chunks:
        """A chunk is a head with the unbroken run of determiners, modifiers and auxiliaries before it."""
        token = np.arange(len(self.head), dtype=np.int32)
        top = np.where(self.has_relation(*_INSIDE_A_CHUNK) & (self.head > token), self.head, token)
        while not np.array_equal(top, higher := top[top]):
            top = higher
        is_last = np.append(top[1:] != top[:-1], True)[: len(top)]
        heads = np.flatnonzero(is_last)
        classes = broad_classes(self.corpus)[self.word_class[heads]]
        kinds = np.where(classes == _NUMBERS["PRON"], _NUMBERS["NOUN"], classes) + 1
        return Chunks(of=np.cumsum(is_last) - is_last, kind=kinds, head=heads)
