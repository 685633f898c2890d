import itertools

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from deoexplore.labels.gold import Gold, Use
from deoexplore.study.intervals import difference, interval, resampled_ap
from deoexplore.study.precision import Assessment


def assess(words, labels, lemmas=None, well_known=()):
    gold = Gold("en", [Use(word, "", label, "file") for word, label in labels.items()])
    matches = [gold.match(word, (lemmas or {}).get(word)) for word in words]
    return Assessment.of(words, matches, gold.deos - set(well_known), well_known)


def equation_24(hits, deos):
    return sum(sum(hits[:k]) / k for k in range(1, len(hits) + 1) if hits[k - 1]) / deos


def random_study(seed, size=30):
    rng = np.random.default_rng(seed)
    words = [f"w{n}" for n in range(size)]
    labels = dict(zip(words, rng.choice(["deo", "non-deo", "other", ""], size).tolist(), strict=True))
    return words, {word: label for word, label in labels.items() if label} | {"unranked": "deo"}


def test_a_worked_example():
    words = ["denied", "the", "fend", "deny", "firmly", "few", "split", "doubt"]
    labels = {"deny": "deo", "doubt": "deo", "veto": "deo", "few": "deo", "firmly": "non-deo", "fend": "other"}
    summary = assess(words, labels | {"split": "disputed"}, {"denied": "deny"}, ["few"]).summary()
    assert summary["ap"] == pytest.approx((1 / 1 + 2 / 3) / 3)
    assert summary["ap_lower_bound"] == pytest.approx((1 / 1 + 2 / 5) / 3)
    assert (summary["judged"], summary["coverage"], summary["precision_at_10"]) == (3, 6 / 8, 0.4)


@pytest.mark.parametrize("seed", range(5))
def test_ap_agrees_with_scikit_learn_and_is_the_area_under_the_curve(seed):
    words, labels = random_study(seed)
    assessment = assess(words, labels)
    for lower_bound, skipped in [(False, (None, "other")), (True, ("other",))]:
        truth = [labels.get(word) == "deo" for word in words if labels.get(word) not in skipped]
        expected = average_precision_score(truth, -np.arange(len(truth))) * sum(truth) / (sum(truth) + 1)
        curve = assessment.precision_recall(lower_bound=lower_bound)
        assert assessment.ap(lower_bound=lower_bound) == pytest.approx(expected)
        assert np.diff(curve["recall"], prepend=0) @ curve["precision"] == pytest.approx(expected)


def test_chance_is_the_mean_over_all_orders():
    labels = {"a": "deo", "b": "deo", "c": "non-deo", "d": "non-deo", "unranked": "deo"}
    for lower_bound in (False, True):
        every = [assess(order, labels).ap(lower_bound=lower_bound) for order in itertools.permutations("abcde")]
        assert assess("abcde", labels).chance(lower_bound=lower_bound) == pytest.approx(np.mean(every))


@pytest.mark.parametrize("seed", range(3))
def test_the_forecast_for_an_unjudged_word_is_what_judging_it_gives(seed):
    words, labels = random_study(seed)
    table = assess(words, labels).unjudged()
    assert set(table["word"]) == set(words) - set(labels)
    assert table["swing"].is_monotonic_decreasing
    for row in table.itertuples():
        assert row.ap_if_deo == pytest.approx(assess(words, labels | {row.word: "deo"}).ap())
        assert row.ap_if_not == pytest.approx(assess(words, labels | {row.word: "non-deo"}).ap())


@pytest.mark.parametrize("lower_bound", [False, True])
def test_a_resample_scores_as_the_list_written_out(lower_bound):
    assessment = assess(*random_study(1))
    copies = np.random.default_rng(0).poisson(1, (20, assessment.is_judged.sum()))
    for row, ap in zip(copies, resampled_ap(assessment, copies, np.full(20, 25))[int(lower_bound)], strict=True):
        repeats = np.full(len(assessment.items), int(lower_bound))
        repeats[assessment.is_judged] = row
        assert ap == pytest.approx(equation_24(assessment.is_deo.repeat(repeats).tolist(), 25))


def test_intervals_repeat_hold_the_estimate_and_narrow_with_more_gold():
    small, large = assess(*random_study(0, 60)), assess(*random_study(0, 900))
    few, many = interval(small), interval(large)
    assert few == interval(small)
    assert few["ap_low"] < small.ap() < few["ap_high"]
    assert many["ap_high"] - many["ap_low"] < (few["ap_high"] - few["ap_low"]) / 2


def test_the_difference_is_paired():
    words, labels = random_study(0, 60)
    run = assess(words, labels)
    best = assess(sorted(words, key=lambda word: labels.get(word) != "deo"), labels)
    assert (difference(run, run)[["difference", "low", "high"]] == 0).all(axis=None)
    assert (difference(best, run)["low"] > 0).all()


@pytest.mark.parametrize("words", [[], ["a"]])
def test_with_no_gold_deo_ap_is_undefined(words):
    assessment = assess(words, {})
    assert np.isnan([assessment.ap(), *interval(assessment).values()]).all()
    assert assessment.precision_recall().empty
    assert assessment.unjudged()["word"].tolist() == words
