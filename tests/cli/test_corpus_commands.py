"""`corpus add`, `list`, `info` and `remove`."""

import unicodedata

import pytest

TEXT = "We didn't see any café.\nNobody ever did.\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="a.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_add_list_info_and_remove(cli, file):
    told = cli("corpus", "add", "mine", file(TEXT))
    assert told.stdout == ""
    assert "format text, encoding utf-8 (café)" in told.stderr
    assert "We did n't see any café ." in told.stderr
    [info] = cli.rows("corpus", "info", "mine")
    assert list(info.items())[:4] == [("documents", 1), ("sentences", 2), ("tokens", 11), ("words", 9)]
    assert [row["name"] for row in cli.rows("corpus", "list")] == ["mine"]
    cli("corpus", "remove", "mine")
    assert cli.rows("corpus", "list") == []


@pytest.mark.parametrize(
    "text",
    [
        TEXT.upper(),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("'", "’").replace(" ", "\u00a0").replace("ev", "ev\u00ad"),
    ],
    ids=["upper case", "decomposed", "typeset"],
)
def test_typography_does_not_change_the_words(cli, file, text):
    cli("corpus", "add", "mine", file(text))
    assert [len(cli.rows("concordance", "mine", word)) for word in ("n't", "any", "café", "ever")] == [1, 1, 1, 1]


def test_duplicates_are_reported_or_dropped(cli, file):
    files = file(TEXT), file(TEXT, "b.txt"), file("", "c.txt")
    told = cli("corpus", "add", "all", *files).stderr
    assert "Kept 1 duplicate document (b.txt)" in told
    assert "c.txt: the file is empty" in told
    assert "Dropped 1 duplicate" in cli("corpus", "add", "distinct", *files, "--dedupe").stderr
    assert [row["documents"] for row in cli.rows("corpus", "list")] == [2, 1]


def test_neither_a_preview_nor_a_failure_adds_anything(cli, file):
    cli("corpus", "add", "mine", file(TEXT), "--preview")
    damaged = file('{"text": "Nobody came here."}\n' * 50 + '{"text": "Nob', "b.jsonl")
    assert "b.jsonl, line 51" in cli.fails("corpus", "add", "mine", damaged)
    assert "no such file" in cli.fails("corpus", "add", "mine", "absent.txt")
    assert cli.rows("corpus", "list") == []


def test_the_command_line_adds_the_flag_that_a_message_means(cli, file):
    table = file("question;answer\nDid you see any?;I never saw any.\n", "a.csv")
    assert "choose one or more (--column)" in cli.fails("corpus", "add", "mine", table)
    cli("corpus", "add", "mine", table, "--column", "question", "--column", "answer")
    assert len(cli.rows("concordance", "mine", "any")) == 2
    german = file("Ich habe nie etwas gesehen, und niemand hat mich je danach gefragt.")
    assert "looks like German" in (told := cli.fails("corpus", "add", "other", german))
    assert "(--language)" in told
