from collections import Counter

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from deoexplore.labels.decision import decide
from deoexplore.labels.gold import Gold, Use
from deoexplore.labels.judgements import LABELS
from deoexplore.labels.verdicts import Vote
from deoexplore.study.agreement import Agreement
from deoexplore.study.agreement_measures import alpha, cohen, estimate, fleiss, raw


def agreement_of(**said):
    """Each annotator's labels, one digit for each word; a dot is a missing judgement."""
    words = zip(*said.values(), strict=True)
    votes = [[Vote(who, LABELS[int(k)]) for who, k in zip(said, word, strict=True) if k != "."] for word in words]
    return Agreement(Gold("en", [Use(f"w{n}", *decide(tuple(cast))[0]) for n, cast in enumerate(votes) if cast]))


def their_alpha(counts):
    return krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")


@pytest.mark.parametrize("seed", range(5))
def test_the_measures_are_those_of_krippendorff_and_statsmodels(seed):
    random = np.random.default_rng(seed)
    uneven = random.multinomial(random.integers(2, 7, 60), [0.6, 0.3, 0.1])
    assert estimate(alpha, Counter(map(tuple, uneven))).value == pytest.approx(their_alpha(uneven))
    even = random.multinomial(4, [0.6, 0.3, 0.1], 60)
    assert estimate(fleiss, Counter(map(tuple, even))).value == pytest.approx(fleiss_kappa(even))


def test_cohens_kappa_on_the_grant_proposals_example():
    """Wikipedia, "Cohen's kappa": two readers, 20 yes–yes, 5 yes–no, 10 no–yes and 15 no–no."""
    found = agreement_of(A="0" * 25 + "1" * 25, B="0" * 20 + "1" * 5 + "0" * 10 + "1" * 15)
    assert found.summary().iloc[0, :3].tolist() == pytest.approx([50, 0.7, 0.4])
    assert found.kappa_name == "Cohen's κ"
    assert found.confusion().to_numpy().tolist() == [[20, 5, 0], [10, 15, 0], [0, 0, 0]]
    assert found.confusion("B", "A").loc["deo", "non-deo"] == 10


def test_fleiss_kappa_on_the_fourteen_raters_example():
    """Wikipedia, "Fleiss' kappa"."""
    rows = "0 0 0 0 14,0 2 6 4 2,0 0 3 5 6,0 3 9 2 0,2 2 8 1 1,7 7 0 0 0,3 2 6 3 0,2 5 3 2 2,6 5 2 1 0,0 2 2 3 7"
    counts = np.array([row.split() for row in rows.split(",")], int)
    assert (raw(counts, np.ones(10)), fleiss(counts, np.ones(10))) == pytest.approx((0.378, 0.210), abs=5e-4)


def test_alpha_on_the_three_coders_example_with_missing_values():
    """Wikipedia, "Krippendorff's alpha": 15 units, of which 12 can be paired."""
    coders = [".....34121133.3", "1.213343.......", "..21344.21133.4"]
    counts = np.array([[unit.count(value) for value in "1234"] for unit in zip(*coders, strict=True)])
    assert alpha(counts[counts.sum(axis=1) > 1], np.ones(12)) == pytest.approx(0.691, abs=5e-4)


def test_alpha_on_krippendorffs_binary_example():
    """Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", part A."""
    assert agreement_of(A="0100000010", B="1110010000").estimates["alpha"].value == pytest.approx(0.095, abs=5e-4)


@pytest.mark.parametrize("times", [1, 200])
def test_the_interval_is_close_to_the_large_sample_one(times):
    table = np.array([[80, 15, 5], [20, 120, 10], [5, 10, 35]]) * times
    ours, theirs = estimate(cohen, dict(np.ndenumerate(table))), cohens_kappa(table)
    assert ours == pytest.approx((theirs.kappa, theirs.kappa_low, theirs.kappa_upp), abs=0.002 / times**0.5)


def test_the_jackknife_by_kind_is_the_jackknife_by_item():
    counts = np.random.default_rng(0).multinomial(3, [0.6, 0.3, 0.1], 40)
    without = np.array([their_alpha(np.delete(counts, n, axis=0)) for n in range(40)])
    found = estimate(alpha, Counter(map(tuple, counts)))
    assert found.high - found.value == pytest.approx(1.96 * np.sqrt(39 * without.var()), rel=1e-3)


def test_each_pair_is_compared_on_the_items_that_both_judged():
    random = np.random.default_rng(1)
    said = {who: "".join(random.choice(list("012."), 80)) for who in "ABC"}
    found = agreement_of(**said)
    assert found.kappa_name == "Fleiss' κ"
    assert len(found.pairs()) == 3
    for pair in found.pairs().itertuples():
        shared = [both for both in zip(said[pair.first], said[pair.second], strict=True) if "." not in both]
        assert (pair.items, pair.kappa) == pytest.approx((len(shared), cohen_kappa_score(*zip(*shared, strict=True))))
        numbers = Counter((int(first), int(second)) for first, second in shared)
        assert (pair.kappa, pair.kappa_low, pair.kappa_high) == pytest.approx(estimate(cohen, numbers))
    assert "Fleiss' κ needs equally many" in found.notices[0]


@pytest.mark.parametrize(
    ("said", "reason"),
    [({"A": "01"}, "two annotators"), ({"A": "0.", "B": ".1"}, "no word"), ({"A": "00", "B": "00"}, "only one label")],
)
def test_an_undefined_figure_is_explained(said, reason):
    found = agreement_of(**said)
    assert found.summary()[["kappa", "alpha"]].isna().all(axis=None)
    assert reason in found.notices[0]
    assert len(found.pairs()) == (reason == "only one label")
    assert found.confusion().to_numpy().sum() == found.items


def test_the_command_counts_standing_judgements_only(workspace, cli):
    for word, first, second in [("ban", "deo", "deo"), ("sing", "non-deo", "non-deo"), ("than", "other", "deo")]:
        workspace.labels.add(word, "non-deo", "A")
        workspace.labels.add(word, first, "A")
        workspace.labels.add(word, second, "B")
    workspace.labels.add("deny", "deo", "A")
    workspace.labels.add("rule", "deo", "A", frame="out")
    workspace.labels.add("rule", "non-deo", "B")
    cli("adjudicate", "than", "other", "--annotator", "B")

    both = ["agreement", "--annotator", "A", "--annotator", "B"]
    (row,) = cli.rows(*both)
    assert list(row)[:4] == ["items", "raw_agreement", "kappa", "alpha"]
    assert list(row.values())[:4] == pytest.approx([4, 0.5, 0.2, 1 - 7 * 4 / 38])
    assert cli.rows("agreement") == [row]
    assert cli.rows(*both, "--confusion")[2] == {"label": "other", "deo": 1, "non-deo": 0, "other": 0}
    assert cli.rows("agreement", "--annotator", "A", "--annotator", "DLD09")[0]["items"] == 2
    assert cli.rows("agreement", "--annotator", "a", "--annotator", "b") == [row]
    assert "No annotator is called 'C'" in cli.fails("agreement", "--annotator", "A", "--annotator", "C")
