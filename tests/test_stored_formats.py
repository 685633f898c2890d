"""A workspace written in each released format opens whole. Never rewrite a fixture: add one for each new format."""

import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def stored(workspace):
    shutil.unpack_archive(FIXTURES / "workspace-1.zip", workspace.folder)
    return workspace


@pytest.fixture
def stored_2(workspace):
    shutil.unpack_archive(FIXTURES / "workspace-2.zip", workspace.folder)
    return workspace


def test_corpora_and_saved_runs(stored):
    assert stored.concordance("Café talk", "deny")["left"].tolist() == ["They", "She doesn’t"]
    first = next(stored.corpora["parsed"].sentences())
    assert (first.words, first.tags, first.heads) == (["tree", "called", "oak"], ["NN", "VBN", "NN"], [0, 1, 2])
    assert first.relations == ["ROOT", "acl", "oprd"]
    assert set(stored.saved["early"].ranking["word"]) == {"they", "deny", "we", "doubt"}


def test_judgements_gold_and_pools(stored):
    assert stored.labels.standing()[["word", "frame", "label", "annotator", "note"]].to_numpy().tolist() == [
        ["shun", "", "deo", "A", "=1+1"],
        ["shun", "", "other", "B", ""],
        ["null", "of", "non-deo", "A", ""],
    ]
    assert len(stored.labels.history()) == 6
    frozen = stored.study.gold(frozen="first")
    assert [frozen.label(word) for word in ("shun", "null", "sing", "deny")] == ["deo", "non-deo", "", "deo"]
    pool = stored.pools["round 1"]
    assert sorted(pool.pending("A")) == ["doubt", "we"]
    assert [line.document for line in pool.excerpts("shun").lines] == ["two"]
    stored.labels.add("doubt", "deo", "A")
    assert stored.pools["round 1"].pending("A") == ["we"]


def test_languages_and_models(stored):
    assert list(stored.languages["fr"].npis) == ["quiconque"]
    assert stored.taggers["toy"].tag([["a", "clear", "sky"]])["tag"].tolist() == ["d", "aj", "n"]
    assert ["oak", "tree"] in stored.hypernyms["parsed"].pairs[["hyponym", "hypernym"]].to_numpy().tolist()


def test_entries_adjudications_and_withdrawals_of_format_2(stored_2):
    history = stored_2.labels.history()
    assert history["label"].tolist() == ["deo", "deo", "non-deo", "deo", "other", "withdrawn", "non-deo"]
    assert history.index[history["adjudication"]].tolist() == [3]
    entry = history.loc[0, ["word", "frame", "note", "word_class", "argument", "strictness"]]
    assert entry.tolist() == ["regret", "that", "=1+1", "verb", "complement", "strawson"]
    frozen = stored_2.study.gold(frozen="first")
    assert frozen.hash == "f756cf9e60c5758c3bdf6fc189dac9f230f0efe4a845bc83dc767d59cd3f8362"
    assert [frozen.label(word) for word in ("regret", "shun", "take")] == ["deo", "deo", ""]
    assert stored_2.pools["round 1"].pending("A") == ["take"]


def test_lines_saved_runs_and_indexes_of_format_2(stored_2):
    tokens = stored_2.tokens("talk", method="rate", min_corpus=1).set_index("id")
    assert tokens.loc["two#7", ["environment", "source"]].tolist() == ["free-choice", "A"]
    assert stored_2.concordance("talk", "any", where="date=2021-03")["id"].tolist() == ["two#3", "two#7"]
    assert stored_2.concordance("Rede", '[lemma="ablehnen"]')["match"].tolist() == ["lehnte"]
    assert stored_2.concordance("tagged", '[upos="NOUN"]')["match"].tolist() == ["perros"]
    assert stored_2.taggers.in_use("en") == "toy"
    stored_2.corpora.remove("talk")
    assert stored_2.saved.stored("early").ranking["word"].tolist() == ["take", "deny", "doubt", "regret", "shun"]
