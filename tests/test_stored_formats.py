"""A workspace written in each released format opens whole. Never rewrite a fixture: add one for each new format."""

import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def stored(workspace):
    shutil.unpack_archive(FIXTURES / "workspace-1.zip", workspace.folder)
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
