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
from deoexplore.corpus.shards import spread
from deoexplore.knowledge.catvar import Lexeme
from deoexplore.semantics.syntax.columns import BROAD_CLASSES, Columns, broad_classes, class_column

SAMPLE = 300
"""About this many occurrences of a word are read, however frequent it is."""
VALUES = 200
"""Each template keeps the values that the most words have."""
RELATIONS = 14

_BI_TAGS = [(-4, -1), (-4, 0), (-3, -2), (-3, -1), (-3, 0), (-2, -1), (-2, 0), (-1, 0)]
_BI_TAGS += [(-right, -left) for left, right in _BI_TAGS]
_BI_WORDS = [(-3, -2), (-3, -1), (-2, -1), (1, 2), (1, 3), (2, 3)]
_BI_CHUNKS = [(-2, -1), (-2, 0), (-1, 0), (0, 1), (0, 2), (1, 2)]
_REACH = 4

Block = sparse.csr_array


class Usage:
    """A sample of each lexeme's occurrences, in the first `tokens` of a corpus or in all of it.

    An occurrence has the lexeme as its form or lemma, and a tag of its class. A lexeme that never has such a tag, or
    has no class, takes all its occurrences.
    """

    def __init__(self, corpus: Corpus, lexemes: Sequence[Lexeme], tokens: int | None = None) -> None:
        self.corpus, self.size = corpus, len(lexemes)
        self._limit = tokens or corpus.info.tokens
        self._kinds = len(BROAD_CLASSES) + 1 if "tag" in corpus.columns else 1
        totals = np.zeros(len(corpus.lemmas.of) * self._kinds, np.int64)
        for _, keys in self._keys():
            totals += np.bincount(keys, minlength=len(totals))
        members = self._members(lexemes, totals)
        self.counts: np.ndarray = members.T @ totals
        """How often each lexeme occurs."""
        rates = SAMPLE / np.maximum(self.counts, SAMPLE)
        wanted = sparse.csr_array(members * rates).max(axis=1).toarray().astype(np.float32)
        random, found = np.random.default_rng(0), []
        for start, keys in self._keys():
            draws = random.random(len(keys), np.float32)
            at = np.flatnonzero(draws < wanted[keys])
            hit, rows = members[keys[at]].nonzero()
            found.append(np.array([at[hit] + start, rows])[:, draws[at[hit]] < rates[rows]])
        self.positions, self.rows = np.concatenate(found, axis=1)
        self.sampled = np.bincount(self.rows, minlength=self.size)
        self._blocks: dict[tuple[str, int], Block] = {}

    def _keys(self) -> Iterator[tuple[int, np.ndarray]]:
        """Each shard's start, and for each of its tokens one number for the token id and its tag's class."""
        classes = broad_classes(self.corpus).astype(np.int32) if self._kinds > 1 else None
        column = class_column(self.corpus)
        for shard in self.corpus.shards():
            if (size := self._limit - shard.start) > 0:
                ids = shard.tokens[:size]
                yield shard.start, ids if classes is None else ids * self._kinds + classes[shard.column(column)[:size]]

    def _members(self, lexemes: Sequence[Lexeme], totals: np.ndarray) -> Block:
        """A row for each key, marking the lexemes that it is an occurrence of."""
        words = self.corpus.language.fold_all([lemma for lemma, _ in lexemes])
        by_form, by_lemma = (
            _marks(units.of, np.arange(len(units.of)), (len(units), len(units.of)))[[units.id(w) or 0 for w in words]]
            for units in (self.corpus.forms, self.corpus.lemmas)
        )
        rows, keys = sparse.kron(by_form + by_lemma, np.ones((1, self._kinds))).nonzero()
        numbers = {name: number for number, name in enumerate(BROAD_CLASSES, 1)}
        fits = keys % self._kinds == np.array([numbers.get(word_class, -1) for _, word_class in lexemes])[rows]
        kept = (fits | (np.bincount(rows, totals[keys] * fits, self.size) == 0)[rows]) & (totals[keys] > 0)
        return _marks(keys[kept], rows[kept], (len(totals), self.size))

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
        own = chunks.of[trees.at]
        modifies = chunks.head[own] != trees.at
        of, modifier = trees.below(trees.at, chunks.head[chunks.of])
        heads = chunks.head.take(own[:, None] + np.arange(-_REACH, _REACH + 1), mode="clip")
        inside = trees.start[heads] == trees.start[trees.at, None]
        kinds = chunks.kind[chunks.of[heads]] * inside
        return [
            self._shares(trees.word[chunks.head[own]][modifies], modifies),
            self._shares(chunks.kind[own][modifies], modifies),
            self._shares(trees.word[modifier], of),
            self._shares(trees.tag[modifier], of),
            self._shares(_pair(trees.word[modifier], trees.tag[modifier]), of),
            *(self._shares(column) for column in kinds.T),
            *(self._shares(trees.word[heads[:, _REACH + n]] * inside[:, _REACH + n]) for n in _around(3)),
            *self._pairs(kinds, _BI_CHUNKS),
            *self._near("tag", range(-3, 4)),
            *self._near("word", _around(3)),
        ]

    def dependency(self) -> list[Block]:
        """Conjuncts, the head and the modifiers in each of the commonest relations, and tags and words at -2 to 2."""
        trees, (of, child) = self._trees, self._children
        head, relation = trees.head[trees.at], np.where(trees.is_dependent[trees.at], trees.relation[trees.at], -1)
        is_conjunct = trees.has_relation("conj")
        up, down = np.flatnonzero(is_conjunct[trees.at]), is_conjunct[child]
        joined, partner = np.append(up, of[down]), np.append(head[up], child[down])
        blocks = [self._shares(trees.word[partner], joined), self._shares(trees.tag[partner], joined)]
        links = trees.relation[trees.is_dependent & ~is_conjunct & ~trees.has_relation("punct")]
        for common in np.argsort(-np.bincount(links), kind="stable")[:RELATIONS]:
            above, below = relation == common, trees.relation[child] == common
            blocks += [self._shares(trees.word[head[above]], above), self._shares(trees.word[child[below]], of[below])]
        return [*blocks, *self._near("tag", range(-2, 3)), *self._near("word", _around(2))]

    def frames(self) -> list[Block]:
        """What the slides' templates leave out: the word's own relation, and which complements it takes, together."""
        trees, (of, child) = self._trees, self._children
        own, relation = trees.relation[trees.at], trees.relation[child]
        is_core = trees.has_relation("[di]?obj|dative|[xc]comp|acomp|oprd|attr|prt|compound:prt|nsubj:?pass|det|poss")
        taken = np.zeros(len(own), np.int64)
        np.bitwise_or.at(taken, of, is_core[child].astype(np.int64) << relation % 63)
        is_bare = np.bincount(of, trees.has_relation("det|poss|nummod|nmod:poss")[child], len(own)) == 0
        marked, marker = trees.below(child, trees.head)
        is_marker = trees.has_relation("mark|aux|case")[marker]
        marked, marker = marked[is_marker], marker[is_marker]
        is_function = trees.has_relation("prep|prt|det|dative|agent|compound:prt")[child]
        return [
            self._shares(own),
            self._shares(_pair(own, trees.tag[trees.head[trees.at]] * 2 + (trees.head[trees.at] > trees.at))),
            self._shares(taken),
            self._shares(_pair(trees.tag[trees.at], is_bare)),
            self._shares(relation, of),
            self._shares(_pair(relation, trees.tag[child]), of),
            self._shares(_pair(relation, trees.word[child])[is_function], of[is_function]),
            self._shares(_pair(relation[marked], trees.word[marker]), of[marked]),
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
        return self._trees.below(self._trees.at, self._trees.head)

    @cached_property
    def _windows(self) -> dict[str, np.ndarray]:
        words = self.corpus.lemmas.of[self.corpus.window(self.positions, _REACH, _REACH)]
        tags = self.corpus.window(self.positions, _REACH, _REACH, "tag") if self._kinds > 1 else words[:0]
        return {"word": words, "tag": tags}

    def _near(self, column: str, offsets: Iterable[int]) -> Iterator[Block]:
        for offset in offsets:
            if (column, offset) not in self._blocks:
                self._blocks[column, offset] = self._shares(self._windows[column][:, _REACH + offset])
            yield self._blocks[column, offset]

    def _pairs(self, window: np.ndarray, offsets: Iterable[tuple[int, int]]) -> Iterator[Block]:
        return (self._shares(_pair(window[:, _REACH + left], window[:, _REACH + right])) for left, right in offsets)

    def _shares(self, values: np.ndarray, of: np.ndarray | slice = slice(None)) -> Block:
        """One template's features, from its values and the occurrences that they belong to."""
        cells, counts = np.unique(pd.factorize(values)[0] * self.size + self.rows[of], return_counts=True)
        words = np.bincount(cells // self.size)
        commonest = np.argsort(-words, kind="stable")[:VALUES]
        commonest, starts = commonest[words[commonest] > 1], np.cumsum(words) - words
        kept, offsets = spread(starts[commonest], (starts + words)[commonest])
        rows = cells[kept] % self.size
        shares = (counts[kept] / self.sampled[rows]).astype(np.float32)
        return sparse.csc_array((shares, rows, offsets), (self.size, len(commonest))).tocsr()


def _around(reach: int) -> list[int]:
    return [offset for offset in range(-reach, reach + 1) if offset]


def _pair(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first.astype(np.int64) << 32 | second


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> Block:
    return sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)
