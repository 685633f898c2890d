"""Uses that license NPIs far more often than the rest of their word does, such as *rule out* and *too … to*.

A use is a word with the first particle that follows it. To the rate model each use is a word of its own, so that
*the rule of law* does not drown *rule out*.
"""

from dataclasses import dataclass, replace

import numpy as np
import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import Units
from deoexplore.ranking import frames, store
from deoexplore.ranking.rate.scorer import Model
from deoexplore.ranking.rate.weighted import WeightedContexts

MIN_CREDIT = 2
MIN_LIFT = 3.0
"""A use is kept apart if its rate is so many times that of the whole word."""
MIN_LISTED = 5
"""A use that the dictionary lists is kept apart if it occurs so often."""
ITERATIONS = 10


@dataclass(frozen=True, eq=False)
class Uses:
    """Some uses, and the contexts in which they are numbered after the words."""

    contexts: WeightedContexts
    words: np.ndarray
    """The unit of each use's word."""
    names: list[str]


def no_uses(contexts: WeightedContexts) -> Uses:
    return Uses(contexts, np.empty(0, np.int64), [])


def find_uses(corpus: Corpus, contexts: WeightedContexts, rankable: np.ndarray, listed: list[tuple[str, str]]) -> Uses:
    """Let every use that recurs in contexts compete for credit, and keep those that clearly beat their word.

    A word and particle that a dictionary has `listed` need no credit, since they have a meaning of their own.
    """
    particles = _Particles(corpus)
    entries = np.flatnonzero(contexts.competes & rankable[contexts.units])
    keys = contexts.units[entries].astype(np.int64) * particles.kinds + particles.in_contexts(contexts, entries)
    tried, seen = np.unique(keys, return_counts=True)
    tried = tried[(seen >= MIN_CREDIT) & (tried % particles.kinds > 0)]
    listed_keys = particles.keys(contexts.vocabulary, listed)
    listed_keys = listed_keys[rankable[listed_keys // particles.kinds]]
    tried = np.union1d(tried, listed_keys)
    if not len(tried):
        return no_uses(contexts)
    key = "uses", xxhash.xxh3_128_hexdigest(tried.tobytes() + contexts.vocabulary.of.tobytes())
    counts = store.kept(corpus, key, lambda: {"counts": particles.count(contexts.vocabulary, tried)})["counts"]

    def split(chosen: np.ndarray) -> Uses:
        words, kinds = np.divmod(tried[chosen], particles.kinds)
        names = [particles.name(word, kind) for word, kind in zip(contexts.vocabulary.words[words], kinds, strict=True)]
        is_use = np.isin(keys, tried[chosen])
        numbers = np.searchsorted(tried[chosen], keys[is_use])
        return Uses(_split(contexts, entries[is_use], numbers, words, counts[chosen]), words, names)

    beats_its_word = _beat_their_words(corpus, split(np.ones(len(tried), bool)))
    return split(beats_its_word | (np.isin(tried, listed_keys) & (counts >= MIN_LISTED)))


def _beat_their_words(corpus: Corpus, uses: Uses) -> np.ndarray:
    model = Model(uses.contexts, corpus.words, ITERATIONS)
    first_use = len(model.exposure) - len(uses.words)
    word_of = np.append(np.arange(first_use), uses.words)
    credit = model.rates(-1) * model.exposure
    word_credit = np.bincount(word_of, credit)[uses.words]
    word_exposure = model.exposure[uses.words] + np.bincount(uses.words, uses.contexts.exposure[first_use:])[uses.words]
    is_better = model.rates(-1)[first_use:] >= MIN_LIFT * word_credit / word_exposure
    return is_better & (credit[first_use:] >= MIN_CREDIT / 2)


def _split(
    contexts: WeightedContexts, entries: np.ndarray, uses: np.ndarray, words: np.ndarray, counts: np.ndarray
) -> WeightedContexts:
    """Give some entries to their uses. Each use takes its share of its word's exposure."""
    vocabulary = contexts.vocabulary
    units = contexts.units.copy()
    units[entries] = len(vocabulary) + uses
    of_uses = contexts.exposure[words] * counts / vocabulary.counts[words]
    of_words = contexts.exposure - np.bincount(words, of_uses, len(vocabulary))
    all_counts = np.append(vocabulary.counts, counts)
    extended = Units(np.append(vocabulary.words, vocabulary.words[words]), np.arange(len(all_counts)), all_counts)
    return replace(contexts, units=units, vocabulary=extended, exposure=np.append(of_words, of_uses))


class _Particles:
    """Finds the kind of use of tokens: 0 for no particle, 2n for particle n at once, and 2n + 1 for it after a gap."""

    def __init__(self, corpus: Corpus) -> None:
        forms = corpus.forms
        ids = np.flatnonzero(frames.particles(corpus, forms))
        self._corpus, self._names = corpus, forms.words[ids]
        self.kinds = 2 * len(ids) + 2
        self._mark = self.kinds
        codes = np.where(forms.is_word, 0, self._mark).astype(np.min_scalar_type(self._mark + 1))
        codes[ids] = 2 * np.arange(1, len(ids) + 1)
        self._codes = codes[forms.of]
        """For each token id: 2n for particle n, `_mark` for punctuation, which ends the search, or else 0."""

    def name(self, word: str, kind: int) -> str:
        return frames.frame_name(word, self._names[kind // 2 - 1], gap=bool(kind % 2))

    def keys(self, units: Units, pairs: list[tuple[str, str]]) -> np.ndarray:
        """The keys of some words, each with a particle straight after it. Those that cannot occur are left out."""
        kinds = {particle: 2 * number for number, particle in enumerate(self._names, 1)}
        found = ((units.id(word), kinds.get(particle)) for word, particle in pairs)
        return np.array(
            [unit * self.kinds + kind for unit, kind in found if unit and kind and units.counts[unit]], np.int64
        )

    def in_contexts(self, contexts: WeightedContexts, entries: np.ndarray) -> np.ndarray:
        """The kind of some entries. A particle beyond the NPI belongs to the NPI's phrase, and does not count."""
        positions = contexts.positions[entries]
        following = self._codes[self._corpus.window(positions, 0, frames.FARTHEST)[:, 1:]]
        to_npi = contexts.npi_starts[contexts.rows[entries]] - positions
        following[(to_npi[:, None] > 0) & (np.arange(1, frames.FARTHEST + 1) >= to_npi[:, None])] = 0
        return self._first(list(following.T))

    def count(self, units: Units, keys: np.ndarray) -> np.ndarray:
        """How often some uses occur in the corpus. A use's key is its unit × `kinds` + its kind."""
        words, kinds = np.divmod(keys, self.kinds)
        counted, rows = np.unique(words, return_inverse=True)
        first_cell = np.zeros(len(units), np.int32)
        first_cell[counted] = self.kinds * np.arange(1, len(counted) + 1)
        first_cell = first_cell[units.of]

        def count_in(shard: Shard) -> np.ndarray:
            tokens = shard.tokens
            codes = np.append(self._codes.take(tokens), np.zeros(frames.FARTHEST, self._codes.dtype))
            found = self._first([codes[step : step + shard.size] for step in range(1, frames.FARTHEST + 1)])
            cells = first_cell.take(tokens) + found
            if self._corpus.selected is not None:
                cells = cells[self._corpus.is_selected(shard)]
            return np.bincount(cells, minlength=self.kinds * (len(counted) + 1))[self.kinds * (rows + 1) + kinds]

        return sum(self._corpus.each_shard(count_in), np.zeros(len(keys), np.int64))

    def _first(self, following: list[np.ndarray]) -> np.ndarray:
        """The kind of each token, given the codes of the tokens one place after them, two places after, and so on."""
        found = following[0].copy()
        for codes in following[1:]:
            found += (found == 0) * (codes + (codes > 0))
        return found * (found < self._mark)
