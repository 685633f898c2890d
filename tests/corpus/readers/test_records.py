"""Tables and JSON as corpora: finding the text, the name and the metadata."""

import io
import json

import openpyxl
import pandas as pd
import pytest

from deoexplore.errors import InputError

ONE, TWO = "Nobody ever came, it seems.", "She denied any part in it."
RECORDS = [{"id": "a", "year": 1990, "text": ONE}, {"id": "b", "year": 1991, "text": TWO}]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", LINES),
        ("a.txt", "\ufeff" + LINES.replace("\n", "\r\n\r\n").replace('"text"', '"Text"')),
        ("a.jsonl", LINES.replace('"year"', '"score": NaN, "year"').replace("it.", "it.\\ud83d").encode("utf-16")),
        ("a.json", LINES),
        ("a.jsonl", json.dumps(RECORDS)),
        ("a.json", json.dumps({"version": 1, "data": RECORDS}, indent=2)),
        ("a.json", json.dumps({r["id"]: {"year": r["year"], "body": r["text"]} for r in RECORDS})),
        ("a.json", json.dumps({key: {str(n): r[key] for n, r in enumerate(RECORDS)} for key in RECORDS[0]})),
        ("a.json", json.dumps({key: [r[key] for r in RECORDS] for key in RECORDS[0]})),
        (
            "a.json",
            json.dumps([{"meta": {"id": r["id"], "year": r["year"]}, "doc": {"body": r["text"]}} for r in RECORDS]),
        ),
        ("a.json", json.dumps({"train": RECORDS[:1], "labels": [{"name": "x"}] * 3, "test": RECORDS[1:]})),
        ("a.json", json.dumps({"columns": list(RECORDS[0]), "data": [list(r.values()) for r in RECORDS]})),
        ("a.txt", f"Our corpus\nid;year;text\na;1990;{ONE}\nb;1991;{TWO}"),
        ("a.txt", f"Our corpus\nid\tyear\tspeech\na\t1990\t{ONE}\nb\t1991\t{TWO}"),
        ("a.csv", f"Sentences\n\nid;year;text\na;1990;{ONE}\nb;1991;{TWO}"),
        ("a.csv", f'id,year,text\na,1990,"{ONE}"\nb,1991,{TWO}'),
        ("a.csv", f"Our corpus;;\n;;\nID;Year;Speech\na;1990;{ONE}\n;;\nb;1991;{TWO}\n"),
        ("a.txt", f"id\tyear\ttext\r\na\t1990\t{ONE}\r\nb\t1991\t{TWO}".encode("utf-16")),
        (
            "a.xlsx",
            workbook(
                About=[["Read me first"]],
                Data=[["Title"], [], ["id", "year", "text"], *(list(r.values()) for r in RECORDS)],
            ),
        ),
        ("a", workbook(**{r["id"]: [list(r), list(r.values())] for r in RECORDS})),
    ],
    ids=lambda value: str(value[:8]),
)
def test_the_same_two_documents(read, name, data):
    found = [(document.name, document.metadata, document.content) for document in read(name, data)]
    assert found == [("a", {"year": "1990"}, [ONE]), ("b", {"year": "1991"}, [TWO])]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f'1,"{ONE}"\n0,{TWO}\n'),
        ("a.csv", f"text\n{ONE}\n{TWO}\n"),
        ("a.tsv", f'"year"\t"text"\n"1"\t1990\t"{ONE}"\n"2"\t1991\t"{TWO}"\n'),
        ("a.csv", f'title,text\nA title of several words,"{ONE}"\nNo text,\nAnother such long title,{TWO}'),
        ("a.json", json.dumps([ONE, TWO])),
        ("a.json", json.dumps({"first": ONE, "second": TWO} | dict.fromkeys("abcdefghi", ""))),
        ("a.json", json.dumps({"title": "Two", "sentences": [ONE, TWO]})),
        ("a.jsonl", json.dumps({"text": f'{ONE}<p class="any">She <b>denied</b> any part in&#32;it.</p>'})),
        ("a.jsonl", json.dumps({"title": "A talk of two turns", "turns": [{"text": ONE}, {"text": TWO}]})),
        ("a.jsonl", json.dumps({"text": f"{ONE}\n\n{TWO}", "tokens": [{"text": word} for word in ONE.split()]})),
    ],
    ids=["headerless", "one column", "from R", "title", "strings", "by name", "list", "HTML", "turns", "tokens"],
)
def test_the_same_two_texts(texts, name, data):
    assert texts(name, data) == [ONE, TWO]


@pytest.mark.parametrize("row", ["{1}", "spam,{1}", "s{0},{1}"])
def test_a_first_row_without_a_full_stop_is_no_header(texts, row):
    said = ["i never saw any", "nor did she ever"]
    assert texts("a.csv", "\n".join(row.format(*pair) for pair in enumerate(said))) == said


def test_a_time_of_creation_gives_the_year(read):
    [post] = read("a.jsonl", json.dumps({"created_at": "Wed Oct 10 20:19:24 +0000 2018", "text": ONE}))
    assert post.metadata["year"] == "2018"


def test_signs_that_only_look_like_markup_stay(texts):
    assert texts("a.jsonl", '{"text": "If a <b and R&D> c, then <BP> &copy it"}') == [
        "If a <b and R&D> c, then <BP> &copy it"
    ]


def test_two_likely_columns_are_named(read, texts):
    data = f"question;answer\n{ONE};{TWO}\n"
    with pytest.raises(InputError, match="could be in 'question' or 'answer'; choose one or more"):
        read("a.csv", data)
    assert texts("a.csv", data, column="Answer") == [TWO]
    with pytest.raises(InputError, match="no column 'reply'; choose 'question' or 'answer'"):
        read("a.csv", data, column="reply")


def test_a_short_text_column_is_not_passed_over_in_silence(read):
    with pytest.raises(InputError, match="could be in 'text' or 'remark'"):
        read("a.csv", f"text;remark\nNever.;{ONE}\n")


def test_a_late_quotation_mark_in_a_table_without_quoting_is_text(texts):
    assert texts("a.tsv", "id\ttext\n" + f"1\t{ONE * 2000}\n" * 25 + '2\t"No, she said.\n')[-1] == '"No, she said.'


def test_records_without_text_are_counted(read):
    read("a.jsonl", LINES + '{"text": null}\n{"other": 1}\n')
    assert "Left out: records without text (2)" in read.source.report.lines()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", LINES[:-9], "line 2: this is not valid JSON, or is cut off"),
        ("a.json", json.dumps(RECORDS, indent=1)[:-20], "line 10: this is not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "[]", "no records"),
        ("a.csv", "id,text\n", "no records"),
        ("a.csv", "a,b\n1,2\n", "no column holds running text"),
        ("a.xlsx", workbook(A=[["text"], [ONE]])[:900], "damaged"),
    ],
    ids=lambda value: str(value[:8]),
)
def test_damage_is_named(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


def test_parquet(read):
    table = pd.DataFrame(RECORDS).drop(columns="year").assign(date=pd.to_datetime(["1990-03-04", None]))
    first, second = read("a", table.to_parquet())
    assert (first.name, first.metadata["year"], first.content, second.metadata) == ("a", "1990", [ONE], {})
    with pytest.raises(InputError, match="cut off"):
        read("a.parquet", table.to_parquet()[:-20])


@pytest.mark.parametrize("header", ["text\n", "tweet\n", ""])
def test_one_column_keeps_its_commas(texts, header):
    said = ["It cost us 1,000 dollars.", 'She said, "never", to us all.', "No; we deny it."]
    assert texts("a.csv", header + "\n".join(said)) == said


def test_several_columns_are_read(texts):
    assert texts("a.csv", f"question;answer\n{ONE};{TWO}\n", column=["question", "answer"]) == [ONE, TWO]


def test_a_hidden_sheet_is_left_out_and_counted(read, texts):
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=[["said"], [ONE]], B=[["said"], [ONE]], C=[["said"], [TWO]])))
    book["B"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    assert texts("a.xlsx", saved.getvalue()) == [ONE, TWO]
    assert "Left out: hidden sheets (1)" in read.source.report.lines()


def test_a_serial_date_is_a_date(read):
    [document] = read("a.xlsx", workbook(A=[["date", "candidate", "text"], [44259, 44259, ONE]]))
    assert document.metadata == {"date": "2021-03-04", "candidate": "44259", "year": "2021"}


def test_each_list_of_a_json_file_is_read_or_reported(read, texts):
    lists = {"posts": [{"text": ONE}], "more": {"comments": [{"body": TWO}]}, "users": [{"about": "I like my tea."}]}
    assert texts("a.json", json.dumps(lists)) == [ONE, TWO]
    assert "Left out: the items of the list 'users' (1)" in read.source.report.lines()
    assert texts("a.json", json.dumps(lists), column=["text", "about"]) == [ONE, "I like my tea."]


@pytest.mark.parametrize("mark", ";\t|")
def test_commas_in_long_cells_do_not_hide_the_separator(texts, mark):
    long = " ".join([ONE] * 1000)
    assert texts("a.csv", f"Ours, part one\n\nid{mark}text\n1{mark}{long}\n2{mark}{TWO}\n") == [long, TWO]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["We", "did", "not", " ", "see", "any", "\n", ""], ["We did not see any"]),
        (["We", "never", "saw", "New York", "at", "all"], ["We never saw New York at all"]),
        (["Hello.", "Yes.", "I do not know."], ["Hello.", "Yes.", "I do not know."]),
        (["we did not", "see any of it"], ["we did not", "see any of it"]),
        (["Hello!", "Hi.", "I don't want any", "Bye."], ["Hello!", "Hi.", "I don't want any", "Bye."]),
        (["We", "never", "saw", "Washington D.C.", "at", "all", "."], ["We never saw Washington D.C. at all ."]),
        (["Not", 3, None, "of", "them"], ["Not 3 of them"]),
        (["I", "do", "n't", "know", ".", "Any", "child", "can", "."], ["I do n't know .", "Any child can ."]),
        ([["Mr", ".", "Hyde", "came"], ["Any", "child", "can"]], ["Mr . Hyde came", "Any child can"]),
    ],
)
def test_a_list_of_tokens_may_have_blanks_and_names_and_still_be_told_from_passages(texts, items, expected):
    assert texts("a.jsonl", json.dumps({"text": items})) == expected
