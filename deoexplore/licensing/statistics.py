"""Intervals and tests for shares of tokens, allowing for the fact that tokens of one document are alike.

A hundred tokens from one novel say less than a hundred from as many novels. An interval is therefore Wilson's, on the
*effective size*: the number of independent tokens that would say as much (Korn and Graubard's method). A test must
be passed twice: with the tokens as observations, and with the documents.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.contingency_tables import Table
from statsmodels.stats.proportion import proportion_confint

ALPHA = 0.05
"""Intervals are at 95%."""

_SUMS = ["hits", "total", "documents", "hit_documents", "hits_squared", "hits_by_total", "total_squared"]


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
    hits, total = counts["hits"].astype(float), counts["total"].astype(float)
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

    variance = _jackknife_variance(table, groups.ngroup().to_numpy(), hits.to_numpy(), total.to_numpy())
    table["effective"] = _effective_size(table, variance, largest=groups["total"].max())
    size, share = table["effective"].to_numpy(), table["share"].to_numpy()
    low, high = proportion_confint(share * size, size, ALPHA, method="wilson")
    return table.assign(low=np.where(share > 0, low, 0), high=np.where(share < 1, high, 1))


def _jackknife_variance(table: pd.DataFrame, group: np.ndarray, hits: np.ndarray, total: np.ndarray) -> pd.Series:
    """The variance of each group's share, from how far the share moves as each document in turn is left out."""
    other_tokens = table["total"].to_numpy()[group] - total
    moves = (hits - table["share"].to_numpy()[group] * total) / np.maximum(other_tokens, 1)
    return np.bincount(group, moves**2, len(table)) * (1 - 1 / table["documents"])


def _effective_size(table: pd.DataFrame, variance: pd.Series, largest: pd.Series) -> pd.Series:
    """How many independent tokens would give each share its variance. One document alone counts as one."""
    total, share = table["total"], table["share"]
    independent_variance = share * (1 - share) / (total - 1)
    design_effect = (variance / independent_variance).fillna(1).clip(lower=1)

    # A variance that was estimated from few documents is itself uncertain.
    equal_documents = total.astype(float) ** 2 / table["total_squared"]
    t_for_documents = stats.t.isf(ALPHA / 2, (equal_documents - 1).clip(lower=0.1))
    t_for_tokens = stats.t.isf(ALPHA / 2, (total - 1).clip(lower=1))
    widening = np.maximum(t_for_documents / t_for_tokens, 1) ** 2
    return (total / design_effect / widening).clip(lower=total / largest)


def p_of_difference(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """Test, row by row, whether the shares in two tables from `shares` differ, and give the two-sided p-values.

    Each is the larger of two: Fisher's exact test on the tokens, with its smaller tail doubled, and a score test
    on the documents. Correct them for their number with `scipy.stats.false_discovery_control`.
    """
    sums = {name: np.column_stack([first[name], second[name]]).astype(float) for name in _SUMS}
    hits, total = sums["hits"].round(), sums["total"].round()
    chance = stats.hypergeom(total.sum(axis=1), hits.sum(axis=1), total[:, 0])
    smaller_tail = np.minimum(chance.cdf(hits[:, 0]), chance.sf(hits[:, 0] - 1))
    by_tokens = np.fmin(2 * smaller_tail, 1)
    return np.maximum(by_tokens, _score_test(sums, places=np.array([0, 1])))


def p_against_the_rest(table: pd.DataFrame) -> np.ndarray:
    """Test each share in a table from `shares` against all the others together, correcting for the number of tests.

    The groups must have no document in common.
    """
    rest = table[_SUMS].sum() - table[_SUMS]
    return stats.false_discovery_control(p_of_difference(table, rest)) if len(table) > 1 else np.ones(len(table))


def p_of_trend(table: pd.DataFrame, places: np.ndarray) -> float:
    """Test whether the shares in a table from `shares` rise or fall along some numbers, such as years.

    The p-value is the larger of two: Cochran and Armitage's test on the tokens, and a score test on the documents.
    """
    if table["share"].nunique() < 2:
        return 1.0
    hits_and_misses = np.column_stack([table["hits"], table["total"] - table["hits"]])
    by_tokens = Table(hits_and_misses, shift_zeros=False).test_ordinal_association(row_scores=places).pvalue
    sums = {name: table[name].to_numpy(float)[None, :] for name in _SUMS}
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
    score = (offsets * surplus).sum(axis=1)
    variance = (offsets**2 * squared_surplus).sum(axis=1)
    statistic = np.divide(score**2, variance, out=np.zeros_like(score), where=variance > 1e-9)
    return stats.chi2.sf(statistic, df=1)
