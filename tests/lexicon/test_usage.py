import numpy as np
import pytest

from deoexplore.lexicon.features import occurrences
from deoexplore.lexicon.features.usage import Usage
from deoexplore.semantics.syntax.columns import Columns

OLD_DOGS = (
    "The/DT/3/det old/JJ/3/amod dogs/NNS/5/nsubj have/VBP/5/aux slept/VBN/0/ROOT in/IN/5/prep "
    "very/RB/8/advmod big/JJ/9/amod beds/NNS/6/pobj"
)


def test_chunks_follow_from_the_parse(make_corpus, parsed):
    trees = Columns(make_corpus([parsed(OLD_DOGS), parsed("They/PRP/2/nsubj dog/VBP/0/ROOT")]), np.array([10, 2]))
    assert trees.at.tolist() == [10, 2]
    assert trees.chunks.of.tolist() == [0, 0, 0, 1, 1, 2, 3, 3, 3, 4, 5]
    assert trees.chunks.head.tolist() == [2, 4, 5, 8, 9, 10]
    noun, verb, preposition = trees.chunks.kind[:3]
    assert trees.chunks.kind.tolist() == [noun, verb, preposition, noun, noun, verb]
    assert len({noun, verb, preposition}) == 3


def test_occurrences_go_by_form_or_lemma_and_by_class(make_corpus, parsed):
    corpus = make_corpus([parsed(OLD_DOGS), parsed("They/PRP/2/nsubj dog/VBP/0/ROOT")])
    lexemes = [("dog", "noun"), ("dog", "verb"), ("dog", "adverb"), ("slept", "verb"), ("cat", "noun")]
    found = Usage(corpus, lexemes)
    assert [found.positions[found.rows == n].tolist() for n in range(5)] == [[2], [10], [2, 10], [4], []]
    assert Usage(corpus, lexemes, tokens=9).counts.tolist() == [1, 1, 1, 1, 0]


def test_each_source_has_the_39_templates_of_the_slides(make_corpus, parsed):
    chain = " ".join(f"w/NN/{n}/relation{n}" for n in range(20))
    found = Usage(make_corpus([parsed(OLD_DOGS), parsed(chain)]), [("dog", "noun"), ("w", "noun")])
    assert [len(source()) for source in (found.tagger, found.chunker, found.dependency)] == [39, 39, 39]


def test_a_feature_is_a_share_of_occurrences(make_corpus):
    found = Usage(make_corpus("A cat. A cat. A cat. My cat. A hen. My hen. No fox."), [("cat", ""), ("hen", "")])
    word_before = found.words()[3].toarray()
    assert word_before.tolist() == [[0.75, 0.25], [0.5, 0.5]]


def test_frequent_words_are_sampled_but_fully_counted(make_corpus):
    found = Usage(make_corpus("Rain falls. " * 3000 + "Snow falls."), [("rain", ""), ("snow", "")])
    assert found.counts.tolist() == [3000, 1]
    assert found.sampled.tolist() == [pytest.approx(occurrences.SAMPLE, rel=0.2), 1]
