import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from deoexplore import DeoError, Workspace
from deoexplore.licensing.statistics import shares
from deoexplore.study.moves import word_counts

OPTIONS = {"method": "baseline", "min_contexts": 1, "min_corpus": 1}
FLAGS = ["--method", "baseline", "--min-contexts", 1, "--min-corpus", 1]


@pytest.fixture
def ranked(workspace, make_corpus):
    """A run that has some words in this order: each is rarer than the next, and precedes one NPI."""

    def run(name, words, language="en"):
        lines = [line for n, word in enumerate(words.split()) for line in [f"{word} any.", *[f"{word}."] * n]]
        make_corpus(lines, name=name, language=language)
        return workspace.run(name, **OPTIONS)

    return run


def test_the_largest_moves_come_first(workspace, ranked):
    comparison = workspace.compare(ranked("a", "deny doubt ban lack veto"), ranked("b", "lack doubt deny bar ban"))
    assert comparison.table().iloc[:, :5].to_numpy(object, na_value=None).tolist() == [
        ["lack", 4, 1, 3, "rose"],
        ["deny", 1, 3, -2, "fell"],
        ["ban", 3, 5, -2, "fell"],
        ["bar", None, 4, None, "new"],
        ["veto", 5, None, None, "gone"],
        ["doubt", 2, 2, 0, "same"],
    ]
    assert comparison.table(2)["word"].tolist() == ["lack", "deny", "doubt"]
    assert comparison.shared(3) == 2
    drawn = next(iter(comparison.chart(2).to_dict()["datasets"].values()))
    assert [row["place"] for row in drawn if row["word"] == "lack"] == [3, 1]


def test_forms_are_compared_with_their_lemmas(workspace, ranked):
    forms = ranked("a", "denied veto denies")
    table = workspace.compare(forms, workspace.run("a", unit="lemma", **OPTIONS)).table()
    assert dict(zip(table["word"], table["first_rank"], strict=True)) == {"deny": 1, "veto": 2}
    assert table["second_rank"].notna().all()


def test_empty_rankings_compare(workspace, ranked):
    full, empty = ranked("a", "deny doubt"), workspace.run("a", method="certainty")
    assert workspace.compare(empty, full).table()["move"].tolist() == ["new", "new"]
    assert workspace.compare(empty, empty).table().empty
    assert workspace.compare(empty, empty).chart().to_dict()["layer"]


def test_two_languages_are_refused(workspace, ranked):
    with pytest.raises(DeoError, match="English and one in German"):
        workspace.compare(ranked("a", "deny"), ranked("b", "fehlen", "de"))


def test_a_saved_run_comes_back_with_every_option(workspace, ranked):
    ranked("a", "deny doubt")
    run = workspace.run("a", npis=["any", "at all"], well_known=[], bootstrap=1, veto=["x"], phrases=True, **OPTIONS)
    assert workspace.saved.add("  it's;  *mine* ", run) == "it's; *mine*"
    again = Workspace(workspace.folder).saved["it's; *mine*"]
    assert again.recipe == run.recipe
    assert again.ranking.equals(run.ranking)


def test_commands_save_compare_and_remove(cli, ranked):
    ranked("a", "deny doubt"), ranked("b", "doubt deny")
    cli("run", "save", "old", "a", *FLAGS)
    cli("run", "save", "new", "a", "--method", "rate")
    assert "already a run named 'new'" in cli.fails("run", "save", "new", "b", *FLAGS)
    assert cli.rows("run", "list")[1]["method"] == "rate"
    cli("run", "save", "new", "b", *FLAGS, "--overwrite")
    assert [row["word"] for row in cli.rows("run", "show", "new")] == ["doubt", "deny"]
    assert [(row["word"], row["change"]) for row in cli.rows("compare", "old", "new")] == [("doubt", 1), ("deny", -1)]
    assert "1 to 100 characters" in cli.fails("run", "save", " ", "a")
    cli("corpus", "remove", "a")
    assert "the corpus a has been removed" in cli("compare", "old", "new").stderr
    cli("run", "remove", "old")
    assert "no saved run named 'old'. This workspace has: new." in cli.fails("compare", "old", "new")


def test_a_saved_run_keeps_its_ranking_when_its_corpus_is_replaced(cli, workspace, ranked):
    workspace.saved.add("old", ranked("a", "deny doubt"))
    shown = cli.rows("run", "show", "old")
    assert shown == cli.rows("rank", "a", *FLAGS)

    workspace.corpora.remove("a")
    new = ranked("a", "doubt deny")
    assert cli.rows("run", "show", "old") == shown
    assert "the corpus a has been replaced" in cli("run", "show", "old").stderr
    assert workspace.saved["old"].ranking["word"].tolist() == ["deny", "doubt"]
    assert workspace.compare("old", new).table()["change"].tolist() == [1, -1]
    with pytest.raises(DeoError, match="has been replaced"):
        workspace.study.evaluate(workspace.saved["old"])

    workspace.corpora.remove("a")
    ranked("a", "deny doubt")  # The same texts again.
    assert workspace.saved.table()["changed"].tolist() == [""]
    assert len(workspace.saved["old"].contexts("deny")) == 1


def test_a_saved_run_keeps_its_ranking_when_its_language_file_changes(workspace, make_corpus):
    workspace.languages.add("fy", "ienige")
    make_corpus(["wegerje ienige.", "twivelje ea."], language="fy")
    workspace.saved.add("old", workspace.run("tiny", **OPTIONS))
    file = workspace.languages.file("fy")
    file.write_text(file.read_text().replace("ienige", "ea"))

    later = Workspace(workspace.folder)
    assert later.run("tiny", **OPTIONS).ranking["word"].tolist() == ["twivelje"]
    assert later.saved["old"].ranking["word"].tolist() == ["wegerje"]
    assert any("the language file has changed" in notice for notice in later.saved["old"].notices)


def documents(number, **sentences):
    """So many documents, in each of which every word comes before an NPI so often out of ten times."""
    lines = [f"{word} {'any' if n < hits else 'it'}." for word, hits in sentences.items() for n in range(10)]
    return [lines] * number


def test_only_a_move_with_enough_counts_in_enough_documents_stands(workspace, make_corpus):
    steady = {"doubt": 5, "lack": 3, "veto": 2}
    make_corpus(*documents(30, deny=1, shun=0, **steady), ["shun any.", "ban it."], ["ban any.", "ban it."], name="a")
    habit = ["shun any."] * 2000
    make_corpus(*documents(30, deny=8, shun=0, **steady), habit, ["ban any."], ["ban any."], name="b")
    comparison = workspace.compare(workspace.run("a", **OPTIONS), workspace.run("b", **OPTIONS))
    table = comparison.table().set_index("word")

    assert table.loc[["deny", "shun", "ban"], "move"].tolist() == ["rose"] * 3
    assert table.index[table["stands"]].tolist() == [table.index[0]] == ["deny"]
    assert table.loc["deny", "first_contexts":"second_count"].tolist() == [30, 30, 300, 240, 30, 300]
    assert table.loc["shun", ["second_contexts", "second_documents"]].tolist() == [2000, 1]
    assert (table["adjusted_p"] >= table["p"]).all()
    assert comparison.table(1).set_index("word")["adjusted_p"].equals(table["adjusted_p"][comparison.table(1)["word"]])


def test_counts_by_document_agree_with_a_plain_loop(workspace, make_corpus):
    random, words = np.random.default_rng(0), ["deny", "doubt", "veto"]
    texts = [[(random.choice(words), random.choice(["any", "it"])) for _ in range(12)] for _ in range(6)]
    make_corpus(*([f"{word} {after}." for word, after in text] for text in texts))
    rows = [
        (word, text.count((word, "any")), sum(used == word for used, _ in text)) for text in texts[:4] for word in words
    ]
    expected = shares(pd.DataFrame(rows, columns=["word", "hits", "total"]), "word")
    counts = word_counts(workspace.run("tiny", where="document=doc1,doc2,doc3,doc4", **OPTIONS))
    found = counts[counts["unit"] == "form"].set_index("word").loc[words][list(expected)]
    assert found.to_numpy(float) == pytest.approx(expected.to_numpy(float))


def test_a_run_that_was_saved_with_no_method_opens_as_rate_and_is_kept_from_then_on(workspace, make_corpus):
    shutil.unpack_archive(Path(__file__).parents[1] / "fixtures" / "workspace-1.zip", workspace.folder)
    with closing(sqlite3.connect(workspace.folder / "workspace.db")) as db, db:
        db.execute("""INSERT INTO runs VALUES ('plain', 'Café talk', '{"min_corpus": 1}', '2026-01-01T00:00:00Z')""")
    ranking = workspace.run("Café talk", method="rate", min_corpus=1).ranking
    assert len(ranking)
    assert workspace.saved["plain"].recipe.method == "rate"
    workspace.corpora.remove("Café talk")
    assert workspace.saved["plain"].ranking.equals(ranking)
