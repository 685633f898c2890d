"""A file that was saved before someone changed their mind brings nothing back, and what it cannot carry is told."""

import pytest

from deoexplore import DeoError, Workspace
from deoexplore.corpus.documents import Document


@pytest.fixture
def other(tmp_path):
    return Workspace(tmp_path / "other")


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus("She never saw any cat.")
    return workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)


@pytest.fixture
def judge(workspace, run):
    return lambda who, *said, **more: workspace.lines.judge(run, "doc1#4", who, *said, **more)


def changes(checked):
    return checked.apply()["change"].tolist()


def votes(workspace):
    return workspace.lines.export()[["annotator", "environment"]].to_numpy().tolist()


@pytest.mark.parametrize("before", ["", "non-deo"])
def test_an_export_does_not_bring_back_a_label_that_was_undone(workspace, before):
    if before:
        workspace.labels.add("shun", before, "Anna")
    workspace.labels.add("shun", "deo", "Anna")
    old = workspace.labels.export()
    workspace.labels.undo("Anna")
    assert changes(workspace.study.read_labels(old)) == ["passed over"]
    assert workspace.labels.gold().label("shun") == before

    workspace.study.read_labels(old.assign(time="")).apply()
    assert workspace.labels.gold().label("shun") == "deo"


def test_an_export_can_be_edited_to_a_label_that_was_undone_earlier(workspace):
    workspace.labels.add("shun", "deo", "Anna")
    workspace.labels.undo("Anna")
    workspace.labels.add("shun", "other", "Anna")
    assert changes(workspace.study.read_labels(workspace.labels.export().assign(label="deo"))) == ["changed"]


def test_an_export_does_not_bring_back_a_line_that_was_undone(workspace, judge):
    judge("Anna", "not-npi")
    old = workspace.lines.export()
    workspace.lines.undo("Anna")
    assert changes(workspace.lines.read(old)) == ["passed over"]
    assert votes(workspace) == []


def test_what_a_later_export_lacks_is_named_and_a_history_carries_it(workspace, other):
    def send(table):
        checked = other.study.read_labels(table)
        return checked.summary(checked.apply())

    for word in ("shun", "balk"):
        workspace.labels.add(word, "deo", "Anna", frame="at")
    assert "lacks" not in send(workspace.labels.export())
    workspace.labels.withdraw("shun", "Anna", frame="at")
    assert "this file lacks them: shun + at (Anna)." in send(workspace.labels.export())
    assert "lacks" not in send(workspace.labels.history())
    assert other.labels.export()["word"].tolist() == ["balk"]


def test_a_history_may_be_sorted_in_any_way(workspace, other, judge):
    for label in ["deo"] * 9 + ["non-deo"]:
        workspace.labels.add("shun", label, "Anna")
    for environment in ["not-npi"] * 9 + ["free-choice"]:
        judge("Anna", environment)
    other.study.read_labels(workspace.labels.history()[::-1]).apply()
    other.lines.read(workspace.lines.history()[::-1]).apply()
    assert other.labels.gold().label("shun") == "non-deo"
    assert votes(other) == [["Anna", "free-choice"]]


def test_an_old_table_of_tokens_invents_no_annotator(workspace, other, run, judge):
    judge("Anna", "not-npi")
    judge("Ben", "not-npi")
    old = workspace.tokens(run)
    judge("Ben", "free-choice")
    assert changes(workspace.lines.read(old, corpus="tiny")) == ["unchanged"]
    assert votes(workspace) == [["Anna", "not-npi"], ["Ben", "free-choice"]]

    other.corpora.index("tiny", [Document("doc1", ["She never saw any cat."])])
    with pytest.raises(DeoError, match="several annotators"):
        other.lines.read(old, corpus="tiny")


@pytest.mark.parametrize("step", ["judge", "withdraw", "undo"])
def test_an_old_table_of_tokens_reverts_nobody(workspace, run, judge, step):
    judge("Ben", "not-npi")
    old = workspace.tokens(run)
    steps = {
        "judge": lambda: judge("Ben", "free-choice"),
        "withdraw": lambda: workspace.lines.withdraw("tiny", "doc1#4", "Ben"),
        "undo": lambda: workspace.lines.undo("Ben"),
    }
    steps[step]()
    expected = votes(workspace)
    assert changes(workspace.lines.read(old, corpus="tiny")) == ["passed over"]
    assert votes(workspace) == expected


def test_someone_who_works_in_a_sheet_can_change_back(workspace, run):
    for environment in ("not-npi", "free-choice", "not-npi"):
        sheet = workspace.tokens(run).assign(environment=environment, licenser="", source="Anna")
        workspace.lines.read(sheet, corpus="tiny").apply()
        assert votes(workspace) == [["Anna", environment]]


def test_an_adjudicator_corrects_her_own_row(workspace, run, judge):
    judge("Ben", "free-choice")
    judge("Anna", "not-npi", adjudication=True)
    sheet = workspace.tokens(run).assign(environment="negative", licenser="never")
    assert changes(workspace.lines.read(sheet, corpus="tiny")) == ["changed"]
    assert workspace.tokens(run)["environment"].tolist() == ["negative"]
