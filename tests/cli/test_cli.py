"""What all commands share, and the columns that scripts rely on."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest

from deoexplore.cli import cli as main
from deoexplore.corpus.concordance import Lines

TEXT = "They deny any crime. We doubt any claim. We deny it. They sing."
LOW = ["--method", "distillation", "--min-contexts", 1, "--min-corpus", 1]


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        (["rank", "tiny", *LOW], "rank word score contexts corpus_count label"),
        (["curves", "tiny", *LOW], "iteration log_likelihood log_certainty contexts"),
        (["contexts", "tiny", "deny", *LOW], "document left npi right credited share"),
        (["concordance", "tiny", "deny"], "document left match right id"),
    ],
)
def test_text_csv_and_json_give_the_same_table(make_corpus, cli, command, columns):
    make_corpus(TEXT)
    rows, columns = cli.rows(*command), columns.split()
    assert list(rows[0])[: len(columns)] == cli(*command).stdout.split()[: len(columns)] == columns
    from_csv = list(csv.DictReader(cli(*command, "--csv").stdout.splitlines()))
    assert [{key: type(row[key])(text[key]) for key in columns} for row, text in zip(rows, from_csv, strict=True)] == [
        {key: row[key] for key in columns} for row in rows
    ]
    assert cli.rows(*command, "--top", 1) == rows[:1]


def test_word_lists_replace_the_languages(make_corpus, cli, tmp_path):
    make_corpus(TEXT)
    (tmp_path / "npis.txt").write_text("IT\r\nclaim\r\n")
    (tmp_path / "known.txt").write_text("doubt\n")
    rows = cli.rows("rank", "tiny", *LOW, "--npis", tmp_path / "npis.txt", "--well-known", tmp_path / "known.txt")
    assert {row["word"] for row in rows} == {"we", "deny"}


def test_the_workspace_option_goes_before_or_after_the_command(make_corpus, cli, tmp_path):
    make_corpus(TEXT)
    assert "no corpus named 'tiny'" in cli.fails("--workspace", tmp_path / "other", "rank", "tiny")
    assert "no corpus named 'tiny'" in cli.fails("rank", "tiny", "--workspace", tmp_path / "other")


@pytest.mark.parametrize("option", [["--method", "best"], ["--iterations", "-1"], ["--npis", "missing.txt"]])
def test_a_wrong_option_is_named(cli, option):
    assert option[0] in cli.fails("rank", "demo", *option)


def test_help_loads_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "deoexplore", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "rank" in result.stdout
    assert "click" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "scipy", "streamlit", "altair", "sklearn", "sqlite_utils"}


@pytest.mark.parametrize(
    "options", [["--csv"], ["--json"], ["--json", "--top", 3], ["--csv", "--top", 4], ["--json", "--top", 0]]
)
def test_a_table_written_in_parts_is_the_same_table(make_corpus, cli, monkeypatch, options):
    make_corpus("We deny it. " * 5)
    whole = cli("concordance", "tiny", "deny", *options).stdout
    monkeypatch.setattr(Lines.tables, "__defaults__", (2,))
    assert cli("concordance", "tiny", "deny", *options).stdout == whole


def test_a_command_is_whole_in_a_process_that_loads_no_other(cli):
    alone = subprocess.run(
        [sys.executable, "-m", "deoexplore", "corpus", "-h"], capture_output=True, text=True, check=True
    )
    cli("--help")  # This loads every module.
    assert re.findall(r"^  (\w+)  ", alone.stdout, re.MULTILINE) == sorted(main.commands["corpus"].commands)


def test_every_command_is_in_the_help_and_the_reference(cli):
    reference = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    listed = {line.split()[0] for line in cli("--help").stdout.splitlines() if re.match(r"  \w", line)}
    assert set(main.list_commands(None)) <= listed & set(re.findall(r"`([\w-]+)", reference))
