import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import normalize

from deoexplore.lexicon import learners
from deoexplore.lexicon.features.similarity import Space, bag_vectors, scale_vectors

RANDOM = np.random.default_rng(1)
VECTORS = normalize(RANDOM.random((60, 40)) * (RANDOM.random((60, 40)) < np.geomspace(0.01, 1, 40)))
TYPES = RANDOM.random((60, 3)) < 0.4
ALL = np.arange(60)
FOLDINGS = {"ten folds": ALL % 10, "new words": np.where(ALL < 45, 0, learners.NEW)}


def held_out(model, inputs, folds):
    """Refit scikit-learn's model for each fold. `inputs(rows, training)` gives what it sees of some words."""
    scores = np.zeros(TYPES.shape)
    for fold in np.unique(folds):
        if len(training := np.flatnonzero((folds != fold) & (folds != learners.NEW))):
            fitted = model.fit(inputs(training, training), TYPES[training].astype(float))
            scores[folds == fold] = fitted.predict(inputs(ALL[folds == fold], training))
    return scores


@pytest.mark.parametrize("folds", FOLDINGS.values(), ids=FOLDINGS)
def test_ridge_equals_refitting_for_each_fold(folds):
    cosines = VECTORS @ VECTORS.T
    kernel = (cosines + cosines**2) / 2 + 1
    model = KernelRidge(alpha=learners.NOISE, kernel="precomputed")
    expected = held_out(model, lambda rows, training: kernel[np.ix_(rows, training)], folds)
    found = learners.ridge(learners.combined_kernel([(Space(VECTORS), 2)]), TYPES, folds)
    assert found == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("folds", FOLDINGS.values(), ids=FOLDINGS)
def test_neighbours_equal_scikit_learns(folds):
    model = KNeighborsRegressor(learners.NEIGHBOURS, metric="cosine", weights=lambda distances: 1 - distances)
    expected = held_out(model, lambda rows, _: VECTORS[rows], folds)
    assert learners.nearest_neighbours(Space(VECTORS), TYPES, folds) == pytest.approx(expected, abs=1e-4)


def test_past_its_limit_ridge_still_hides_a_words_own_types(monkeypatch):
    monkeypatch.setattr(learners, "MOST_SEEDS", 30)
    kernel = learners.combined_kernel([(Space(np.eye(60)), 1)])
    scores = learners.ridge(kernel, np.eye(60, dtype=bool), ALL)
    assert np.diag(scores) == pytest.approx(0, abs=1e-4)
    assert (scores.sum(axis=1) > 0.9).all()


def test_corpus_vectors_are_centred_and_rare_words_count_less():
    counts = RANDOM.integers(0, 30, 60)
    trust = counts / (counts + 5)
    centred = normalize(VECTORS - np.average(VECTORS, axis=0, weights=trust)) * np.sqrt(trust)[:, None]
    assert Space(sparse.csr_array(VECTORS), counts).between(ALL, ALL) == pytest.approx(centred @ centred.T, abs=1e-4)


@pytest.mark.parametrize("counts", [None, np.arange(60)])
def test_weighted_sums_equal_the_product_with_the_similarities(counts):
    rare = sparse.random_array((60, 200), density=0.04, rng=0)
    space, weights = Space(normalize(sparse.hstack([VECTORS, rare], "csr")), counts), np.linspace(-1, 2, 20)
    assert space.sums(ALL[::3], weights) == pytest.approx(space.between(ALL, ALL[::3]) @ weights, abs=1e-4)


def test_words_without_features_are_like_nothing():
    for bags in ([[], []], [["a"], ["b"]]):
        assert not Space(bag_vectors(bags)).between(ALL[:2], ALL[:2]).any()


def test_numbers_are_alike_by_a_gaussian():
    vectors = scale_vectors(np.array([0.0, 1, 2, 6]), 1)
    assert vectors @ vectors[1] == pytest.approx(np.exp(-np.array([1, 0, 1, 25]) / 2), abs=0.02)
