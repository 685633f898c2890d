"""Files that have been through a spreadsheet give the text that they had before."""

import csv
import io

import pytest

from deoexplore.errors import InputError

WORDS = [("We", "we", "ppis2"), ("deny", "deny", "vv0"), (",", ",", "y"), ('"', '"', "y"), ("any", "any", "dd")]
SENTENCE = [*WORDS, (".", ".", "y")]
SAID = 'We deny , " any .'
NUMBERED = [(11204341, 'He said "no", twice.'), (3919252, "Nobody ever asked."), (2332560, "Not once, not ever.")]
FILES = {
    "coca": ([("##4000001", "", ""), *SENTENCE * 2], [SAID] * 2),
    "coca with ids": ([(4000001, 100 + n, *row) for n, row in enumerate(SENTENCE * 2)], [SAID] * 2),
    "coca without marks": ([(4000001, *row) for row in SENTENCE * 2], [SAID] * 2),
    "vertical": ([('<text id="a">', "", ""), *SENTENCE * 2, ("</text>", "", "")], [SAID] * 2),
    "conllu": ([(n, *row, "_", "_", "_", "_", "_", "_") for n, row in enumerate(SENTENCE, 1)], [SAID]),
    "leipzig": (NUMBERED, [" ".join(sentence for _, sentence in NUMBERED)]),
}


def saved(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def tabbed(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("kind", FILES)
def test_quotes_and_separators_are_no_text(read, texts, kind, separator, quoting):
    rows, expected = FILES[kind]
    assert texts("a.txt", tabbed(rows)) == expected
    assert texts("a.txt", saved(rows, delimiter=separator, quoting=quoting)) == expected
    assert read.source.report.readings[0].format == kind.split()[0]


@pytest.mark.parametrize("written", ["{:,}", "{:.1f}", "{:.7E}"])
@pytest.mark.parametrize("kind", ["coca with ids", "coca without marks", "leipzig"])
def test_formatted_ids_are_no_text(read, texts, kind, written):
    rows, expected = FILES[kind]
    data = tabbed((written.format(number), *rest) for number, *rest in rows)
    assert texts("a.txt", data) == expected
    assert [document.name for document in read("a.txt", data)] == ["a.txt" if kind == "leipzig" else "4000001"]


@pytest.mark.parametrize(
    "text",
    [
        '"No."\n"Never, ever."\n"Why?"\n',
        "1990, a bad year\n1991, a worse one\n1992, the worst\n",
        '1.\t"No, not I."\n',
        "Results\n1,000 people denied it.\n2,500 said nothing.\n3,000 never came.\n",
        "标题\n我们没有任何问题,他也没有。\n你好,我不知道。\n今天下雨,没人来。\n",
    ],
)
def test_prose_keeps_its_quotes_and_commas(read, text):
    assert read("a.txt", text)[0].content[0].split() == text.split()


def test_a_piece_of_coca_is_told_by_its_marks(texts):
    rows = [*WORDS[:2], *[("@", "@", "ii")] * 10, WORDS[-1]]
    assert texts("a.txt", tabbed(rows)) == ["We deny", "any"]


def test_cocas_tags_do_not_pass_for_words(read):
    with pytest.raises(InputError, match="in this order"):
        read("a.txt", tabbed([("##4000001",), *[row[::-1] for row in SENTENCE * 3]]))


def test_a_stray_empty_line_does_not_cost_vertical_text_its_sentences(texts):
    sentence = "No\tDT\nway\tNN\n.\tSENT\n"
    assert texts("a.vrt", f"{sentence}\n{sentence * 4}") == ["No way ."] * 5


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", "\t,;")
def test_one_column_that_was_cut_at_its_commas_is_whole_again(texts, separator, quoting):
    rows = [("text", "", ""), ("It cost 1", "000 dollars", " or more."), ("Not at all.", "", ""), ("No", " sir.", "")]
    data = saved(rows, delimiter=separator, quoting=quoting)
    assert texts("a.csv", data) == ["It cost 1,000 dollars, or more.", "Not at all.", "No, sir."]


def test_a_column_without_a_name_is_still_metadata(read):
    [document] = read("a.csv", "text,\nNot at all,negative\n")
    assert (document.content, document.metadata) == (["Not at all"], {"column_2": "negative"})
