import json
import shutil
import subprocess
from csv import DictReader

import pandas as pd
import pytest

from deoexplore.errors import DeoError

LOW = ["--method", "baseline", "--unit", "lemma", "--min-contexts", "1", "--min-corpus", "1"]
EXAMPLE = "They balked at 100% of R&D_{x}."


@pytest.fixture
def judged(workspace, make_corpus, cli):
    make_corpus(
        "The horses balked at any fence that day. We balk at it. They balk.",
        "Nations balk at any war. They are far from any home. We are far from it. We shun it.",
    )
    details = ["--word-class", "V", "--argument", "complement", "--strictness", "Strawson"]
    cli("label", "balk", "deo", "--frame", "at", "--annotator", "A", *details, "--example", EXAMPLE)
    workspace.labels.add("balk", "deo", "B", frame="at", strictness="strict")
    workspace.labels.add("balk", "deo", "C", frame="at", strictness="strict")
    workspace.labels.add("balk", "non-deo", "D", word_class="noun")
    workspace.labels.add("far from", "deo", "A")
    workspace.labels.add("sing", "non-deo", "A")
    return workspace


def entries(cli, *options):
    return {row["word"]: row for row in json.loads(cli("gold", "lexicon", *options, "--json").stdout)}


def test_an_entry_has_details_counts_example_and_provenance(judged, cli):
    found = entries(cli, "tiny", *LOW)
    assert "sing" not in found
    expected = {
        "frame": "at",
        "word_class": "verb",
        "argument": "complement",
        "strictness": "strict",
        "example": EXAMPLE,
        "example_source": "chosen by A",
        "corpus_count": 4,
        "frame_count": 3,
        "in_contexts": 2,
        "documents": 2,
        "support": "3 of 4 annotators",
    }
    assert {name: found["balk"][name] for name in expected} == expected
    assert [found["far from"][name] for name in ("corpus_count", "frame_count", "in_contexts")] == [2, None, 1]
    assert (found["deny"]["corpus_count"], found["deny"]["support"]) == (0, "DLD09")


def test_an_adjudicators_detail_stands_and_a_frozen_entry_stays(judged, cli):
    judged.study.frozen.freeze("first")
    judged.labels.add("balk", "deo", "E", strictness="strawson", adjudication=True)
    assert entries(cli)["balk"]["strictness"] == "strawson"
    frozen = entries(cli, "--frozen", "first")["balk"]
    assert (frozen["strictness"], frozen["example"], frozen["gold"][:5]) == ("strict", EXAMPLE, "first")


def test_an_entry_with_no_example_gets_one_that_is_marked(workspace, make_corpus, cli):
    make_corpus("We met them. Balk any cost was their only rule. They balk.")
    workspace.labels.add("balk", "deo", "A")
    entry = entries(cli, "tiny", *LOW)["balk"]
    assert (entry["example"], entry["example_source"]) == ("Balk any cost was their only rule.", "doc1, not checked")


def test_an_entry_with_no_frame_gets_an_example_of_the_use_that_is_downward(make_corpus, cli):
    make_corpus("We deny any of it. But let me be clear. The jury went on to hold them clear of the charge.")
    assert entries(cli, "tiny", *LOW)["clear"]["example"] == "The jury went on to hold them clear of the charge."


def test_an_entry_that_licenses_nothing_in_the_corpus_gets_an_example_in_its_frame(workspace, make_corpus, cli):
    make_corpus(f"We deny any of it. They balk. So it is{', so it is' * 12} that we balk at it.")
    workspace.labels.add("balk", "deo", "A", frame="at")
    assert entries(cli, "tiny", *LOW)["balk"]["example"] == "… , so it is, so it is that we balk at it."


def test_the_report_prints_the_details_and_no_code_for_a_missing_count(judged):
    judged.labels.add("shun", "deo", "A", argument=["object", "subject"])
    html = judged.study.report(judged.run("tiny", method="baseline", min_contexts=1, min_corpus=1)).html
    assert "<td>subject, object</td>" in html
    assert "&lt;NA&gt;" not in html
    with pytest.raises(DeoError, match="Give a gold list"):
        judged.study.lexicon(gold="first")


def test_a_linguists_notation_is_not_read_as_a_query(judged, cli):
    judged.labels.add("[not] at all", "deo", "A")
    judged.labels.add("shun", "deo", "A", frame="NP| V-ing")
    judged.labels.add("war", "deo", "A", frame="that-clause")
    found = entries(cli, "tiny", *LOW)
    counts = [(found[word]["corpus_count"], found[word]["frame_count"]) for word in ("[not] at all", "shun", "war")]
    assert counts == [(0, None), (1, None), (1, None)]
    assert cli.rows("evaluate", "tiny", *LOW)[0]["gold_deos"] == 4


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
def test_each_latex_table_of_a_report_compiles_and_fits_the_line(judged, tmp_path):
    for name in ("[Anna] Karenina", "Benedikta_of_Bingen", "Chiara Maria dell’Orto"):
        judged.labels.add("deny", "non-deo", name)
    judged.labels.add("shun", "deo", "A_1", example=r"„Ei” «ocolesc» și 5$ ~ ^ \ <b> | #1 [x] … " * 9)
    run = judged.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    preamble = r"\documentclass{article}\usepackage{array,booktabs,longtable}\usepackage[T1]{fontenc}"
    files = judged.study.report([run, judged.run("tiny", method="certainty", min_contexts=1, min_corpus=1)]).files
    assert {"lexicon.tex", "evaluation.tex", "against-the-papers.tex", "pairs.tex"} <= files.keys()
    assert "Karenina: non-DEO" in files["against-the-papers.tex"]
    table = "\n\n".join(text for name, text in files.items() if name.endswith(".tex"))
    (tmp_path / "paper.tex").write_text(rf"{preamble}\begin{{document}}{table}\end{{document}}", encoding="utf-8")
    compiled = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=tmp_path, capture_output=True)
    assert compiled.returncode == 0, compiled.stdout
    assert b"Overfull" not in compiled.stdout


def test_the_three_formats_hold_the_same_entries(judged, cli, tmp_path):
    lexicon = judged.study.lexicon(gold=judged.study.gold("en", ["A"]))
    for name in ("a.csv", "a.json", "a.tex"):
        lexicon.save(tmp_path / name)
    as_csv = list(DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()))
    as_json = json.loads((tmp_path / "a.json").read_text(encoding="utf-8"))
    assert [row["example"] for row in as_csv] == [row["example"] for row in as_json] == [EXAMPLE, ""]
    latex = (tmp_path / "a.tex").read_text(encoding="utf-8")
    assert r"\textit{balk (at)} & verb; complement; Strawson & They balked at 100\% of R\&D\_\{x\}. & 1 of 1" in latex
    assert cli("gold", "lexicon", "--annotator", "A", "--latex").stdout == latex
    with pytest.raises(DeoError, match="exists already"):
        lexicon.save(tmp_path / "a.tex")


def test_a_frame_that_names_a_kind_of_phrase_gets_no_false_zero(workspace, make_corpus):
    make_corpus("They shun any deal. That is the object.")
    workspace.labels.add("shun", "deo", "A", frame="object")
    run = workspace.run("tiny", method="rate")
    (entry,) = workspace.study.lexicon(run, workspace.study.gold("en", ["A"])).table.to_dict("records")
    assert pd.isna(entry["frame_count"])
    assert (entry["corpus_count"], entry["in_contexts"]) == (1, 1)
