"""Whether a word's move between two runs is more than chance.

A word's rate is its contexts per occurrence, relative to that of all words in the same run, since a rank is relative
too. A move stands if the rate differs between the runs in the direction of the move. Tokens of one document are not
independent, so counts are first divided by a design effect (Rao and Scott's correction).
"""

import numpy as np
import pandas as pd
from scipy import sparse, stats

from deoexplore.corpus.index import Corpus
from deoexplore.ranking.phrases import PhraseUnits
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import lemmas_of

FALSE_DISCOVERIES = 0.05
"""The share of the moves that stand which may be expected to be chance."""


def word_counts(run: Run) -> pd.DataFrame:
    """What the test needs to know of each `word` of a run's corpus, for each `unit` by which it can be compared.

    The columns are its `contexts` and the number of `documents` with one; its `count` in the corpus and the number of
    documents that it `occurs_in`; and the `scatter`, the sum of squares of each document's contexts around what the
    word's rate predicts for that document.
    """
    contexts, occurrences = _contexts_by_document(run), _occurrences_by_document(run)
    words = run.units.words
    tables = {run.settings.unit: _summed(words, contexts, occurrences)}
    if run.settings.unit == "form":
        lemma_of_form, lemmas = pd.factorize(np.array(lemmas_of(run, words.tolist()), object))
        merge = _tally(np.arange(len(words)), lemma_of_form, (len(words), len(lemmas)))
        tables["lemma"] = _summed(lemmas, contexts @ merge, occurrences @ merge)
    return pd.concat(tables, names=["unit"]).reset_index("unit").reset_index(drop=True)


def _tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each pair of a row and a column is given."""
    return sparse.csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)


def _by_document(corpus: Corpus, positions: np.ndarray, columns: np.ndarray, width: int) -> sparse.csr_array:
    return _tally(corpus.document_of(positions), columns, (len(corpus.document_names), width))


def _contexts_by_document(run: Run) -> sparse.csr_array:
    """Documents × units: how many contexts hold the unit."""
    found = run.found
    numbers = np.arange(len(found.npi_starts))
    return _by_document(run.corpus, found.npi_starts, numbers, len(numbers)) @ (found.counts > 0).astype(np.int64)


def _occurrences_by_document(run: Run) -> sparse.csr_array:
    """Documents × units: how often the unit occurs."""
    corpus, units = run.corpus, run.units
    shape = len(corpus.document_names), len(units)
    counts = sparse.csr_array(shape, dtype=np.int64)
    for shard in corpus.shards():
        lengths = np.diff(corpus.document_starts.clip(shard.start, shard.start + shard.size))
        documents = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        used = slice(None) if corpus.selected is None else corpus.is_selected(shard)
        counts += _tally(documents[used], units.of[shard.tokens[used]], shape)
    if isinstance(units, PhraseUnits):
        counts += _by_document(corpus, units.heads, units.phrases, len(units))
        counts -= _by_document(corpus, np.append(units.heads, units.tails), units.parts, len(units))
    return counts


def _summed(words: np.ndarray, contexts: sparse.csr_array, occurrences: sparse.csr_array) -> pd.DataFrame:
    count = occurrences.sum(axis=0)
    rate = contexts.sum(axis=0) / count.clip(1)
    residuals = contexts - occurrences.multiply(rate[None, :])
    table = pd.DataFrame(
        {
            "word": pd.array(words, dtype="str"),
            "contexts": contexts.sum(axis=0),
            "documents": (contexts > 0).sum(axis=0),
            "count": count,
            "occurs_in": (occurrences > 0).sum(axis=0),
            "scatter": residuals.power(2).sum(axis=0),
        }
    )
    return table[count > 0].drop_duplicates("word")


def rate_tests(first: pd.DataFrame, second: pd.DataFrame, words: pd.Index) -> pd.DataFrame:
    """Test some words, given two runs' `word_counts` for one unit, indexed by word.

    The columns are `rate_rose`, `p`, and `adjusted_p`, which is corrected for all these tests after Benjamini and
    Hochberg. A word that does not occur in two documents of each run cannot be tested, and has no p.
    """
    sides = [_Side(counts, words) for counts in (first, second)]
    testable = (sides[0].documents > 1) & (sides[1].documents > 1)
    before, after = (_Side(counts, words[testable]) for counts in (first, second))
    # The exact test guards against small counts, and the t-test against few documents. A move must pass both.
    p = np.maximum(_exact_test(before, after), _t_test(before, after))
    tests = {"rate_rose": after.rate > before.rate, "p": p, "adjusted_p": stats.false_discovery_control(p)}
    return pd.DataFrame(tests, index=words[testable]).reindex(words)


class _Side:
    """Some words in one run."""

    def __init__(self, counts: pd.DataFrame, words: pd.Index) -> None:
        own = counts[["contexts", "count", "occurs_in", "scatter"]].reindex(words, fill_value=0)
        self.contexts, count, self.documents, self.scatter = own.to_numpy(float).T
        self.expected = count * max(counts["contexts"].sum(), 1) / max(counts["count"].sum(), 1)
        """How many contexts each word would have at the rate of all words."""

    @property
    def rate(self) -> np.ndarray:
        return self.contexts / self.expected

    @property
    def design_effect(self) -> np.ndarray:
        """How much more the contexts vary between documents than they would if they were independent; at least 1."""
        variance = self.scatter * self.documents / (self.documents - 1)
        return np.maximum(variance / self.contexts.clip(1), 1)


def _exact_test(first: _Side, second: _Side) -> np.ndarray:
    """The two-sided binomial test of two rates, on counts that are reduced by the larger design effect."""
    effect = np.maximum(first.design_effect, second.design_effect)
    before, after = np.rint(first.contexts / effect), np.rint(second.contexts / effect)
    chance = stats.binom(before + after, second.expected / (first.expected + second.expected))
    return np.minimum(2 * np.minimum(chance.cdf(after), chance.sf(after - 1)), 1)


def _t_test(first: _Side, second: _Side) -> np.ndarray:
    """Welch's test of two rates, with documents as the observations."""
    summaries = []
    for side in (first, second):
        standard_error = np.sqrt(side.design_effect * side.contexts) / side.expected
        summaries += [side.rate, standard_error * np.sqrt(side.documents), side.documents]
    return np.nan_to_num(stats.ttest_ind_from_stats(*summaries, equal_var=False).pvalue, nan=1)
