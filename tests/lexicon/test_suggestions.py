import shutil
from itertools import product
from threading import Event

import pytest

from deoexplore.lexicon.suggestions import describing, suggester
from deoexplore.lexicon.suggestions.queue import Suggestions
from deoexplore.study.queue import Answer

STEMS = ["".join(letters) for letters in product("bdfkp", "aiou", "lm")]
RANKED, UNSEEN = STEMS[:30], STEMS[30:]
DEOS = ["unzap" + stem for stem in STEMS[:6]]


@pytest.fixture
def run(workspace, make_corpus):
    """*unzapwug* is spelled and used like the DEOs, but never comes before an NPI."""
    text = [f"They {verb} any plan. " * (12 + n) for n, verb in enumerate(RANKED)]
    text += [f"We are {word} to go. We are {word} to see anything. " * 12 for word in DEOS]
    text += [f"They {verb} the plan. " * 3 for verb in UNSEEN] + ["We are unzapwug to go. The largest did not. " * 3]
    make_corpus("".join(text))
    return workspace.run("tiny")


def teach(workspace, annotator="A"):
    for word in DEOS:
        workspace.labels.add(word, "deo", annotator)
    for word in RANKED[:10]:
        workspace.labels.add(word, "non-deo", annotator)


@pytest.mark.parametrize("method", ["rate", "certainty"])
def test_without_labels_the_ranking_comes_first(cli, run, method):
    options = ["--method", method, "--min-corpus", 10]
    ranking = [row["word"] for row in cli.rows("rank", "tiny", *options)]
    words = [row["word"] for row in cli.rows("suggest", "tiny", "--annotator", "A", *options)]
    assert words[: len(ranking)] == ranking
    assert set(UNSEEN) <= set(words[len(ranking) :])
    assert not {"not", "largest", "any", "."} & set(words)


def test_labels_lead_below_the_cut_offs_with_a_reason(cli, workspace, run):
    assert workspace.suggestions.table(run, "A").set_index("word")["probability"]["unzapwug"] < 0.2
    teach(workspace)
    before = workspace.labels.revision()
    rows = cli.rows("suggest", "tiny", "--annotator", "A")
    words = [row["word"] for row in rows]
    assert words.index("unzapwug") < min(map(words.index, UNSEEN))
    assert not {*DEOS, *RANKED[:10]} & set(words)
    assert rows[words.index("unzapwug")]["probability"] > 0.3
    reason = rows[words.index("unzapwug")]["reason"]
    assert reason.startswith("Below the cut-offs · in 0 NPI contexts · 3 in the corpus")
    assert "spelled like the DEO “unzap" in reason
    probabilities = [row["probability"] for row in rows]
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0 < probabilities[-1] < probabilities[0] < 1
    assert workspace.labels.revision() == before


def test_one_annotators_suggestions_ignore_the_others(workspace, run):
    untaught = workspace.suggestions.table(run, "B")
    teach(workspace, "A")
    assert workspace.suggestions.table(run, "B").equals(untaught)
    assert not workspace.suggestions.table(run).equals(untaught)


def test_wordnet_raises_a_synonym(workspace, run, write_wordnet):
    teach(workspace)
    workspace.resources.add("wordnet", write_wordnet({f"v {DEOS[0]} {UNSEEN[3]}": [], f"v {UNSEEN[4]}": []}))
    table = workspace.suggestions.table(run, "A")
    best = table[table["word"].isin(UNSEEN)].iloc[0]
    assert best["word"] == UNSEEN[3]
    assert f"close in meaning to the DEO “{DEOS[0]}”" in best["reason"]


def test_descriptions_are_kept_until_they_are_stale_or_damaged(workspace, run, write_wordnet, monkeypatch):
    made, make = [], describing._make
    monkeypatch.setattr(describing, "MANY_WORDS", 0)
    monkeypatch.setattr(describing, "_make", lambda *given: made.append(given) or make(*given))

    def afresh():
        return Suggestions(workspace.labels, workspace.resources).table(run, "A")

    afresh()
    assert not made
    teach(workspace)
    first = afresh()
    assert afresh().equals(first)
    Suggestions(workspace.labels, workspace.resources).table(workspace.run("tiny", min_corpus=30, iterations=3), "A")
    assert len(made) == 1
    (kept,) = run.corpus.folder.glob("*.npz")
    kept.write_bytes(kept.read_bytes()[:1000])
    assert afresh().equals(first)
    for synonym in UNSEEN[3:5]:
        workspace.resources.add("wordnet", folder := write_wordnet({f"v {DEOS[0]} {synonym}": []}))
        shutil.rmtree(folder)
        assert "close in meaning" in afresh().set_index("word")["reason"][synonym]


def test_the_queue_never_waits_for_the_learner(workspace, run, monkeypatch):
    teach(workspace)
    may_finish, table = Event(), suggester.Suggester.table
    monkeypatch.setattr(suggester.Suggester, "table", lambda *given: may_finish.wait(60) and table(*given))
    queue = workspace.suggestions.queue(run, "A")
    first, second = [word for word in run.ranking["word"] if word not in DEOS + RANKED[:10]][:2]
    assert queue.prompt().item == first
    queue.answer(Answer("1", "non-deo", first))
    assert queue.prompt().item == second
    assert "unzapwug" not in queue.pending()
    may_finish.set()
    queue.learning.result()
    assert queue.prompt().item == second
    assert "unzapwug" in queue.pending()
    assert first not in queue.pending()
    assert "like the DEO" in queue.about("unzapwug")


def test_a_corpus_without_candidates(workspace, make_corpus):
    make_corpus("Dogs bark.")
    workspace.labels.add("bark", "deo", "A")
    assert workspace.suggestions.table(workspace.run("tiny"))["word"].tolist() == ["dog"]
    make_corpus("1 2 3", name="numbers")
    assert workspace.suggestions.table(workspace.run("numbers")).empty
