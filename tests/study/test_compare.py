import pytest

from deoexplore import DeoError, Workspace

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
    assert comparison.table().to_numpy(object, na_value=None).tolist() == [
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
    cli("run", "save", "new", "a")
    assert "already a run named 'new'" in cli.fails("run", "save", "new", "b", *FLAGS)
    assert cli.rows("run", "list")[1]["method"] == "rate"
    cli("run", "save", "new", "b", *FLAGS, "--overwrite")
    assert [row["word"] for row in cli.rows("run", "show", "new")] == ["doubt", "deny"]
    assert [(row["word"], row["change"]) for row in cli.rows("compare", "old", "new")] == [("doubt", 1), ("deny", -1)]
    assert "1 to 100 characters" in cli.fails("run", "save", " ", "a")
    cli("corpus", "remove", "a")
    assert "no corpus named 'a'" in cli.fails("compare", "old", "new")
    cli("run", "remove", "old")
    assert "no saved run named 'old'. This workspace has: new." in cli.fails("compare", "old", "new")
