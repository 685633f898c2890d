import re

import pytest

from deoexplore.errors import DeoError
from deoexplore.semantics.entailment.pairs import build
from deoexplore.semantics.entailment.templates import MATERIAL, SENTENCES, inflected

NOUNS = {"n rifle": ["n weapon"], "n mouse": ["n animal"], "n sparrow": ["n bird"]}
FILLER = "The weather stayed fine all day in the quiet old town by the river. " * 20


@pytest.fixture
def best(workspace, make_corpus):
    def make(word, text, frame=""):
        make_corpus(f"{text} {FILLER}")
        return workspace.entailment.pairs("tiny", word, frame)[0]

    return make


@pytest.mark.parametrize(
    ("word", "text", "general", "specific"),
    [
        ("refuse", "Ann refused to go. Nobody refuses to try.", "They refused to sing", "in French"),
        ("refuse", "Ann refused to pay. Bob refused to pay him.", "They refused to pay", "in cash"),
        ("deny", "He denied going. She denies knowing him.", "They denied singing", "in French"),
        ("doubt", "I doubt that he came. We doubt that it works.", "They doubted that prices would rise", "sharply"),
        ("say", "He said it rained. She says we won the war.", "They said that prices would rise", "sharply"),
        ("concern", "We are concerned that it fell.", "They were concerned that prices would rise", "sharply"),
        ("regret", "He regrets going. She regretted leaving.", "They regretted singing", "in French"),
        ("stop", "We stopped him from going. I stopped her from leaving.", "They stopped us from singing", "in French"),
        ("hard", "It is hard to go. It was hard to see.", "It was hard to speak", "in public"),
        ("unable", "She is unable to go. We were unable to see.", "They were unable to speak", "in public"),
        ("seldom", "Cats seldom swim.", "They seldom sang", "in French"),
        ("boldly", "She spoke boldly. We went boldly.", "They acted boldly", "in the crisis"),
        ("hardly", "", "They hardly sang", "in French"),
        ("before", "", "They left before paying", "in cash"),
        ("only", "", "Only Ann sang", "in French"),
        ("too", "", "They were too tired to sing", "in French"),
    ],
)
def test_a_test_is_built_from_the_class_and_frame(best, word, text, general, specific):
    assert best(word, text)[:2] == (general, f"{general} {specific}")


@pytest.mark.parametrize(
    ("word", "text", "specific"),
    [
        ("disobey", "Who disobeyed the order? Men often disobey his orders.", "They disobeyed written orders"),
        ("address", "We addressed the problem. He addresses a problem.", "They addressed technical problems"),
        ("impassable", "The road was impassable. We hate impassable roads.", "A mountain road was impassable"),
        (
            "objection",
            "I see an objection to it. He has an objection to it.",
            "There was an objection to political change",
        ),
        ("rule", "The rule of law holds. We like the rule of law.", "They ruled out political change"),
        ("clear", "It is clear that he came. It is clear that we won.", "They cleared us of financial wrongdoing"),
        ("considers", "", "They considered political change"),
        ("fined", "It is fine to go. It was fine to stay. He fined a worker.", "They fined factory workers"),
        ("useful", "Violence is useful. Such violence was useful.", "A proposal for reform was useful"),
        ("boycott", "", "They boycotted foreign goods"),
        ("balk at", "", "They balked at political change"),
    ],
)
def test_the_noun_and_frame_suit_the_word(best, word, text, specific):
    assert best(word, text).specific == specific


def test_the_corpus_own_sentence_comes_first(workspace, best, write_wordnet):
    workspace.resources.add("wordnet", write_wordnet(NOUNS))
    pair = best("shun", "The farmer shunned birds. We saw sparrows. They feed sparrows.")
    assert pair == (
        *("The farmer shunned birds", "The farmer shunned sparrows"),
        *("bird", "sparrow", "WordNet", "doc1", "The farmer shunned birds."),
    )


def test_learned_hyponyms_serve_without_wordnet(make_corpus):
    corpus = make_corpus("They shunned animals. We saw mice. They feed mice.")
    pair = next(build(corpus, [("shun", "")], None, {"animal": ["mouse"]}))[0]
    assert (pair.specific, pair.source) == ("They shunned mice", "learned")


@pytest.mark.parametrize(
    "sentence",
    [
        "We are ready to support any weapons.",
        "We are ready to support the weapons.",
        "We must be ready to support weapons.",
        "We are not ready to support weapons.",
        "Nobody is ready to support weapons.",
        "Are we ready to support weapons?",
        "We are ready to support weapons from abroad.",
        "If we are ready to support weapons.",
    ],
)
def test_an_unfair_sentence_is_never_offered(workspace, make_corpus, sentence):
    make_corpus(f"{sentence} {sentence}")
    make_corpus("We are ready to support weapons.", name="fair")
    assert workspace.entailment.pairs("fair", "ready")[0].specific == "We are ready to support nuclear weapons"
    assert [pair.general for pair in workspace.entailment.pairs("tiny", "ready") if pair.document] == []


def test_a_written_sentence_gives_way_to_another_frame(best):
    assert best("question", "", frame="about").general == "There was a question about change"


def test_no_material_holds_any():
    assert not re.search(r"\bany", str([MATERIAL, SENTENCES]), re.IGNORECASE)


@pytest.mark.parametrize(
    "forms", ["ban banned banning", "deny denied denying", "forbid forbade forbidding", "cut cut cutting"]
)
def test_inflection(forms):
    verb = forms.split()[0]
    assert [verb, inflected(verb, "VBD"), inflected(verb, "VBG")] == forms.split()


def test_the_card_asks_both_ways_in_any_language(workspace, make_corpus):
    make_corpus("Cats seldom swim.")
    make_corpus("Er ging ohne Geld.", name="german", language="de")
    general, specific = "They seldom sang", "They seldom sang in French"
    asked = workspace.entailment.card("tiny", "seldom")["questions"]
    assert [question[:2] for question in asked] == [(general, specific), (specific, general)]
    assert workspace.entailment.card("german", "ohne")["opening"] == "In the scope of “ohne”, does"
    with pytest.raises(DeoError, match="English only"):
        workspace.entailment.pairs("german", "ohne")


def test_the_command_tests_a_word_or_exports_the_judged_ones(cli, workspace, make_corpus):
    make_corpus("Ann promised to go. Bob promised to try.")
    assert cli.rows("entailment", "tiny", "balk", "--frame", "at")[0]["general"] == "They balked at change"
    workspace.labels.add("promise", "non-deo", "A")
    workspace.labels.add("balk", "deo", "A", frame="at")
    workspace.labels.add("perhaps", "other", "A")
    rows = {row["operator"]: list(row.values())[:3] for row in cli.rows("entailment", "tiny", "--judged")}
    assert rows["promise"] == ["They promised to sing", "They promised to sing in French", "neutral"]
    assert rows["balk"] == ["They balked at change", "They balked at political change", "entailment"]
    assert "perhaps" not in rows
    assert "WORD" in cli.fails("entailment", "tiny")
    assert "Give a word" in cli.fails("entailment", "tiny", "?")
