"""Whatever was done in a workspace, its exports give an empty one the same judgements, gold and AP."""

from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from deoexplore import Workspace
from deoexplore.errors import DeoError
from deoexplore.labels.judgements import LABELS
from deoexplore.tables import to_csv

NOTES = [None, "", "=1+1", 'a, "b"; c', "two\nlines", "NaN"]

steps = st.fixed_dictionaries(
    {
        "action": st.sampled_from(["add", "add", "add", "whole word", "correct", "withdraw", "undo"]),
        "word": st.sampled_from(["balk", "rule", "null"]),
        "frame": st.sampled_from(["", "", "out", "at"]),
        "annotator": st.sampled_from(["Anna", "anna", "B", "C"]),
        "adjudication": st.sampled_from([False, False, True]),
        "label": st.sampled_from(LABELS),
        "note": st.sampled_from(NOTES),
        "argument": st.sampled_from([None, "object", "subject and complement"]),
    }
)


def take(labels, action, word, annotator, frame, adjudication, **said):
    if action == "undo":
        labels.undo(annotator, adjudication=adjudication)
    elif action == "withdraw":
        labels.withdraw(word, annotator, frame=frame, adjudication=adjudication)
    elif action == "correct":
        for one in labels.of_word(word)[-1:]:
            if one.annotator == labels.name(annotator):
                labels.correct(word, annotator, frame=one.frame, adjudication=one.adjudication, new_frame=frame, **said)
    else:
        whole_word = action == "whole word"
        labels.add(word, annotator=annotator, frame=frame, adjudication=adjudication, whole_word=whole_word, **said)


def rows(workspace):
    return sorted(workspace.labels.export().to_numpy().tolist())


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus(["They balk any.", "They rule any.", "They null any.", "They rule it.", "We deny any.", "We null it."])
    return workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)


@settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(steps, min_size=6, max_size=25))
def test_every_export_gives_an_empty_workspace_the_same_study(tmp_path_factory, run, history):
    source = Workspace(tmp_path_factory.mktemp("source"))
    for step in history:
        take(source.labels, **step)
    gold = source.labels.gold()
    exports = [
        to_csv(source.labels.export()),
        source.labels.export().to_json(orient="records"),
        to_csv(source.labels.history()),
        source.study.frozen.provenance(gold),
    ]
    for exported in exports:
        target = Workspace(tmp_path_factory.mktemp("target"))
        target.study.read_labels(BytesIO(exported.encode())).apply()
        assert rows(target) == rows(source)
        assert target.labels.gold().table().equals(gold.table())
        assert target.labels.gold().labels == gold.labels
        assert target.study.evaluate(run).equals(source.study.evaluate(run))

        revision = source.labels.revision()
        assert set(source.study.read_labels(BytesIO(exported.encode())).apply()["change"]) <= {"unchanged"}
        assert source.labels.revision() == revision

    from_file = source.study.gold(file=BytesIO(to_csv(gold.table()).encode()))
    assert from_file.labels == {word: label for word, label in gold.labels.items() if label != "disputed"}


def test_a_data_frame_is_read_like_a_file(workspace, tmp_path):
    workspace.labels.add("balk", "deo", "A", frame="at", note=None, strictness="Strawson", adjudication=True)
    other = Workspace(tmp_path / "other")
    other.study.read_labels(workspace.labels.history()).apply()
    assert rows(other) == rows(workspace)
    with pytest.raises(DeoError, match="needs the columns word and label"):
        other.study.read_labels(workspace.labels.export()[["word"]], "A")
