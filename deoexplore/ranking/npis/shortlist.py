"""Counting every word and phrase by environment, and gathering the occurrences of the most promising."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.licensing import environments
from deoexplore.licensing.rules import complete_rules
from deoexplore.progress import Progress
from deoexplore.ranking.arrays import largest
from deoexplore.ranking.ngrams import Ngrams
from deoexplore.ranking.npis.scoring import MIN_NEGATED, is_negated, shrunk_share
from deoexplore.ranking.npis.stretches import Stretches

LONGEST = 5
SAMPLE = 4_000_000
"""Phrases are drawn from at most so many licensed tokens, and then counted in the whole corpus."""
SHORTLIST = 4000
SHORTLIST_PRIOR = 6
MIN_SHARE = 0.3
COMMONEST = 40
"""So many words stand in for the function words of a language whose file lists none."""


@dataclass(frozen=True, eq=False)
class Shortlist:
    ngrams: Ngrams
    shares: np.ndarray
    """For every n-gram, its share of occurrences under negation, among those that are so or are unlicensed."""
    occurrences: pd.DataFrame
    """Each `ngram` on the list, with each `start` and `stop`."""


def shortlist(
    corpus: Corpus, units: Units, is_function: np.ndarray, licensed: Stretches, progress: Progress
) -> Shortlist:
    barred = _closed_class_licensers(corpus, units, licensed)
    ngrams = Ngrams(corpus, units, licensed.sample(SAMPLE), least=MIN_NEGATED, longest=LONGEST, barred=barred)
    negated, unlicensed = _count(ngrams, licensed, progress)
    promise = shrunk_share(negated, unlicensed, SHORTLIST_PRIOR)
    is_eligible = (negated >= MIN_NEGATED) & (promise >= MIN_SHARE) & _is_whole(ngrams, is_function)
    is_wanted = np.zeros(len(ngrams), bool)
    is_wanted[largest(promise * is_eligible, SHORTLIST)] = True
    return Shortlist(ngrams, shrunk_share(negated, unlicensed, 2), _gather(ngrams, is_wanted, progress))


def function_words(units: Units, groups: np.ndarray) -> np.ndarray:
    """Whether each unit is a function word, given the group of each."""
    is_function = groups == "function words"
    if not is_function.any():
        is_function[largest(units.counts * units.is_word, min(COMMONEST, len(units) // 100))] = True
    return is_function


def _closed_class_licensers(corpus: Corpus, units: Units, licensed: Stretches) -> np.ndarray:
    """Whether each unit is mostly a licenser, as *not* and *if* are. No candidate may hold one."""
    is_closed = licensed.environments != environments.CODES[environments.LEXICAL]
    licensers = units.of[corpus.column_at("tokens", licensed.licensers[is_closed])]
    return np.bincount(licensers, minlength=len(units)) > units.counts / 2


def _count(ngrams: Ngrams, licensed: Stretches, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """How often each n-gram is under a negation, and how often it is unlicensed."""

    def count_in(shard: Shard) -> np.ndarray:
        """Each n-gram has three cells: licensed in another way, negated and unlicensed."""
        codes = licensed.in_shard(shard)
        cells = is_negated(codes) + np.int8(2) * (codes == environments.NONE)
        found = np.concatenate([3 * ids + cells.take(places) for places, ids in ngrams.scan(shard)])
        return np.bincount(found, minlength=3 * len(ngrams))

    counts = np.zeros(3 * len(ngrams), np.int64)
    for done, in_shard in enumerate(ngrams.corpus.each_shard(count_in)):
        progress("Counting phrases", done / len(ngrams.corpus.shards()))
        counts += in_shard
    return counts[1::3], counts[2::3]


def _is_whole(ngrams: Ngrams, is_function: np.ndarray) -> np.ndarray:
    """Whether each n-gram could be an expression, and is not plainly a piece of a clause.

    Pieces are those that end with a function word (*idea what*), open a clause (*you like*), or have a word such as
    *to* or *or* with a single word or an auxiliary after it (*to mention*, *to be gained*).
    """
    words = complete_rules(ngrams.corpus.language).clauses
    opens_clause = _flags(ngrams, [*words.subjects, *words.finite, *words.coordinators, *words.subordinators])
    continues_clause = _flags(ngrams, list(words.continuers))
    lengths = (ngrams.parts != EDGE).sum(axis=1)
    first, second = ngrams.parts[:, 0], ngrams.parts[:, 1]
    last = ngrams.parts[np.arange(len(ngrams)), lengths - 1]
    is_continuation = continues_clause[first] & ((lengths <= 2) | opens_clause[second])
    return ~is_function[last] & ~opens_clause[first] & ~is_continuation


def _flags(ngrams: Ngrams, forms: list[str]) -> np.ndarray:
    """Whether each unit has one of some forms."""
    corpus, flags = ngrams.corpus, np.zeros(len(ngrams.units), bool)
    is_listed = corpus.forms.flags(map(corpus.language.fold, forms))[corpus.forms.of]
    flags[ngrams.units.of[is_listed]] = True
    return flags


def _gather(ngrams: Ngrams, is_wanted: np.ndarray, progress: Progress) -> pd.DataFrame:
    narrowed = ngrams.leading_to(is_wanted)

    def gather_in(shard: Shard) -> list[pd.DataFrame]:
        tables = []
        for length, (places, ids) in enumerate(narrowed.scan(shard), 1):
            wanted = is_wanted[ids]
            starts = places[wanted].astype(np.int64) + shard.start
            tables.append(pd.DataFrame({"ngram": ids[wanted], "start": starts, "stop": starts + length}))
        return tables

    parts = []
    for done, tables in enumerate(ngrams.corpus.each_shard(gather_in)):
        progress("Gathering occurrences", done / len(ngrams.corpus.shards()))
        parts += tables
    return pd.concat(parts, ignore_index=True)
