import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from deoexplore.corpus.documents import Sentence
from deoexplore.errors import DeoError
from deoexplore.lexicon.hypernyms import evidence
from deoexplore.lexicon.hypernyms.hearst import Hearst
from deoexplore.lexicon.hypernyms.nouns import Nouns, unpack
from deoexplore.lexicon.hypernyms.paths import blocks, describe


def paths_of(corpus):
    nouns = Nouns(corpus)
    (paths,) = (links.paths() for links in blocks(corpus, nouns, corpus.sentence_starts()))
    ends, texts = zip(*(nouns.words[end] for end in unpack(paths.nouns)), strict=True), describe(corpus, paths.steps)
    return {(x, y, text) for (x, y), text in zip(ends, texts[::2], strict=True)}


@pytest.mark.parametrize(
    "sentence",
    [
        "such/JJ/2/amod authors/NNS/0/ROOT as/IN/2/prep Herrick/NNP/3/pobj and/CC/4/cc Shakespeare/NNP/4/conj",
        "such/ADJ/2/amod authors/NOUN/0/root as/ADP/4/case Herrick/PROPN/2/nmod and/X/6/cc Shakespeare/PROPN/4/conj",
    ],
)
def test_the_papers_example_in_both_schemes(make_corpus, parsed, sentence):
    paths = paths_of(make_corpus([parsed(sentence)]))
    for name in ("Herrick", "Shakespeare"):
        assert {(name, "author", "X ←“as”— Y"), (name, "author", "X ←“as”— (such) Y")} <= paths
    assert ("Herrick", "Shakespeare", "X —conj→ Y") in paths
    assert {path[:2] for path in paths} == {
        ("Herrick", "author"),
        ("Shakespeare", "author"),
        ("Herrick", "Shakespeare"),
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "buildings/NNS/0/ROOT such/JJ/3/amod as/IN/1/prep mills/NNS/3/pobj",
        "buildings/NOUN/0/root such/ADJ/4/case as/ADP/2/fixed mills/NOUN/1/nmod",
    ],
)
def test_a_preposition_of_two_words_is_one_link(make_corpus, parsed, sentence):
    assert paths_of(make_corpus([parsed(sentence)])) == {("mill", "building", "X ←“such as”— Y")}


@pytest.mark.parametrize(
    "sentence",
    [
        "lands/NNS/0/ROOT like/IN/1/prep New/NNP/4/compound Zealand/NNP/2/pobj and/CC/4/cc Chile/NNP/4/conj",
        "lands/NOUN/0/root like/ADP/3/case New/PROPN/1/nmod Zealand/PROPN/3/flat and/X/6/cc Chile/PROPN/3/conj",
    ],
)
def test_a_name_of_several_words_is_one_noun(make_corpus, parsed, sentence):
    pairs = {path[:2] for path in paths_of(make_corpus([parsed(sentence)]))}
    assert pairs == {("New Zealand", "land"), ("Chile", "land"), ("New Zealand", "Chile")}


def test_a_path_names_the_words_on_the_way(make_corpus, parsed):
    corpus = make_corpus([parsed("building/NN/2/nsubj is/VBZ/0/ROOT work/NN/2/attr")])
    assert paths_of(corpus) == {("building", "work", "X ←nsubj— be —attr→ Y")}


def test_random_trees_give_each_pair_within_three_links_once(make_corpus):
    random, size, sentences, expected = np.random.default_rng(0), 12, [], []
    for number in range(40):
        order, heads = random.permutation(size), np.zeros(size, int)
        heads[order[1:]] = [order[random.integers(n)] + 1 for n in range(1, size)]
        words, tags = [f"w{number}x{n}" for n in range(size)], random.choice(["NN", "VB"], size).tolist()
        sentences.append(Sentence(words, tags=tags, heads=heads.tolist(), relations=["dep"] * size))
        distance = shortest_path(heads[:, None] == np.arange(1, size + 1), directed=False)
        near = [(a, b) for a, b in np.argwhere(distance <= 3) if a < b and tags[a] == tags[b] == "NN"]
        expected += [(*sorted([words[a], words[b]]), distance[a, b]) for a, b in near]
    found = [(*sorted([x, y]), text.count("dep")) for x, y, text in paths_of(make_corpus(sentences))]
    assert sorted(found) == sorted(expected)


def test_a_path_needs_five_different_pairs(make_corpus, parsed):
    five = [parsed(f"a{n}/NN/2/compound b{n}/NN/0/ROOT") for n in range(5)]
    four = [parsed(f"c{n}/NN/2/appos d{n}/NN/0/ROOT") for n in range(4)]
    corpus = make_corpus(five + four * 3)
    found = evidence.gather(corpus)
    assert describe(corpus, found.steps) == ["X ←compound— Y", "Y ←compound— X"]
    assert found.counts.sum(axis=0).tolist() == [5, 5]


@pytest.mark.parametrize(
    ("text", "classic", "later"),
    [
        ("such/JJ authors/NNS as/IN Herrick/NNP and/CC Milton/NNP", "Herrick<author Milton<author", ""),
        ("the/DT bow/NN lute/NN ,/, such/JJ as/IN the/DT Bambara/NNP ndang/NN", "ndang<lute", ""),
        ("bruises/NNS ,/, broken/JJ bones/NNS or/CC other/JJ injuries/NNS", "bruise<injury bone<injury", ""),
        ("countries/NNS ,/, including/VBG Canada/NNP ,/, and/CC England/NNP", "Canada<country England<country", ""),
        ("countries/NNS ,/, especially/RB France/NNP", "France<country", ""),
        ("an/DT oak/NN is/VBZ a/DT kind/NN of/IN tree/NN", "", "oak<tree"),
        ("oaks/NNS and/CC elms/NNS as/IN trees/NNS", "", ""),
    ],
)
def test_hearsts_patterns(make_corpus, text, classic, later):
    words, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    corpus = make_corpus([Sentence(words, tags=tags, heads=[0] * len(words), relations=["dep"] * len(words))])
    nouns = Nouns(corpus)
    found = {
        name: {f"{nouns.words[x]}<{nouns.words[y]}" for x, y in map(unpack, pairs)}
        for name, pairs in Hearst(corpus).matches(next(blocks(corpus, nouns, corpus.sentence_starts()))).items()
    }
    assert found == {"hearst": set(classic.split()), "hearst extended": {*classic.split(), *later.split()}}


def test_too_large_a_corpus_is_refused(make_corpus, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_WORDS", 2)
    with pytest.raises(DeoError, match="some of the documents"):
        evidence.gather(make_corpus("Oaks are trees."))
