from collections import Counter
from itertools import combinations
from uuid import uuid4

import pytest

from deoexplore.errors import DeoError
from deoexplore.study.adjudication import disputes
from deoexplore.study.assignment import assign
from deoexplore.study.queue import Answer
from deoexplore.study.queues import DisputeQueue, PoolQueue, RankedQueue
from deoexplore.tables import read_table, to_csv

VERBS = ["ban", "deny", "shun", "spurn", "null", "dodge"]
LOW = {"method": "baseline", "min_contexts": 1, "min_corpus": 1}


@pytest.fixture
def run(workspace, make_corpus):
    """Its ranking is VERBS in order, and then `hope`."""
    texts = [f"{verb} any deal." for verb in [*VERBS, "hope"]]
    make_corpus(texts + [f"We {verb} it." for n, verb in enumerate([*VERBS, "hope"]) for _ in range(n)])
    return workspace.run("tiny", **LOW)


@pytest.fixture
def pool(workspace, run):
    return workspace.pools.create("round", [run], ["A", "B"], depth=6)


def press(queue, action, **fields):
    """Answer as the card does, and return the word that comes next."""
    last = queue.recent()[0] if action == "undo" else None
    queue.answer(Answer(uuid4().hex, action, last.item if last else queue.prompt().item, fields, last and last.token))
    return queue.prompt().item


@pytest.mark.parametrize(("people", "overlap"), [(1, 1), (2, 2), (3, 2), (4, 2), (4, 1.25), (5, 3)])
def test_words_are_shared_evenly_with_the_overlap_asked_for(people, overlap):
    words, names = [f"w{n:03}" for n in range(120)], list("ABCDE")[:people]
    shares = list(assign(words, names, overlap, "seed"))
    judges = {word: [name for name, _, given in shares if given == word] for word in words}
    assert len(shares) == len({(name, word) for name, _, word in shares}) == 120 * overlap
    assert {len(team) for team in judges.values()} == {int(overlap), -int(-overlap // 1)}
    loads = Counter(name for name, _, _ in shares).values()
    assert max(loads) - min(loads) <= 1
    assert {pair for team in judges.values() for pair in combinations(team, 2)} == set(combinations(names, 2))
    own = [word for name, _, word in shares if name == "A"]
    assert own != sorted(own)


def test_a_pool_is_the_union_of_tops_with_or_without_judged_words(workspace, run, make_corpus):
    make_corpus(["Spurned any deal.", "Bar any deal.", "Resent any deal."], name="other")
    other = workspace.run("other", **LOW)
    workspace.labels.add("ban", "deo", "C")
    assert set(workspace.pools.gather([run, other], 3)) == {"shun", "spurned", "resent"}
    assert set(workspace.pools.gather([run, other], 4, True)) == {"ban", "deny", "shun", "spurn", "bar", "resent"}


def test_a_pool_is_blind_and_outlives_its_corpus(workspace, pool):
    workspace.corpora.remove("tiny")
    queue = PoolQueue(workspace.pools["round"], "A")
    line = queue.excerpts("shun").lines[0]
    assert {name for _, names in line.passage for name in names} == {"match", "npi"}
    assert queue.about("shun") == ""
    with pytest.raises(DeoError, match="not in your queue"):
        queue.answer(Answer("t", "deo", "hope"))
    press(queue, "deo")
    assert pool.progress().to_numpy().tolist() == [["A", 5, 1, 4], ["B", 5, 0, 5]]
    assert PoolQueue(pool, "B").recent() == []
    workspace.pools.remove("round")
    assert (workspace.pools.names(), len(workspace.labels.standing())) == ([], 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["round", "tiny", "--annotator", "A"], "already a pool"),
        (["new", "tiny", "--annotator", "A", "--overlap", "2"], "overlap must be"),
        (["new", "tiny", "--annotator", "A", "--overlap", "nan"], "overlap must be"),
        (["new", "tiny", "--annotator", "CP12"], "read-only"),
        (["new", "tiny", "--annotator", "A", "--method", "baseline"], "No word is left"),
    ],
)
def test_a_pool_that_cannot_be_made_says_why(cli, pool, arguments, message):
    assert message in cli.fails("pool", "create", *arguments)
    assert [row["name"] for row in cli.rows("pool", "list")] == ["round"]


def test_a_sheet_goes_out_and_comes_back(workspace, cli, pool, tmp_path):
    file = tmp_path / "A.csv"
    cli("pool", "export", "round", file, "--annotator", "A")
    table = read_table(file)
    assert table["word"].tolist() == pool.assigned["A"]
    assert "[[null]] *any* deal" in table.set_index("word").loc["null", "context_1"]
    table["label"], table["note"] = ["DEO", "non-deo", "other", "deo", ""], "=1+1"
    file.write_text(to_csv(table))
    assert "is not overwritten" in cli.fails("pool", "export", "round", file, "--annotator", "A")

    assert "4 new" in cli("pool", "import", "round", file, "--preview").stderr
    assert workspace.labels.history().empty
    cli("pool", "import", "round", file)
    assert "4 unchanged" in cli("pool", "import", "round", file).stderr
    assert workspace.labels.history()["note"].tolist() == ["=1+1"] * 4
    assert cli.rows("pool", "progress", "round")[0] == {"annotator": "A", "assigned": 5, "judged": 4, "left": 1}


@pytest.mark.parametrize(
    ("row", "message"),
    [("shun,maybe,A", "not a label"), ("1-Mar,deo,A", "not one of A's words"), ("shun,deo,C", "not in the pool")],
)
def test_a_bad_row_is_named_and_imports_nothing(workspace, cli, pool, tmp_path, row, message):
    (file := tmp_path / "A.csv").write_text(f"word,label,annotator\nban,deo,A\n{row}\n")
    said = cli.fails("pool", "import", "round", file)
    assert "A.csv, line 3" in said
    assert message in said
    assert workspace.labels.history().empty


def test_the_ranking_comes_less_own_and_published_labels_and_resumes(workspace, run):
    workspace.labels.add("shun", "deo", "B")
    queue = RankedQueue(workspace.labels, "A", run)
    assert queue.prompt().item == "ban"
    assert [press(queue, "skip"), press(queue, "deo", frame="from", note="sure")] == ["shun", "spurn"]

    resumed = RankedQueue(workspace.labels, "A", run)
    assert resumed.prompt().item == "spurn"
    assert resumed.prompt().status.startswith("2 of the top 7")
    assert press(resumed, "undo") == "shun"
    assert resumed.prompt().turns[0].fields.items() >= {"frame": "from", "note": "sure"}.items()
    assert press(resumed, "undo") == "ban"
    steps = [press(resumed, action) for action in ["skip", *["other"] * 6]]
    assert steps == ["shun", "spurn", "null", "dodge", "hope", "ban", None]


def test_words_that_are_asked_for_come_first(workspace, run):
    press(RankedQueue(workspace.labels, "A", run, ["hope"]), "skip")
    queue = RankedQueue(workspace.labels, "A", run, ["Hope", "deal"])
    assert [queue.prompt().item, press(queue, "skip"), press(queue, "other")] == ["hope", "deal", "ban"]


def test_an_answer_sent_twice_counts_once(workspace, run):
    queue = RankedQueue(workspace.labels, "A", run)
    for answer in [Answer("1", "deo", "ban"), Answer("2", "deo", "shun"), Answer("3", "undo", "shun", of="2")]:
        queue.answer(answer)
        queue.answer(answer)
    queue.answer(Answer("another tab", "deo", "ban"))
    assert len(workspace.labels.history()) == 3
    assert workspace.labels.standing()["word"].tolist() == ["ban"]


def test_a_note_comes_back_with_a_skipped_word_and_with_an_undone_skip(workspace, run):
    queue = RankedQueue(workspace.labels, "A", run)
    press(queue, "skip", note="ask Ben")
    assert press(queue, "undo") == "ban"
    assert queue.prompt().turns[0].fields == {"note": "ask Ben"}
    press(queue, "skip", note="ask Ben again")
    resumed = RankedQueue(workspace.labels, "a", run)
    assert [press(resumed, "other") for _ in range(5)][-1] == "ban"
    assert resumed.prompt().turns == [("ban", {"note": "ask Ben again"}, True)]


def test_a_form_is_not_sent_ahead_behind_its_lemma(workspace, make_corpus):
    make_corpus(["Defy any deal."] * 3 + ["Defying any deal."] * 2 + ["We defying it.", "Hope any deal.", "We hope."])
    run = workspace.run("tiny", unit="form", **LOW)
    assert run.ranking["word"].tolist()[:3] == ["defy", "defying", "hope"]
    queue = RankedQueue(workspace.labels, "A", run)
    assert [turn.item for turn in queue.prompt().turns][:2] == ["defy", "hope"]
    assert press(queue, "deo") == "hope"
    assert "defying" not in queue.pending()


def said(labels, word):
    return [(one.frame, one.label, one.note, one.adjudication) for one in labels.of_word(word) if one.annotator == "A"]


def test_a_judged_word_opens_with_its_note_and_each_judgement_can_be_changed_and_withdrawn(workspace, run):
    labels = workspace.labels
    labels.add("ban", "deo", "A", frame="from", note="sure")
    labels.add("ban", "other", "A", adjudication=True)
    before = said(labels, "ban")
    queue = RankedQueue(labels, "A", run, ["Ban"])
    assert queue.prompt().turns[0].fields["note"] == "sure"

    press(queue, "non-deo", frame="on", note="sure", editing="judgement:from")
    assert said(labels, "ban") == [("", "other", "", True), ("on", "non-deo", "sure", False)]
    assert press(queue, "undo") == "ban"
    assert press(queue, "withdrawn", editing="adjudication:") == "ban"
    assert said(labels, "ban") == before[:1]
    press(queue, "undo")
    assert said(labels, "ban") == before

    press(queue, "non-deo", editing="new")
    assert labels.verdict("ban", "A") == "deo"
    press(queue, "undo")
    press(queue, "non-deo", note="sure")
    assert said(labels, "ban") == [("", "other", "", True), ("", "non-deo", "sure", False)]


def test_other_peoples_judgements_are_hidden_in_a_pool_and_until_it_has_mine(workspace, run, pool):
    workspace.labels.add("shun", "deo", "B", note="secret")
    in_pool, in_ranking = PoolQueue(pool, "a"), RankedQueue(workspace.labels, "A", run)
    assert in_pool.judgements("shun") == in_ranking.judgements("shun") == []
    workspace.labels.add("shun", "other", "A")
    assert [one.annotator for one in in_pool.judgements("shun")] == ["A"]
    assert [one.annotator for one in in_ranking.judgements("shun")] == ["B", "A"]


def test_adjudication_settles_a_word_and_keeps_the_judgements(workspace, cli, run, pool):
    labels = workspace.labels
    for word in ("ban", "hope"):
        labels.add(word, "deo", "A", frame="from", note="clear")
        labels.add(word, "other", "B")
    before = labels.standing()
    assert DisputeQueue(labels, "A", run).pending() == ["ban", "hope"]

    queue = DisputeQueue(labels, "A", run, pool)
    assert press(queue, "deo") is None
    assert labels.gold().frames("ban") == {"from": "deo"}
    assert set(disputes(labels)["word"]) == {"hope"}
    assert press(queue, "undo") == "ban"
    assert set(disputes(labels)["word"]) == {"ban", "hope"}
    assert labels.standing().equals(before)
    assert "Nobody has judged" in cli.fails("adjudicate", "bann", "deo", "--annotator", "A")


def test_agreement_on_a_frozen_pool_stays_whatever_is_withdrawn_or_removed(workspace, cli, run):
    pool = workspace.pools.create("trio", [run], ["A", "B", "C"], depth=4, overlap=3, with_judged=True)
    for who, deos in [("A", 1), ("B", 2), ("C", 0)]:
        for number, word in enumerate(pool.words):
            workspace.labels.add(word, "deo" if number < deos else "non-deo", who)
    live = cli.rows("agreement", "--pool", "trio")
    workspace.study.frozen.freeze("v1")
    for word in pool.words:
        workspace.labels.withdraw(word, "C")
    assert cli.rows("agreement", "--pool", "trio") != live
    workspace.pools.remove("trio")
    assert cli.rows("agreement", "--pool", "trio", "--frozen", "v1") == live
