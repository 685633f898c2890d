"""What is kept to save time gives the same results, and is let go."""

import errno
import gc
import weakref

import pytest

from deoexplore import Workspace
from deoexplore.corpus import storage
from deoexplore.language.definition import Language

TEXT = "They denied any crime. We doubted any claim. He denies ever seeing it. " * 12


def lemmas(workspace):
    """As a new command would find them."""
    units = Workspace(workspace.folder).corpora["tiny"].lemmas
    return units.words[units.of].tolist()


def test_a_corpus_is_lemmatised_once(make_corpus, workspace, monkeypatch):
    make_corpus(TEXT)
    first = lemmas(workspace)
    monkeypatch.delattr(Language, "lemmatise")
    assert lemmas(workspace) == first
    assert first.count("deny") == 2


def test_kept_lemmas_give_way_to_a_changed_language_file(make_corpus, workspace):
    make_corpus(TEXT)
    assert "denied" not in lemmas(workspace)
    (workspace.folder / "languages").mkdir(exist_ok=True)
    (workspace.folder / "languages/en.toml").write_text('[lemmas]\ndenied = "denied"')
    assert "denied" in lemmas(workspace)


@pytest.mark.parametrize("length", [0, 300])
def test_damaged_lemmas_or_a_full_disk_cost_only_time(make_corpus, workspace, monkeypatch, length):
    def full(path, table):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = make_corpus(TEXT).folder
    first, files = lemmas(workspace), set(folder.iterdir())
    (folder / "lemmas.arrow").write_bytes((folder / "lemmas.arrow").read_bytes()[:length])
    monkeypatch.setattr(storage, "write_table", full)
    assert (lemmas(workspace), set(folder.iterdir())) == (first, files)


@pytest.mark.parametrize("options", [{}, {"where": "document=doc1"}, {"bootstrap": 1}])
def test_a_corpus_that_another_process_removed_is_let_go(make_corpus, workspace, options):
    held = weakref.ref(make_corpus(TEXT))
    make_corpus(TEXT, name="other")
    assert workspace.run("tiny", **options) is workspace.run("tiny", **options)
    Workspace(workspace.folder).corpora.remove("tiny")
    workspace.run("other")
    gc.collect()
    assert held() is None


def test_a_run_is_the_same_after_the_cache_has_dropped_its_arrays(make_corpus, workspace):
    make_corpus(TEXT)
    run = workspace.run("tiny", min_corpus=1)
    contexts, held = run.contexts("deny"), weakref.ref(run.found)
    workspace.cache.clear()
    gc.collect()
    assert held() is None
    assert run.contexts("deny").equals(contexts)
    assert run == workspace.run("tiny", min_corpus=1) != workspace.run("tiny", min_corpus=2)
