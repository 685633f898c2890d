"""What an import does to the judgements that are there already, and how it reads the sheets that people make."""

from datetime import datetime
from io import BytesIO

import pandas as pd
import pytest
from openpyxl import Workbook

from deoexplore.errors import DeoError
from deoexplore.study.pool_sheets import read_sheet, sheet

TIMED = "word,frame,label,annotator,time\n"


@pytest.fixture
def bring(workspace):
    """Import some text or a data frame, and return what the user is told."""

    def apply(source, annotator=""):
        read = workspace.study.read_labels(BytesIO(source.encode()) if isinstance(source, str) else source, annotator)
        return read.summary(read.apply())

    return apply


def standing(workspace, *columns):
    return workspace.labels.standing()[list(columns)].to_numpy().tolist()


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            page.append(row)
    book.save(file := BytesIO())
    return file


@pytest.mark.parametrize(
    ("time", "stands"),
    [
        ("2024-03-04T14:29:59Z", "deo"),
        ("2024-03-04T14:30:10Z", "deo"),
        ("2024-03-04T14:30:20Z", "other"),
        ("2024-03-04 14:30", "other"),
        ("3/4/2024 14:30", "other"),
        ("04/03/2024 2:30 PM", "other"),
        ("04.03.2024 14:29", "deo"),
        ("2025-01-01", "other"),
        ("", "other"),
    ],
)
def test_times_decide_but_an_edited_row_is_a_correction(workspace, bring, time, stands):
    bring(TIMED + "shun,,deo,A,2024-03-04T14:30:20Z")
    told = bring(TIMED + f"shun,,other,A,{time}")
    assert standing(workspace, "label") == [[stands]]
    assert ("1 passed over" in told and "shun" in told) == (stands == "deo")


def test_within_a_file_the_newer_row_wins_and_on_a_tie_the_later(workspace, bring):
    rows = ["a,,deo,A,2024-02-02", "a,,other,A,2024-01-01", "b,,deo,A,2024-01-01", "b,,other,A,2024-01-01"]
    told = bring(TIMED + "\n".join(rows))
    assert standing(workspace, "word", "label") == [["a", "deo"], ["b", "other"]]
    assert "1 passed over" in told
    assert "later row for the same use: 1 (line 4)" in told


def test_a_row_from_between_two_equal_judgements_is_older(workspace, bring):
    for label, year in [("deo", 2021), ("deo", 2023), ("other", 2022)]:
        bring(TIMED + f"shun,,{label},A,{year}-01-01")
    assert standing(workspace, "label") == [["deo"]]


def test_an_older_framed_deo_does_not_overturn_a_newer_verdict(workspace, bring):
    workspace.labels.add("ready", "non-deo", "A")
    assert "1 passed over" in bring(TIMED + "ready,to,deo,A,2020-01-01")
    assert workspace.labels.gold().label("ready") == "non-deo"


def test_an_older_adjudication_by_another_person_does_not_settle_anew(workspace, bring):
    workspace.labels.add("shun", "deo", "A", adjudication=True)
    bring("word,label,annotator,time,adjudication\nshun,other,B,2020-01-01,TRUE")
    assert workspace.labels.gold().label("shun") == "deo"


@pytest.mark.parametrize("length", [len("2024-03-04T14:30:20Z"), len("2024-03-04T14:30")])
def test_an_edit_back_to_a_label_that_was_corrected_at_once_is_a_correction(workspace, bring, length):
    workspace.labels.add("balk", "deo", "A")
    workspace.labels.add("balk", "other", "A")
    exported = workspace.labels.export()
    assert "1 changed" in bring(exported.assign(label="deo", time=exported["time"].str[:length]))


def test_a_row_from_a_clock_that_runs_ahead_does_not_come_back(workspace, bring):
    bring(TIMED + "shun,,deo,A,2999-01-01 10:00")
    workspace.labels.add("shun", "other", "A")
    assert "1 passed over" in bring(TIMED + "shun,,deo,A,2999-01-01 10:00")


def test_an_empty_export_imports_nothing(cli, bring):
    assert "0 new" in bring(cli("labels", "export", "--json").stdout)


def test_an_old_export_undoes_no_change_made_since_but_can_be_edited_twice(workspace, bring):
    bring(TIMED + "balk,,deo,A,2024-03-04T14:30:20Z")
    for word in ("shun", "spurn"):
        workspace.labels.add(word, "deo", "A")
    exported = workspace.labels.export()
    workspace.labels.add("balk", "other", "A")
    workspace.labels.withdraw("shun", "A")
    assert "1 unchanged, 2 passed over" in bring(exported)
    for label in ("other", "non-deo", "deo"):
        bring(exported.tail(1).assign(label=label))
        assert standing(workspace, "word", "label") == [["balk", "other"], ["spurn", label]]


@pytest.mark.parametrize("edit", [{"frame": "", "label": "non-deo"}, {"frame": "for", "label": "deo"}])
def test_a_row_whose_frame_was_edited_replaces_the_framed_one(workspace, bring, edit):
    workspace.labels.add("ready", "deo", "A", frame="to", note="unsure")
    assert "1 withdrawn" in bring(workspace.labels.export().drop(columns="note").assign(**edit))
    assert standing(workspace, "frame", "label", "note") == [[*edit.values(), "unsure"]]


def test_a_bare_non_deo_corrects_a_framed_deo_unless_the_file_has_both(workspace, bring):
    bring("Word,Label,Annotator,Notes,Frames\nshy,deo,A,tame of it,of\nshy,non-deo,A,tame child,")
    assert standing(workspace, "frame", "label", "note") == [["of", "deo", "tame of it"], ["", "non-deo", "tame child"]]
    bring("word,label,note\nshy,non-deo,", "a")
    assert standing(workspace, "frame", "label", "note") == [["", "non-deo", "tame child"]]


def test_a_corrected_pool_sheet_replaces_the_earlier_one(workspace, make_corpus):
    make_corpus(["They balk any."])
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    pool = workspace.pools.create("round", [run], ["Anna"])
    blank = sheet(pool, "anna").query("word == 'balk'")
    first = read_sheet(pool, blank.assign(label="deo", frame="at", note="horses", word_class="V"))
    assert "not used" not in first.summary(first.apply())
    for frame, label in [("on", "deo"), ("", "non-deo")]:
        read_sheet(pool, blank.assign(label=label, frame=frame)).apply()
        assert standing(workspace, "frame", "label", "note", "word_class") == [[frame, label, "horses", "verb"]]


@pytest.mark.parametrize("form", ["--csv", "--json"])
@pytest.mark.parametrize("annotator", ["", "Z"])
def test_a_gold_export_does_not_become_anyones_own(workspace, cli, bring, form, annotator):
    workspace.labels.add("balk", "deo", "A")
    assert "This is a gold list" in bring(cli("gold", "export", form).stdout, annotator)
    assert standing(workspace, "word", "annotator") == [["balk", "A"]]


def test_only_the_edited_rows_of_a_gold_export_are_imported(workspace, bring):
    table = workspace.labels.gold().table()
    table.loc[table["word"] == "deny", "label"] = "other"
    with pytest.raises(DeoError, match="this is a gold list"):
        bring(table)
    bring(table, "Z")
    assert standing(workspace, "word", "label", "annotator") == [["deny", "other", "Z"]]


def test_an_outgrown_gold_export_is_known_in_a_language_with_no_paper(workspace, bring):
    for letter in "abcdefghijkl":
        workspace.labels.add(f"kaum{letter}", "deo", "A", language="de")
    exported = workspace.labels.gold("de").table()
    workspace.labels.add("ohne", "deo", "A", language="de")
    assert "12 passed over" in bring(exported, "Z")


def test_of_a_ranking_that_was_filled_in_only_the_new_labels_are_imported(workspace, make_corpus, bring):
    make_corpus(["They denied any.", "They refrain any.", "They doubt any.", "They balk any.", "They hum any."])
    workspace.labels.add("hum", "deo", "A")
    workspace.labels.add("hum", "other", "B")
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    table = workspace.study.labelled(run).set_index("word")
    table.loc[["balk", "doubt"], "label"] = ["deo", "other"]
    assert "2 passed over" in bring(table.reset_index(), "Z")
    assert sorted(workspace.labels.standing("en", "Z")["word"]) == ["balk", "doubt"]


def test_a_persons_own_table_in_the_columns_of_gold_is_theirs(workspace, bring):
    assert "2 new" in bring("language,word,frame,label\nen,deny,,deo\nen,balk,at,deo", "A")


def test_every_visible_sheet_is_read_and_what_is_not_is_named(workspace, bring):
    file = workbook(
        hidden=["old"],
        old=[["word", "label"], ["deny", "other"]],
        verbs=[["Words", "Label", "Rank", "Time"], ["deny", "deo", 1, datetime(2024, 3, 4, 14, 30)]],
        nouns=[["word", "judgement", "Comments"], ["lack", "deo", "of"]],
        help=[["Fill in the other sheets."]],
    )
    told = bring(file, "A")
    assert standing(workspace, "word", "label", "note") == [["deny", "deo", ""], ["lack", "deo", "of"]]
    assert "Columns not used: rank." in told
    assert "old, help" in told


def test_two_peoples_rows_are_never_merged(workspace, bring):
    with pytest.raises(DeoError, match="column student"):
        bring("word,label,student\nspurn,deo,Ann\nspurn,non-deo,Bob", "A")
    with pytest.raises(DeoError, match="on the sheet Ann"):
        bring(workbook(Ann=[["word", "label"], ["spurn", "deo"]], Bob=[["word", "label"], ["spurn", "other"]]), "A")
    bring("word,label,rater\nspurn,deo,Ann\nspurn,non-deo,Bob", "A")
    assert standing(workspace, "annotator", "label") == [["Ann", "deo"], ["Bob", "non-deo"]]


def test_spellings_of_a_name_or_language_are_joined(workspace, bring):
    bring(
        pd.DataFrame({"word": ["x", "y"], "label": "deo", "annotator": ["anna", "Anna"], "language": ["eng", "en-US"]})
    )
    workspace.labels.add("z", "deo", "ANNA", language="en_GB")
    assert standing(workspace, "language", "annotator") == [["en", "anna"]] * 3


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[{"word": "a", "label": "de', "cut off"),
        ('{"entries": []}', "holds no judgements"),
        ("word,label,argument\nbalk,deo,verb", "line 2: 'verb' is not an argument"),
        ("word,label,adjudication\nbalk,deo,perhaps", "neither true nor false"),
    ],
)
def test_what_cannot_be_read_is_explained(bring, text, problem):
    with pytest.raises(DeoError, match=problem):
        bring(text, "A")
