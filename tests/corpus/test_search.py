"""Queries against a plain loop, against the Corpus Workbench manual's example, and as users mistype them."""

import random
import re

import pytest

from deoexplore import DeoError
from deoexplore.corpus import batches
from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.search import search, why_none

TEXT = """They refused to go. She Refuses any help, and refuse it is. I don’t lift so much as a finger.
He didn't lift. A finger moved. We ruled it out, without a doubt, without any doubt. Für 2*3 is [sic] “fine”."""


@pytest.fixture
def found(make_corpus):
    corpus = make_corpus(TEXT)
    return lambda query: search(corpus, query).table()["match"].tolist()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("refus*", ["refused", "Refuses", "refuse"]),
        ("REFUS* to|any", ["refused to", "Refuses any"]),
        ("without * doubt", ["without a doubt", "without any doubt"]),
        ("help *", []),
        ("don't|didn't lift", ["don’t lift", "didn't lift"]),
        ("to go | ruled it", ["to go", "ruled it"]),
        ("lift … finger", ["lift so much as a finger"]),
        ("lift...finger", ["lift so much as a finger"]),
        ("[", ["["]),
        ('"refus.*"', ["refused", "refuse"]),
        ('"refus.*"%c "any"', ["Refuses any"]),
        ("“refuse”", ["refuse"]),
        ('[lemma="rule"] []{0,2} "out" within s;', ["ruled it out"]),
        ('[lemma="refuse" & word!="refused"]', ["Refuses", "refuse"]),
        ('[!(lc="they" | lc="she")] [lemma="refuse"]', ["and refuse"]),
        ('("to" "go" | "any") "help"?', ["to go", "any", "any"]),
        ('"do" "n\'t"', ["don’t"]),
        (r'"F\w[\w]"', ["Für"]),
        (r'"\*"', ["*"]),
    ],
)
def test_what_a_query_finds(found, query, expected):
    assert found(query) == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[word="a"', r"character 10 .*expected \]"),
        ('[word="a] "b"', "character 12"),
        ('"a" "b', "character 5 .*never closed"),
        ('[lema="a"]', "character 2 .*no lema"),
        ('"a" "(b"', "character 5 .*regular expression"),
        ('"a" []* "b"', "character 7 .*at most 20"),
        ('"a" []{0,21}', "at most 20"),
        ('"a" []{3,2}', "smaller number"),
        ('"a" []{20} []{20}', "more than 40"),
        ('"a"? []?', "optional"),
        ('[tag="N.*"]', "no tags"),
        ('[upos="NOUN"]', "no UPOS"),
        ("a| b", "character 2"),
        ("  ", "empty"),
        ("a " * 501, "at most 1,000"),
        ("[" + "!" * 900 + 'word="a"]', "levels"),
        ('("a" "b" | "c")' * 5, "different phrases"),
    ],
)
def test_a_query_that_cannot_be_read_says_where_and_why(found, query, message):
    with pytest.raises(DeoError, match=message):
        found(query)


def test_an_expression_that_would_make_re_backtrack_for_ever_ends(make_corpus):
    assert len(search(make_corpus("a" * 90 + "b"), '"(a+)+(a*)*c"')) == 0


def test_the_standard_matching_strategy_of_the_corpus_workbench(make_corpus):
    words = ["the", "old", "book", "on", "the", "table", "in", "the", "room"]
    corpus = make_corpus([Sentence(words, tags=["DET", "ADJ", "NN", "PREP", "DET", "NN", "PREP", "DET", "NN"])])
    matches = search(corpus, '[pos="DET"]? [pos="ADJ"]{0,3} [pos="NN"] [pos="PREP"]?')
    assert matches.table()["match"].tolist() == ["the old book", "the table", "the room"]


CONDITIONS = {
    '"a"': "a.",
    '"a|b"': "[ab].",
    '[word!="c"]': "[^c].",
    '[tag="X"]': ".X",
    '[word="b" | tag="Y"]': "(?:b.|.Y)",
    '[word="d" & tag!="Y"]': "d[^Y]",
    "[]": "..",
}


def by_plain_loop(sentences, expression):
    """The shortest match from each start, less those within an earlier one. A token is a letter and its tag."""
    spans, offset = [], 0
    for sentence in sentences:
        tokens = [word + tag for word, tag in zip(sentence.words, sentence.tags, strict=True)]
        for start in range(len(tokens)):
            stops = [s for s in range(start + 1, len(tokens) + 1) if re.fullmatch(expression, "".join(tokens[start:s]))]
            if stops and not (spans and offset + stops[0] <= spans[-1][1]):
                spans.append((offset + start, offset + stops[0]))
        offset += len(tokens)
    return spans


def test_random_queries_agree_with_a_plain_loop(make_corpus, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 2000)
    chance = random.Random(0)
    lengths = [chance.randint(1, 9) for _ in range(30)]
    sentences = [Sentence(chance.choices("aaabbcd", k=n), tags=chance.choices("XY", k=n)) for n in lengths]
    corpus = make_corpus(sentences)
    assert len(corpus.shards()) > 1
    for _ in range(200):
        repeats = ["", "", "?", "{2}", "{0,3}", "{1,2}"]
        steps = [(chance.choice(list(CONDITIONS)), chance.choice(repeats)) for _ in range(chance.randint(0, 3))]
        steps.insert(chance.randint(0, len(steps)), (chance.choice(list(CONDITIONS)), chance.choice(["", "{1,3}"])))
        query = " ".join(condition + repeat for condition, repeat in steps)
        expression = "".join(f"(?:{CONDITIONS[condition]}){repeat}" for condition, repeat in steps)
        matches = search(corpus, query)
        assert list(zip(matches.starts, matches.stops, strict=True)) == by_plain_loop(sentences, expression), query


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["refus.*"], 'write "refus.*"%c, which finds 3'),
        (["zz+"], "regular expression goes in quotes"),
        (['"they"'], 'write "they"%c'),
        (['"to go"'], "For a phrase, write to go"),
        (["refused", "--where", "year=2"], "The whole corpus has 1"),
        (["zebra"], "Nothing in this corpus matches"),
    ],
)
def test_no_match_is_explained(make_corpus, cli, arguments, hint):
    make_corpus(Document("a", [TEXT], {"year": "1"}), Document("b", ["Yes."], {"year": "2"}))
    assert hint in cli("concordance", "tiny", *arguments).stderr


def test_sorting_sampling_and_counting(make_corpus, cli, workspace):
    make_corpus("No dog and no cat. No dog.", "no dog")
    counts = cli.rows("concordance", "tiny", "no *", "--frequencies")
    assert [(row["match"], row["count"], row["documents"]) for row in counts] == [("no dog", 3, 2), ("no cat", 1, 1)]
    assert counts[1]["per_million"] == pytest.approx(1e6 / 9)
    rows = cli.rows("concordance", "tiny", "no *", "--sort", "match")
    assert list(rows[0]) == ["document", "left", "match", "right", "id"]
    assert [row["id"] for row in rows] == ["doc1#4", "doc1#1", "doc1#7", "doc2#1"]
    sample = cli.rows("concordance", "tiny", "no", "--sample", 2, "--seed", 5)
    assert sample == workspace.search("tiny", "no").sample(2, 5).table().to_dict("records")
    assert len(sample) == 2
    assert cli.rows("concordance", "tiny", "zebra", "--frequencies") == []


def test_an_npi_in_a_list_may_be_a_pattern(make_corpus, workspace):
    make_corpus("They refused to lift a finger. We refuse to lift one little finger.")
    run = workspace.run("tiny", method="rate", npis=["lift … finger"], min_corpus=1)
    assert run.contexts("refuse")["npi"].tolist() == ["lift a finger", "lift one little finger"]


def test_a_long_pattern_that_fits_everywhere_is_refused(found, monkeypatch):
    monkeypatch.setattr("deoexplore.corpus.query.matching.MOST_WORK", 100)
    assert found('"lift" []{0,20} "finger"') == ["lift so much as a finger"]
    with pytest.raises(DeoError, match="nearly everywhere"):
        found("[] []{0,20} []")


def test_a_star_may_stand_before_an_enclitic(make_corpus):
    matches = search(make_corpus("There isn't any. We haven't any, and don't mind."), "*n't any")
    assert matches.table()["match"].tolist() == ["isn't any", "haven't any"]


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ('[word="don\'t"]', """write "do" "n't"."""),
        ("wom?n", 'write "wom.n"%c, which finds 2'),
        ("mind_V*", "put every token in brackets"),
        ('women "mind"', "put every token in brackets"),
    ],
)
def test_another_tools_habits_get_advice(make_corpus, query, advice):
    assert advice in why_none(make_corpus("The woman won, and women don't mind."), query)
