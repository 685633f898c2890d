import errno
import json
import random
import subprocess
import sys

import numpy as np
import pytest

from deoexplore import DeoError, Workspace
from deoexplore.corpus import batches
from deoexplore.corpus.concordance import concordance
from deoexplore.corpus.documents import Document, Sentence


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 900)


def random_documents(seed):
    rng = random.Random(seed)
    words = ["at", "all", "Any", "any", "deny", "the", "café", "x-ray"]

    def piece():
        tokens = rng.choices(words, k=rng.randint(1, 12))
        return Sentence(tokens, tags=[t.upper() for t in tokens]) if rng.random() < 0.3 else " ".join(tokens)

    return [Document(f"d{n}", [piece() for _ in range(rng.randint(1, 9))], {"year": str(1990 + n)}) for n in range(20)]


def words_of(piece):
    return piece.split() if isinstance(piece, str) else piece.words


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("seed", range(3))
def test_an_index_of_many_shards_gives_back_what_went_in(make_corpus, seed):
    documents = random_documents(seed)
    corpus = make_corpus(*documents)
    pieces = [piece for document in documents for piece in document.content]
    assert len(corpus.shards()) > 5
    assert [s.words for s in corpus.sentences()] == [words_of(piece) for piece in pieces]
    assert [s.tags for s in corpus.sentences() if any(s.tags)] == [p.tags for p in pieces if isinstance(p, Sentence)]
    for part, kept in [(corpus, documents), (corpus.where("year=1993..1999"), documents[3:10])]:
        for phrase in ("any", "at all"):
            expected = [
                d.name for d in kept for p in d.content for _ in range(" ".join(words_of(p)).lower().count(phrase))
            ]
            assert concordance(part, phrase).table()["document"].tolist() == expected
        assert part.words == sum(len(words_of(piece)) for d in kept for piece in d.content)


@pytest.mark.usefixtures("small_shards")
def test_words_are_found_alike_whether_or_not_they_are_expected(make_corpus):
    corpus = make_corpus(*random_documents(0))
    written = [word.lower() for sentence in corpus.sentences() for word in sentence.words]

    def flagged(*words):
        return corpus.forms.flags(words)[corpus.forms.of]

    with corpus.expecting(flagged("any", "deny")):
        for words in (["any"], ["any", "deny"], ["deny", "the"], []):
            assert corpus.find(flagged(*words)).tolist() == [n for n, word in enumerate(written) if word in words]
        found_in_part = corpus.where("year=1993..1999").find(flagged("any"))
    assert found_in_part.tolist() == corpus.where("year=1993..1999").occurrences("any").tolist()


@pytest.mark.usefixtures("small_shards")
def test_a_cluster_writes_the_same_index(make_corpus):
    distributed = pytest.importorskip("distributed")
    local = make_corpus(*random_documents(0), name="local")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = make_corpus(*random_documents(0), name="remote", scheduler=cluster.scheduler_address)
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as idle,
        pytest.raises(DeoError, match="no workers"),
    ):
        make_corpus("Text.", scheduler=idle.scheduler_address)
    assert {f.name: f.read_bytes() for f in files_in(remote.folder)} == {
        f.name: f.read_bytes() for f in files_in(local.folder)
    }


def test_lines_show_the_text_as_written_and_stay_in_their_document(make_corpus, workspace):
    make_corpus("Before.", "“I don’t\nDENY it,” he said.", "After.")
    assert workspace.concordance("tiny", "deny").to_dict("records") == [
        {"document": "doc2", "left": "“I don’t", "match": "DENY", "right": "it,” he said.", "id": "doc2#5"}
    ]


def test_shards_are_read_without_the_parser_that_threads_cannot_share(make_corpus, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("ast.literal_eval")
        shard = make_corpus("We deny it. They doubt it.").shards()[0]
        columns = {name: shard.column(name).tolist() for name in ("tokens", "sentences")}
    assert columns == {name: np.load(shard.folder / f"0.{name}.npy").tolist() for name in columns}


def test_lines_sort_by_their_neighbours(make_corpus):
    lines = concordance(make_corpus("Cats deny bones.", "ants deny Corn.", "Bees deny apples."), "deny")
    assert lines.sorted("left").table()["left"].tolist() == ["ants", "Bees", "Cats"]
    assert lines.sorted("right").table()["right"].tolist() == ["apples.", "bones.", "Corn."]
    assert sorted(lines.sorted("shuffled", seed=3).starts) == list(lines.starts)


def test_a_files_own_analysis_is_kept(make_corpus):
    sentence = Sentence(
        ["We", "saw", "."],
        ["we", "saw", "."],
        ["PRON", "VERB", "X"],
        [2, 0, 2],
        ["nsubj", "root", "punct"],
        [True, False, True],
    )
    corpus = make_corpus([sentence], "We saw.")
    assert next(corpus.sentences()) == sentence
    assert [len(corpus.occurrences(lemma, "lemma")) for lemma in ("saw", "see")] == [1, 1]


def test_an_analysis_can_be_added_later(make_corpus, workspace):
    old = make_corpus(Document("a", ["One two. Three."], {"year": "1900"}), "Four.")
    tagged = (Sentence(s.words, tags=["T"] * len(s.words), spaces=s.spaces) for s in old.sentences())
    new = workspace.corpora.annotate("tiny", tagged)
    assert (new.columns, new.documents["year"].dropna().to_dict()) == (["tag"], {"a": "1900"})
    assert concordance(new, "two").table()["right"].tolist() == [". Three."]
    with pytest.raises(DeoError, match="unchanged"):
        workspace.corpora.annotate("tiny", [Sentence(["One"])])
    assert workspace.corpora["tiny"].info == new.info


def test_duplicates_are_kept_and_reported_unless_dropped(make_corpus):
    texts = ["Same text.", "Other text.", "Same text.\n", " ", ""]
    kept, dropped = make_corpus(*texts, name="kept"), make_corpus(*texts, name="dropped", dedupe=True)
    assert (kept.info.documents, kept.info.duplicates, kept.duplicates()) == (3, 1, ["doc3"])
    assert (dropped.info.documents, dropped.info.dropped) == (2, 1)


@pytest.mark.parametrize(
    ("conditions", "names"),
    [
        (["Country=fra"], "ab"),
        (["country=FRA, DEU"], "abc"),
        (["country=FRA", "country=DEU", "date=1995.."], "bc"),
        (["date=1990-1995"], "ab"),
        (["date=1990"], "a"),
        (["date=1995-06-01"], "b"),
        (["document=c"], "c"),
    ],
)
def test_where_chooses_documents(make_corpus, conditions, names):
    rows = [("a", "FRA", "1990-01-01"), ("b", "FRA", "1995-06-01"), ("c", "DEU", "2000-01-01")]
    corpus = make_corpus(*(Document(name, ["Word."], {"country": c, "date": d}) for name, c, d in rows))
    assert "".join(concordance(corpus.where(*conditions), "word").documents()) == names


@pytest.mark.parametrize(
    ("condition", "hint"),
    [("colour=red", "year"), ("year", "KEY=VALUE"), ("year=1800", "1990"), ("year=1990,199", "year=199\\.")],
)
def test_a_wrong_condition_says_what_there_is(make_corpus, condition, hint):
    with pytest.raises(DeoError, match=hint):
        make_corpus(*random_documents(0)).where(condition)


@pytest.mark.parametrize("name", ["my corpus", "../a/b", "Șase", ".", "CON"])
def test_any_name_stays_inside_the_workspace(make_corpus, workspace, name):
    assert make_corpus("Text.", name=name).folder.parent.parent == workspace.folder / "corpora"
    assert workspace.corpora.names() == ["demo", name]
    with pytest.raises(DeoError, match="already"):
        make_corpus("Other.", name=name)
    workspace.corpora.remove(name)
    assert files_in(workspace.folder) == []


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("failure", [KeyboardInterrupt, DeoError])
def test_a_failed_or_cancelled_import_leaves_nothing(workspace, failure):
    def documents():
        yield from random_documents(0)
        raise failure

    with pytest.raises(failure):
        workspace.corpora.index("broken", documents())
    assert list((workspace.folder / "corpora").iterdir()) == []


def test_a_full_disk_leaves_nothing(make_corpus, workspace, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", full)
    with pytest.raises(DeoError, match="No space left"):
        make_corpus("Text.")
    assert list((workspace.folder / "corpora").iterdir()) == []


def test_a_killed_import_is_swept_up_but_a_running_one_is_not(workspace):
    script = """if True:
        from deoexplore import Workspace
        def documents():
            print(flush=True)
            yield input()
        Workspace().corpora.index("slow", documents())"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert Workspace().corpora.names() == ["demo"]
        assert any(path.is_dir() for path in (workspace.folder / "corpora").iterdir())
        process.kill()
    assert Workspace().corpora.names() == ["demo"]
    assert list((workspace.folder / "corpora").iterdir()) == []


def test_a_newer_index_is_refused_untouched(make_corpus, workspace):
    manifest = make_corpus("Text.").folder.with_name("corpus.json")
    make_corpus("Text.", name="other")
    manifest.write_text(json.dumps({"format": 99}))
    before = files_in(workspace.folder)
    for act in (workspace.corpora.__getitem__, workspace.corpora.remove):
        with pytest.raises(DeoError, match="newer"):
            act("tiny")
    assert files_in(workspace.folder) == before
    assert "other" in workspace.corpora.names()


def test_a_corpus_removed_while_open_says_so(make_corpus, workspace):
    corpus = make_corpus("Text.")
    Workspace().corpora.remove("tiny")
    with pytest.raises(DeoError, match="removed"):
        concordance(corpus, "text").table()


def test_the_demo_needs_no_adding(demo_workspace):
    corpus = demo_workspace.corpora["demo"]
    assert corpus.info.documents == 249
    assert corpus.words == pytest.approx(2_019_452, rel=0.01)  # As counted between white space.
