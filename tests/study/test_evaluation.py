import shlex
from base64 import b64decode
from html import unescape
from io import StringIO
from re import findall
from xml.etree import ElementTree
from zipfile import ZipFile

import pandas as pd
import pytest

from deoexplore import DeoError, Recipe
from deoexplore.ranking.methods import METHODS
from deoexplore.study.evaluation import ap_by_iteration

LOW = ["--min-contexts", "1", "--min-corpus", "1"]
BASELINE = ["tiny", "--method", "baseline", *LOW]
RANKED = ["denied", "balk", "dismissed", "denies", "firmly", "doubt"]


@pytest.fixture(autouse=True)
def corpus(make_corpus):
    """The baseline ranks it as RANKED. Its gold DEOs are deny, doubt, dismiss and, in no context, vetoed."""
    sentences = [text for n, word in enumerate(RANKED) for text in [f"{word} any.", *[f"{word} it."] * n]]
    make_corpus([*sentences, "They vetoed it and said no."])


def scores(cli, *options):
    (row,) = cli.rows("evaluate", *BASELINE, *options)
    return [row[name] for name in ("ap", "ap_lower_bound", "judged", "coverage")]


def test_labels_and_ap_follow_the_conventions(cli):
    ranking = cli.rows("rank", *BASELINE)
    assert [row["word"] for row in ranking] == RANKED
    assert [row["label"] for row in ranking] == ["deo", "", "other", "deo", "non-deo", "deo"]
    assert scores(cli) == pytest.approx([(1 + 2 / 3) / 4, (1 + 2 / 4) / 4, 3, 5 / 6])


def test_a_new_label_changes_ap_but_a_well_known_or_absent_one_does_not(cli):
    for word in ("balk", "no", "zzz"):
        cli("label", word, "deo", "--annotator", "A")
    assert scores(cli) == pytest.approx([(1 + 1 + 3 / 4) / 5, (1 + 1 + 3 / 4) / 5, 4, 1])
    assert scores(cli, "--annotator", "A") == pytest.approx([1, 1 / 2, 1, 1 / 6])


def test_a_forms_judgement_does_not_label_its_lemma(cli):
    labels = {row["word"]: row["label"] for row in cli.rows("rank", *BASELINE, "--unit", "lemma")}
    assert labels["dismiss"] == "deo"
    cli("label", "denied", "non-deo", "--annotator", "A")
    assert [row["label"] for row in cli.rows("rank", *BASELINE) if row["word"].startswith("den")] == ["non-deo", "deo"]


def test_an_exported_or_frozen_gold_gives_the_same_figures_for_good(cli, tmp_path):
    cli("label", "balk", "deo", "--annotator", "A")
    cli("label", "balk", "other", "--annotator", "B")
    (tmp_path / "gold.csv").write_text(cli("gold", "export", "--csv").stdout)
    cli("gold", "freeze", "v1")
    before = scores(cli)
    cli("label", "balk", "deo", "--annotator", "B")
    assert scores(cli, "--gold", tmp_path / "gold.csv") == scores(cli, "--frozen", "v1") == before != scores(cli)


@pytest.mark.parametrize(
    ("rows", "problem"), [("en,a,deo\nen,A,other\n", "line 3"), ("de,kaum,deo\n", "corpus's language, 'en'")]
)
def test_an_unusable_gold_file_is_explained(cli, tmp_path, rows, problem):
    (tmp_path / "gold.csv").write_text(f"language,word,label\n{rows}")
    assert problem in cli.fails("evaluate", "tiny", "--gold", tmp_path / "gold.csv")


def test_a_gold_phrase_counts_only_if_it_occurs(cli):
    cli("label", "vetoed it", "deo", "--annotator", "A")
    cli("label", "it vetoed", "deo", "--annotator", "A")
    assert cli.rows("evaluate", *BASELINE, "--annotator", "A")[0]["gold_deos"] == 1


def test_there_is_a_row_for_each_method_even_with_no_candidates(cli):
    rows = cli.rows("evaluate", "tiny", "--min-corpus", "1000", "--intervals")
    assert [(row["method"], row["ap"], row["ap_high"]) for row in rows] == [(row["method"], 0, 0) for row in rows]
    assert {row["method"] for row in rows} >= {name for name, method in METHODS.items() if not method.fallback}
    assert list(rows[0])[:5] == ["method", "ap", "ap_lower_bound", "judged", "coverage"]


def test_iteration_0_has_the_baselines_ap(workspace):
    run = workspace.run("tiny", method="certainty", min_contexts=1, min_corpus=1)
    assert ap_by_iteration(run, workspace.labels.gold())["ap"][0] == pytest.approx((1 + 2 / 3) / 4)
    with pytest.raises(DeoError, match="corpus's language"):
        workspace.study.evaluate(run, workspace.labels.gold("de"))


def test_labels_outlive_their_corpus(cli, workspace):
    workspace.labels.add("balk", "deo", "A", run=workspace.run("tiny").description)
    workspace.corpora.remove("tiny")
    assert [row["word"] for row in cli.rows("labels", "export")] == ["balk"]


def test_a_report_is_self_contained_and_its_commands_reproduce_it(cli, workspace, tmp_path, monkeypatch):
    hostile = "<script>50% & more_"
    for word, label, who in [("balk", "deo", "A"), ("balk", "other", hostile), ("doubt", "non-deo", hostile)]:
        workspace.labels.add(word, label, who)
    recipe = Recipe(min_contexts=1, min_corpus=1, npis=("any", "it"), well_known=("no", "they"))
    runs = [workspace.run("tiny", recipe, method=method) for method in ("certainty", "baseline")]
    report = workspace.study.report(runs, workspace.study.frozen.freeze("v1"))
    workspace.labels.add("balk", "deo", hostile)
    monkeypatch.chdir(tmp_path)
    ZipFile(report.save("report.zip")).extractall()

    assert "<script" not in report.html
    assert all(link.startswith("data:") for link in findall(r'(?:src|href)="([^"]*)"', report.html))
    embedded = findall(r'download="([^"]*)" href="[^,]*,([^"]*)"', report.html)
    assert {name: b64decode(data).decode("utf-8-sig") for name, data in embedded} == report.files
    assert ElementTree.fromstring(report.files["ap.svg"]).tag.endswith("svg")
    assert r"50\% \& more\_" in report.files["against-the-papers.tex"]
    assert "(2012) for 5 iterations and the baseline" in report.html
    assert "(NPIs) were “any” and “it”." in report.html
    assert "on word forms with cut-offs of 1 in NPI contexts" in report.html

    printed = {}
    for command in findall("<pre>deoexplore (.*?)</pre>", report.html):
        words = shlex.split(unescape(command))
        printed.setdefault("differences" if "--against" in command else words[0], []).append(cli(*words).stdout)

    def table(*texts):
        return pd.concat([pd.read_csv(StringIO(text)) for text in texts], ignore_index=True)

    assert table(*printed["evaluate"]).equals(table(report.files["evaluation.csv"]))
    assert table(*printed["precision-recall"]).equals(table(report.files["precision-recall.csv"]))
    assert table(*printed["rank"])["score"].equals(table(report.files["candidates.csv"])["score"])
    assert table(*printed["differences"])["ap_difference_low"][0] == table(report.files["differences.csv"])["low"][0]
    assert table(*printed["agreement"])["raw_agreement"][0] == table(report.files["agreement.csv"])["value"][0] == 0


def test_a_report_with_nothing_to_score_says_so(cli, make_corpus, tmp_path):
    make_corpus("Kaum jemals.", name="german", language="xx")
    (tmp_path / "npis.txt").write_text("jemals")
    cli("report", "german", "--npis", tmp_path / "npis.txt", "--method", "baseline", "-o", tmp_path / "report.html")
    assert "AP is undefined" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_bootstrapped_report_tells_seeds_from_learned_npis_and_can_be_reproduced(
    cli, workspace, make_corpus, tmp_path, monkeypatch
):
    make_corpus(["They deny any harm whatsoever.", "We deny ever lying.", "They sing songs."] * 20, "Out.", name="two")
    options = {"min_contexts": 1, "min_corpus": 1, "npis": ["any"], "where": ["document=doc1"]}
    run = workspace.run("two", method="certainty", bootstrap=1, veto=["harm"], **options)
    report = workspace.study.report(run)
    assert "(NPIs) were “any”." in report.html
    assert f"with “harm” vetoed, and added “{run.npis[1]}”" in report.html
    assert "documents with document=doc1 (240 words)" in report.html

    monkeypatch.chdir(tmp_path)
    ZipFile(report.save("report.zip")).extractall()
    (command,) = findall("<pre>deoexplore (rank .*?)</pre>", report.html)
    assert cli(*shlex.split(unescape(command))).stdout == report.files["candidates.csv"]


@pytest.mark.parametrize(("method", "tuned"), [("rate", True), ("certainty", False)])
def test_rate_is_said_to_be_tuned_on_the_published_list(cli, workspace, method, tuned):
    assert ("optimistic" in cli("evaluate", "tiny", "--method", method).stderr) == tuned
    assert ("optimistic" in workspace.study.methods(workspace.run("tiny", method=method))[-1]) == tuned


def test_an_adjudicator_is_not_counted_as_an_annotator(cli, workspace):
    cli("label", "balk", "deo", "--annotator", "A")
    cli("label", "balk", "other", "--annotator", "B")
    cli("adjudicate", "balk", "deo", "--annotator", "C")
    assert "2 annotators, by strict majority. Adjudication settled 1 item." in workspace.study.methods("tiny")[1]


def test_precision_at_k_is_the_share_of_deos_in_the_top_k(workspace, make_corpus):
    words = [f"w{letter}" for letter in "abcdefghijkl"]
    make_corpus([text for n, word in enumerate(words) for text in [f"{word} any.", *[f"{word} it."] * n]], name="long")
    for n, word in enumerate(words):
        workspace.labels.add(word, "other" if n < 2 else "deo", "A")
    run = workspace.run("long", method="baseline", min_contexts=1, min_corpus=1)
    assert workspace.study.evaluate(run)["precision_at_10"].tolist() == [0.8]


def test_the_report_on_a_frozen_list_never_changes(workspace, make_corpus, monkeypatch):
    make_corpus(["zap any.", "balk any."], name="other")
    run, other = (workspace.run(name, method="baseline", min_contexts=1, min_corpus=1) for name in ("tiny", "other"))
    workspace.pools.create("first", [run], ["A", "B"])
    workspace.pools.create("elsewhere", [other], ["A", "B"])
    for who, labels in {"A": ("deo", "deo"), "B": ("deo", "other")}.items():
        workspace.labels.add("balk", labels[0], who)
        workspace.labels.add("zap", labels[1], who)
    frozen = workspace.study.frozen.freeze("v1")
    whole, pooled = workspace.study.report(run, frozen), workspace.study.report(run, frozen, pool="first")
    assert whole.html.count("gave a pool of") == 1
    raw_agreement = [pd.read_csv(StringIO(report.files["agreement.csv"]))["value"][0] for report in (whole, pooled)]
    assert raw_agreement == [0.5, 1]

    workspace.pools.create("later", [run], ["A", "B"], with_judged=True)
    workspace.pools.remove("first")
    workspace.labels.add("balk", "other", "B")
    monkeypatch.setattr("deoexplore.study.report.now", lambda: "2099-01-01T00:00:00Z")
    assert workspace.study.report(run, frozen).zip() == whole.zip()
    assert workspace.study.report(run, frozen, pool="first") == pooled
    with pytest.raises(DeoError, match="when 'v1' was frozen"):
        workspace.study.report(run, frozen, pool="later")


def test_a_report_prints_words_and_notices(workspace):
    runs = [workspace.run("tiny", method=method, min_contexts=1, min_corpus=1) for method in ("certainty", "baseline")]
    html = workspace.study.report(runs).html
    cells = findall("<t[dh]>(.*?)</t[dh]>", html)
    assert "AP, lower bound" in cells
    assert not [cell for cell in cells if "_" in cell]
    assert "too few NPI contexts" in html


@pytest.mark.parametrize("name", ["thesis.html", "thesis.zip"])
def test_a_report_replaces_only_a_report(cli, tmp_path, name):
    file = tmp_path / name
    file.write_text("Chapter 1")
    assert "not overwritten" in cli.fails("report", *BASELINE, "-o", file)
    assert file.read_text() == "Chapter 1"
    cli("report", *BASELINE, "-o", file, "--overwrite")
    cli("report", *BASELINE, "-o", file)
    if file.suffix == ".zip":
        with ZipFile(file, "a") as archive:
            archive.writestr("notes.txt", "Mine")
        assert "not overwritten" in cli.fails("report", *BASELINE, "-o", file)


@pytest.mark.parametrize("unit", ["form", "lemma"])
def test_confirming_a_form_of_a_gold_deo_changes_no_score(cli, unit):
    before = cli.rows("evaluate", *BASELINE, "--unit", unit)
    for form in ("denied", "denies", "vetoed"):
        cli("label", form, "deo", "--annotator", "A")
    assert cli.rows("evaluate", *BASELINE, "--unit", unit) == before


def test_the_commands_of_a_report_on_one_annotator_keep_to_her_labels(cli, workspace, tmp_path, monkeypatch):
    workspace.labels.add("balk", "deo", "A")
    workspace.labels.add("firmly", "deo", "B")
    run = workspace.run("tiny", method="baseline", min_contexts=1, min_corpus=1)
    report = workspace.study.report(run, workspace.study.gold("en", ["A"]))
    monkeypatch.chdir(tmp_path)
    ZipFile(report.save("report.zip")).extractall()
    for start, file in [("gold lexicon", "lexicon.csv"), ("rank", "candidates.csv")]:
        (command,) = findall(f"<pre>deoexplore ({start} .*?)</pre>", report.html)
        printed = pd.read_csv(StringIO(cli(*shlex.split(unescape(command))).stdout))
        in_report = pd.read_csv(StringIO(report.files[file]))
        assert printed[in_report.columns].equals(in_report)
