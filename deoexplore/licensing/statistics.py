"""Intervals and tests for shares of tokens, allowing for the fact that tokens of one document are alike.

A hundred tokens from one novel say less than a hundred from as many novels. An interval is therefore Wilson's, on the
*effective size*: the number of independent tokens that would say as much (Korn and Graubard's method). A test must
be passed twice: with the tokens as observations, and with the documents.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.contingency_tables import Table
from statsmodels.stats.proportion import proportion_confint

ALPHA = 0.05
"""Intervals are at 95%."""

_SUMS = ["hits", "total", "documents", "hit_documents", "hits_squared", "hits_by_total", "total_squared"]
_LARGEST = ["largest_hits", "largest_total"]
"""The counts of each group's largest document."""


def shares(counts: pd.DataFrame, by: str | Sequence[str]) -> pd.DataFrame:
    """Estimate the share of hits in each group, with a 95% interval that allows for documents.

    Args:
        counts: A row for each group and document, with the columns `hits` and `total`. A document that has tokens
            of the group but no hits needs its row too.
        by: The column or columns that name the group.

    Returns:
        A table indexed by group: `hits`, `total`, `share`, `low`, `high`, the `documents` that have any token, the
        `hit_documents` that have any hit, the `effective` size (from 1 to `total`), and sums that the tests need.

    Example:
        >>> counts = pd.DataFrame({"word": "deny", "hits": [3, 0, 1], "total": [10, 8, 12]})
        >>> shares(counts, "word")[["hits", "total", "documents"]].to_numpy().tolist()
        [[4, 30, 3]]
    """
    counts = counts[counts["total"] > 0]
    hits, total = counts["hits"].to_numpy(float), counts["total"].to_numpy(float)
    terms = counts.assign(
        documents=1,
        hit_documents=hits > 0,
        hits_squared=hits**2,
        hits_by_total=hits * total,
        total_squared=total**2,
    )
    groups = terms.groupby(by if isinstance(by, str) else list(by), observed=True)
    table = groups[_SUMS].sum()
    table["share"] = (table["hits"] / table["total"]).clip(0, 1)

    group = groups.ngroup().to_numpy()
    largest = pd.Series(total).groupby(group).idxmax().to_numpy(int)
    table["largest_hits"], table["largest_total"] = hits[largest], total[largest]
    moves = _moves(hits, total, table["share"].to_numpy()[group], table["total"].to_numpy()[group])
    return _with_intervals(table, np.bincount(group, moves**2, len(table)))


def shares_of_parts(tokens: pd.DataFrame, whole: str, part: str) -> pd.DataFrame:
    """Estimate the share of each whole that goes to each of its parts, such as an NPI's share in each environment.

    The intervals are those of `shares`, but a document needs no row for the parts that it lacks.

    Args:
        tokens: A row for each token, with its `document` and the columns that `whole` and `part` name.
    """
    totals = tokens.groupby([whole, "document"], observed=True).size().rename("total").reset_index()
    totals["whole_total"] = totals.groupby(whole, observed=True)["total"].transform("sum")
    totals["squared"] = totals["total"].astype(float) ** 2
    # How far leaving out a document without hits would move a share of 1. For other shares, it is in proportion.
    totals["move_squared"] = _moves(0, totals["total"], 1, totals["whole_total"]) ** 2
    wholes = totals.groupby(whole, observed=True).agg(
        total=("total", "sum"),
        documents=("total", "size"),
        total_squared=("squared", "sum"),
        largest_total=("total", "max"),
        move_squared=("move_squared", "sum"),
    )

    counts = tokens.groupby([whole, part, "document"], observed=True).size().rename("hits").reset_index().merge(totals)
    share = counts.groupby([whole, part], observed=True)["hits"].transform("sum") / counts["whole_total"]
    moves = _moves(counts["hits"], counts["total"], share, counts["whole_total"])
    counts["owed_to_hits"] = moves**2 - share**2 * counts["move_squared"]
    table = counts.groupby([whole, part], observed=True).agg(
        hits=("hits", "sum"), hit_documents=("hits", "size"), owed_to_hits=("owed_to_hits", "sum")
    )
    table = table.join(wholes)
    table["share"] = table["hits"] / table["total"]
    squared_moves = table.pop("owed_to_hits") + table["share"] ** 2 * table.pop("move_squared")
    return _with_intervals(table, squared_moves.to_numpy())


def _moves(hits: Any, total: Any, group_share: Any, group_total: Any) -> Any:
    """How far its group's share moves if a document with so many hits and tokens is left out."""
    return (hits - group_share * total) / np.maximum(group_total - total, 1)


def _with_intervals(table: pd.DataFrame, squared_moves: np.ndarray) -> pd.DataFrame:
    """Add `effective`, `low` and `high`, given the sum of each group's squared moves: the jackknife over documents."""
    variance = squared_moves * (1 - 1 / table["documents"])
    size = _effective_size(table, variance).to_numpy()
    share = table["share"].to_numpy()
    low, high = proportion_confint(share * size, size, ALPHA, method="wilson")
    return table.assign(effective=size, low=np.where(share > 0, low, 0), high=np.where(share < 1, high, 1))


def _effective_size(table: pd.DataFrame, variance: pd.Series) -> pd.Series:
    """How many independent tokens would give each share its variance. One document alone counts as one."""
    total, share = table["total"], table["share"]
    independent_variance = share * (1 - share) / (total - 1)
    design_effect = (variance / independent_variance.where(independent_variance > 0)).fillna(1).clip(lower=1)

    # A variance that was estimated from few documents is itself uncertain.
    equal_documents = total.astype(float) ** 2 / table["total_squared"]
    t_for_documents = stats.t.isf(ALPHA / 2, (equal_documents - 1).clip(lower=0.1))
    t_for_tokens = stats.t.isf(ALPHA / 2, (total - 1).clip(lower=1))
    widening = np.maximum(t_for_documents / t_for_tokens, 1) ** 2
    return (total / design_effect / widening).clip(lower=total / table["largest_total"])


def p_of_difference(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """Test, row by row, whether the shares in two tables from `shares` differ, and give the two-sided p-values.

    Each is the larger of two: Fisher's exact test on the tokens, with its smaller tail doubled, and a score test
    on the documents. Correct them for their number with `scipy.stats.false_discovery_control`.
    """
    sums = {name: np.column_stack([first[name], second[name]]).astype(float) for name in _SUMS + _LARGEST}
    hits, total = sums["hits"].round(), sums["total"].round()
    chance = stats.hypergeom(total.sum(axis=1), hits.sum(axis=1), total[:, 0])
    smaller_tail = np.minimum(chance.cdf(hits[:, 0]), chance.sf(hits[:, 0] - 1))
    by_tokens = np.fmin(2 * smaller_tail, 1)
    return np.maximum(by_tokens, _score_test(sums, places=np.array([0, 1])))


def p_against_the_rest(table: pd.DataFrame) -> np.ndarray:
    """Test each share in a table from `shares` against all the others together, correcting for the number of tests.

    The groups must have no document in common.
    """
    if len(table) < 2:
        return np.ones(len(table))
    rest = table[_SUMS].sum() - table[_SUMS]
    first, second = np.argsort(-table["largest_total"].to_numpy())[:2]
    holds_largest_of_rest = np.where(np.arange(len(table)) == first, second, first)
    rest[_LARGEST] = table[_LARGEST].to_numpy()[holds_largest_of_rest]
    return stats.false_discovery_control(p_of_difference(table, rest))


def p_of_trend(table: pd.DataFrame, places: np.ndarray) -> float:
    """Test whether the shares in a table from `shares` rise or fall along some numbers, such as years.

    The p-value is the larger of two: Cochran and Armitage's test on the tokens, and a score test on the documents.
    """
    if table["share"].nunique() < 2:
        return 1.0
    hits_and_misses = np.column_stack([table["hits"], table["total"] - table["hits"]])
    by_tokens = Table(hits_and_misses, shift_zeros=False).test_ordinal_association(row_scores=places).pvalue
    sums = {name: table[name].to_numpy(float)[None, :] for name in _SUMS + _LARGEST}
    return float(max(by_tokens, _score_test(sums, places)[0]))


def _score_test(sums: dict[str, np.ndarray], places: np.ndarray) -> np.ndarray:
    """The cluster-robust score test of a slope in logistic regression. Each row is a test, and each column a group.

    A document adds its surplus of hits to the score, and the square of it to the variance. So one document, however
    extreme, moves the statistic by about 1 at most.
    """
    tokens = np.maximum(sums["total"].sum(axis=1, keepdims=True), 1)
    share = sums["hits"].sum(axis=1, keepdims=True) / tokens
    offsets = places - (places * sums["total"]).sum(axis=1, keepdims=True) / tokens
    surplus = sums["hits"] - share * sums["total"]
    squared_surplus = sums["hits_squared"] - 2 * share * sums["hits_by_total"] + share**2 * sums["total_squared"]
    # A large document pulls the share towards its own, which hides its surplus. Measure that against the others' share.
    largest_surplus = sums["largest_hits"] - share * sums["largest_total"]
    others = np.maximum(tokens - sums["largest_total"], 1)
    squared_surplus += (largest_surplus * tokens / others) ** 2 - largest_surplus**2
    # A group that happens to lack the rare documents with many hits looks steadier than it is. So the variance is at
    # least what it would be if each group had its part of the whole.
    parts = [sums[size] / np.maximum(sums[size].sum(axis=1, keepdims=True), 1) for size in ("total", "total_squared")]
    pooled = np.minimum(*parts) * squared_surplus.sum(axis=1, keepdims=True)
    score = (offsets * surplus).sum(axis=1)
    variance = np.maximum((offsets**2 * squared_surplus).sum(axis=1), (offsets**2 * pooled).sum(axis=1))
    statistic = np.divide(score**2, variance, out=np.zeros_like(score), where=variance > 1e-9)
    return stats.chi2.sf(statistic, df=1)
