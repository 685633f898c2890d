from hashlib import sha256

import pytest

from deoexplore import Workspace

AWKWARD = ["=SUM(A1)", "'=quoted", "@home", "-1", 'a, "b"; c', "two\nlines", "NaN", "ä 日本語", "\ttab\tinside"]


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "labels.csv").write_text(text, encoding="utf-8")
        return tmp_path / "labels.csv"

    return write


def test_an_export_is_safe_and_imports_back_unchanged(cli, table, tmp_path):
    for word, note in zip(["null", "nan", "none", "na", "=a", "1e3", "true", "'s", "-ish"], AWKWARD, strict=True):
        cli("label", "--annotator", "first one", f"--note={note}", "--frame", "+ of", "--", word, "deo")
    exported = cli("labels", "export", "--csv").stdout
    assert not any(f",{start}" in exported for start in ("=", "@", "+", "-i"))
    assert "0 new, 0 changed, 9 unchanged" in cli("labels", "import", table(exported)).stderr
    cli("labels", "import", table(exported), "--workspace", tmp_path / "other")
    rows = Workspace(tmp_path / "other").labels.standing()
    assert rows.to_dict("records") == cli.rows("labels", "export")
    assert rows["note"].tolist() == [note.strip() for note in AWKWARD]


def test_a_preview_changes_nothing_and_neither_does_a_second_import(workspace, table):
    workspace.labels.add("balk", "other", "A", note="kept")
    workspace.labels.add("shun", "deo", "A", note="kept")
    file = table("Word;Label\nbalk;DEO\nShun;deo\nsay;other\nsay;Non-DEO\nthink;non deo\nlater;\n")
    read = workspace.study.read_labels(file, "A")
    assert read.preview()[["word", "before", "label", "change"]].to_numpy().tolist() == [
        ["balk", "other", "deo", "changed"],
        ["shun", "deo", "deo", "unchanged"],
        ["say", "", "non-deo", "new"],
        ["think", "", "non-deo", "new"],
    ]
    assert (read.blank, len(workspace.labels.history())) == (1, 2)
    read.apply()
    assert set(read.apply()["change"]) == {"unchanged"}
    assert workspace.labels.history()["note"].tolist() == ["kept", "kept", "kept", "", ""]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("say,maybe,A,", "'maybe' is not a label"),
        (",deo,A,", "word is empty"),
        ("say,deo,,", "--annotator"),
        ("say,deo,DLD09,", "read-only"),
        ("say,deo,A,01/02/2024", "year-month-day"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(cli, table, row, problem):
    message = cli.fails("labels", "import", table(f"word,label,annotator,time\nbalk,deo,A,\n\n{row}\n"))
    assert "labels.csv, line 4" in message
    assert problem in message
    assert cli.rows("labels", "history") == []


@pytest.mark.parametrize(
    "time", ["2024-03-15T14:30:00Z", "2024-03-15 15:30+01:00", "15.03.2024 14:30", "3/15/24 14:30"]
)
def test_times_survive_a_spreadsheet(cli, table, time):
    cli("labels", "import", table(f"word,label,time\nbalk,deo,{time}\n"), "--annotator", "A")
    assert cli.rows("labels", "export")[0]["time"] == "2024-03-15T14:30:00Z"


def test_a_papers_own_rows_are_already_there(cli, table):
    exported = cli("labels", "export", "--annotator", "CP12", "--csv").stdout
    assert "0 new, 0 changed, 49 unchanged" in cli("labels", "import", table(exported)).stderr


def test_a_language_file_in_the_workspace_spells_the_word(cli, workspace):
    (workspace.folder / "languages").mkdir(parents=True)
    (workspace.folder / "languages" / "xx.toml").write_text('letters = {"ş" = "ș"}', encoding="utf-8")
    cli("label", "Ştiu", "deo", "--annotator", "A", "--language", "xx")
    assert cli("gold", "words", "--language", "xx").stdout == "știu\n"


def test_undo_freeze_backup_and_restore_from_the_command_line(cli):
    cli("label", "balk", "deo", "--annotator", "A")
    digest = cli("gold", "freeze", "v1", "--annotator", "A").stdout.strip()
    backup = cli("backup").stdout.strip()
    cli("labels", "undo", "--annotator", "A")
    assert "no such judgement" in cli.fails("labels", "undo", "--annotator", "A")
    assert cli.rows("gold", "export", "--frozen", "v1") == [
        {"language": "en", "word": "balk", "frame": "", "label": "deo"}
    ]
    assert [row["word"] for row in cli.rows("gold", "diff", "v1") if row["change"] == "removed"] == ["balk"]
    cli("restore", backup)
    assert [row["word"] for row in cli.rows("labels", "export")] == ["balk"]
    assert cli.rows("gold", "list")[0]["hash"] == digest == sha256(b"en\tbalk\t\tdeo\n").hexdigest()


def test_an_export_sent_to_a_file_can_be_read_back_without_asking_for_csv(cli, table, make_corpus):
    make_corpus("They balk at any cost.")
    cli("label", "balk", "deo", "--annotator", "first one", "--note", "two\nlines")
    assert "1 unchanged" in cli("labels", "import", table(cli("labels", "export").stdout)).stderr
    assert cli.rows("evaluate", "tiny", "--gold", table(cli("gold", "export").stdout)) == cli.rows("evaluate", "tiny")


def test_the_encoding_can_be_named(cli, tmp_path):
    (tmp_path / "old.csv").write_bytes("word,label\nguère,deo\n".encode("cp850"))
    cli("labels", "import", tmp_path / "old.csv", "--annotator", "A", "--encoding", "cp850")
    assert cli.rows("labels", "export")[0]["word"] == "guère"


def test_an_import_shows_progress_and_keeps_nothing_if_it_is_stopped(workspace, table):
    steps = []

    def progress(step, done):
        steps.append(step)
        if step == "Saving" and done:
            raise KeyboardInterrupt

    file = table("word,label\n" + "".join(f"w{n},deo\n" for n in range(2001)))
    with pytest.raises(KeyboardInterrupt):
        workspace.study.read_labels(file, "A", progress=progress).apply(progress)
    assert list(dict.fromkeys(steps)) == ["Checking", "Comparing", "Saving"]
    assert workspace.labels.standing().empty


def test_any_judgement_can_be_shown_corrected_and_withdrawn_from_the_command_line(cli):
    def shown():
        return [
            (row["frame"], row["label"], row["note"], row["adjudication"]) for row in cli.rows("labels", "show", "Tame")
        ]

    cli("label", "tame", "deo", "--frame", "of", "--annotator", "A", "--note", "kept")
    cli("adjudicate", "tame", "other", "--annotator", "A")
    assert "verdict stays deo" in cli("label", "tame", "non-deo", "--annotator", "A").stderr
    cli("labels", "correct", "tame", "--annotator", "A", "--adjudication", "--label", "deo")
    assert shown() == [("of", "deo", "kept", False), ("", "non-deo", "", False), ("", "deo", "", True)]
    assert list(cli.rows("labels", "export")[0])[-1] == "adjudication"
    cli("labels", "withdraw", "tame", "--annotator", "A", "--adjudication")
    cli("label", "tame", "non-deo", "--annotator", "A", "--whole-word")
    assert shown() == [("", "non-deo", "kept", False)]
    assert "no such judgement" in cli.fails("labels", "withdraw", "tame", "--annotator", "A", "--frame", "of")
