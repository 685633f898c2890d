"""An export of lines, imported anywhere, gives the same judgements. An older row never replaces a newer."""

import io
from tempfile import TemporaryDirectory

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deoexplore import Workspace
from deoexplore.errors import DeoError
from deoexplore.labels.line_judgements import Line, LineJudgement
from deoexplore.tables import to_csv

OPTIONS = {"method": "baseline", "min_contexts": 1, "min_corpus": 1}
LINES = [
    Line("t00000000000000a1-9", 'a, "b"#9', "en", "=He did not say; he didn't want", "any", ", or so.", True),
    Line("t00000000000000a2-1", "1990#1", "en", "", "Ever", "seen it?"),
    Line("t00000000000000a3-4", "Größe#4", "de", "- Er hat nie", "jemals", ""),
]
STEPS = st.tuples(
    st.sampled_from(["judge", "judge", "judge", "withdraw", "undo"]),
    st.sampled_from(LINES),
    st.sampled_from(["Anna", "anna", "Ben Ó"]),
    st.sampled_from(["negation", "question"]),
    st.tuples(st.integers(0, 11), st.integers(0, 2)),
    st.sampled_from([None, "", "=1+1", 'two\nlines, "quoted"', "NA"]),
    st.booleans(),
    st.sampled_from([None, 0, 7]),
)


def as_file(table):
    return io.BytesIO(to_csv(table).encode())


def in_order(table):
    return table.sort_values(["key", "annotator", "adjudication"], ignore_index=True)


@settings(max_examples=15, deadline=None)
@given(st.lists(STEPS, max_size=10))
def test_a_round_trip_keeps_everything(steps):
    with TemporaryDirectory() as folder:
        store = Workspace(f"{folder}/first").lines.store
        for action, line, name, environment, (start, length), note, adjudication, seed in steps:
            words = store.words(line)
            reading = words.reading(environment, range(len(words.forms))[start : start + length])
            made = LineJudgement(line, reading, name, adjudication=adjudication, seed=seed)
            if action == "judge":
                store.add(made, note)
            elif action == "withdraw":
                store.withdraw(made)
            else:
                store.undo(name)

        exported = store.export()
        for number, source in enumerate([as_file(exported), exported, as_file(store.history())]):
            other = Workspace(f"{folder}/{number}").lines
            other.read(source).apply()
            pd.testing.assert_frame_equal(in_order(other.export()), in_order(exported))
        before = store.revision()
        assert set(Workspace(f"{folder}/first").lines.read(as_file(exported)).apply()["change"]) <= {"unchanged"}
        assert store.revision() == before


@pytest.fixture
def run(workspace, make_corpus):
    make_corpus("She never saw any cat.", "Did he deny any of it?", "Take any card at all.")
    return workspace.run("tiny", **OPTIONS)


def test_an_old_export_does_not_undo_a_correction_but_an_edited_one_corrects(workspace, run):
    workspace.lines.judge(run, "doc1#4", "Anna", note="plain")
    old = workspace.lines.export()
    workspace.lines.judge(run, "doc1#4", "Anna", "free-choice")
    assert workspace.lines.read(old).apply()["change"].tolist() == ["passed over"]

    edited = workspace.lines.export().assign(environment="Lexical", licenser="SAW")
    edited["seed"] = 5.0
    edited["time"] = edited["time"].str[:16].str.replace("T", " ")  # As a spreadsheet cuts it.
    assert workspace.lines.read(as_file(edited)).apply()["change"].tolist() == ["changed"]
    assert workspace.lines.export()[["licenser", "place", "note"]].to_numpy().tolist() == [["saw", -1, "plain"]]


def test_a_confirmed_licenser_that_occurs_twice_keeps_its_place(workspace, make_corpus):
    make_corpus("No growth of cities, no growth of wealth, can make up for any loss.")
    run = workspace.run("tiny", **OPTIONS)
    assert workspace.lines.sample(run)["place"].tolist() == [-2]
    workspace.lines.read(workspace.tokens(run).assign(source="Anna"), corpus="tiny").apply()
    assert workspace.lines.export()["place"].tolist() == [-2]


def test_a_table_of_tokens_can_be_corrected_by_hand(workspace, run, cli, tmp_path):
    table, file = workspace.tokens("tiny", **OPTIONS), tmp_path / "tokens.csv"
    table.loc[1, ["environment", "licenser", "source"]] = "lexical", "deny", "Anna"
    file.write_text(to_csv(table))
    assert "--corpus" in cli.fails("lines", "import", file)
    assert "1 new" in cli("lines", "import", file, "--corpus", "tiny").stderr
    pd.testing.assert_frame_equal(workspace.tokens("tiny", **OPTIONS), table)

    workspace.lines.judge(run, table["id"][1], "Ben", "lexical", "deny")
    table = workspace.tokens("tiny", **OPTIONS)
    assert table["source"][1] == "Anna, Ben"
    assert workspace.lines.read(table, corpus="tiny").apply()["change"].tolist() == ["unchanged"]
    assert len(workspace.lines.history()) == 2
    with pytest.raises(DeoError, match="several annotators"):
        workspace.lines.read(table.assign(environment="weak"), corpus="tiny")

    table.loc[0, ["left", "source"]] = "He never fed", "Anna"
    with pytest.raises(DeoError, match="line 1: the corpus does not have the line 'doc1#4'"):
        workspace.lines.read(table, corpus="tiny")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"environment": "odd"}, "no environment called"),
        ({"licenser": "without"}, "not in the line"),
        ({"licenser": "neve"}, "not in the line"),
        ({"annotator": ""}, "No annotator"),
        ({"annotator": "DLD09"}, "read-only"),
        ({"place": "left"}, "no place"),
        ({"time": "soon"}, "unclear"),
    ],
)
def test_one_bad_row_adds_none(workspace, run, tmp_path, change, message):
    workspace.lines.judge(run, "doc1#4", "Anna")
    good, other = workspace.lines.export(), Workspace(tmp_path / "other").lines
    with pytest.raises(DeoError, match=f"line 3: .*{message}"):
        other.read(as_file(pd.concat([good, good.assign(**change)]))).apply()
    assert other.history().empty
