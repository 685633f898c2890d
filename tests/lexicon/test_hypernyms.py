import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve
from sklearn.naive_bayes import MultinomialNB

from deoexplore.errors import DeoError
from deoexplore.lexicon.hypernyms import examples
from deoexplore.lexicon.hypernyms.evidence import gather
from deoexplore.lexicon.hypernyms.learning import Classifier, Learner, best_threshold
from deoexplore.lexicon.hypernyms.nouns import pack, unpack

KINDS = {
    "tree": "oak elm ash pine birch yew",
    "bird": "owl hen crow swan finch lark",
    "tool": "axe drill hammer chisel spade rake",
    "fish": "cod eel trout pike carp perch",
    "metal": "tin iron gold zinc copper silver",
    "fruit": "fig plum pear apple lemon grape",
}
TRUE = [(kind, above) for above, kinds in KINDS.items() for kind in kinds.split()]


@pytest.fixture
def corpus(make_corpus, parsed):
    """Each true pair is in *Y called X*, but for larch. One in six is also in a pattern of Hearst's."""
    sentences = [parsed(f"{y}/NN/0/ROOT called/VBN/1/acl {x}/NN/2/oprd") for x, y in TRUE]
    sentences += [parsed(f"{y}/NN/0/ROOT including/VBG/1/prep {x}/NN/2/pobj") for x, y in TRUE[::6]]
    nouns = [x for x, _ in TRUE] + [f"thing{n}" for n in range(12)]
    sentences += [parsed(f"{a}/NN/2/nsubj hit/VBD/0/ROOT {b}/NN/2/dobj") for a, b in combinations(nouns, 2)]
    for y, kinds in KINDS.items():
        for x in kinds.split() + ["larch"] * (y == "tree"):
            sentences += [parsed(f"{y}ish{n}/JJ/2/amod {x}/NN/0/ROOT") for n in range(5)]
    return make_corpus(sentences)


@pytest.fixture
def pairs_file(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("hyponym,hypernym\n" + "".join(f"{x},{y}\n" for x, y in TRUE[1:]))
    return path


@pytest.fixture
def wordnet(workspace, write_wordnet):
    others = {f"n thing{n}": ["n entity"] for n in range(12)}
    workspace.resources.add("wordnet", write_wordnet({f"n {x}": [f"n {y}"] for x, y in TRUE} | others))
    return workspace.resources.wordnet()


@pytest.fixture
def learner(corpus, wordnet):
    found = gather(corpus)
    labels = examples.from_wordnet(found, wordnet)
    rows = examples.sample(labels)
    return Learner(found, rows, labels[rows] == examples.YES)


@pytest.mark.parametrize("method", ["coordinates", "logistic", "bayes"])
def test_a_pattern_that_hearst_lacks_is_learned(cli, corpus, wordnet, method):
    scores = {row["method"]: row for row in cli.rows("hypernyms", "learn", "tiny", "--method", method)}
    assert scores[method]["f"] > 0.85
    assert (scores["hearst"]["precision"], scores["hearst"]["recall"]) == (1, pytest.approx(1 / 6))
    assert scores["every pair"]["precision"] == pytest.approx(1 / 51)
    assert cli.rows("hypernyms", "evaluate", "tiny") == list(scores.values())
    best = cli.rows("hypernyms", "patterns", "tiny")[0]
    assert (best["pattern"], best["pairs"], best["precision"]) == ("X ←oprd— call ←acl— Y", 36, 1)
    assert {(row["hyponym"], row["hypernym"]) for row in cli.rows("hypernyms", "pairs", "tiny")} == set(TRUE)


def test_own_pairs_teach_a_new_one_with_its_sentence(cli, workspace, corpus, pairs_file):
    cli("hypernyms", "learn", "tiny", "--pairs", pairs_file, "--method", "bayes")
    (new,) = cli.rows("hypernyms", "pairs", "tiny", "--new", "--sentences", "--word", "Trees")
    assert (new["hyponym"], new["known"], new["links"], new["sentence"]) == ("oak", "", 2, "tree called oak")
    lines = cli.rows("hypernyms", "lines", "tiny", "Oaks", "tree")
    assert [line["pattern"] for line in lines] == ["X ←oprd— call ←acl— Y", "X ←“including”— Y"]
    assert cli.rows("hypernyms", "lines", "tiny", "oak", "unheard") == []
    assert cli.rows("hypernyms", "pairs", "tiny", "--word", "unheard", "--sentences") == []
    learned = workspace.hypernyms["tiny"]
    assert len(learned.pattern_lines("X ←“including”— Y")) == 5
    assert set(learned.surest()["tree"]) == set(KINDS["tree"].split())


def test_coordinate_terms_reach_a_pair_that_no_sentence_links(learner):
    larch, *kinds = learner.evidence.nouns.numbers(["larch", *KINDS])
    pairs, classifier = pack(np.full(len(kinds), larch), np.array(kinds)), learner.fit("logistic")
    assert not learner.score(classifier, 0, pairs).any()
    tree, *others = learner.score(classifier, 0.5, pairs)
    assert tree > 0.1 > max(others)


def test_the_scored_fold_sets_nothing(learner, monkeypatch):
    folds = learner.folds()
    monkeypatch.setattr(learner, "folds", lambda: folds)
    before = learner.cross_validate().query("fold == 3")
    learner.truth[folds[3]] ^= True
    after = learner.cross_validate().query("fold == 3")
    assert after[["mix", "threshold", "predicted"]].equals(before[["mix", "threshold", "predicted"]])
    assert not after["right"].equals(before["right"])


def test_naive_bayes_as_weights_is_scikit_learns(learner):
    features, truth = learner.features[learner.rows], learner.truth
    peer = MultinomialNB(class_prior=[50 / 51, 1 / 51]).fit(features, truth, np.where(truth, 1, 1 / 50))
    assert Classifier.fit("bayes", features, truth)(features) == pytest.approx(peer.predict_proba(features)[:, 1])


@pytest.mark.parametrize("seed", range(5))
def test_best_threshold_with_ties(seed):
    random = np.random.default_rng(seed)
    scores = random.integers(1, 9, 60).astype(float)
    truth = random.random(60) < scores / 10
    precision, recall, thresholds = precision_recall_curve(truth, scores)
    f = (2 * precision * recall / (precision + recall + 1e-12))[:-1]
    best, threshold = best_threshold(scores, truth)
    assert best == pytest.approx(f.max()) == f[thresholds == threshold][0]


def test_wordnet_labels_follow_ancestors_and_capitals(make_corpus, parsed, workspace, write_wordnet):
    tree = {"n oak": ["n tree"], "n tree": ["n plant"], "n rose": ["n plant"]}
    workspace.resources.add("wordnet", write_wordnet(tree))
    words = ["oak/NN", "tree/NN", "rose/NN", "Rose/NNP", "blick/NN"]
    found = gather(make_corpus([parsed(f"{word}/2/compound plant/NN/0/ROOT") for word in words]))
    labels = examples.from_wordnet(found, workspace.resources.wordnet())
    named = dict(zip(map(" ".join, found.nouns.words[np.array(unpack(found.pairs)).T]), labels, strict=True))
    assert [named[pair] for pair in ("oak plant", "rose plant", "plant oak", "Rose plant", "blick plant")] == [
        1,
        1,
        0,
        -1,
        -1,
    ]


@pytest.mark.parametrize(
    "content",
    [
        "hyponym,hypernym,label\noak,tree,yes\nelm,bird,no\n",
        "My pairs\r\n\r\nHypernym;Hyponym;Label\r\nTrees;OAKS;TRUE\r\n\r\nbird;elm;FALSE\r\n",
        "oak\ttree\t1\nelm\tbird\t0\n",
    ],
)
def test_pairs_as_people_save_them(make_corpus, parsed, content):
    linked = [("oak", "tree"), ("elm", "bird"), ("a", "b"), ("c", "d"), ("e", "f")]
    corpus = make_corpus([parsed(f"{x}/NN/2/compound {y}/NN/0/ROOT") for x, y in linked])
    found = gather(corpus)
    labels = examples.from_pairs(found, examples.read_pairs(io.BytesIO(content.encode())), corpus.language)
    hyponyms = found.nouns.words[unpack(found.pairs)[0]]
    assert {x: label for x, label in zip(hyponyms, labels, strict=True) if label >= 0} == {"oak": 1, "elm": 0}


def test_a_data_frame_of_pairs_is_read_as_a_file_is():
    table = pd.DataFrame({"Hypernym": ["tree", "null"], "Hyponym": ["oak", "cod"], "label": ["yes", False]})
    assert examples.read_pairs(table).to_numpy().tolist() == [["oak", "tree", True], ["cod", "null", False]]
    assert examples.read_pairs(pd.DataFrame([("oak", "tree")])).to_numpy().tolist() == [["oak", "tree", True]]


def test_what_is_lacking_is_named(cli, make_corpus, corpus, pairs_file):
    make_corpus("Oaks are trees.", name="raw")
    make_corpus("Eichen sind Bäume.", name="de", language="de")
    assert "hypernyms learn" in cli.fails("hypernyms", "pairs", "tiny")
    assert "resource fetch wordnet" in cli.fails("hypernyms", "learn", "tiny")
    assert "corpus parse" in cli.fails("hypernyms", "learn", "raw", "--pairs", pairs_file)
    assert "--pairs" in cli.fails("hypernyms", "learn", "de")
    assert "logistic" in cli.fails("hypernyms", "learn", "tiny", "--method", "magic")
    for content, message in [
        ("oak,tree\n", "links 1 known"),
        ("oak,tree,yes\nelm,tree,perhaps\n", "line 2: the label 'perhaps'"),
        ("hyponym,hypernym\noak,\n", "line 2: a pair needs both"),
        ("hyponym,hypernym\n", "no pairs"),
    ]:
        pairs_file.write_text(content)
        assert message in cli.fails("hypernyms", "learn", "tiny", "--pairs", pairs_file)


def test_a_newer_file_is_left_alone_and_a_damaged_one_is_named(workspace, corpus, pairs_file):
    path = corpus.folder / "hypernyms.json"
    path.write_text('{"format": 2}')
    for use in (lambda: workspace.hypernyms["tiny"], lambda: workspace.hypernyms.learn("tiny", pairs_file)):
        with pytest.raises(DeoError, match="newer"):
            use()
    assert path.read_text() == '{"format": 2}'
    path.write_text('{"format": 1, "pai')
    with pytest.raises(DeoError, match="damaged"):
        workspace.hypernyms["tiny"]


def test_a_capital_makes_no_other_pair(corpus, make_corpus, parsed, workspace, pairs_file):
    names = [parsed(f"{y}/NN/0/ROOT called/VBN/1/acl {x.title()}/NNP/2/oprd") for x, y in [*TRUE[:9], ("tree", "tree")]]
    make_corpus(
        [*corpus.sentences(), *names, *[parsed(f"a{n}/NN/0/ROOT b{n}/NN/1/dobj") for n in range(900)]], name="names"
    )
    learned = workspace.hypernyms.learn("names", pairs_file)
    assert f"learned from {len(TRUE) - 1} hypernym pairs" in learned.summary()
    assert learned.find_pairs("Tree").query("hyponym == 'Tree'").empty
