import pytest

from deoexplore.knowledge.wordnet import PERTAINS, Synset, WordNet
from deoexplore.semantics.entailment.pairs import build

NOUNS = {"n rifle": ["n weapon"], "n axe": ["n weapon"], "n wine": ["n alcohol"], "n mouse": ["n animal"]}
USES = [
    "with/IN/0/ROOT wine/NN/1/pobj",
    "with/IN/0/ROOT alcohol/NN/1/pobj",
    "rifles/NNS/0/ROOT",
    "weapons/NNS/0/ROOT",
    "mice/NNS/0/ROOT",
    "animals/NNS/0/ROOT",
    "banning/VBG/0/ROOT an/DT/3/det axe/NN/1/dobj",
    "a/DT/2/det weapon/NN/0/ROOT",
]
BANNED = "They/PRP/2/nsubj banned/VBD/0/ROOT"


@pytest.fixture
def wordnet(workspace, write_wordnet):
    workspace.resources.add("wordnet", write_wordnet(NOUNS))


@pytest.fixture
def tests_of(workspace, make_corpus, parsed, wordnet):
    def make(word, *sentences):
        make_corpus([parsed(each) for each in [*sentences, *USES * 5]])
        return [pair[:2] for pair in workspace.entailment.pairs("tiny", word)]

    return make


@pytest.mark.parametrize(
    ("word", "sentence", "general", "specific"),
    [
        ("ban", f"{BANNED} weapons/NNS/2/dobj ./X/2/punct", "They banned weapons", "They banned rifles"),
        ("banned", f"{BANNED} animals/NNS/2/dobj", "They banned animals", "They banned mice"),
        ("ban", f"{BANNED} alcohol/NN/2/dobj in/IN/2/prep May/NNP/4/pobj", "They banned alcohol", "They banned wine"),
        ("banned", f"{BANNED} a/DT/4/det weapon/NN/2/dobj", "They banned a weapon", "They banned an axe"),
        ("ban", f"{BANNED} any/DT/4/det alcohol/NN/2/dobj", "They banned any alcohol", "They banned any wine"),
        (
            "ban",
            "Nobody/NN/2/nsubj wants/VBZ/0/ROOT to/TO/4/aux ban/VB/2/xcomp weapons/NNS/4/dobj",
            "They ban weapons",
            "They ban rifles",
        ),
        (
            "unable",
            "He/PRP/2/nsubj is/VBZ/0/ROOT unable/JJ/2/acomp to/TO/5/aux buy/VB/3/xcomp alcohol/NN/5/dobj",
            "He is unable to buy alcohol",
            "He is unable to buy wine",
        ),
        (
            "unable",
            "He/PRON/3/nsubj is/AUX/3/cop unable/ADJ/0/root to/PART/5/mark buy/VERB/3/xcomp animals/NOUN/5/obj",
            "He is unable to buy animals",
            "He is unable to buy mice",
        ),
        (
            "without",
            "She/PRP/2/nsubj came/VBD/0/ROOT without/IN/2/prep weapons/NNS/3/pobj",
            "She came without weapons",
            "She came without rifles",
        ),
        (
            "abstain",
            "We/PRON/2/nsubj abstain/VERB/0/root from/ADP/4/case alcohol/NOUN/2/obl",
            "We abstain from alcohol",
            "We abstain from wine",
        ),
    ],
)
def test_number_and_article_are_kept(tests_of, word, sentence, general, specific):
    assert tests_of(word, sentence) == [(general, specific)]


@pytest.mark.parametrize(
    "sentence",
    [
        f"{BANNED} the/DT/4/det weapons/NNS/2/dobj",
        f"{BANNED} three/CD/4/nummod weapons/NNS/2/dobj",
        f"{BANNED} weapons/NNS/2/dobj ?/X/2/punct",
        f"{BANNED} weapon/NN/2/dobj",
        f"{BANNED} fake/JJ/4/amod weapons/NNS/2/dobj",
        f"{BANNED} such/JJ/4/amod weapons/NNS/2/dobj",
        f"{BANNED} weapons/NNS/2/dobj from/IN/2/prep schools/NNS/4/pobj",
        f"{BANNED} it/PRP/2/dobj and/CC/2/cc sold/VBD/2/conj weapons/NNS/5/dobj",
        "Weapons/NNS/2/nsubj ban/VBP/0/ROOT talk/NN/2/dobj",
        "of/IN/0/ROOT banning/VBG/1/pcomp weapons/NNS/2/dobj",
        "vows/NNS/0/ROOT we/PRP/3/nsubj ban/VBP/1/relcl on/IN/3/prep weapons/NNS/4/pobj",
    ],
)
def test_no_pair_where_the_test_would_be_invalid(tests_of, sentence):
    assert tests_of("ban", sentence) == []


def test_no_other_operator_is_left_in(tests_of):
    sentence = "Few/JJ/3/nsubj rarely/RB/3/advmod ban/VBP/0/ROOT weapons/NNS/3/dobj"
    assert tests_of("rarely", sentence) == []


@pytest.mark.parametrize(("adjective", "kind"), [("nuclear", "nuclear weapons"), ("hypothetical", "rifles")])
def test_a_classifying_adjective_makes_a_kind(tests_of, monkeypatch, adjective, kind):
    senses, sense = WordNet.senses, Synset("adjective", 0, (adjective,), 1, ((PERTAINS, "noun", 0),), (), "")
    monkeypatch.setattr(WordNet, "senses", lambda *a, **k: [sense] if a[1] == adjective else senses(*a, **k))
    modified = f"{BANNED} {adjective}/JJ/4/amod weapons/NNS/2/dobj"
    found = tests_of("ban", f"{BANNED} weapons/NNS/2/dobj", modified, modified)
    assert found == [("They banned weapons", f"They banned {kind}")]


def test_a_name_is_no_use_of_a_noun(tests_of):
    found = tests_of("ban", f"{BANNED} weapons/NNS/2/dobj", *[f"{BANNED} Axes/NNP/2/dobj"] * 9)
    assert found == [("They banned weapons", "They banned rifles")]


def test_learned_hyponyms_serve_without_wordnet(make_corpus, parsed):
    corpus = make_corpus(
        [parsed(each) for each in [f"{BANNED} weapons/NNS/2/dobj", f"{BANNED} rifles/NNS/2/dobj", *USES * 2]]
    )
    (pair,) = build(corpus, "ban", None, {"weapon": ["rifle"]})
    assert (pair.specific, pair.source, pair.document) == ("They banned rifles", "learned", "doc1")


def test_raw_text_is_parsed_only_where_needed(cli, make_corpus, wordnet, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    from deoexplore.corpus import parsing

    make_corpus("The council banned weapons. They banned it. " + "They sell rifles and weapons. " * 5)
    analyse, seen = parsing.analyse, []
    monkeypatch.setattr(
        parsing, "analyse", lambda sentences, model: seen.extend(sentences) or analyse(sentences, model)
    )
    (row,) = cli.rows("entailment", "tiny", "ban")
    assert (row["specific"], row["source"], len(seen)) == ("The council banned rifles", "WordNet", 1)
    assert "template" in cli("entailment", "tiny", "unheard").stderr
