"""The paper's methods against its own example, and against its equations read as plain loops in exact fractions."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from scipy import sparse

from deoexplore.corpus.documents import Document
from deoexplore.ranking.paper import certainty, distillation
from deoexplore.ranking.paper.candidate_sets import CandidateSets

LOW = {"min_contexts": 1, "min_corpus": 1}
FIGURE_3 = CandidateSets(
    sparse.csr_array([[1.0, 1, 1, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 1, 1]]), np.array([5.0, 4, 1, 2])
)


def test_figure_3():
    assert np.exp(certainty.score(FIGURE_3, 1).log_scores[1]) == pytest.approx([1, 2, 0, 1])


def test_em_hands_figure_3_to_the_frequent_word_as_the_paper_says():
    prior = np.exp(distillation.score(FIGURE_3, 100).log_priors[-1])
    assert prior / prior.sum() == pytest.approx([0, 0, 1, 0], abs=1e-6)


def random_sentences(seed):
    rng = random.Random(seed)
    words = [f"w{n}" for n in range(25)] + ["any", "ever", "at", "all", "at all", "not", ",", ";", "("]
    weights = [1 / (n + 2) for n in range(25)] + [0.25, 0.1, 0.05, 0.05, 0.05, 0.05, 0.1, 0.03, 0.03]
    return [" ".join(rng.choices(words, weights, k=rng.randint(1, 14))).split() for _ in range(150)]


def plain_contexts(sentences):
    for tokens in sentences:
        clause = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=True):
            if (token in ("any", "ever") or (token, following) == ("at", "all")) and clause and "not" not in clause:
                yield list(clause)
            clause = [] if token in ",;" else clause + [token] * token.isalnum()


def plain_iterations(sentences, method, iterations):
    """Yield the scores, the prior and the contexts' candidates at each iteration."""
    contexts = list(plain_contexts(sentences))
    overall = Counter(token for tokens in sentences for token in tokens if token.isalnum())
    inside = Counter(word for context in contexts for word in context)
    prior = scores = {
        word: Fraction(n, inside.total()) / Fraction(overall[word], overall.total())
        for word, n in inside.items()
        if n >= 3 and overall[word] >= 8
    }
    sets = [held for context in contexts if (held := set(context) & set(scores))]
    for _ in range(iterations + 1):
        yield scores, prior, sets
        holding = {word: [held for held in sets if word in held] for word in scores}
        if method == "distillation":
            prior = {y: sum(float(prior[y] / sum(prior[w] for w in p)) for p in holding[y]) for y in scores}
            scores = {y: prior[y] / len(holding[y]) for y in scores}
        elif method == "certainty":
            prior = scores = {
                y: scores[y] * sum(cred(p, y, scores) for p in holding[y]) / len(holding[y]) for y in scores
            }


def cred(context, word, scores):
    best = max(scores[w] for w in context)
    without = max((scores[w] for w in context if w != word), default=0)
    return (best - without) / best if best and scores[word] == best else 0


@pytest.mark.parametrize("method", ["baseline", "distillation", "certainty"])
@pytest.mark.parametrize("seed", range(6))
def test_scores_order_and_curves_follow_the_equations(make_corpus, workspace, method, seed):
    sentences = random_sentences(seed)
    make_corpus(Document("random", ["\n".join(map(" ".join, sentences))], sentence_per_line=True))
    run = workspace.run("tiny", method=method, iterations=3, min_contexts=3, min_corpus=8)
    history = []
    for n, (scores, prior, sets) in enumerate(plain_iterations(sentences, method, 3)):
        history.append(scores)
        ranking = run.ranking_at(n).set_index("word")
        assert ranking["score"].to_dict() == pytest.approx({word: float(score) for word, score in scores.items()})
        assert ranking["contexts"].to_dict() == Counter(word for held in sets for word in held)
        keys = {w: (-scores[w], -sum(past[w] > 0 for past in history), -history[0][w], w) for w in scores}
        assert list(ranking.index) == sorted(keys, key=keys.get)
        masses = [[prior[w] for w in held] for held in sets if any(prior[w] for w in held)]
        likelihood = sum(math.log(sum(mass) / sum(prior.values())) for mass in masses)
        sureness = sum(math.log(max(mass) / sum(mass)) for mass in masses)
        assert list(run.curves.iloc[n]) == pytest.approx([n, likelihood, sureness, len(masses)])


@pytest.mark.parametrize("seed", range(4))
def test_em_never_lowers_the_likelihood(make_corpus, workspace, seed):
    make_corpus(". ".join(map(" ".join, random_sentences(seed))))
    likelihoods = workspace.run("tiny", method="distillation", iterations=30, **LOW).curves["log_likelihood"]
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(likelihoods))
    assert likelihoods.iloc[-1] > likelihoods.iloc[0]


def test_underflow_does_not_disturb_certaintys_order():
    """Words 1 and 2 each win one context alone and lose many to word 0, so they shrink for ever, 2 more slowly."""
    rows = [[1.0, 0, 0]] * 5000 + [[0, 1, 0], [0, 0, 1]] + [[1, 1, 0]] * 900 + [[1, 0, 1]] * 800
    logs = certainty.score(CandidateSets(sparse.csr_array(rows), np.array([9.0, 2, 1])), 200).log_scores[-1]
    assert np.exp(logs[1:]).tolist() == [0, 0]
    assert logs[1:] == pytest.approx([math.log(2) - 200 * math.log(901), -200 * math.log(801)])


def test_contexts_stop_at_boundaries_and_avoid_well_known_deos(make_corpus, workspace):
    make_corpus("Well, they DENY any crime. They didn’t deny any; any will do. They deny ever taking any. We deny it.")
    run = workspace.run("tiny", method="baseline", **LOW)
    assert run.contexts("deny")[["left", "npi"]].to_numpy().tolist() == [
        ["they DENY", "any"],
        ["They deny", "ever"],
        ["They deny ever taking", "any"],
    ]
    assert run.funnel == {"words": 21, "NPI hits": 5, "contexts kept": 3, "candidates": 4}
    assert run.other_lines("deny").table()["right"].str[:4].tolist() == ["any;", "it."]


def test_the_credited_word_has_the_largest_share(make_corpus, workspace):
    make_corpus("They deny any. They sing. They dance.")
    [context] = workspace.run("tiny", method="baseline", **LOW).contexts("they").to_dict("records")
    assert (context["credited"], context["share"]) == ("deny", pytest.approx(3 / 4))


def test_lemmas_pool_their_forms(make_corpus, workspace):
    make_corpus("She denies any. He denied any. Bereft of any.")
    ranking = workspace.run("tiny", method="baseline", unit="lemma", **LOW).ranking.set_index("word")
    assert ranking["contexts"][["deny", "bereft"]].tolist() == [2, 1]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("deny", "is ranked"),
        ("zebra", "does not occur"),
        ("not", "well-known"),
        ("see", "discarded"),
        ("we", "cut-off"),
    ],
)
def test_a_search_says_why_a_word_is_not_ranked(make_corpus, workspace, word, reason):
    make_corpus("They deny any. We deny any. I do not see any. I do not see any.")
    assert reason in workspace.run("tiny", method="certainty", min_contexts=2, min_corpus=2).explain(word)


@pytest.mark.parametrize("method", ["baseline", "rate"])
def test_a_boundary_ends_a_context_however_the_language_file_spells_it(make_corpus, workspace, method):
    (workspace.folder / "languages").mkdir(parents=True)
    (workspace.folder / "languages" / "xx.toml").write_text('name = "X"\nnpis = ["any"]\nboundaries = ["Yet"]')
    make_corpus("Others agree yet we deny any", language="xx")
    assert set(workspace.run("tiny", method=method, **LOW).ranking["word"]) == {"we", "deny"}


def test_a_whole_number_may_come_as_a_float_as_from_a_table(make_corpus, workspace):
    make_corpus("We deny any")
    run = workspace.run("tiny", method="certainty", iterations=np.float64(2), **LOW)
    assert run.curves["iteration"].tolist() == [0, 1, 2]
    assert "iterations=2," in run.description
