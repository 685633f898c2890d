"""Whether a word's move between two runs is more than chance.

A word's rate is the share of its occurrences that are in NPI contexts. A move stands if that rate changed in the same
direction, and by more than the rate of all words did, since a rank is relative. The tests are those of
`licensing.statistics`, which allow for documents.
"""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse, stats

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.licensing.statistics import p_of_difference, shares
from deoexplore.ranking.phrases import PhraseUnits
from deoexplore.ranking.run import Run
from deoexplore.ranking.tallies import tally
from deoexplore.study.evaluation import lemmas_of

ROWS_AT_ONCE = 1_000_000
FALSE_DISCOVERIES = 0.05
"""The share of the moves that stand which may be expected to be chance."""


def word_counts(run: Run) -> pd.DataFrame:
    """What the test needs to know of each `word` of a run's corpus, for each `unit` by which it can be compared.

    The columns are its number of `contexts`, and those of `licensing.statistics.shares`.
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
    return tally(rows.astype(np.int64) * shape[1] + columns, shape)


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

    def in_shard(shard: Shard) -> tuple[np.ndarray, sparse.csr_array]:
        """The documents that have a part in a shard, and a row of counts for each of those parts."""
        lengths = np.diff(corpus.document_starts.clip(shard.start, shard.start + shard.size))
        documents = np.flatnonzero(lengths)
        rows = np.repeat(np.arange(len(documents)), lengths[documents])
        used = slice(None) if corpus.selected is None else corpus.is_selected(shard)
        return documents, _tally(rows[used], units.of[shard.tokens[used]], (len(documents), len(units)))

    documents, parts = zip(*corpus.each_shard(in_shard), strict=True)
    document_of_part = np.concatenate(documents)
    part_numbers = np.arange(len(document_of_part))
    merge = _tally(document_of_part, part_numbers, (len(corpus.document_names), len(part_numbers)))
    counts = merge @ sparse.vstack(parts, format="csr")
    if isinstance(units, PhraseUnits):
        counts = counts + _by_document(corpus, units.heads, units.phrases, len(units))
        counts = counts - _by_document(corpus, np.append(units.heads, units.tails), units.parts, len(units))
    return counts


def _summed(words: np.ndarray, contexts: sparse.csr_array, occurrences: sparse.csr_array) -> pd.DataFrame:
    """Sum over documents. Words are taken in blocks, as a row for every word and document would fill the memory."""
    totals = occurrences.T.tocsr()
    hits = contexts.T.tocsr().minimum(totals)  # One token can be in the contexts of two NPIs.
    edges = np.unique([*np.searchsorted(totals.indptr, np.arange(0, totals.nnz, ROWS_AT_ONCE)), len(words)])
    blocks = []
    for start, stop in pairwise(edges):
        pairs = totals[start:stop].tocoo()
        units = pairs.row + start
        if len(units):
            rows = pd.DataFrame({"number": units, "hits": hits[units, pairs.col], "total": pairs.data})
            blocks.append(shares(rows, "number"))
    table = pd.concat(blocks)
    numbers = table.index.to_numpy()
    table.insert(0, "word", pd.Index(words[numbers], dtype="str"))
    table.insert(1, "contexts", contexts.sum(axis=0)[numbers])
    return table.drop_duplicates("word")


def rate_tests(first: pd.DataFrame, second: pd.DataFrame, words: pd.Index) -> pd.DataFrame:
    """Test some words, given two runs' `word_counts` for one unit, indexed by word.

    The columns are the `direction` of the change (1, -1, or 0 if the word only followed all words), `p`, and
    `adjusted_p`, which is corrected for all these tests after Benjamini and Hochberg. A word that does not occur in
    two documents of each run cannot be tested, and has no p.
    """
    in_both = first.index[first["documents"] > 1].intersection(second.index[second["documents"] > 1])
    tested = words.intersection(in_both)
    before, after = first.loc[tested], second.loc[tested]
    # The run in which contexts are commoner has its occurrences weighted up, until all words have the same rate.
    growth = _overall_rate(second) / _overall_rate(first)
    level_before, level_after = _weighted(before, max(1 / growth, 1)), _weighted(after, max(growth, 1))
    p = np.maximum(p_of_difference(before, after), p_of_difference(level_before, level_after))
    direction = _direction(before, after)
    tests = {
        "direction": direction.where(direction == _direction(level_before, level_after), 0),
        "p": p,
        "adjusted_p": stats.false_discovery_control(p),
    }
    return pd.DataFrame(tests, index=tested).reindex(words)


def _overall_rate(counts: pd.DataFrame) -> float:
    return float(max(counts["hits"].sum(), 1) / max(counts["total"].sum(), 1))


def _weighted(counts: pd.DataFrame, weight: float) -> pd.DataFrame:
    """The sums as they would be if each occurrence counted `weight` times, and the hits stayed the same."""
    return counts.assign(
        total=counts["total"] * weight,
        largest_total=counts["largest_total"] * weight,
        share=counts["share"] / weight,
        hits_by_total=counts["hits_by_total"] * weight,
        total_squared=counts["total_squared"] * weight**2,
    )


def _direction(before: pd.DataFrame, after: pd.DataFrame) -> pd.Series:
    change = after["share"] - before["share"]
    return change.gt(0).astype(int) - change.lt(0).astype(int)
