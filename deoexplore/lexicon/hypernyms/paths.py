"""The shortest dependency paths between the nouns of each sentence, with their satellites.

A preposition is folded into the link that it marks, so spaCy and Universal Dependencies give paths of one shape.
A coordinated noun takes the place of the first conjunct: in *authors such as Herrick and Shakespeare*, both names have
the path `X ←“such as”— Y`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import spread
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, Nouns, pack, unpack
from deoexplore.progress import Progress, silent
from deoexplore.semantics.syntax.columns import Columns

LONGEST_PATH = 3
"""In links, a preposition and its object being one."""
LONGEST_SENTENCE = 150
"""In tokens. Longer ones are lists or faults of splitting, and their pairs grow with the square of their length."""
_SENTENCES_AT_ONCE = 20_000
_SATELLITE = ("det", "predet", "amod", "cc", "preconj", "advmod", "nk")


class Paths(NamedTuple):
    """A row for each path between two noun tokens: once bare, and once more for each satellite."""

    nouns: np.ndarray
    """The nouns at the two ends, packed."""
    positions: np.ndarray
    """Where the two stand in the corpus."""
    steps: np.ndarray
    """How many links lead up; each end's satellite; then link, word, link…, padded with zeros. See `describe`."""

    def digests(self) -> np.ndarray:
        """A 64-bit hash of each row of steps."""
        digests = np.zeros(len(self.steps), np.uint64)
        for column in self.steps.T:
            digests = (digests ^ column.view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            digests ^= digests >> np.uint64(29)
        return digests.view(np.int64)


class Links:
    """Some sentences as trees of content words. A link is a relation's number or, if negative, a packed preposition."""

    def __init__(self, corpus: Corpus, nouns: Nouns, starts: np.ndarray, stops: np.ndarray) -> None:
        self.trees = trees = Columns(corpus, starts)
        self.positions = spread(starts, stops)[0]
        tokens = corpus.column_at("tokens", self.positions)
        self.noun, self.form = nouns.of(tokens, trees.word_class), corpus.forms.of[tokens].astype(np.int64)
        self._lemma = nouns.lemma_of[self.noun]
        self.token = np.arange(len(tokens))
        self.head, self.link = trees.head.astype(np.int64), trees.relation.astype(np.int64)
        self._fold_prepositions()
        self.first = np.where(trees.has_relation("conj") & (self.noun != NO_NOUN), trees.head, self.token)
        self.first = np.where(self.noun[self.first] != NO_NOUN, self.first, self.token)
        for _ in range(LONGEST_SENTENCE.bit_length()):
            self.first = self.first[self.first]
        is_root = self.head[self.first] == self.first
        self.head, self.link = np.where(is_root, self.token, self.head[self.first]), self.link[self.first]

    def _fold_prepositions(self) -> None:
        trees = self.trees
        objects, markers = (np.flatnonzero(trees.has_relation(name) & trees.is_dependent) for name in ("pobj", "case"))
        prepositions = np.concatenate([trees.head[objects], markers])
        marked = np.concatenate([objects, trees.head[markers]])
        before, after = prepositions - 1, np.minimum(prepositions + 1, len(self.token) - 1)
        has_before = (trees.head[before] == prepositions) & trees.has_relation("amod", "fixed")[before]
        has_after = (trees.head[after] == prepositions) & trees.has_relation("fixed")[after]
        start, end = prepositions - has_before, prepositions + has_after
        self.link[marked] = -pack(self.form[start] * (start < end), self.form[end])
        self.head[objects] = trees.head[trees.head[objects]]

    def _routes(self) -> Iterator[tuple[np.ndarray, int]]:
        """For each shape of path, the tokens along it (a column for each path), and how many of its links lead up."""
        chains = [np.flatnonzero(self.noun != NO_NOUN)[None]]
        for _ in range(LONGEST_PATH):
            chain = chains[-1][:, self.head[chains[-1][-1]] != chains[-1][-1]]
            chains.append(np.vstack([chain, self.head[chain[-1]]]))
        ends = chains[0][0]
        conjuncts = ends[_matches(self.first[ends], self.first[ends])]
        yield conjuncts[:, conjuncts[0] < conjuncts[1]], 0
        for up in range(1, LONGEST_PATH + 1):
            for down in range(min(up, LONGEST_PATH - up) + 1):
                a, b = _matches(chains[up][-1], chains[down][-1])
                route = np.vstack([chains[up][:, a], chains[down][-2::-1, b] if down else chains[0][:0, b]])
                if down:
                    forks = self.first[route[up - 1]] != self.first[route[up + 1]]
                    route = route[:, forks & ((up != down) | (route[0] < route[-1]))]
                yield route, up

    def paths(self) -> Paths:
        """Every path between two different nouns."""
        satellite_of = np.where(self.trees.has_relation(*_SATELLITE), self.trees.head, self.token)
        blocks, ends = [], []
        for route, up in self._routes():
            route = route[:, self._lemma[route[0]] != self._lemma[route[-1]]]
            steps = np.zeros((route.shape[1], 2 + 2 * LONGEST_PATH), np.int64)
            if up:
                steps[:, 0] = up
                steps[:, 3 : 2 * len(route) : 2] = self.link[np.delete(route, up, axis=0)].T
                steps[:, 4 : 2 * len(route) - 1 : 2] = self.trees.word[route[1:-1]].T
            blocks.append(steps)
            ends.append(route[[0, -1]].T)
        bare, at = np.concatenate(blocks), np.concatenate(ends)
        blocks, ends = [bare], [at]
        for end in (0, 1):
            rows, satellites = self.trees.below(at[:, end], satellite_of)
            blocks.append(bare[rows])
            blocks[-1][:, 1 + end] = self.form[satellites]
            ends.append(at[rows])
        at = np.concatenate(ends)
        return Paths(pack(*self.noun[at].T), self.positions[at], np.concatenate(blocks))


def blocks(corpus: Corpus, nouns: Nouns, starts: np.ndarray, progress: Progress = silent) -> Iterator[Links]:
    """The sentences that start at these positions, some thousands at a time."""
    for first in range(0, len(starts), _SENTENCES_AT_ONCE):
        progress("Finding paths between nouns", first / len(starts))
        begin, end = corpus.sentence_bounds(starts[first : first + _SENTENCES_AT_ONCE])
        if (short := end - begin <= LONGEST_SENTENCE).any():
            yield Links(corpus, nouns, begin[short], end[short])


def _matches(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Every pair of an index into `left` and an index into `right` that have the same value."""
    order = np.argsort(right, kind="stable")
    found, offsets = spread(*(np.searchsorted(right[order], left, side) for side in ("left", "right")))
    return np.array([np.repeat(np.arange(len(left)), np.diff(offsets)), order[found]])


def describe(corpus: Corpus, steps: np.ndarray) -> list[str]:
    """Two texts for each row of steps: with X at its first end, then with Y there. Arrows point to dependents."""
    forms, lemmas, relations = corpus.forms.words, corpus.lemmas.words, corpus.values("relation")
    texts = []
    for up, first, second, *rest in steps.tolist():
        parts = [] if up else ["—conj→"]
        for n, step in enumerate(filter(None, rest)):
            if n % 2:
                parts.append(lemmas[step])
            else:
                name = relations[step] if step > 0 else f"“{' '.join(forms[i] for i in unpack(-step) if i)}”"
                parts.append(f"←{name}—" if n // 2 < up else f"—{name}→")
        left, right = (f"({forms[word]}) " if word else "" for word in (first, second))
        texts += [f"{left}{a} {' '.join(parts)} {right}{b}" for a, b in ("XY", "YX")]
    return texts
