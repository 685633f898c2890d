"""Uses of *clear*: the verb with *of* licenses NPIs, and the adjective does not."""

import pytest

from deoexplore.corpus.documents import Sentence
from deoexplore.lexicon import uses
from deoexplore.lexicon.tagger.model import Tagger

OPTIONS = {"method": "certainty", "min_contexts": 1, "min_corpus": 1}
ARGUMENTS = ["--method", "certainty", "--min-contexts", 1, "--min-corpus", 1]
TEXT = {
    "Judges/NN ,/PU clear/VB him/PR of/IN any/DT crime/NN ./PU": 6,
    "Please/UH clear/VB him/PR of/IN blame/NN ./PU": 2,
    "A/DT clear/JJ sky/NN shone/VB ./PU": 12,
    "Most/JJ of/IN them/PR like/VB him/PR ./PU": 60,
}


def sentences(tags=True):
    split = ([token.split("/") for token in text.split()] for text, times in TEXT.items() for _ in range(times))
    return [Sentence([w for w, _ in pairs], tags=[t for _, t in pairs] if tags else None) for pairs in split]


def summary(table):
    return table[["use", "frame", "occurrences", "contexts"]].to_numpy().tolist()


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus(sentences(tags=False))
    return workspace.run("tiny", **OPTIONS)


def test_without_tags_uses_are_frames(workspace, run):
    found = workspace.uses(run, "Clear")
    assert summary(found.table) == [["other", "", 12, 0], ["clear + of", "of", 8, 6]]
    assert found.table["share"].tolist() == [0.6, 0.4]
    assert "[clear] him of any crime" in found.table["example"][1]
    assert (len(found.lines("of")), len(found.other_lines("of")), len(found.other_lines(""))) == (6, 2, 12)


def test_a_use_is_rated_like_a_word_of_its_own(workspace, make_corpus):
    text = "Judges, {} him of any crime. " * 9 + "Please {} him of blame. " * 3 + "Most of them like him. " * 30
    make_corpus(text.replace("{}", "clear"), "A clear sky shone. " * 500)
    make_corpus(text.replace("{}", "acquit"), "A clear sky shone. " * 500, name="apart")
    credit = workspace.run("apart").ranking.set_index("word")["credit"]["acquit"]
    table = workspace.uses(workspace.run("tiny"), "clear").table.set_index("frame")
    assert table["licensing_rate"].to_dict() == pytest.approx({"": 0, "of": credit / 12}, rel=0.02)
    assert credit > 10 * workspace.run("tiny").ranking.set_index("word")["credit"]["clear"]


def test_a_rare_frame_is_a_use_if_it_licenses(workspace, make_corpus):
    make_corpus(sentences(tags=False), "A clear sky shone. " * 200, "Ten of them. " * 9000)
    table = workspace.uses(workspace.run("tiny", **OPTIONS), "clear").table
    assert table[["frame", "occurrences"]].to_numpy().tolist() == [["", 212], ["of", 8]]


def test_the_corpus_tags_come_before_frames(workspace, make_corpus):
    make_corpus(sentences())
    table = workspace.uses(workspace.run("tiny", **OPTIONS), "clear").table
    assert summary(table) == [["JJ", "[jj]", 12, 0], ["VB", "[vb]", 8, 6]]


def test_a_model_comes_first_and_a_sample_is_scaled_up(workspace, run, monkeypatch):
    workspace.taggers.add("toy", Tagger.train(sentences()))
    whole = workspace.uses(run, "clear")
    assert (whole.by, summary(whole.table)) == ("supertag", [["JJ", "[jj]", 12, 0], ["VB", "[vb]", 8, 6]])
    assert workspace.uses(run, "zebra").table.empty

    monkeypatch.setattr(uses, "SAMPLE", 2)
    sampled = workspace.uses(run, "clear")
    assert "4 were tagged" in sampled.description
    assert sampled.table[["occurrences", "contexts"]].sum().tolist() == [20, 6]


def test_a_use_is_labelled_through_its_frame(cli, run):
    cli("label", "clear", "other", "--frame", "of", "--annotator", "A")
    rows = cli.rows("uses", "tiny", "clear", *ARGUMENTS)
    assert {row["use"]: row["label"] for row in rows} == {"other": "deo", "clear + of": "other"}  # CP12 has *clear*.
    assert cli.rows("uses", "tiny", "zebra") == []
    assert "no model" in cli.fails("uses", "tiny", "clear", "--by", "supertag")
