import pytest

from deoexplore.semantics.syntax.tree import Tree


def shape(sentence):
    tree = Tree.of(sentence, sentence.words, sentence.words)
    return tree and list(zip(tree.heads, tree.relations, tree.classes, strict=True))


@pytest.mark.parametrize(
    ("spacy", "universal"),
    [
        (
            "he/PRP/2/nsubj left/VBD/0/ROOT without/IN/2/prep tea/NN/3/pobj or/CC/4/cc milk/NN/4/conj",
            "he/PRON/2/nsubj left/VERB/0/root without/ADP/4/case tea/NOUN/2/obl or/CCONJ/6/cc milk/NOUN/4/conj",
        ),
        (
            "dogs/NNS/2/nsubj are/AUX/0/ROOT not/RB/2/neg big/JJ/5/amod pets/NNS/2/attr",
            "dogs/NOUN/5/nsubj are/AUX/5/cop not/ADV/5/advmod big/ADJ/5/amod pets/NOUN/0/root",
        ),
        (
            "it/PRP/3/nsubjpass was/AUX/3/auxpass ruled/VBN/0/ROOT out/RP/3/prt",
            "it/PRON/3/nsubj:pass was/AUX/3/aux:pass ruled/VERB/0/root out/ADP/3/compound:prt",
        ),
    ],
)
def test_both_schemes_give_the_same_tree(parsed, spacy, universal):
    assert shape(parsed(spacy)) == shape(parsed(universal))
    assert shape(parsed(spacy))


@pytest.mark.parametrize("text", ["a/DT/2/det dog/NN/1/nsubj barks/VBZ/0/root", "a/DT/9/det dog/NN/0/root"])
def test_heads_that_make_no_tree_give_none(parsed, text):
    assert shape(parsed(text)) is None
