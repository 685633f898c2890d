import gc
import random
from collections import Counter

import numpy as np
import pytest

from deoexplore import DeoError
from deoexplore.corpus.documents import Document
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.rate import breadth
from deoexplore.ranking.rate.cued_ngrams import CuedNgrams

DEOS = [f"deo{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
FILLERS = [f"{a}{b}x" for a in "bcdfghjklmnpqrst" for b in "bcdfghjklmnpqrstvwxz"]
PUBLISHED = {"method": "certainty", "min_contexts": 3, "min_corpus": 5}


def planted():
    """Only licensers have `any`, `whit` and `on earth`. `smoke` follows `not` and one DEO, and `longer` only `not`."""
    rng, sentences = random.Random(0), []

    def say(times, *middle):
        for _ in range(times):
            words = [*rng.choices(FILLERS, k=2), *(word or rng.choice(FILLERS) for word in middle), rng.choice(FILLERS)]
            sentences.append(" ".join(words) + " .")

    for licenser, times in {"not": 30, **dict.fromkeys(DEOS, 2)}.items():
        for npi in ("any", "any", "any", "whit", "on earth"):
            say(times, licenser, "", npi)
    say(40, "not", "", "smoke")
    say(40, DEOS[0], "", "smoke")
    say(40, "not", "longer")
    say(500, "on", "", "earth")
    say(3000, "", "", "", ",", "")
    rng.shuffle(sentences)
    return sentences


@pytest.fixture
def corpus(workspace, make_corpus):
    workspace.languages.add("xx", "any", well_known="not")
    return make_corpus(planted(), language="xx")


def equation_25(sentences, deos, npis):
    overall, inside = Counter(), Counter()
    for words in map(str.split, sentences):
        overall.update(word for word in words if word.isalpha())
        for at in (at for at, word in enumerate(words) if word in deos):
            inside.update(word for word in " ".join(words[at + 1 :]).split(",")[0].split() if word.isalpha())
    npis = {*npis, *deos, "not"}
    passing = (word for word in inside if inside[word] >= 3 and overall[word] >= 5 and word not in npis)
    return {word: inside[word] / inside.total() / (overall[word] / overall.total()) for word in passing}


@pytest.mark.parametrize("method", ["baseline", "distillation", "certainty"])
def test_the_papers_methods_follow_the_published_procedure(workspace, corpus, method):
    options, npis, sentences = PUBLISHED | {"method": method}, ["any"], planted()
    learned = workspace.bootstrap("tiny", bootstrap=3, **options).learned
    for number, top in [(1, 25), (2, 30), (3, 35)]:
        scores = equation_25(sentences, set(workspace.run("tiny", npis=npis, **options).ranking["word"][:top]), npis)
        best = sorted(scores, key=lambda word: (-round(scores[word], 9), word))[:5]
        added = learned[learned["round"] == number]
        assert added["npi"].tolist() == best
        assert added["score"].tolist() == pytest.approx([scores[word] for word in best])
        npis += best
    assert workspace.run("tiny", bootstrap=3, **options).npis == tuple(npis)


def test_rate_learns_the_npis_and_not_the_collocates_that_mislead_equation_25(workspace, corpus):
    learned = workspace.bootstrap("tiny")
    assert set(learned.npis) == {"any", "whit", "on earth"}
    assert len(learned.rounds) == 12
    assert set(learned.runs[-1].ranking["word"][: len(DEOS)]) == set(DEOS)
    assert "smoke" in workspace.bootstrap("tiny", bootstrap=3, **PUBLISHED).npis


def test_a_deo_that_is_drawn_to_negation_is_not_learned(workspace, make_corpus, monkeypatch):
    monkeypatch.setattr(breadth, "KEPT_AS_DEOS", 0)  # As in a large corpus, where it may rank low.
    workspace.languages.add("xx", "any", well_known="not")
    like_whit = [sentence.replace("whit", "fail") for sentence in planted() if "whit" in sentence]
    make_corpus(planted() + like_whit, name="npi", language="xx")
    make_corpus(planted() + like_whit + [f"{word} , fail any ." for word in FILLERS[:12]], name="deo", language="xx")
    assert "fail" in workspace.bootstrap("npi", method="rate", bootstrap=1).npis
    assert set(workspace.bootstrap("deo", method="rate", bootstrap=1).npis) == {"any", "whit", "on earth"}


def test_the_papers_methods_do_not_learn_their_own_deos(workspace, make_corpus):
    workspace.languages.add("xx", "any", well_known="not")
    make_corpus(planted() + [f"{deo} deoa not ." for deo in DEOS[1:]] * 20 + ["deoa any ."] * 900, language="xx")
    learned = workspace.bootstrap("tiny", bootstrap=1, **PUBLISHED)
    assert "deoa" in learned.rounds[0].deos
    assert not {"deoa", "not"} & set(learned.npis)


def test_more_of_the_same_text_does_not_loosen_the_tests(workspace, make_corpus, corpus, monkeypatch):
    monkeypatch.setattr(breadth, "STANDARD_WORDS", corpus.words)
    make_corpus(planted() * 4, name="vast", language="xx")
    small, vast = (workspace.bootstrap(name, bootstrap=1).learned.set_index("npi") for name in ("tiny", "vast"))
    for figure in ("score", "lift"):
        assert vast[figure].to_dict() == pytest.approx(small[figure].to_dict(), rel=0.05)


def test_rate_needs_no_list_of_negations(workspace, corpus):
    assert {"whit", "on earth"} <= set(workspace.bootstrap("tiny", well_known=[]).npis)


@pytest.mark.parametrize("options", [{}, PUBLISHED, {"phrases": True}])
def test_the_evidence_is_what_was_counted(workspace, corpus, options):
    learned = workspace.bootstrap("tiny", bootstrap=1, **options)
    lines = learned.lines("WHIT")
    assert len(lines) == learned.learned.set_index("npi")["in_contexts"]["whit"] >= 48
    assert set(corpus.text(*lines.marks["npi"])) == {"whit"}
    assert set(lines.table()["match"]) <= set(DEOS)
    with pytest.raises(DeoError, match=r"“any” was not learned. These were: .*whit"):
        learned.lines("any")


def test_a_veto_keeps_the_earlier_rounds_and_lets_the_next_candidate_in(workspace, corpus):
    first = workspace.bootstrap("tiny", bootstrap=2, **PUBLISHED)
    second = workspace.bootstrap("tiny", bootstrap=3, veto=[first.npis[6].upper()], **PUBLISHED)
    assert second.npis[:10] == first.npis[:6] + first.npis[7:]
    assert first.npis[6] not in second.npis
    assert len(second.npis) == 16
    assert second.runs[1] == first.runs[1]


def test_a_command_learns_each_round_once(corpus, cli, monkeypatch):
    calls, candidates = Counter(), breadth.BreadthLearner.candidates
    monkeypatch.setattr(
        breadth.BreadthLearner, "candidates", lambda *given: calls.update([len(given[2])]) or candidates(*given)
    )
    cli.rows("rank", corpus.name, "--bootstrap", 1)
    assert list(calls.values()) == [1]


def test_only_one_round_keeps_its_contexts_in_memory(workspace, corpus):
    def in_memory():
        gc.collect()
        return sum(isinstance(it, Contexts) and it.vocabulary is corpus.forms for it in gc.get_objects())

    learned = workspace.bootstrap("tiny", bootstrap=4, **PUBLISHED)
    workspace.study.evaluate(learned.runs)
    assert (learned.notices, in_memory()) == ([], 1)
    assert len(learned.lines("whit")) >= 48
    assert learned.runs[2].curves.equals(workspace.run("tiny", learned.runs[2].recipe).curves)


def test_batches_and_a_sample_of_the_negations_give_the_same_figures(corpus, monkeypatch):
    whole = breadth.Negated(corpus, ("not",))
    monkeypatch.setattr(breadth, "BATCH", 7)
    monkeypatch.setattr(breadth, "BUDGET", len(whole.positions) // 2)
    sampled = breadth.Negated(corpus, ("not",))
    assert sampled.positions.tolist() == whole.positions.tolist()
    found, expected = (each.candidates.set_index("npi").loc[["whit", "on earth"]] for each in (sampled, whole))
    assert found.equals(expected)


def test_the_kept_list_gives_the_same_ranking(workspace, corpus, cli, tmp_path):
    file = tmp_path / "npis.csv"
    rounds = cli.rows("bootstrap", "rounds", "tiny", "--bootstrap", 2, "--keep", file)
    assert [set(row["new_npis"].split(", ")) for row in rounds] == [{"any"}, {"whit", "on earth"}, {""}]
    assert (
        cli.rows("rank", "tiny", "--npis", file)
        == cli.rows("rank", "tiny", "--bootstrap", 2)
        != cli.rows("rank", "tiny")
    )
    assert "exists already" in cli.fails("bootstrap", "rounds", "tiny", "--keep", file)


def test_commands_take_seeds_and_vetoes(corpus, cli, tmp_path):
    (seeds := tmp_path / "seeds.txt").write_text("whit\n")
    (veto := tmp_path / "veto.txt").write_text("on earth\n")
    assert [row["npi"] for row in cli.rows("bootstrap", "npis", "tiny", "--npis", seeds, "--veto", veto)] == ["any"]
    assert all("on earth" in row["right"] for row in cli.rows("bootstrap", "contexts", "tiny", "on earth"))


def test_each_round_has_the_ap_of_its_list(corpus, cli):
    cli("label", "deob", "deo", "--annotator", "A", "--language", "xx")
    rounds = cli.rows("bootstrap", "rounds", "tiny", "--bootstrap", 1)
    for row, options in zip(rounds, [[], ["--bootstrap", 1]], strict=True):
        ranks = {line["word"]: line["rank"] for line in cli.rows("rank", "tiny", *options)}
        assert row["ap_lower_bound"] == pytest.approx(1 / ranks["deob"])


def test_english_starts_from_any_alone(make_corpus, workspace):
    make_corpus("They deny any harm.")
    assert workspace.run("tiny", bootstrap=1).npis == ("any",)


@pytest.mark.parametrize("options", [{}, PUBLISHED, {"well_known": []}, {"phrases": True}, {"iterations": 0}])
@pytest.mark.parametrize("text", ["Hello.", "Any", "We deny any harm. " * 20, "We do not see any harm. " * 20])
def test_too_little_text_gives_a_notice(workspace, make_corpus, text, options):
    make_corpus(text)
    learned = workspace.bootstrap("tiny", bootstrap=2, **options)
    assert learned.notices or len(learned.npis) > 1
    assert learned.table()["round"].tolist() == [0, 1, 2]


def test_progress_is_reported_each_round(workspace, corpus):
    done = []
    workspace.bootstrap("tiny", bootstrap=3, progress=lambda step, share: done.append(share))
    assert done == [0, 0.25, 0.5, 0.75]


def test_ngrams_stay_within_sentences_and_the_chosen_documents(make_corpus):
    rng = random.Random(1)
    halves = [[" ".join(rng.choices("abc,", k=rng.randint(1, 6))) for _ in range(200)] for _ in range(2)]
    corpus = make_corpus(*(Document(str(n), half, {"half": str(n)}) for n, half in enumerate(halves))).where("half=1")
    sentences = [sentence.words for sentence in corpus.sentences()]
    runs = (words[at:stop] for words in sentences for at in range(len(words)) for stop in range(at + 1, len(words) + 1))
    expected = Counter(" ".join(run) for run in runs if len(run) <= 3 and "," not in run)
    ngrams = CuedNgrams(corpus, np.arange(corpus.info.tokens), 1)
    assert {ngrams.text(n): count for n, count in enumerate(ngrams.counts.sum(axis=1)) if count} == expected
