"""Tables and word lists as people save them."""

import datetime
import gzip
import io
import lzma

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deoexplore.errors import InputError
from deoexplore.tables import read_table, read_tables, read_words, to_csv

CLEAN = 'word,label,note\nnull,deo,"déjà vu, naïve"\nNA,non-deo,\nrefusé,other,"très\ncélèbre"\n'
ROWS = [["null", "deo", "déjà vu, naïve"], ["NA", "non-deo", ""], ["refusé", "other", "très\ncélèbre"]]


def table(data, required=("word", "label"), **options):
    return read_table(io.BytesIO(data.encode() if isinstance(data, str) else data), required, **options)


def semicolons(mark=";"):
    return CLEAN.replace(",", mark).replace(f"vu{mark}", "vu,")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        semicolons(),
        semicolons("\t"),
        "sep=;\n" + semicolons(),
        "My labels, first round;;\n;;\n" + semicolons() + ";;\n\n",
        CLEAN.replace("word,label,note", " Word , LABEL,Note,").replace("NA,", "NA , "),
        gzip.compress(CLEAN.encode()),
        lzma.compress(CLEAN.encode()),
    ],
    ids=lambda data: "",
)
def test_every_way_of_saving_gives_the_same_table(data):
    frame = table(data)
    assert list(frame.columns) == ["word", "label", "note"]
    assert frame.to_numpy().tolist() == ROWS


def test_the_index_is_the_line_a_row_starts_on():
    assert list(table('Title\n\nword,label\na,"x\ny"\n\nb,z').index) == [4, 7]


def test_a_workbook_is_searched_for_the_sheet_with_the_columns():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Labels")
    for row in [[], ["Round one"], ["Word", "Label"], [1984, "non-deo"], ["null", "DEO"]]:
        sheet.append(row)
    book.save(saved := io.BytesIO())
    assert read_table(saved, ["word", "label"]).T.to_dict("list") == {4: ["1984", "non-deo"], 5: ["null", "DEO"]}


@pytest.mark.parametrize("header", ["", "A lexicon\n", "Lemma\tWord class\n"])
def test_a_headerless_table_keeps_bare_quotes_and_commas(header):
    frame = table(header + '#\tnoun\n"\tnoun\n,\tconj\n"\tverb\n', ["lemma", "word_class"], headerless=True)
    assert frame.to_dict("list") == {"lemma": ["#", '"', ",", '"'], "word_class": ["noun", "noun", "conj", "verb"]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        (bytes(range(256)), "binary"),
        ("term,label\ndeny,deo", "line 1: it needs the columns word, label, but this row has 'term', 'label'"),
        ("word,label,Label\ndeny,deo,other", "two columns are named label"),
        ("word,label\na,deo\nb,deo\nc,deo,oops", "line 4: 3 cells"),
        ('word,label\na,deo\nb,"deo\nc,deo', "line 3: a quoted cell is not closed"),
        (gzip.compress(CLEAN.encode())[:-12], "cut off"),
        (CLEAN.encode() + b"caf\xe9,deo,\n", "mixes two encodings"),
    ],
    ids=lambda data: "",
)
def test_a_bad_table_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        table(data)


def test_formulas_are_guarded_and_numbers_are_not():
    frame = pd.DataFrame({"word": ["=1+1", "@x", "'s", "-5"], "score": [-0.1 - 0.2, 2.0, None, float("-inf")]})
    assert to_csv(frame) == "word,score\n'=1+1,-0.30000000000000004\n'@x,2\n's,\n-5,-inf\n"


cells = st.text("'=+-@\",;|\t\n 1aé\u00a0#") | st.sampled_from(["null", "NA", "nan", "None"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(cells.filter(bool), cells), max_size=5))
def test_what_is_written_reads_back_exactly(rows):
    frame = table(to_csv(pd.DataFrame(rows, columns=["word", "label"])))
    assert list(frame.itertuples(index=False, name=None)) == rows


@pytest.mark.parametrize(
    "data",
    [
        "any\nat all\nword\n",
        "\ufeff# NPIs, strong and weak\r\nany \r\n\r\nat\u00a0all\r\nword\r\nany",
        "any, at all, word",
        "1. any\n2) at all\n(3) word\n",
        "• any\n- at all\n*\tword\n",
        "a.\tany\nb.\tat all\nc.\tword\n",
        "1 any\n2 at all\n3 word\n",
        "any;\nat all;\nword;\n",
        "any\t10\nat all\t3\nword\t1\n",
        "My list\n\nWord\nany\nat all\nword\n",
        "kind;NPI\nweak;any\nweak;at all\nminimiser;word\n",
    ],
)
def test_word_lists(data):
    assert read_words(io.BytesIO(data.encode())) == ["any", "at all", "word"]


def test_a_word_list_of_two_unnamed_columns_is_ambiguous():
    with pytest.raises(InputError, match="line 1: there are several columns"):
        read_words(io.BytesIO(b"weak,any\nstrong,either\n"))


@pytest.mark.parametrize("data", [b"", b"\n", b"word\n", b"word,round\n", b"NPI;Count\r\n;\r\n"])
def test_an_empty_word_list_is_refused_unless_it_may_be_empty(data):
    assert read_words(io.BytesIO(data), may_be_empty=True) == []
    with pytest.raises(InputError, match="no words in it"):
        read_words(io.BytesIO(data))


def test_a_guessed_encoding_is_shown(tmp_path, caplog):
    (path := tmp_path / "a.csv").write_bytes("Word;Label\r\nnaïve;DEO\r\ncan’t;non deo\r\n".encode("cp1252"))
    assert read_table(path, ["word"])["word"].iloc[-1] == "can’t"
    assert "a.csv was read as cp125" in caplog.text
    assert "can’t" in caplog.text


def test_a_workbook_gives_every_visible_sheet_and_no_hidden_one():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for title, word in [("Old", "hope"), ("Verbs", "deny"), ("Nouns", "lack")]:
        sheet = book.create_sheet(title)
        sheet.append(["Word", "Labels", "Note", "Note"])
        sheet.append([word, "deo", datetime.date(2021, 3, 4), "two"])
    book["Old"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    verbs, nouns = read_tables(saved, ["word", "label"], aliases={"labels": "label"})
    assert verbs.to_dict("records") == [{"word": "deny", "label": "deo", "note": "2021-03-04", "note_2": "two"}]
    assert (nouns.attrs["sheet"], nouns.attrs["passed_over"]) == ("Nouns", ["Old", "Sheet"])
    assert read_table(saved, ["word"])["word"].tolist() == read_words(saved) == ["deny", "lack"]


def test_an_entry_may_begin_like_a_bullet():
    assert read_words(io.BytesIO(b"-n't\n1 bit\na bit\n0.5 percent\n")) == ["-n't", "1 bit", "a bit", "0.5 percent"]


def test_a_table_in_a_markdown_fence(tmp_path):
    (path := tmp_path / "labels.csv").write_text("```csv\nword,label\ndeny,DEO\n```\n")
    assert read_table(path, ["word", "label"]).to_numpy().tolist() == [["deny", "DEO"]]
