"""The tagger's mathematics, against enumeration and finite differences."""

from itertools import pairwise, product

import numpy as np
import pytest

from deoexplore.language.definition import Language
from deoexplore.lexicon.tagger.features import FEATURE_SETS
from deoexplore.lexicon.tagger.lattice import Lattice
from deoexplore.lexicon.tagger.tokens import CHARACTER_SETS, Tokens, Words
from deoexplore.lexicon.tagger.training import Problem

BARE = Language("xx")


def paths(lattice, sentence, scores, transitions):
    """Every path through a sentence, as cells, with its score."""
    tokens = np.flatnonzero(lattice.tokens.sentence == sentence)
    for cells in product(*(np.flatnonzero(lattice.token == token) for token in tokens)):
        tags = [-1, *lattice.tag[list(cells)], -1]
        yield cells, scores[list(cells)].sum() + sum(transitions[a, b] for a, b in pairwise(tags))


@pytest.mark.parametrize("seed", range(12))
def test_viterbi_and_marginals_agree_with_enumeration(seed):
    random = np.random.default_rng(seed)
    tokens = Tokens([["w"] * length for length in random.permutation([0, 1, 2, 4, 5])], BARE)
    allowed = random.random((len(tokens), 4)) < 0.6
    allowed[np.arange(len(tokens)), random.integers(4, size=len(tokens))] = True
    lattice, scale = Lattice(tokens, *allowed.nonzero()), 500 if seed % 4 == 0 else 2
    scores, transitions = random.normal(0, scale, allowed.sum()), random.normal(0, scale, (5, 5))

    best, marginals = [], np.zeros(len(scores))
    for sentence in np.unique(tokens.sentence):
        every = dict(paths(lattice, sentence, scores, transitions))
        best += max(every, key=every.get)
        total = np.logaddexp.reduce(list(every.values()))
        for cells, score in every.items():
            marginals[list(cells)] += np.exp(score - total)
    assert lattice.viterbi(scores, transitions).tolist() == best
    assert lattice.marginals(scores, transitions) == pytest.approx(marginals, abs=1e-9)


def test_viterbi_keeps_to_one_of_two_tied_paths():
    lattice = Lattice(Tokens([["a", "b"]], BARE), np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]))
    alternate = np.array([[-9.0, 0, 0], [0, -9, 0], [0, 0, 0]])
    assert sorted(lattice.tag[lattice.viterbi(np.zeros(4), alternate)]) == [0, 1]


@pytest.fixture(params=FEATURE_SETS)
def case(request):
    random = np.random.default_rng(1)
    sentences = [random.choice(["a", "Be", "cd", "9-e"], random.integers(1, 5)).tolist() for _ in range(12)]
    tokens = Tokens(sentences, BARE)
    gold = random.integers(3, size=len(tokens))
    problem = Problem(tokens, ["n_a", "n_b", "v"], gold, FEATURE_SETS[request.param])
    return problem, problem.batch(np.arange(len(tokens))), random.normal(0, 0.3, problem.size)


def test_the_gradient_agrees_with_finite_differences(case):
    problem, batch, weights = case
    _, gradient = batch.loss(weights, 0.7)
    singles = np.random.default_rng(2).choice(len(problem.singles), 60)
    for k in [*singles, *range(len(problem.singles), problem.size)]:
        step = 1e-5 * (np.arange(problem.size) == k)
        slope = (batch.loss(weights + step, 0.7)[0] - batch.loss(weights - step, 0.7)[0]) / 2e-5
        assert gradient[k] == pytest.approx(slope, abs=1e-5)


def test_the_loss_is_the_pseudo_likelihood_of_the_model_that_decodes(case):
    """Each gold tag's probability among the whole paths that differ from the gold one only there."""
    problem, batch, weights = case
    lattice = problem.features.lattice
    scores = problem.singles.scores(problem.features.keys(np.arange(len(lattice.tag))), weights[: len(problem.singles)])
    scores += problem.features.base
    expected = weights @ weights / (2 * 4.0)
    for sentence in np.unique(lattice.tokens.sentence):
        every = dict(paths(lattice, sentence, scores, problem.transitions(weights)))
        gold = next(cells for cells in every if problem.is_gold[list(cells)].all())
        for at in range(len(gold)):
            rivals = [s for cells, s in every.items() if cells[:at] + cells[at + 1 :] == gold[:at] + gold[at + 1 :]]
            expected -= every[gold] - np.logaddexp.reduce(rivals)
    assert batch.loss(weights, 1 / 4.0)[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("word", "sets"),
    [
        ("B-52s", "upper lower number hyphen roman punctuation"),
        ("食べる", "kanji hiragana"),
        ("コーヒー", "katakana"),
        ("。", "punctuation"),
        ("Мир", "upper lower"),
    ],
)
def test_character_sets(word, sets):
    traits = Words.of([word], BARE).traits
    assert {name for name in CHARACTER_SETS if traits[name][0]} == set(sets.split())
