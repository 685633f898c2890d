"""Corrections replace guesses in counts, stay on their own token, and never reach a ranking."""

import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.errors import DeoError
from deoexplore.study.line_choices import Cell, Point, Sample, read_choice, written
from deoexplore.study.line_queues import JUDGED, TokenQueue
from deoexplore.study.queue import Answer

OPTIONS = {"method": "baseline", "min_contexts": 1, "min_corpus": 1}
FLAGS = ["--method", "baseline", "--min-contexts", "1", "--min-corpus", "1"]
DENIAL = "He did not say that he would not deny any part of the story."
LONG = "The ministers met again on Tuesday in the old hall by the river, and talked until the candles had burnt down."


def documents(**texts):
    return [Document(name, [text]) for name, text in texts.items()]


def sources(workspace, name):
    table = workspace.tokens(name, **OPTIONS)
    return table.loc[table["source"] != "guess", "id"].tolist()


def judge(workspace, name, id, *said, **more):
    return workspace.lines.judge(workspace.run(name, **OPTIONS), id, *said, **more)


@pytest.fixture
def run(workspace, make_corpus):
    texts = [DENIAL, *(f"Clerk {n} never had any luck." for n in range(39))]
    make_corpus(*(Document(f"d{n}", [text], {"year": 1900 + n % 2}) for n, text in enumerate(texts)))
    return workspace.run("tiny", **OPTIONS)


def test_a_correction_changes_every_count_and_no_ranking(workspace, run, cli):
    before = cli.rows("rank", "tiny", *FLAGS)
    cli("lines", "judge", "tiny", "d1#5", "--annotator", "Anna", "--licenser", "CLERK", *FLAGS)

    row = cli.rows("tokens", "tiny", *FLAGS)[1]
    assert [row[name] for name in ("id", "environment", "licenser", "source")] == ["d1#5", "lexical", "Clerk", "Anna"]
    counts = {row["environment"]: row["count"] for row in cli.rows("profile", "tiny", *FLAGS)}
    assert counts["negative"] == 38
    assert [row["licensing"] for row in cli.rows("trend", "tiny", "never", "--by", "year", *FLAGS)] == [19, 19]
    assert workspace.licensing.of_word(run, "never").npis()["count"].tolist() == [38]
    assert cli.rows("rank", "tiny", *FLAGS) == before

    cli("lines", "undo", "--annotator", "anna")
    assert sources(workspace, "tiny") == []
    assert [row["undoes"] for row in cli.rows("lines", "history")] == [None, 1]


def test_no_correction_reaches_the_default_ranking(workspace, run):
    options = {"min_contexts": 1, "min_corpus": 1, "method": "rate"}
    before = workspace.run("tiny", **options).ranking
    for id in workspace.tokens("tiny", **OPTIONS)["id"]:
        workspace.lines.judge(run, id, "Anna", "not-npi")
    afresh = type(workspace)(workspace.folder)
    assert len(before)
    pd.testing.assert_frame_equal(afresh.run("tiny", **options).ranking, before)


def test_the_place_tells_two_licensers_apart(workspace, run):
    for place, position in [(-1, 7), (-2, 2)]:
        workspace.lines.judge(run, "d0#10", "Anna", "negation", "not", place=place)
        assert workspace.licensing.tokens(run).rows["licenser_start"][0] == position


@pytest.mark.parametrize(
    ("id", "said", "message"),
    [
        ("d0#10", ("negation", "never"), "not in the line"),
        ("d0#10", ("negation", "no"), "not in the line"),
        ("d0#10", ("free-choice", "not"), "has no licenser"),
        ("d0#10", ("positive",), "no environment called"),
        ("d0#9", (), "No NPI"),
        ("nowhere#1", (), "no token"),
    ],
)
def test_what_cannot_be_meant_is_refused(workspace, run, id, said, message):
    with pytest.raises(DeoError, match=message):
        workspace.lines.judge(run, id, "Anna", *said)
    assert workspace.lines.history().empty


SAW = "She never saw any cat."
CHANGES = {
    "renamed and moved": ({"a": SAW, "b": LONG}, {"x": LONG, "y": SAW}, ["y#4"]),
    "the id points elsewhere": ({"a": SAW}, {"a": "She never fed any dog."}, []),
    "names swapped": ({"a": SAW, "b": "He never ate any pie."}, {"a": "He never ate any pie.", "b": SAW}, ["b#4"]),
    "text put before it": ({"a": SAW}, {"a": f"Well now. {SAW}"}, ["a#7"]),
    "edited and renamed": ({"a": f"{SAW} {LONG} {LONG} One."}, {"b": f"So. {SAW} {LONG} {LONG} Two."}, ["b#6"]),
    "its sentence was edited": ({"a": f"{SAW} {LONG} {LONG}"}, {"a": f"He never saw any cat. {LONG} {LONG}"}, []),
    "the sentence elsewhere": ({"a": f"{SAW} Rain fell.", "b": f"{SAW} Snow fell."}, {"a": f"{SAW} Snow fell."}, []),
    "a short sentence in another text": ({"a": SAW}, {"b": f"{LONG} {SAW}"}, []),
    "a repeated passage": (
        {"a": f"{SAW} {LONG * 3} A.", "b": f"{SAW} {LONG * 3} B."},
        {"b": f"{SAW} {LONG * 3} B."},
        [],
    ),
    "copies in another order": ({"a": SAW, "b": SAW}, {"b": SAW, "a": SAW}, ["a#4"]),
    "copies renamed": ({"a": SAW, "b": SAW}, {"x": SAW, "y": SAW}, ["x#4"]),
    "only the other copy": ({"a": SAW, "b": SAW}, {"b": SAW}, []),
}


@pytest.mark.parametrize(("before", "after", "found"), CHANGES.values(), ids=CHANGES)
def test_a_judgement_finds_its_own_token_or_none(workspace, make_corpus, before, after, found):
    make_corpus(*documents(**before))
    judge(workspace, "tiny", "a#4", "Anna", "free-choice")
    assert sources(workspace, "tiny") == ["a#4"]
    workspace.corpora.remove("tiny")
    assert workspace.lines.export()["left"].tolist() == ["She never saw"]

    make_corpus(*documents(**after), name="anew")
    assert sources(workspace, "anew") == found
    assert workspace.lines.judged("anew").elsewhere == 1 - len(found)
    for id in found:
        judge(workspace, "anew", id, "Anna", "not-npi")
    assert len(workspace.lines.export()) == 1


def test_a_dispute_keeps_the_guess_until_it_is_settled(workspace, run, cli):
    def counted():
        return workspace.tokens("tiny", **OPTIONS).loc[1, ["environment", "source"]].tolist()

    workspace.lines.judge(run, "d1#5", "Anna", "free-choice")
    workspace.lines.judge(run, "d1#5", "Ben", "not-npi")
    assert counted() == ["negative", "guess"]
    assert "disagree on 1 of" in cli("profile", "tiny", *FLAGS).stderr
    assert [row["annotator"] for row in cli.rows("lines", "disputes", "tiny")] == ["Anna", "Ben"]

    workspace.lines.judge(run, "d1#5", "Carla", "not-npi")
    assert counted() == ["not-npi", "Ben, Carla"]
    cli("lines", "withdraw", "tiny", "d1#5", "--annotator", "Carla")
    cli("lines", "adjudicate", "tiny", "d1#5", "--annotator", "Dora", "--environment", "question", *FLAGS)
    assert counted() == ["question", "Dora"]
    assert cli.rows("lines", "disputes", "tiny") == []
    assert cli.rows("lines", "agreement", "tiny")[0]["raw_agreement"] == 0


def test_a_dispute_over_the_licenser_alone_counts_in_the_agreed_environment(workspace, run, cli):
    def counted():
        return workspace.tokens("tiny", **OPTIONS).loc[1, ["environment", "licenser", "source"]].tolist()

    workspace.lines.judge(run, "d1#5", "Anna", "lexical", "had")
    workspace.lines.judge(run, "d1#5", "Ben", "lexical", "Clerk")
    assert counted() == ["lexical", "", "Anna, Ben"]
    assert "disagree on 1 of" in cli("profile", "tiny", "--by", "licenser", *FLAGS).stderr
    workspace.lines.read(workspace.tokens("tiny", **OPTIONS), corpus="tiny").apply()
    assert workspace.lines.export()["annotator"].tolist() == ["Anna", "Ben"]

    workspace.lines.judge(run, "d1#5", "Anna", "negative", "never")
    workspace.lines.judge(run, "d1#5", "Ben", "negative", "Clerk")
    assert counted() == ["negative", "never", "guess"]


def test_agreement_is_that_of_a_peer_library(workspace, run):
    anna = ["negative", "negative", "not-npi", "free-choice", "negative", "not-npi"]
    ben = ["negative", "not-npi", "not-npi", "negative", "negative", "not-npi"]
    for number, pair in enumerate(zip(anna, ben, strict=True), 1):
        for name, environment in zip(("Anna", "Ben"), pair, strict=True):
            workspace.lines.judge(run, f"d{number}#5", name, environment)
    workspace.lines.judge(run, "d1#5", "Ben", "negative", "had")
    found = workspace.lines.agreement("tiny").summary().iloc[0]
    assert found["kappa"] == pytest.approx(cohen_kappa_score(anna, ben))
    assert found[["items", "raw_agreement", "raw_with_licenser"]].tolist() == pytest.approx([6, 4 / 6, 3 / 6])


def test_accuracy_comes_from_a_random_sample_alone(workspace, run):
    order = workspace.lines.sample(run, 40, seed=3)["id"].tolist()
    assert order[:5] == workspace.lines.sample(run, 5, seed=3)["id"].tolist()
    assert order[:5] != workspace.lines.sample(run, 5)["id"].tolist()
    for id in order[-6:]:
        workspace.lines.judge(run, id, "Anna", "not-npi")
    assert workspace.lines.accuracy(run).table.empty

    for number, id in enumerate(order[:12]):
        workspace.lines.judge(run, id, "Anna", "not-npi" if number < 3 else None, seed=3)
    found = workspace.lines.accuracy(run).table.iloc[1]
    assert found[["right", "judged", "open"]].tolist() == [9, 12, 0]
    assert found[["low", "high"]].tolist() == pytest.approx(proportion_confint(9, 12, method="wilson"))

    workspace.lines.withdraw(run, order[5], "Anna")
    found = workspace.lines.accuracy(run).table.iloc[1]
    assert found[["right", "judged", "open"]].tolist() == [8, 11, 1]
    assert found["low"] == pytest.approx(proportion_confint(8, 12, method="wilson")[0])


def test_a_frozen_list_keeps_the_corrections_of_its_time(workspace, run, cli):
    workspace.lines.judge(run, "d1#5", "Anna", "free-choice")
    workspace.study.frozen.freeze("first")
    before = cli.rows("profile", "tiny", *FLAGS)
    workspace.lines.undo("Anna")
    workspace.lines.judge(run, "d2#5", "Anna", "not-npi")
    assert cli.rows("profile", "tiny", "--frozen", "first", *FLAGS) == before != cli.rows("profile", "tiny", *FLAGS)


def test_a_report_follows_corrections_unless_its_list_is_frozen(workspace, run):
    for id in workspace.lines.sample(run, 3)["id"]:
        workspace.lines.judge(run, id, "Anna", "free-choice", seed=0)
        workspace.lines.judge(run, id, "Ben", "free-choice")
    frozen = workspace.study.frozen.freeze("first")
    before = workspace.study.report(run, frozen)
    assert "any,free-choice,3," in before.files["profile-by-environment.csv"]
    assert "environment,0,3," in before.files["guesses.csv"]
    assert "raw_agreement,3,1" in before.files["line-agreement.csv"]

    workspace.lines.undo("Ben")
    workspace.lines.judge(run, workspace.lines.sample(run, 4)["id"][3], "Anna", "free-choice", seed=0)
    assert workspace.study.report(run, frozen).html == before.html
    assert "any,free-choice,4," in workspace.study.report(run).files["profile-by-environment.csv"]


def test_a_line_is_found_where_its_text_is_cut_into_other_tokens(workspace, make_corpus):
    words = ["Well-known", "men", "never", "saw", "any", "cat", "."]
    make_corpus("Well-known men never saw any cat .")
    judge(workspace, "tiny", "doc1#5", "Anna", "lexical", "saw")
    make_corpus([Sentence(["Well", "-", "known", *words[1:]])], name="anew")
    assert sources(workspace, "anew") == ["doc1#7"]


def test_a_queue_names_lines_by_their_text_and_counts_a_repeated_answer_once(workspace, run):
    queue = TokenQueue(workspace.lines, "Anna", run, Cell("any", "environment", "negative"))
    turn = queue.prompt().turns[0]
    for _ in range(2):
        queue.answer(Answer("one", JUDGED, turn.item, turn.fields))
    assert len(workspace.lines.history()) == 1
    assert queue.prompt().status == "1 of 39 judged"
    with pytest.raises(DeoError, match="not in your queue"):
        queue.answer(Answer("two", JUDGED, "d2#5", turn.fields))

    again = TokenQueue(workspace.lines, "anna", run, Cell("any", "environment", "negative"), since=1)
    assert again.prompt().item == turn.item
    again.answer(Answer("three", "withdrawn", turn.item))
    assert workspace.lines.export().empty
    again.answer(Answer("four", "undo", turn.item, of=again.recent()[0].token))
    assert sources(workspace, "tiny") == ["d1#5"]

    point = TokenQueue(workspace.lines, "Ben", run, Point("never", "year", "1900"))
    assert len(point.pending()) == 19


def test_a_backup_holds_the_lines(workspace, run):
    workspace.lines.judge(run, "d1#5", "Anna", "free-choice")
    backup = workspace.database.backup()
    workspace.lines.judge(run, "d2#5", "Anna")
    assert sources(workspace, "tiny") == ["d1#5", "d2#5"]
    workspace.database.restore(backup)
    assert sources(workspace, "tiny") == ["d1#5"]


def test_a_choice_survives_the_address():
    for choice in (Sample(3, 20), Cell("at all", "licenser", ""), Point("rule out", "year", "1990–1999", 4)):
        assert read_choice(written(choice)) == choice
    for text in ('["sample","x"]', '["cell"', "3", '["other"]'):
        with pytest.raises(DeoError, match="does not say which lines"):
            read_choice(text)
