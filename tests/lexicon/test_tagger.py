"""The tagger as it is used: training, tagging, scores, model files and commands."""

import gzip
import io
import json
import pickle
import random

import numpy as np
import pytest

from deoexplore.corpus.documents import Sentence
from deoexplore.errors import DeoError
from deoexplore.lexicon.tagger import storage
from deoexplore.lexicon.tagger.evaluation import MIN_CONFIDENCE, evaluate, new_entries
from deoexplore.lexicon.tagger.model import Tagger
from deoexplore.lexicon.tagger.reading import read_tagged


def tagged(text):
    words, tags = zip(*(token.rsplit("/", 1) for token in text.split()), strict=True)
    return Sentence(list(words), tags=list(tags))


def treebank(size=150):
    """*saw* is a verb or a noun. Every sentence has a noun in -ness or an adverb in -ly that occurs nowhere else."""
    choose = random.Random(0).choice
    frames = ["she/pro saw/v the/d {}ness/n ./pt", "the/d saw/n cuts/v {}ly/adv ./pt", "she/pro saw/v {}ness/n ./pt"]
    return [tagged(choose(frames).format("".join(choose("bdgkaeiou") for _ in range(6)))) for _ in range(size)]


def as_tsv(sentences):
    return "".join("".join(f"{w}\t{t}\n" for w, t in zip(s.words, s.tags, strict=True)) + "\n" for s in sentences)


def as_conllu(sentences):
    rows = (enumerate(zip(s.words, s.tags, strict=True), 1) for s in sentences)
    return "".join("".join(f"{n}\t{w}\t_\tX\t{t}\t_\t_\t_\t_\t_\n" for n, (w, t) in row) + "\n" for row in rows)


@pytest.fixture(scope="module")
def tagger():
    return Tagger.train(treebank(), "xx")


@pytest.fixture
def model(tagger, tmp_path):
    storage.save(tagger, tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize("features", ["published", "extended"])
def test_context_and_suffix_decide(features):
    steps = []
    trained = Tagger.train(treebank(), "xx", features, lambda step, done: steps.append((step, done)))
    table = trained.tag([["She", "saw", "the", "saw", "."], [], ["the", "saw", "cuts", "zorply", "."]])
    assert table["tag"].tolist() == ["pro", "v", "d", "n", "pt", "d", "n", "v", "adv", "pt"]
    assert table["sentence"].tolist() == [0] * 5 + [2] * 5
    assert steps[-1] == ("Training", 1)


def test_probabilities_sum_to_one_and_include_the_best_tag(tagger):
    text = [["she", "saw", "zorp", "."], ["saw"]]
    every, best = tagger.probabilities(text), tagger.with_alternatives(text, least_likely=0)
    assert every.groupby(["sentence", "position"])["probability"].sum().tolist() == pytest.approx([1] * 5)
    assert len(every.merge(best)) == 5
    assert all(row.tag not in row.alternatives.split() for row in best.itertuples())
    assert tagger.with_alternatives([[]]).empty


def test_blocks_do_not_change_the_tags(tagger, monkeypatch):
    whole = tagger.tag(treebank(9))
    monkeypatch.setattr("deoexplore.lexicon.tagger.model.BLOCK_TOKENS", 12)
    assert tagger.tag(treebank(9)).round(5).equals(whole.round(5))


def test_hundreds_of_tags_and_a_single_token():
    many = [tagged(f"w{n}/t{n} x/x") for n in range(300)] * 3
    assert evaluate(Tagger.train(many, "xx"), many[:300])["accuracy"].tolist() == [1, 1]
    assert Tagger.train([tagged("a/b")], "xx").tag([["c"]])["tag"].tolist() == ["b"]


def test_scores_worked_out_by_hand(tagger):
    """The CRF finds zorply/adv, blickness/n and flumness/n, of which the last is wrong. Unigram: saw/v, unknown/n."""
    test = [
        tagged("the/d saw/n cuts/v zorply/adv ./pt"),
        tagged("she/pro saw/v blickness/n ./pt"),
        tagged("she/odd saw/v flumness/name ./pt"),
    ]
    crf, unigram = evaluate(tagger, test).loc[:, "accuracy":].to_numpy().tolist()
    assert crf == pytest.approx([11 / 13, 2 / 3, 2 / 3, 2 / 4, 4 / 7, 13, 3, 4])
    assert unigram == pytest.approx([9 / 13, 1 / 3, 1 / 3, 1 / 4, 2 / 7, 13, 3, 4])


def test_unsure_entries_are_left_out_by_default(tagger, cli):
    test = [tagged("the/d saw/n cuts/v zorply/adv ./pt"), tagged("ZORP/wrong")]
    assert evaluate(tagger, test, min_confidence=0)["precision"][0] == 0.5
    assert evaluate(tagger, test)["precision"][0] == 1
    assert new_entries(tagger, test)["lexeme"].tolist() == ["zorply"]
    assert f"default: {MIN_CONFIDENCE};" in " ".join(cli("tagger", "entries", "--help").stdout.split())


def test_swapped_columns_are_not_scored(tagger):
    with pytest.raises(DeoError, match="none of these tags, such as 'she'"):
        evaluate(tagger, [tagged("pro/she v/saw")])


def test_an_unseen_enclitic_is_tagged_with_its_host():
    trained = Tagger.train([tagged("she/pro didn’t/aux sing/v"), tagged("she/pro ’s/be here/adv")] * 10)
    tags = trained.tag_running([["she", "did", "n't", "sing"], [], ["she", "'s", "here"]])
    assert tags == [["pro", "aux", "aux", "v"], [], ["pro", "be", "adv"]]


def test_new_entries_are_lexemes_with_confidence_and_examples():
    english = Tagger.train(treebank(60), "en")
    text = [["she", "saw", "the", "kindness", "."], ["she", "saw", "the", "kindnesses", "."]]
    (entry,) = new_entries(english, text).itertuples()
    assert (entry.lexeme, entry.tag, entry.count, entry.new_word) == ("kindness", "n", 2, True)
    assert entry.confidence == pytest.approx(english.tag(text).query("position == 3")["probability"].mean())
    assert set(entry.examples.split(" | ")) == {"she saw the [kindness] .", "she saw the [kindnesses] ."}
    assert new_entries(english, [["she"]]).empty


def test_a_saved_model_tags_alike(tagger, model):
    assert storage.load(model).tag(treebank(5)).equals(tagger.tag(treebank(5)))


def test_other_files_are_neither_loaded_nor_replaced(tagger, model, tmp_path):
    arrays, newer = dict(np.load(model)), io.BytesIO()
    header = json.loads(arrays["deoexplore-tagger"].tobytes()) | {"format": storage.FORMAT + 1}
    np.savez(newer, **arrays | {"deoexplore-tagger": np.frombuffer(json.dumps(header).encode(), np.uint8)})
    np.savez(pickled := io.BytesIO(), **arrays | {"weights": arrays["weights"].astype(object)})
    others = [b"she\tpro\n", pickle.dumps([1]), pickled.getvalue(), model.read_bytes()[:-500]]
    for content, message in [(newer.getvalue(), "newer"), *((other, "not a tagger's model") for other in others)]:
        (path := tmp_path / "other").write_bytes(content)
        with pytest.raises(DeoError, match=message):
            storage.load(path)
        with pytest.raises(DeoError, match="choose another path"):
            storage.save(tagger, path)
        assert path.read_bytes() == content


SAMPLE = [tagged('"/q Café/n ,/c null/n "/q'), Sentence(["#", "ad hoc"], tags=["sym", "aj"])]
TSV = as_tsv(SAMPLE)
SAVED = {
    "plain": TSV.encode(),
    "windows": TSV.replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(TSV.encode()),
    "spreadsheet": TSV.replace("\n\n", "\n\t\n\t\n").replace('"', '""""').replace(",", '","').encode("utf-8-sig"),
    "title and header": f"My treebank\n\nWord\tTag\n# text = a comment\n{TSV}".encode(),
    "csv": 'tag;token\nq;""""\nn;Café\nc;,\nn;null\nq;""""\n;\nsym;#\naj;ad hoc\n'.encode(),
    "conllu": as_conllu(SAMPLE).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(name):
    sentences = read_tagged(io.BytesIO(SAVED[name]))
    assert [(list(s.words), list(s.tags)) for s in sentences] == [(s.words, s.tags) for s in SAMPLE]


def test_a_file_without_blank_lines_is_cut_at_full_stops():
    assert len(read_tagged(io.BytesIO(as_tsv(treebank(4)).replace("\n\n", "\n").encode()))) == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tx\nb\n", "line 2: the tag is missing"),
        ("a\tx\tlemma\n", "line 1: there are more than two columns"),
        ("Just some text.\n", "line 1: the tag is missing"),
        ("token\ttag\n", "no tagged tokens"),
        ("", "empty"),
        (as_conllu([tagged("a/x"), tagged("a/x b/_")]), "sentence 2 has a token with no tag"),
    ],
)
def test_bad_training_files(cli, tmp_path, content, message):
    (tmp_path / "train").write_text(content)
    assert message in cli.fails("tagger", "train", tmp_path / "model", tmp_path / "train")
    assert not (tmp_path / "model").exists()


def test_tag_keeps_every_line_in_its_place(cli, model, tmp_path):
    (text := tmp_path / "text").write_text("\nshe\nsaw\n\n\nthe\nsaw\ncuts")
    assert cli("tagger", "tag", model, text).stdout == "\nshe\tpro\nsaw\tv\n\n\nthe\td\nsaw\tn\ncuts\tv\n"
    assert cli("tagger", "tag", model, text, "--probability").stdout.split("\n")[1] == "she\tpro\t1.0000"


def test_train_from_a_file_or_a_corpus_then_evaluate(cli, make_corpus, workspace, tmp_path):
    (file := tmp_path / "train.tsv").write_text(as_tsv(treebank(40)))
    make_corpus(treebank(40), language="xx")
    cli("tagger", "train", tmp_path / "a", file, "--language", "xx")
    cli("tagger", "train", tmp_path / "kept.tagger", "--corpus", "tiny", "--keep")
    assert storage.load(tmp_path / "a").weights.tolist() == workspace.taggers["kept"].weights.tolist()
    assert (workspace.taggers.names("xx"), workspace.taggers.names("en")) == (["kept"], [])

    (file := tmp_path / "test.tsv").write_text(as_tsv([tagged("the/d saw/n cuts/v zorply/adv ./pt")]))
    rows = cli.rows("tagger", "evaluate", "kept", file)
    assert [(row["method"], row["accuracy"]) for row in rows] == [("crf", 1), ("unigram", 0.6)]
    assert [(row["lexeme"], row["tag"]) for row in cli.rows("tagger", "entries", "kept", file)] == [("zorply", "adv")]
    make_corpus("No tags here.", name="plain")
    assert "has no tags" in cli.fails("tagger", "train", tmp_path / "b", "--corpus", "plain")
