import pytest

NOUNS = {"n rifle": ["n gun firearm"], "n gun firearm": ["n weapon"], "n gun gunman": [], "v deny": [], "n Paris": []}


def weights(entries, column, row, strings):
    return dict(zip(strings, entries.matrix(column, strings).toarray()[row], strict=True))


def test_a_tie_weighs_as_much_as_its_sense(workspace, write_wordnet):
    workspace.resources.add("wordnet", write_wordnet(NOUNS))
    entries = workspace.resources.dictionary().entries(["gun", "deny", "paris", "zzz"])
    # The first sense of gun weighs 1, and the second, which is unattested, a half of 1/2.
    assert weights(entries, "synonyms", 0, ["firearm", "gunman", "gun"]) == pytest.approx(
        {"firearm": 0.8, "gunman": 0.2, "gun": 0}
    )
    assert weights(entries, "broader", 0, ["weapon", "rifle"]) == pytest.approx({"weapon": 0.8, "rifle": 0})
    assert entries.is_listed.tolist() == [True, True, False, False]


def test_what_a_definition_negates_is_kept_apart(workspace, real_knowledge):
    entries = workspace.resources.dictionary().entries(["impossible", "possible", "spoon"])
    impossible, possible = (weights(entries, "terms", row, ["capable", "¬capable"]) for row in (0, 1))
    assert impossible["¬capable"] > 0 == impossible["capable"]
    assert possible["capable"] > 0 == possible["¬capable"]
    assert weights(entries, "antonyms", 0, ["possible"])["possible"] > 0
