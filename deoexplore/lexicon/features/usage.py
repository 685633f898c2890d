"""Corpus features (Baldwin 2005): what a tagger, a chunker and a dependency parser see around a word's occurrences.

A template, such as "the tag two to the left", has a value at each occurrence. A word's features are the shares of
its occurrences that have each of the template's commonest values.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.knowledge.catvar import Lexeme
from deoexplore.lexicon.features.occurrences import sample_occurrences
from deoexplore.semantics.syntax.columns import Columns

VALUES = 200
"""Each template keeps the values that the most words have."""
RELATIONS = 14
"""The dependency features have templates for so many of the commonest relations."""

_BI_TAGS = [(-4, -1), (-4, 0), (-3, -2), (-3, -1), (-3, 0), (-2, -1), (-2, 0), (-1, 0)]
_BI_TAGS += [(-right, -left) for left, right in _BI_TAGS]
_BI_WORDS = [(-3, -2), (-3, -1), (-2, -1), (1, 2), (1, 3), (2, 3)]
_BI_CHUNKS = [(-2, -1), (-2, 0), (-1, 0), (0, 1), (0, 2), (1, 2)]
_REACH = 4
_COMPLEMENTS = "[di]?obj|dative|[xc]comp|acomp|oprd|attr|prt|compound:prt|nsubj:?pass|det|poss"

Block = sparse.csr_array
"""The features of one template: a row for each lexeme, and a column for each value."""


class Usage:
    """The templates' features for some lexemes, from the first `tokens` of a corpus or from all of it."""

    def __init__(self, corpus: Corpus, lexemes: Sequence[Lexeme], tokens: int | None = None) -> None:
        self.corpus, self.size = corpus, len(lexemes)
        self.counts, self.positions, self.rows = sample_occurrences(corpus, lexemes, tokens)
        self.sampled = np.bincount(self.rows, minlength=self.size)
        """How many occurrences of each lexeme are in the sample."""
        self._blocks: dict[tuple[str, int], Block] = {}

    # The sources

    def words(self) -> list[Block]:
        """The word at -4 to 4, and six pairs of words. These need no tags."""
        return [*self._near("word", _around(4)), *self._pairs(self._windows["word"], _BI_WORDS)]

    def tagger(self) -> list[Block]:
        """As `words`, with the tag at -4 to 4 and sixteen pairs of tags."""
        return [*self.words(), *self._near("tag", range(-4, 5)), *self._pairs(self._windows["tag"], _BI_TAGS)]

    def chunker(self) -> list[Block]:
        """The word's own chunk, the kinds and heads of those around it, and the tags and words at -3 to 3."""
        trees, chunks = self._trees, self._trees.chunks
        own_chunk = chunks.of[trees.at]
        own_head = chunks.head[own_chunk]
        is_modifier = own_head != trees.at
        modified, modifier = trees.below(trees.at, chunks.head[chunks.of])

        # A column for each chunk from -4 to 4. Beyond the sentence, its kind and its head's word are 0.
        heads = chunks.head.take(own_chunk[:, None] + np.arange(-_REACH, _REACH + 1), mode="clip")
        in_sentence = trees.start[heads] == trees.start[trees.at, None]
        kinds = chunks.kind[chunks.of[heads]] * in_sentence
        head_words = trees.word[heads] * in_sentence
        return [
            self._shares(trees.word[own_head][is_modifier], is_modifier),
            self._shares(chunks.kind[own_chunk][is_modifier], is_modifier),
            self._shares(trees.word[modifier], modified),
            self._shares(trees.tag[modifier], modified),
            self._shares(_pair(trees.word[modifier], trees.tag[modifier]), modified),
            *(self._shares(column) for column in kinds.T),
            *(self._shares(head_words[:, _REACH + offset]) for offset in _around(3)),
            *self._pairs(kinds, _BI_CHUNKS),
            *self._near("tag", range(-3, 4)),
            *self._near("word", _around(3)),
        ]

    def dependency(self) -> list[Block]:
        """Conjuncts, the head and the modifiers in each of the commonest relations, and tags and words at -2 to 2."""
        trees = self._trees
        parent, child = self._children
        head = trees.head[trees.at]
        own_relation = np.where(trees.is_dependent[trees.at], trees.relation[trees.at], -1)

        is_conjunct = trees.has_relation("conj")
        joined_to_head = np.flatnonzero(is_conjunct[trees.at])
        is_joined_child = is_conjunct[child]
        joined = np.append(joined_to_head, parent[is_joined_child])
        partner = np.append(head[joined_to_head], child[is_joined_child])
        blocks = [self._shares(trees.word[partner], joined), self._shares(trees.tag[partner], joined)]

        other_relations = trees.relation[trees.is_dependent & ~is_conjunct & ~trees.has_relation("punct")]
        commonest = np.argsort(-np.bincount(other_relations), kind="stable")[:RELATIONS]
        for relation in commonest:
            to_head = own_relation == relation
            to_child = trees.relation[child] == relation
            blocks.append(self._shares(trees.word[head[to_head]], to_head))
            blocks.append(self._shares(trees.word[child[to_child]], parent[to_child]))
        return [*blocks, *self._near("tag", range(-2, 3)), *self._near("word", _around(2))]

    def frames(self) -> list[Block]:
        """What Baldwin's templates leave out: the word's own relation, and which complements it takes, together."""
        trees = self._trees
        parent, child = self._children
        head = trees.head[trees.at]
        own_relation, child_relation = trees.relation[trees.at], trees.relation[child]
        head_tag_and_side = trees.tag[head] * 2 + (head > trees.at)

        # The set of an occurrence's complements is one number, with a bit for each relation.
        is_complement = trees.has_relation(_COMPLEMENTS)[child]
        complements = np.zeros(len(head), np.int64)
        np.bitwise_or.at(complements, parent, is_complement.astype(np.int64) << (child_relation % 63))

        is_determiner = trees.has_relation("det|poss|nummod|nmod:poss")[child]
        is_bare = np.bincount(parent, is_determiner, len(head)) == 0
        is_function = trees.has_relation("prep|prt|det|dative|agent|compound:prt")[child]

        # A marker hangs from a child, as *to* does in *refuse to go*.
        marked, grandchild = trees.below(child, trees.head)
        is_marker = trees.has_relation("mark|aux|case")[grandchild]
        marked, marker = marked[is_marker], grandchild[is_marker]
        return [
            self._shares(own_relation),
            self._shares(_pair(own_relation, head_tag_and_side)),
            self._shares(complements),
            self._shares(_pair(trees.tag[trees.at], is_bare)),
            self._shares(child_relation, parent),
            self._shares(_pair(child_relation, trees.tag[child]), parent),
            self._shares(_pair(child_relation, trees.word[child])[is_function], parent[is_function]),
            self._shares(_pair(child_relation[marked], trees.word[marker]), parent[marked]),
        ]

    def company(self) -> Block:
        """How often each lemma is within four tokens of each word."""
        near = np.delete(self._windows["word"], _REACH, axis=1)
        lemmas = len(self.corpus.lemmas)
        cells, counts = np.unique(self.rows[:, None] * lemmas + near, return_counts=True)
        return sparse.csr_array((counts, np.divmod(cells, lemmas)), (self.size, lemmas))

    # Templates

    @cached_property
    def _trees(self) -> Columns:
        return Columns(self.corpus, self.positions)

    @cached_property
    def _children(self) -> tuple[np.ndarray, np.ndarray]:
        """For each dependent of a sampled occurrence: the number of that occurrence, and the dependent."""
        return self._trees.below(self._trees.at, self._trees.head)

    @cached_property
    def _windows(self) -> dict[str, np.ndarray]:
        words = self.corpus.lemmas.of[self.corpus.window(self.positions, _REACH, _REACH)]
        tags = self.corpus.window(self.positions, _REACH, _REACH, "tag") if "tag" in self.corpus.columns else words[:0]
        return {"word": words, "tag": tags}

    def _near(self, column: str, offsets: Iterable[int]) -> Iterator[Block]:
        for offset in offsets:
            if (column, offset) not in self._blocks:
                self._blocks[column, offset] = self._shares(self._windows[column][:, _REACH + offset])
            yield self._blocks[column, offset]

    def _pairs(self, window: np.ndarray, offsets: Iterable[tuple[int, int]]) -> Iterator[Block]:
        return (self._shares(_pair(window[:, _REACH + left], window[:, _REACH + right])) for left, right in offsets)

    def _shares(self, values: np.ndarray, occurrences: np.ndarray | slice = slice(None)) -> Block:
        """One template's features, from its values and the occurrences that they belong to."""
        # A cell is a value with a lexeme. Once sorted, the cells of each value stand together.
        value_numbers, _ = pd.factorize(values)
        cells, counts = np.unique(value_numbers * self.size + self.rows[occurrences], return_counts=True)
        lexemes_with_value = np.bincount(cells // self.size)
        stops = np.cumsum(lexemes_with_value)
        starts = stops - lexemes_with_value

        commonest = np.argsort(-lexemes_with_value, kind="stable")[:VALUES]
        commonest = commonest[lexemes_with_value[commonest] > 1]
        kept, offsets = expand_spans(starts[commonest], stops[commonest])
        rows = cells[kept] % self.size
        shares = (counts[kept] / self.sampled[rows]).astype(np.float32)
        return sparse.csc_array((shares, rows, offsets), (self.size, len(commonest))).tocsr()


def _around(reach: int) -> list[int]:
    return [offset for offset in range(-reach, reach + 1) if offset]


def _pair(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One number for each pair of numbers."""
    return first.astype(np.int64) << 32 | second
