"""Phrases and frames, on a corpus in which the right ones are planted."""

import numpy as np
import pytest

from deoexplore.ranking.frames import particle_after

LOW = {"min_contexts": 1, "min_corpus": 1}


@pytest.fixture
def corpus(make_corpus):
    sentences = []
    for n in range(60):
        sentences += [f"S{n} ruled out any plan.", f"S{n} too a{n} to v{n} any plan.", f"S{n} refrain from any plan."]
        sentences += [f"S{n} rule well.", f"S{n} went out.", f"S{n} came too.", f"S{n} want from here."] * 5
        sentences += [f"S{n} prevent a{n} from going.", "It is so" + " and so" * 30 + " to do."]
    return make_corpus(" ".join(sentences))


@pytest.mark.parametrize("method", ["rate", "baseline"])
def test_a_phrase_is_a_candidate_only_if_it_beats_its_words(corpus, workspace, method):
    run = workspace.run("tiny", method=method, unit="lemma", phrases=True, **LOW)
    counts = run.ranking.set_index("word")["corpus_count"]
    assert counts[counts.index.str.contains(" ")].to_dict() == {"rule out": 60, "too … to": 60}
    assert set(counts.index[:3]) == {"rule out", "too … to", "refrain"}
    assert "no better" in run.explain("refrain from")
    assert "phrases are off" in workspace.run("tiny", method=method).explain("rule out")


def test_a_word_that_licenses_by_itself_is_not_split(make_corpus, workspace):
    sentences = []
    for n in range(300):
        sentences += [f"S{n} refuse to v{n} any plan.", f"S{n} refuse {'a' if n % 5 else 'any'} plan."]
        sentences += [f"S{n} ruled out any plan.", f"S{n} refuse work."]
        sentences += [f"S{n} rule well and went out to do it and so on."] * 10
    make_corpus(" ".join(sentences))
    ranking = workspace.run("tiny", phrases=True).ranking.set_index("word")
    assert ranking["corpus_count"][:2].to_dict() == {"rule out": 300, "refuse": 900}


def test_a_phrase_takes_its_tokens_from_its_words(corpus, workspace):
    run = workspace.run("tiny", phrases=True)
    assert run.lines("too...to").table()["match"][:2].tolist() == ["too a0 to", "too a1 to"]
    assert set(run.contexts("Ruled out")["credited"]) == {"rule out"}
    assert [len(run.lines("rule")), len(run.other_lines("rule")), len(run.other_lines("rule out"))] == [0, 300, 0]
    assert run.units.counts[run.units.id("rule")] == 300


def test_no_phrase_crosses_a_mark_or_a_sentences_end_or_counts_in_other_documents(make_corpus, workspace):
    text = " ".join(f"S{n} ruled out any plan." + " We rule well. We went out and so on." * 5 for n in range(300))
    make_corpus(f"{text} They rule, out there. They rule\n\nOut they rule", "They rule out war.")
    for where, count in [((), 301), ("document=doc1", 300)]:
        ranking = workspace.run("tiny", phrases=True, where=where).ranking.set_index("word")
        assert ranking["corpus_count"]["rule out"] == count


def test_a_phrase_is_labelled_like_any_word(corpus, cli):
    cli("label", "too … to", "deo", "--annotator", "A")
    rows = {row["word"]: row for row in cli.rows("rank", "tiny", "--phrases")}
    assert rows["too … to"]["label"] == "deo"
    assert rows["refrain"]["usual_frame"] == "refrain from"


@pytest.mark.parametrize("method", ["rate", "certainty"])
def test_frames(corpus, cli, method):
    def frames(word):
        return [tuple(row.values()) for row in cli.rows("frames", "tiny", word, "--method", method)]

    assert frames("refrain") == [("refrain from", "from", 60, 1.0, 60)]
    assert frames("prevent") == [("prevent … from", "from", 60, 1.0, 0)]
    assert frames("plan") == []


def test_the_particle_of_each_occurrence(make_corpus):
    corpus = make_corpus("Clear him of it. Clear out of here. Clear, of course. Clear")
    assert particle_after(corpus, corpus.occurrences("clear")).tolist() == ["of", "out", "", ""]
    assert len(particle_after(corpus, np.empty(0, int))) == 0
