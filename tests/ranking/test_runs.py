"""Getting a run: natural calls, the table of methods, falling back, and looking words up."""

from dataclasses import FrozenInstanceError, replace

import pandas as pd
import pytest

from deoexplore import DeoError, Recipe
from deoexplore.corpus.documents import Document, Sentence
from deoexplore.ranking import methods, recipe, runs
from deoexplore.ranking.procedure import UnavailableError
from deoexplore.ranking.rate.procedure import Rate
from deoexplore.ranking.task import Knowledge

TEXT = "They denied any crime. We don't see any. We refrain from any claim. He denies ever seeing it. " * 12


@pytest.fixture
def run(make_corpus, workspace):
    make_corpus(TEXT)
    return workspace.run("tiny", method="rate")


def test_a_list_may_be_a_file_a_word_or_any_collection(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "npis.txt").write_text("any\nat  all\n")
    for given in (tmp_path / "npis.txt", "npis.txt", {"at all", "any"}, pd.Series(["any", "at all"])):
        assert Recipe(npis=given).npis == ("any", "at all")
    assert Recipe(npis="at all").npis == ("at all",)
    assert Recipe(where={"year": 1990}, veto=None) == Recipe(where="year=1990")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"npis": "missing.txt"}, "missing.txt"),
        ({"npis": ["any", None]}, "list of texts"),
        ({"npis": pd.DataFrame({"word": ["any"]})}, "one column"),
        ({"npis": []}, "empty"),
        ({"iterations": "many"}, "whole number"),
        ({"min_count": 3}, "min_contexts"),
        ({"recipe": "certainty"}, "method="),
    ],
)
def test_a_mistaken_call_is_explained(run, workspace, options, message):
    with pytest.raises(DeoError, match=message):
        workspace.run("tiny", **options)


@pytest.mark.parametrize("iteration", [99, -1, 1.5, "last"])
def test_an_iteration_that_the_run_lacks_is_refused(run, iteration):
    with pytest.raises(DeoError, match="0 to 10"):
        run.ranking_at(iteration)


def test_a_run_cannot_be_changed(run):
    table = run.ranking
    table["word"] = "changed"
    assert "deny" in set(run.ranking["word"])
    with pytest.raises(FrozenInstanceError):
        run.recipe = Recipe()


def test_well_known_entries_that_match_nothing_are_named(run, workspace):
    notices = workspace.run("tiny", well_known=["N'T", "nto", "refrain from"]).notices
    assert "Some well-known DEOs that you gave do not occur, such as “nto”. Check how they are written." in notices
    assert not any("well-known" in notice for notice in run.notices)


class WithDictionary(Rate):
    edition = None

    @classmethod
    def prepare(cls, corpus, resources, progress, is_named):
        if not cls.edition:
            raise UnavailableError("The dictionary is missing.")
        return Knowledge((("dictionary", cls.edition),))

    def finish(self, task, fit, scorer, progress):
        return replace(fit, notices=["It used a dictionary."])


def test_a_new_default_is_one_row_and_falls_back_unless_it_is_named(run, workspace, monkeypatch):
    rate = methods.METHODS["rate"]
    row = replace(rate, defaults=rate.defaults._replace(method="new"), procedure=WithDictionary, fallback="rate")
    row = replace(row, preparation=lambda: WithDictionary.prepare)
    monkeypatch.setitem(methods.METHODS, "new", row)
    monkeypatch.setattr(runs, "DEFAULT", row)
    monkeypatch.setattr(recipe, "DEFAULT", row)
    fallen = workspace.run("tiny")
    assert fallen.ranking.equals(run.ranking)
    assert fallen.method is rate
    assert fallen.notices[0] == "This ranking is by rate, because new cannot run. The dictionary is missing."
    assert workspace.bootstrap("tiny", bootstrap=1).notices[0] == fallen.notices[0]

    named = Recipe()
    object.__setattr__(named, "method", "new")
    with pytest.raises(UnavailableError):
        runs.run_for(run.corpus, named, workspace.resources, print)

    monkeypatch.setattr(WithDictionary, "edition", "2")
    new = workspace.run("tiny")
    assert (new.method, new.resources, new.notices[0]) == (row, {"dictionary": "2"}, "It used a dictionary.")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Denied", "“deny” is ranked"),
        ("refrain (from)", "“refrain” is ranked"),
        ("don't", "“don't” occurs 12 times, but counts as “do” and “n't”."),
        ("Don’t", "occurs 12 times"),
        ("won't", "does not occur in this corpus"),
        ("refrained from", "“refrained from” does not occur"),
        ("refrain from", "occurs 12 times, but is not a candidate: phrases are off"),
        ("bereft", "“bereft” does not occur in this corpus."),
        ("deny(/x)", "“deny(/x)” does not occur"),
        ("[unclosed", "search pattern"),
        ("den*", "search pattern"),
        (".", "no letter or digit"),
        ("", "does not occur"),
    ],
)
def test_a_look_up_tells_the_truth(run, typed, answer):
    assert answer in run.explain(typed)


def test_a_word_of_other_documents_is_not_said_to_be_absent(make_corpus, workspace):
    make_corpus(Document("a", [TEXT], {"part": "a"}), Document("b", ["We lack any hope."], {"part": "b"}))
    answer = workspace.run("tiny", where="part=a").explain("lack")
    assert answer == "“lack” does not occur in the documents that are used. Its count in the others is 1."


def test_a_change_in_the_rules_for_tokens_is_told_until_the_corpus_is_added_again(workspace, tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("Nemo quemquam vidit senatusque tacuit.")
    language_file = workspace.folder / "languages" / "la.toml"
    language_file.parent.mkdir(parents=True)
    language_file.write_text('npis = ["quemquam"]')
    workspace.corpora.add("before", text, language="la")
    language_file.write_text('npis = ["quemquam"]\nenclitics = ["que"]')
    workspace.corpora.add("after", text, language="la")

    def is_told(corpus):
        return any("add it again" in notice for notice in workspace.run(corpus, method="rate").notices)

    assert is_told("before")
    assert not is_told("after")


@pytest.mark.parametrize(
    ("code", "words", "is_told"),
    [("en", "do n't", False), ("en", "don't", True), ("en-gb", "don' t", True), ("eng", "don' t", True)],
)
def test_an_index_of_the_first_release_is_told_if_it_hides_negations(make_corpus, cli, code, words, is_told):
    corpus = make_corpus([Sentence(["We", *words.split(), "have", "any"])])
    (corpus.folder / "reading_rules.txt").unlink()
    replace(corpus.info, language=code).write(corpus.folder.parent)
    for command in (["rank", "tiny", "--method=rate"], ["concordance", "tiny", "any"]):
        assert ("add it again" in cli(*command).stderr) == is_told
