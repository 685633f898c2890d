"""Results that are kept beside the index are the same as fresh ones, are never stale, and cost only time if lost."""

import errno
import random
from pathlib import Path

import pytest

from deoexplore import Workspace
from deoexplore.corpus.documents import Document
from deoexplore.language.definition import SHIPPED
from deoexplore.ranking import results, store

SHIPPED_ENGLISH = (SHIPPED / "en.toml").read_text(encoding="utf-8")
WORDS = [f"{a}{b}x" for a in "bcdfghjklmnpqrst" for b in "bcdfghjklmnpqrst"]


@pytest.fixture
def corpus(make_corpus, monkeypatch):
    monkeypatch.setattr(store, "LEAST_TOKENS", 0)
    rng = random.Random(0)
    filler = [" ".join(rng.choices(WORDS, k=8)) + "." for _ in range(600)]
    found = [f"{word} {deo} any harm." for word in WORDS[:30] for deo in ("denied", "ruled out", "not ever")]
    rest = ["The rule of law.", "We went out."] * 100
    return make_corpus(Document("a", filler + found + rest, {"part": "a"}), Document("b", found[:9], {"part": "b"}))


def shown(workspace, **options):
    """All that a new command can show of a run."""
    run = Workspace(workspace.folder).run("tiny", **{"method": "rate", "min_corpus": 2} | options)
    tables = [run.ranking, run.groups, run.curves, run.contexts("denied"), run.contexts("rule out"), run.frames("rule")]
    texts = [run.notices, run.funnel, run.usual_frames, run.npis, run.explain("not"), run.explain("law")]
    return [(table.to_csv(), table.dtypes.tolist()) for table in tables] + texts


@pytest.mark.parametrize("options", [{}, {"phrases": True}, {"method": "certainty"}, {"min_corpus": 10_000}])
def test_a_later_command_shows_the_same_without_fitting(corpus, workspace, monkeypatch, options):
    with monkeypatch.context() as unstored:
        unstored.setattr(store, "LEAST_TOKENS", 10**9)
        fresh = shown(workspace, **options)
    workspace.run("tiny", **{"method": "rate", "min_corpus": 2} | options)
    monkeypatch.delattr(results, "fit_of")
    assert shown(workspace, **options) == fresh


def test_whatever_changes_a_ranking_gives_a_new_one(corpus, workspace, make_corpus, monkeypatch):
    changes = [{}, {"where": "part=a"}, {"where": "part=b"}, {"npis": "ever"}, {"well_known": "deny"}, {"unit": "form"}]
    changes += [{"iterations": 2}, {"min_contexts": 5}, {"bootstrap": 1, "method": "baseline", "min_contexts": 1}]
    stored = [shown(workspace, **options) for options in changes * 2]
    with monkeypatch.context() as unstored:
        unstored.setattr(store, "LEAST_TOKENS", 10**9)
        assert stored == [shown(workspace, **options) for options in changes] * 2

    (workspace.folder / "languages").mkdir(exist_ok=True)
    (workspace.folder / "languages/en.toml").write_text(
        SHIPPED_ENGLISH.replace('"because"]', '"because", "out"]', 1), encoding="utf-8"
    )
    assert shown(workspace) != (before := stored[0])
    workspace.corpora.remove("tiny")
    make_corpus("We lack any hope.")
    assert shown(workspace) != before


def test_changed_code_finds_no_old_result(corpus, workspace, monkeypatch):
    shown(workspace)
    key = workspace.run("tiny", method="rate", min_corpus=2).task.key("summary")
    assert store.read(corpus, key)
    monkeypatch.setattr(store, "_code", lambda: "another version")
    assert store.read(corpus, key) is None


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-20], lambda data: data.replace(b"y", b"z")])
def test_damaged_files_and_a_read_only_disk_cost_only_time(corpus, workspace, monkeypatch, damage):
    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    first = shown(workspace)
    files = set((corpus.folder / store.FOLDER).iterdir())
    for path in files:
        path.write_bytes(damage(path.read_bytes()))
    for method in ("touch", "replace"):
        monkeypatch.setattr(Path, method, refuse)
    assert shown(workspace) == first
    assert set((corpus.folder / store.FOLDER).iterdir()) == files


def test_the_files_stay_within_their_room(corpus, workspace, monkeypatch):
    monkeypatch.setattr(store, "LEAST_ROOM", 200_000)
    for iterations in range(8):
        run = workspace.run("tiny", method="rate", iterations=iterations)
    assert sum(path.stat().st_size for path in (corpus.folder / store.FOLDER).iterdir()) <= 200_000
    assert store.read(corpus, run.task.key("summary"))
