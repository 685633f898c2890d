import json
import sqlite3
from collections import Counter

import pytest

from deoexplore.errors import DeoError
from deoexplore.labels.database import Database
from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.judgements import published
from deoexplore.labels.store import Labels


@pytest.fixture
def labels(tmp_path):
    return Labels(Database(tmp_path))


def test_the_published_lists_are_whole_and_read_only(labels):
    counts = Counter((one.annotator, one.label) for one in published("en"))
    assert counts == {("DLD09", "deo"): 55, ("DLD09", "non-deo"): 14, ("DLD09", "other"): 4, ("CP12", "deo"): 49}
    with pytest.raises(DeoError, match="read-only"):
        labels.add("deny", "other", "cp12")
    assert labels.standing().empty
    assert len(labels.standing(annotators="CP12")) == 49


def test_words_and_labels_are_normalised(labels):
    made = labels.add(" Won’t ", "Non DEO", " first  annotator ", language="EN", frame=" Out  OF ", note=" a\r\nb ")
    assert (made.language, made.word, made.frame, made.label) == ("en", "won't", "out of", "non-deo")
    assert (made.annotator, made.note) == ("first annotator", "a\nb")


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"word": " "}, "word is empty"),
        ({"word": "a" * 201}, "200 or fewer"),
        ({"word": "caf\udce9"}, "not text"),
        ({"label": "disputed"}, "not a label"),
        ({"annotator": ""}, "no name"),
        ({"language": "../en"}, "language code"),
    ],
)
def test_bad_judgements_are_refused(labels, given, problem):
    with pytest.raises(DeoError, match=problem):
        labels.add(**{"word": "deny", "label": "deo", "annotator": "A"} | given)
    assert labels.history().empty


def test_undo_appends_and_restores_what_stood_before(labels):
    labels.add("balk", "other", "A", note="unsure")
    labels.add("balk", "deo", "A")
    labels.add("balk", "non-deo", "B")
    assert labels.undo("A", token="once").label == "deo"
    assert labels.undo("A", token="once") is None
    assert labels.standing(annotators="A")[["label", "note"]].to_numpy().tolist() == [["other", "unsure"]]
    assert labels.undo("A").label == "other"
    assert labels.undo("A") is None
    assert labels.annotators() == ["B"]
    assert labels.history()["undoes"].dropna().tolist() == [2, 1]


def test_undo_can_name_its_judgement(labels):
    for word in ("one", "two", "three"):
        labels.add(word, "deo", "A", token=word)
    labels.undo("A", of="one")
    labels.undo("A", word="Two")
    assert labels.standing()["word"].tolist() == ["three"]


@pytest.mark.parametrize("statement", ["DELETE FROM judgements", "UPDATE judgements SET label = 'other'"])
def test_the_log_cannot_be_rewritten(labels, statement):
    labels.add("balk", "deo", "A")
    with pytest.raises(sqlite3.IntegrityError, match="appended"), labels.database.write() as db:
        db.execute(statement)


def test_adjudication_beats_majority_beats_the_later_paper(labels):
    def remove():
        (use,) = labels.gold().uses["remove"]
        return use.label, use.basis, use.differs_from

    assert remove() == ("deo", "published", "DLD09")
    labels.add("remove", "non-deo", "A")
    assert remove() == ("non-deo", "majority", "CP12")
    labels.add("remove", "deo", "B")
    assert remove()[0] == "disputed"
    assert "remove" not in labels.gold().table()["word"].tolist()
    labels.add("remove", "other", "C")
    assert remove()[0] == "disputed"
    labels.add("remove", "deo", "C")
    assert remove() == ("deo", "majority", "DLD09")
    labels.add("remove", "other", "A", adjudication=True)
    assert remove() == ("other", "adjudicated", "DLD09, CP12")
    assert labels.standing()["label"].tolist() == ["non-deo", "deo", "deo"]


def test_gold_can_be_limited_to_those_named(labels):
    labels.add("balk", "deo", "A")
    labels.add("balk", "other", "B")
    labels.add("balk", "non-deo", "B", language="de")
    assert labels.gold("en", "A").labels == {"balk": "deo"}
    assert labels.gold("de").labels == {"balk": "non-deo"}
    assert labels.gold("en", ["A", "DLD09"]).labels["remove"] == "non-deo"
    with pytest.raises(DeoError, match="one of: A, B, DLD09, CP12"):
        labels.check_annotators(["C"])


@pytest.mark.parametrize(
    ("word", "lemma", "match"),
    [
        ("denied", "deny", ("deny", "deo")),
        ("dismissed", "dismiss", ("dismissed", "other")),
        ("consider", "consider", None),
        ("rule", "rule", ("rule", "deo")),
        ("ruled out", "rule out", ("rule", "deo")),
        ("rule of", "rule of", ("rule of", "non-deo")),
        ("reluctant … to", "reluctant … to", ("reluctant", "deo")),
        ("rule by", "rule by", None),
        ("refuse to", "refuse to", ("refuse", "deo")),
        ("signal from", "signal from", None),
        ("far from", "far from", ("far from", "deo")),
    ],
)
def test_what_a_judgement_covers(labels, word, lemma, match):
    labels.add("rule", "non-deo", "A", frame="of")
    labels.add("far from", "deo", "A")
    assert labels.gold().match(word, lemma) == match


def test_frozen_gold_stays_and_shows_what_changed(labels):
    frozen = FrozenGold(labels)
    labels.add("balk", "deo", "A", note="at")
    first = frozen.freeze("first")
    labels.add("deny", "deo", "A")
    assert labels.gold().hash == first.hash
    for word, label, who in [("balk", "other", "B"), ("doubt", "other", "A"), ("shun", "deo", "A")]:
        labels.add(word, label, who)
    assert list(frozen["first"]) == list(first)
    assert frozen.table()["hash"].tolist() == [frozen["first"].hash] != [labels.gold().hash]
    assert frozen.diff("first")[["word", "before", "after", "change"]].to_numpy().tolist() == [
        ["balk", "deo", "", "removed"],
        ["doubt", "deo", "other", "relabelled"],
        ["shun", "", "deo", "added"],
    ]
    (balk,) = (use for use in json.loads(frozen.provenance(first))["uses"] if use["word"] == "balk")
    assert [(one["annotator"], one["note"]) for one in balk["judgements"]] == [("A", "at")]
    with pytest.raises(DeoError, match="frozen already"):
        frozen.freeze("first")
    with pytest.raises(DeoError, match="Frozen versions: first"):
        frozen["second"]
