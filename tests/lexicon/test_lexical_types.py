from itertools import product

import pandas as pd
import pytest

from deoexplore.lexicon.types import charts

STEMS = ["".join(letters) for letters in product("bdfkpt", "aiou", "lm")]
SUFFIXED = [(stem + "ness", "noun", "mass") for stem in STEMS[:20]] + [(stem + "er", "noun", "count") for stem in STEMS]
VERBS = [(stem, "verb", "transitive" if n % 5 % 2 else "intransitive") for n, stem in enumerate(STEMS)]


@pytest.fixture
def write(tmp_path):
    def table(rows, name="lexicon.tsv"):
        (tmp_path / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        return tmp_path / name

    return table


@pytest.fixture
def verb_corpus(make_corpus, parsed):
    """Only use tells these verbs apart."""
    objects = {"transitive": " the/DT/4/det dog/NN/2/dobj", "intransitive": " away/RB/2/advmod"}
    return make_corpus([parsed(f"They/PRP/2/nsubj {verb}/VBP/0/ROOT{objects[kind]}") for verb, _, kind in VERBS] * 8)


def entries(rows):
    return [(row["lemma"], row["word_class"], row["type"]) for row in rows]


@pytest.mark.parametrize("features", ["ngrams", "combined"])
def test_types_are_predicted_from_spelling(cli, write, features):
    words = write([("Redness", "N"), ("singer", "noun"), ("水", "noun"), ("balness", "noun")], "words.tsv")
    assert entries(cli.rows("lexicon", "predict", write(SUFFIXED + VERBS), words, "--features", features)) == [
        ("Redness", "noun", "mass"),
        ("singer", "noun", "count"),
        ("水", "noun", "count"),
        ("balness", "noun", "mass"),
    ]


def test_a_word_can_get_several_types(workspace):
    lexicon = pd.DataFrame(SUFFIXED + [(lemma, "noun", "abstract") for lemma, _, _ in SUFFIXED[:20]])
    found = workspace.lexicon.predict(lexicon, pd.DataFrame([("redness", "noun")]), features="ngrams")
    assert set(found["type"]) == {"mass", "abstract"}


def test_each_corpus_source_learns_from_use(cli, write, verb_corpus):
    f = {row["features"]: row["f"] for row in cli.rows("lexicon", "evaluate", write(VERBS), "--corpus", "tiny")}
    assert list(f) == ["majority", "ngrams", "words", "tagger", "chunker", "dependency", "combined"]
    assert max(f["majority"], f["ngrams"]) < 0.7
    assert [f[source] for source in list(f)[2:]] == [1] * 5


def test_f_grows_with_the_corpus(workspace, write, verb_corpus):
    curve = workspace.lexicon.curve(write(VERBS), "tiny")
    f = curve[curve["features"] == "dependency"].set_index("tokens")["f"]
    assert f.iloc[0] < 0.8
    assert f[verb_corpus.info.tokens] == 1
    assert charts.by_size(curve).to_dict()["encoding"]["x"]["scale"]["type"] == "log"


def test_the_measures_of_a_worked_example(cli, write, make_corpus):
    """Ten nouns, all count but *j*; *a* is mass too. The default gets 9 of 10 right, and 9 of the 11 entries."""
    lexicon = [(letter, "noun", "count") for letter in "abcdefghi"] + [("j", "noun", "mass"), ("a", "noun", "mass")]
    make_corpus("a j j j")
    options = ["--features", "majority", "--corpus", "tiny", "--by-class"]
    whole, nouns = cli.rows("lexicon", "evaluate", write(lexicon), *options)
    measures = {"precision": 9 / 10, "recall": 9 / 11, "f": 18 / 21, "token_accuracy": 1 / 4}
    assert whole == pytest.approx({"features": "majority", **measures, "word_class": "all"})
    assert nouns == whole | {"word_class": "noun"}


def test_no_source_sees_the_lemma_that_it_predicts(workspace, write, verb_corpus, write_wordnet):
    workspace.resources.add("wordnet", write_wordnet({f"v {verb}": [] for verb, _, _ in VERBS}))
    own_types = [(spelling, "verb", verb) for verb, _, _ in VERBS for spelling in (verb, verb.upper())]
    table = workspace.lexicon.evaluate(write(own_types), "tiny")
    assert len(table) == 8
    assert table["f"].eq(0).all()


def test_wordnet_votes_in_each_sense_and_takes_the_union(workspace, write, write_wordnet):
    synsets = {"n ham bacon": ["n meat"], "n prosciutto": ["n ham bacon"], "n ham actor": [], "n stone": []}
    workspace.resources.add("wordnet", write_wordnet(synsets))
    lexicon = [("bacon", "noun", "mass"), ("meat", "noun", "mass"), ("prosciutto", "noun", "count")]
    lexicon += [("actor", "noun", "person"), ("cup", "noun", "count"), ("hat", "noun", "count")]
    found = workspace.lexicon.predict(
        write(lexicon), write([("ham", "noun"), ("stone", "noun")], "w"), features="wordnet"
    )
    assert found[["lemma", "type"]].to_numpy().tolist() == [["ham", "mass"], ["ham", "person"], ["stone", "count"]]


def test_catvar_learns_from_derivations(workspace, write):
    clusters = [[f"{verb}_V%1#{verb}able_AJ%1"] for verb, _, kind in VERBS if kind == "transitive"]
    workspace.resources.add("catvar", write(clusters, "clusters"))
    assert workspace.lexicon.evaluate(write(VERBS), features=["catvar"])["f"].tolist() == [1]


def test_missing_sources_say_how_to_get_them(cli, write, make_corpus):
    make_corpus("They bal the dog.")
    said = cli("lexicon", "evaluate", write(VERBS), "--corpus", "tiny").stderr
    assert all(way in said for way in ("resource fetch catvar", "resource fetch wordnet", "corpus parse 'tiny'"))
    assert "Choose a corpus" in cli.fails("lexicon", "evaluate", write(VERBS), "--features", "tagger")
    assert "Choose from: majority" in cli.fails("lexicon", "evaluate", write(VERBS), "--features", "vibes")


@pytest.mark.parametrize("header", [[], [("Lemma", "Word class", "Type")], [("word", "POS", "lexical type")]])
def test_neither_a_header_nor_an_abbreviation_is_a_class(workspace, write, header):
    table = workspace.lexicon.evaluate(
        write([*header, *VERBS, ("go", "V.", "transitive")]), features=["majority"], by_class=True
    )
    assert table["word_class"].tolist() == ["all", "verb"]


@pytest.mark.parametrize("header", [("Word", "Type", "POS"), ("Headword", "Frame", "Category")])
def test_a_header_says_which_column_is_which(cli, write, header):
    plain = cli.rows("lexicon", "evaluate", write(VERBS), "--features", "ngrams")
    swapped = write([header, *((a, c, b) for a, b, c in VERBS)])
    assert cli.rows("lexicon", "evaluate", swapped, "--features", "ngrams") == plain


def test_a_header_row_in_a_data_frame_is_no_entry(workspace):
    table = workspace.lexicon.evaluate(
        pd.DataFrame([("Word", "POS", "Type"), *VERBS]), features=["majority"], by_class=True
    )
    assert table["word_class"].tolist() == ["all", "verb"]


def test_faulty_tables_are_refused_with_their_line(cli, write):
    assert "line 3: the type is missing" in cli.fails("lexicon", "evaluate", write([*VERBS[:2], ("go", "verb", "")]))
    assert "in the order lemma" in cli.fails("lexicon", "evaluate", write([row[::-1] for row in VERBS]))
    assert "not in the second" in cli.fails("lexicon", "evaluate", write([(a, c, b) for a, b, c in VERBS]))
    assert "at least ten lemmas" in cli.fails("lexicon", "evaluate", write(VERBS[:9]))
    words = write([("go", "verb"), ("soon", "adverb")], "words.tsv")
    assert "line 2: the lexicon has no class 'adverb'" in cli.fails("lexicon", "predict", write(VERBS), words)


def test_a_class_of_one_word_and_a_corpus_without_it(workspace, write, verb_corpus):
    lexicon = write([*VERBS, ("alas", "interjection", "sad")])
    table = workspace.lexicon.evaluate(lexicon, "tiny", by_class=True)
    assert table.loc[table["word_class"] == "interjection", "f"].tolist() == [0] * 7
    assert workspace.lexicon.predict(lexicon, write([("oh", "interjection")], "w"), "tiny")["type"].tolist() == ["sad"]
