import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from deoexplore.licensing.statistics import p_against_the_rest, p_of_difference, p_of_trend, shares, shares_of_parts


def estimate(hits, total):
    return shares(pd.DataFrame({"group": "a", "hits": hits, "total": total}), "group")


def independent(hits, total):
    """One token in each document."""
    return estimate([1] * hits + [0] * (total - hits), 1)


def test_independent_tokens_get_wilsons_interval():
    row = independent(12, 40).iloc[0]
    expected = stats.binomtest(12, 40).proportion_ci(method="wilson")
    assert (row["low"], row["high"]) == pytest.approx(tuple(expected))


def test_independent_tokens_get_fishers_test():
    one_sided = stats.fisher_exact([[12, 28], [3, 37]], alternative="greater").pvalue
    assert p_of_difference(independent(12, 40), independent(3, 40))[0] == pytest.approx(2 * one_sided)


@pytest.mark.parametrize("hits", [0, 300, 1000])
def test_one_document_counts_as_one_observation(hits):
    assert estimate([hits], [1000])["effective"].item() == pytest.approx(1)


@pytest.mark.parametrize("usually", [0, 1])
def test_one_documents_habit_is_no_difference_but_a_shared_habit_is(usually):
    usual = estimate([usually] * 20, 50)
    one_novelist = estimate([usually] * 19 + [200], [50] * 19 + [250])
    everyone = estimate([10] * 20, 50)
    assert p_of_difference(usual, one_novelist)[0] > 0.05
    assert p_of_difference(usual, everyone)[0] < 0.001
    for test in (lambda table: p_against_the_rest(table).min(), lambda table: p_of_trend(table, np.array([1, 2]))):
        assert test(pd.concat([usual, one_novelist])) > 0.05
        assert test(pd.concat([usual, everyone])) < 0.001


def test_intervals_cover_the_true_share_when_documents_differ():
    random = np.random.default_rng(1)
    groups, documents = 1000, 25
    total = random.geometric(1 / 40, groups * documents)
    hits = random.binomial(total, random.beta(1, 3, len(total)))
    table = shares(pd.DataFrame({"group": np.repeat(range(groups), documents), "hits": hits, "total": total}), "group")
    covered = (table["low"] <= 0.25) & (table["high"] >= 0.25)
    assert 0.93 <= covered.mean() <= 0.98


def test_no_counts_give_an_empty_table():
    assert estimate([0], [0]).empty


def test_a_trend_is_tested_as_by_estimating_equations_in_statsmodels():
    random = np.random.default_rng(2)
    year = np.repeat([1, 2, 4], 15)
    hits = random.binomial(20, random.beta(year, 6))
    outcomes = (np.arange(20) < hits[:, None]).ravel().astype(float)
    design, documents = sm.add_constant(np.repeat(year, 20)), np.repeat(range(45), 20)
    without_slope = sm.GEE(outcomes, design[:, :1], documents, family=sm.families.Binomial()).fit()
    expected = sm.GEE(outcomes, design, documents, family=sm.families.Binomial()).compare_score_test(without_slope)

    table = shares(pd.DataFrame({"year": year, "hits": hits, "total": 20}), "year")
    assert p_of_trend(table, table.index.to_numpy()) == pytest.approx(expected["p-value"], rel=0.05)


def test_a_document_that_holds_most_tokens_makes_no_difference_alone():
    usual = estimate([0] * 30, 10)
    with_one_more = estimate([0] * 30 + [2000], [10] * 30 + [2000])
    assert p_of_difference(usual, with_one_more)[0] > 0.05
    apart = pd.concat([usual, usual, estimate([2000], 2000)])
    assert p_of_trend(apart, np.arange(3)) > 0.05
    assert p_against_the_rest(apart).min() > 0.05


def test_shares_of_parts_are_those_from_a_row_for_every_document():
    random = np.random.default_rng(3)
    tokens = pd.DataFrame({name: random.geometric(0.3, 500) for name in ("npi", "licenser", "document")})
    hits = tokens.groupby(["npi", "document", "licenser"]).size().unstack(fill_value=0)
    counts = hits.stack().rename("hits").to_frame().join(hits.sum(axis=1).rename("total")).reset_index()
    expected = shares(counts, ["npi", "licenser"]).query("hits > 0")
    columns = ["hits", "total", "hit_documents", "low", "high"]
    pd.testing.assert_frame_equal(shares_of_parts(tokens, "npi", "licenser")[columns], expected[columns])


def test_groups_that_differ_only_by_chance_seldom_stand_out_when_hits_are_clumped():
    random = np.random.default_rng(0)
    families, groups, documents = 200, 10, 100
    totals = np.ceil(random.lognormal(2.5, 1, families * groups * documents)).astype(int)
    hits = random.binomial(totals, random.beta(0.5, 9.5, len(totals)))
    table = shares(pd.DataFrame({"group": np.arange(len(totals)) // documents, "hits": hits, "total": totals}), "group")
    alarms = [p_against_the_rest(table[first : first + groups]).min() < 0.05 for first in range(0, len(table), groups)]
    assert np.mean(alarms) < 0.06
