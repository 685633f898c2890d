"""Finding NPIs in a corpus where some have been planted, among collocates and fragments."""

import random
from collections import Counter

import numpy as np
import pytest

from deoexplore import DeoError
from deoexplore.corpus.documents import Document
from deoexplore.ranking import store
from deoexplore.ranking.ngrams import Ngrams
from deoexplore.ranking.npis.stretches import Stretches

FILLERS = [f"{a}{b}x" for a in "bcdfghjklmnpqrst" for b in "bcdfghjklm"]
LICENSERS = ["not", "not", "never", "without", "hardly", "nobody", "if"]


def planted():
    rng, sentences = random.Random(0), []

    def say(times, template):
        for _ in range(times):
            words = [rng.choice(FILLERS) if word == "_" else word for word in template.split()]
            sentences.append(" ".join(words).replace("LICENSER", rng.choice(LICENSERS)))

    say(30, "_ LICENSER _ a whit _ .")
    say(2, "_ a whit _ .")
    say(12, "_ LICENSER _ raise a finger _ .")
    say(8, "_ LICENSER _ raised a finger _ .")
    say(60, "_ raise _ finger _ a _ .")
    say(40, "_ LICENSER _ any _ .")
    say(10, "_ any _ .")
    say(50, "_ no sooner _ .")
    say(50, "_ not merely _ .")
    say(50, "_ _ prithee _ ?")
    say(500, "_ LICENSER _ _ _ .")
    say(2500, "_ _ _ _ a _ _ .")
    rng.shuffle(sentences)
    return sentences


@pytest.fixture
def corpus(make_corpus):
    sentences = planted()
    habit = [f"bbx {licenser} bcx nothink ." for licenser in LICENSERS] * 3
    documents = [Document(str(n), sentences[n::24], {"half": str(n % 2)}) for n in range(24)]
    return make_corpus(*documents, Document("dialect", habit, {"half": "0"}))


@pytest.fixture
def run(corpus, workspace):
    """The cut-off leaves no lexical licenser, which here would be a filler."""
    return workspace.run("tiny", method="rate", min_corpus=10_000)


def test_whole_idioms_are_found_and_collocates_fragments_and_habits_are_not(run, workspace):
    table = workspace.npi_candidates(run).table.set_index("phrase")
    assert set(table.index[:3]) == {"a whit", "raise a finger", "any"}
    words = Counter(word for phrase in table.index for word in phrase.split())
    assert (words["whit"], words["finger"]) == (1, 1)
    assert not {"sooner", "merely", "prithee", "nothink", "not"} & set(words)
    assert table.loc["a whit", ["count", "licensed_share", "listed"]].tolist() == [32, 30 / 32, False]
    assert table.loc["any", ["count", "licensed_share", "listed"]].tolist() == [50, 40 / 50, True]
    assert table.loc["raise a finger", ["count", "pattern"]].tolist() == [20, "raise|raised a finger"]


def test_every_count_is_that_of_its_lines_and_of_its_pattern(run, workspace):
    found = workspace.npi_candidates(run)
    for row in found.table.head(10).itertuples():
        assert len(found.lines(row.phrase)) == row.count == len(run.corpus.occurrences(row.pattern))
    lines = found.lines("A whit").table()
    assert set(lines["licenser"]) == {*LICENSERS, ""}
    assert (lines["environment"] == "unlicensed").sum() == 2
    with pytest.raises(DeoError, match="not among"):
        found.lines("no sooner")


def test_a_candidate_that_is_added_is_marked_and_keeps_its_count(run, workspace):
    table = workspace.npis("tiny", run.recipe, npis=["any", "raise|raised a finger"]).set_index("phrase")
    assert table.loc["raise a finger", ["count", "listed"]].tolist() == [20, True]
    assert sum("finger" in phrase for phrase in table.index) == 1


def test_the_command_gives_the_same_table_for_part_of_a_corpus(run, workspace, cli):
    options = ["--method", "rate", "--min-corpus", 10_000, "--where", "half=1"]
    rows = cli.rows("npis", "tiny", *options)
    assert list(rows[0])[:5] == ["rank", "phrase", "count", "licensed_share", "score"]
    assert rows == workspace.npis("tiny", run.recipe, where="half=1").to_dict("records")
    in_half = sum("a whit" in sentence for sentence in planted()[1::2])
    assert len(cli.rows("npis", "tiny", "--lines", "a whit", *options)) == in_half


@pytest.mark.parametrize("text", ["Hello.", "Any", "We do not see any harm. " * 2, "?"])
def test_too_little_text_gives_a_notice(make_corpus, workspace, text):
    make_corpus(f"Words. {text}")
    found = workspace.npi_candidates(workspace.run("tiny", method="rate"))
    assert found.table["listed"].all()
    assert found.notices


def test_a_later_command_reads_the_kept_candidates(run, cli, monkeypatch):
    monkeypatch.setattr(store, "LEAST_TOKENS", 0)
    command = ["npis", "tiny", "--method", "rate", "--min-corpus", 10_000]
    first = cli.rows(*command)
    monkeypatch.delattr(Stretches, "of")
    assert cli.rows(*command) == first
    assert len(cli.rows(*command, "--lines", "a whit")) == 32


def test_a_licenser_that_follows_is_seen_in_german_within_its_clause(make_corpus, workspace):
    rng = random.Random(0)
    patterns = [f"_ geheuer _ {licenser} ." for licenser in ("nicht", "nie", "kaum", "niemals")] * 5
    patterns += ["_ geheuer , _ nicht ."] * 2 + ["_ gar nicht _ ."] * 30 + ["_ _ _ _ _ ."] * 900
    make_corpus(
        [" ".join(rng.choice(FILLERS) if w == "_" else w for w in each.split()) for each in patterns], language="de"
    )
    table = workspace.npis("tiny", method="rate", min_corpus=10_000).set_index("phrase")
    assert table.loc["geheuer", ["count", "licensed_share"]].tolist() == [22, 20 / 22]
    assert "gar" not in table.index


def test_ngrams_are_counted_as_a_plain_loop_counts_them(make_corpus):
    rng = random.Random(1)
    corpus = make_corpus([" ".join(rng.choices("abc,", [5, 3, 1, 1], k=rng.randint(1, 9))) for _ in range(300)])
    sentences = [sentence.words for sentence in corpus.sentences()]
    runs = [words[at : at + n] for words in sentences for n in range(1, 6) for at in range(len(words) - n + 1)]
    expected = Counter(" ".join(run) for run in runs if not {",", "c"} & set(run))
    everywhere = np.arange(corpus.info.tokens)
    ngrams = Ngrams(corpus, corpus.forms, everywhere, least=3, longest=5, barred=corpus.forms.flags("c"))
    found = Counter(ngrams.text(n) for _, ids in ngrams.scan(corpus.shards()[0]) for n in ids)
    assert found == {text: count for text, count in expected.items() if count >= 3}
