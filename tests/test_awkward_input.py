"""What users do by accident gets the right result or a clear message."""

import unicodedata
from pathlib import Path

import pytest

from deoexplore import DeoError
from deoexplore.io.atomic import draft_of

LOW = ["--min-contexts", 1, "--min-corpus", 1]
NAME = "../a/b é <i>"


@pytest.mark.parametrize(
    ("text", "options"), [("The cat sat.", LOW), ("They deny any crime.", [])], ids=["no NPI", "all cut off"]
)
def test_with_no_candidates_each_command_says_why(make_corpus, cli, text, options):
    make_corpus(text, name=NAME)
    why = cli("rank", NAME, *options).stderr.strip()
    assert why
    for command in "rank", "precision-recall", "unjudged":
        assert cli.rows(command, NAME, *options) == []
    for command, *word in ["evaluate"], ["unjudged"], ["suggest"], ["curves"], ["contexts", "deny"], ["uses", "deny"]:
        assert why in cli(command, NAME, *word, *options).stderr


def test_a_report_on_a_corpus_with_slashes_stays_in_this_folder(make_corpus, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_corpus("The cat sat.", name=NAME)
    report = Path(cli("report", NAME, "--method", "baseline").stdout.strip())
    assert report.resolve().parent == tmp_path.resolve()
    assert "../a/b é &lt;i&gt;" in report.read_text(encoding="utf-8")


def test_a_name_is_found_as_it_was_typed(make_corpus, cli):
    """A Mac hands over accents as separate characters, and a pasted name may have spaces round it."""
    make_corpus("They shun any crime.")
    name = unicodedata.normalize("NFD", " première  équipe ")
    cli("pool", "create", name, "tiny", "--annotator", name, "--annotator", "B", "--with-judged", *LOW)
    for annotator in name, "B":
        cli("label", "shun", "deo", "--annotator", annotator)
    assert [row["judged"] for row in cli.rows("pool", "progress", name)] == [1, 1]
    assert [row["word"] for row in cli.rows("gold", "export", "--annotator", name)] == ["shun"]
    assert cli.rows("agreement", "--annotator", name, "--annotator", "B")[0]["items"] == 1


@pytest.mark.parametrize("command", [["rank"], ["pool", "progress"], ["labels", "undo", "--annotator", "A"]])
def test_an_argument_in_another_encoding_is_named(cli, command):
    assert "UTF-8" in cli.fails(*command, "caf\udce9")


@pytest.mark.parametrize("time", ["12:30", "2024", "March 2024", "15 March"])
def test_no_part_of_a_date_is_made_up(cli, tmp_path, time):
    (tmp_path / "labels.csv").write_text(f"word,label,time\nbalk,deo,{time}\n")
    assert "line 2: The time" in cli.fails("labels", "import", tmp_path / "labels.csv", "--annotator", "A")


def test_a_gold_row_with_a_mistyped_language_is_not_passed_over(workspace, tmp_path):
    file = tmp_path / "gold.csv"
    file.write_text("language,word,label\nEN,deny,deo\nde,kaum,deo\n")
    assert workspace.study.gold(file=file).deos == {"deny"}
    file.write_text("language,word,label\nen,deny,deo\nEnglish,doubt,deo\n")
    with pytest.raises(DeoError, match=r"line 3: .* not a language code"):
        workspace.study.gold(file=file)


def test_python_spells_names_and_words_as_the_commands_do(workspace):
    workspace.labels.add("shun", "deo", "first")
    assert len(workspace.labels.standing("EN")) == len(workspace.labels.history("EN", "Shun")) == 1
    assert workspace.study.agreement("first").annotators == ["first"]
    with pytest.raises(DeoError, match="at least one run"):
        workspace.study.report([])


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path):
    def write_half():
        with draft_of(tmp_path / "report.html") as draft:
            draft.write_text("half")
            raise OSError(28, "No space left on device")

    (tmp_path / "report.html").write_text("old")
    with pytest.raises(DeoError, match=r"report\.html: .*No space left"):
        write_half()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.html": "old"}


def test_a_report_overwrites_nothing_unasked(make_corpus, cli, tmp_path, monkeypatch):
    make_corpus("They deny any crime.")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny-report.html").write_text("mine")
    assert cli("report", "tiny", "--method", "baseline").stdout.strip().endswith("tiny-report-2.html")
    assert (tmp_path / "tiny-report.html").read_text() == "mine"
