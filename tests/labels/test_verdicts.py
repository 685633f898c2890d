import random
from collections import Counter

import pytest

from deoexplore.errors import DeoError
from deoexplore.labels.database import Database
from deoexplore.labels.judgements import LABELS
from deoexplore.labels.store import Labels
from deoexplore.study.adjudication import disputes


@pytest.fixture
def labels(tmp_path):
    return Labels(Database(tmp_path))


def judge(labels, word, history):
    """`A deo to` is A's label for the frame *to*, and `!A deo` an adjudication."""
    for step in history.split(", "):
        who, label, *frame = step.split()
        labels.add(word, label, who.lstrip("!"), frame="".join(frame), adjudication=who.startswith("!"))


def own(labels, word):
    return [(one.frame, one.label, one.note) for one in labels.of_word(word)]


@pytest.mark.parametrize(
    ("word", "history", "uses"),
    [
        ("ready", "A deo to, B non-deo, C non-deo", {"": "non-deo"}),
        ("ready", "A deo to, B non-deo", {"": "disputed"}),
        ("ready", "A deo to, B deo to, C non-deo", {"to": "deo"}),
        ("ready", "A deo to, B deo for", {"to": "deo", "for": "deo"}),
        ("ready", "A non-deo to, B other", {"": "disputed"}),
        ("tame", "A deo of, A non-deo", {"of": "deo", "": "non-deo"}),
        ("tame", "A deo of, A non-deo, B deo", {"of": "deo"}),
        ("tame", "A deo of, A non-deo, B deo, B non-deo of", {"of": "deo", "": "deo"}),
        ("ready", "A deo to, B non-deo, !C non-deo", {"": "non-deo"}),
        ("ready", "A deo to, B deo to, !C other", {"": "other"}),
        ("ready", "A deo to, B non-deo, !C deo", {"to": "deo"}),
        ("ready", "A deo to, B non-deo, !C non-deo to", {"": "non-deo", "to": "non-deo"}),
        ("ready", "A other, B non-deo, !C deo", {"": "deo"}),
        ("ready", "A non-deo, !B deo to, !C non-deo", {"": "non-deo"}),
        ("ready", "A non-deo, !C deo to, !C non-deo", {"to": "deo", "": "non-deo"}),
        ("reluctant", "A non-deo", {"": "non-deo"}),
        ("reluctant", "A non-deo to", {"to": "non-deo"}),
        ("rule", "A non-deo of", {"out": "deo", "of": "non-deo"}),
    ],
)
def test_verdicts_decide_the_word_and_frames_its_uses(labels, word, history, uses):
    judge(labels, word, history)
    gold = labels.gold()
    assert gold.frames(word) == uses
    assert (word in gold.deos, word in gold.disputed) == ("deo" in uses.values(), "disputed" in uses.values())
    assert sum(len(use.votes) for use in gold.uses[word]) == len(labels.of_word(word))


def test_a_dispute_shows_every_side_with_its_frame(labels):
    judge(labels, "ready", "A deo to, B non-deo")
    assert disputes(labels)[["frame", "annotator"]].to_numpy().tolist() == [["", "B"], ["to", "A"]]
    assert labels.gold().uses["ready"][0].said == "A: deo as “ready to”; B: non-deo"


def test_updated_gold_equals_a_replay_of_the_log(labels):
    rng, log = random.Random(0), []
    for _ in range(150):
        who = rng.choice("ABC")
        if rng.random() < 0.3:
            labels.undo(who, language="de")
            if theirs := [n for n, entry in enumerate(log) if entry[0] == who]:
                del log[theirs[-1]]
        else:
            log.append((who, rng.choice("xyz"), rng.choice(["", "f"]), rng.choice(LABELS)))
            labels.add(log[-1][1], log[-1][3], who, frame=log[-1][2], language="de")
        said = {}
        for annotator, word, frame, label in log:
            said.setdefault(word, {}).setdefault(annotator, {})[frame] = label
        expected = {}
        for word, people in said.items():
            verdicts = [next(label for label in LABELS if label in uses.values()) for uses in people.values()]
            expected[word] = next((label for label in LABELS if verdicts.count(label) > len(people) / 2), "disputed")
        gold = labels.gold("de")
        assert gold.labels == expected
        assert gold.disputed == {word for word, label in expected.items() if label == "disputed"}
        assert gold.patterns == Counter(map(gold.verdicts, expected))
        assert gold.counts == Counter(expected.values())
    assert labels.gold("de") is gold


def test_a_label_for_the_whole_word_takes_effect_and_one_undo_takes_it_back(labels):
    labels.add("ready", "deo", "A", frame="to", note="unsure", word_class="adj")
    labels.add("ready", "deo", "A", frame="for")
    made = labels.add("ready", "non-deo", "A", whole_word=True)
    assert (labels.gold().label("ready"), labels.verdict("ready", "a")) == ("non-deo", "non-deo")
    assert (own(labels, "ready"), made.word_class) == ([("", "non-deo", "unsure")], "adjective")
    assert labels.undo("A").label == "non-deo"
    assert own(labels, "ready") == [("to", "deo", "unsure"), ("for", "deo", "")]


def test_any_judgement_can_be_corrected_and_keeps_its_note(labels):
    labels.add("balk", "deo", "A", frame="at", note="horses", example="It balked at any fence.")
    labels.add("shun", "deo", "A")
    labels.add("balk", "other", "A", frame="at")
    assert own(labels, "balk") == [("at", "other", "horses")]
    moved = labels.correct("Balk", "a", frame="at", new_frame="on", token="once")
    assert labels.correct("Balk", "a", frame="at", new_frame="on", token="once") is None
    assert (own(labels, "balk"), moved.example) == ([("on", "other", "horses")], "It balked at any fence.")
    labels.correct("balk", "A", frame="on", note="")
    assert own(labels, "balk") == [("on", "other", "")]
    with pytest.raises(DeoError, match=r"only: balk \+ on"):
        labels.correct("balk", "A", frame="at", label="deo")


@pytest.mark.parametrize("adjudication", [False, True])
def test_a_withdrawal_leaves_no_earlier_label_standing_and_can_be_undone(labels, adjudication):
    for word, label in [("balk", "other"), ("balk", "deo"), ("shun", "deo")]:
        labels.add(word, label, "A", adjudication=adjudication)
    assert labels.withdraw("balk", "B", adjudication=adjudication) is None
    assert labels.withdraw("balk", "A", adjudication=adjudication).label == "deo"
    assert labels.withdraw("balk", "A", adjudication=adjudication) is None
    assert [labels.gold().label(word) for word in ("balk", "shun")] == ["", "deo"]
    labels.undo("A", adjudication=adjudication)
    assert labels.gold().label("balk") == "deo"


@pytest.mark.parametrize("typed", ["rule out", "rule (out)", "rule + out", "le ou", "out"])
def test_the_search_reads_a_word_with_its_frame(labels, typed):
    assert ("rule", "out") in [(use.word, use.frame) for use in labels.gold().find(typed)]
