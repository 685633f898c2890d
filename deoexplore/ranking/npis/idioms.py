"""From a shortlist full of fragments and doubles to whole expressions, each of them once.

The best candidate is grown into its whole idiom (*whit* into *a whit*), and claims its occurrences. A later one is left
out if it mostly overlaps what has been claimed.
"""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.corpus.vocabulary import EDGE
from deoexplore.licensing.environments import NONE
from deoexplore.ranking.npis import scoring
from deoexplore.ranking.npis.shortlist import LONGEST, Shortlist
from deoexplore.ranking.npis.stretches import Stretches

TRIED = 1200
MIN_DOCUMENTS = 4
"""One author's habit is no NPI. A corpus of few documents needs fewer: a fifth of them."""
MIN_UNCLAIMED = 0.6
STRICT_PART = 0.62
COMMONER_PART = 4
"""A phrase adds nothing to a part of it that has that share under negation, and is so many times as common."""
USUAL_NEIGHBOUR = 0.5
"""A neighbour joins a candidate if it stands beside this share of its licensed occurrences."""
SAME_KEY_WORD = 0.8
"""The factor for a phrase whose most negative word is that of a better one: *help laughing* after *help thinking*."""
MARGIN = LONGEST - 1


@dataclass(frozen=True, eq=False)
class Idiom:
    starts: np.ndarray
    tokens: np.ndarray
    """A row of token ids for each occurrence."""
    score: float

    @property
    def length(self) -> int:
        return self.tokens.shape[1]


class Idioms:
    """Chooses the idioms of a shortlist. Each occurrence on it has a row in the arrays here."""

    def __init__(self, corpus: Corpus, found: Shortlist, licensed: Stretches, is_function: np.ndarray) -> None:
        self._found, self._units, self._is_function = found, found.ngrams.units, is_function
        self._starts = starts = found.occurrences["start"].to_numpy()
        self._rows_of: dict[int, np.ndarray] = found.occurrences.groupby("ngram").indices  # type: ignore[assignment]
        self._tokens = corpus.window(starts, MARGIN, MARGIN)
        self._around = self._units.of[self._tokens]
        self._documents = corpus.document_of(starts)
        documents = corpus.info.documents if corpus.selected is None else int(corpus.selected.sum())
        self._least_documents = min(MIN_DOCUMENTS, documents // 5)
        self._environments, licensers = licensed.at(starts)
        self._licensers = self._units.of[corpus.column_at("tokens", licensers.clip(0))]
        self._is_adjacent = (licensers == starts - 1) | (licensers == found.occurrences["stop"].to_numpy())

    def choose(self, listed: Spans) -> list[Idiom]:
        """The idioms, in no order. The NPIs that are `listed` have claimed their occurrences already."""
        scores = {ngram: self._score(self._words(ngram), rows) for ngram, rows in self._rows_of.items()}
        best = sorted(filter(scores.__getitem__, scores), key=scores.__getitem__, reverse=True)[:TRIED]
        strict = {self._words(n): len(self._rows_of[n]) for n in best if self._found.shares[n] > STRICT_PART}
        claimed = set(expand_spans(*listed)[0].tolist())
        idioms, key_words = [], set()
        for ngram in best:
            words, rows = self._words(ngram), self._rows_of[ngram]
            if any(strict.get(part, 0) > COMMONER_PART * len(rows) for part in _parts(words)):
                continue
            positions = self._starts[rows, None] + np.arange(len(words))
            unclaimed = np.fromiter(map(claimed.isdisjoint, positions.tolist()), bool)
            if unclaimed.mean() < MIN_UNCLAIMED or not (score := self._score(words, rows[unclaimed])):
                continue
            key_word = max(words, key=lambda unit: self._found.shares[unit] * ~self._is_function[unit])
            if key_word in key_words and len(words) > 1:
                score *= SAME_KEY_WORD
            key_words.add(key_word)
            idiom = self._grown(rows, len(words), score)
            claimed.update(
                positions.ravel().tolist(), expand_spans(idiom.starts, idiom.starts + idiom.length)[0].tolist()
            )
            idioms.append(idiom)
        return idioms

    def _words(self, ngram: int) -> tuple[int, ...]:
        parts = self._found.ngrams.parts[ngram]
        return tuple(parts[parts != EDGE].tolist())

    def _score(self, words: tuple[int, ...], rows: np.ndarray) -> float:
        """The score of some occurrences of a candidate, or 0 if they do not make it one."""
        uses = scoring.Uses(self._environments[rows], self._licensers[rows], self._is_adjacent[rows])
        documents = self._documents[rows[scoring.is_negated(uses.environments)]]
        is_thin = len(documents) < scoring.MIN_NEGATED or len(set(documents.tolist())) < self._least_documents
        if is_thin or scoring.is_collocate(uses):
            return 0
        cohesion = len(rows) / self._units.counts[list(words)].min()
        return scoring.score(uses, cohesion, int(np.sum(~self._is_function[list(words)])))

    def _grown(self, rows: np.ndarray, length: int, score: float) -> Idiom:
        """A candidate with its usual neighbours. A function word joins its end only if a content word follows."""
        first, stop = MARGIN, MARGIN + length  # Columns of the words around each start.
        while stop - first < LONGEST and len(beside := self._with_usual_neighbour(rows, first - 1)):
            rows, first = beside, first - 1
        whole = rows, stop
        while stop - first < LONGEST and len(beside := self._with_usual_neighbour(rows, stop)):
            rows, stop = beside, stop + 1
            if not self._is_function[self._around[rows[0], stop - 1]]:
                whole = rows, stop
        rows, stop = whole
        return Idiom(self._starts[rows] + first - MARGIN, self._tokens[rows, first:stop], score)

    def _with_usual_neighbour(self, rows: np.ndarray, column: int) -> np.ndarray:
        """Those of some occurrences that have the usual word in a column. There are none if no word is usual."""
        neighbours = self._around[rows, column]
        is_licensed = self._environments[rows] != NONE
        words, counts = np.unique(neighbours[is_licensed], return_counts=True)
        usual = words[counts.argmax()]
        has_it = neighbours == usual
        is_usual = counts.max() >= max(USUAL_NEIGHBOUR * counts.sum(), scoring.MIN_NEGATED)
        is_licenser = np.any(self._licensers[rows[has_it & is_licensed]] == usual)
        is_as_strict = is_licensed[has_it].mean() >= is_licensed.mean() - 0.05
        joins = is_usual and is_as_strict and self._units.is_word[usual] and not is_licenser
        return rows[has_it & joins]


def _parts(words: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every shorter run of words within a phrase."""
    return [
        words[start : start + length] for length in range(1, len(words)) for start in range(len(words) - length + 1)
    ]
