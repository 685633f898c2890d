import numpy as np
import pytest

from deoexplore import DeoError
from deoexplore.language.definition import load_language

CUT_OFFS = {"min_corpus": 1, "unit": "form"}


@pytest.mark.parametrize(
    ("code", "text", "forms"),
    [
        ("ro", "N-am vre-o veste, nu-ĭ aşa", "nu am vreo veste , nu i așa"),
        ("ro", "n’are să-şi ia nicĭ vr-un ban", "nu are să -și ia nici vreun ban"),
        ("de", "Daß er's jemals wußte", "dass er 's jemals wusste"),
        ("es", "—¿Vió á ningun hombre?—dijo", "— ¿ vio a ningún hombre ? — dijo"),
    ],
)
def test_clitics_are_split_and_spellings_folded(code, text, forms):
    language = load_language(code)
    assert " ".join(language.fold_all(language.tokenise(text))) == forms


def test_a_corpus_with_next_to_no_npis_casts_doubt_on_its_language(make_corpus, workspace):
    make_corpus("Er kam nicht mit uns. " * 5000 + "Er kam any.")
    assert "Check that the corpus is in English" in workspace.run("tiny", method="rate").notices[0]


def test_a_users_npis_that_do_not_occur_are_named(make_corpus, workspace):
    make_corpus("They denied any crime at all. Did he Do Much?")
    notices = workspace.run(
        "tiny", method="rate", npis=["any", "“ever”", "at al", "do much", "budge", "all at"]
    ).notices
    assert "do not occur, such as ““ever””, “at al”, “all at”." in notices[0]
    assert not any("do not occur" in notice for notice in workspace.run("tiny").notices)


def test_english_lemmas_are_words_with_the_same_meaning():
    forms = [
        "denied",
        "thinking",
        "gone",
        "developed",
        "dispelled",
        "singing",
        "wives",
        "bare",
        "untold",
        "unqualified",
        "bereft",
    ]
    assert (
        " ".join(load_language("en").lemmatise(forms))
        == "deny think go develop dispel sing wife bare untold unqualified bereft"
    )


@pytest.mark.parametrize(
    ("code", "text", "is_use"),
    [
        ("ro", "Refuză vre-o plată.", True),
        ("ro", "Plătesc vre-o două sute.", False),
        ("ro", "Stau vreo 20 de zile.", False),
        ("ro", "Stau vreo şase zile.", False),
        ("ro", "Ai vreo veste?", False),
        ("de", "Sie verweigert jede Hilfe.", True),
        ("de", "Sie kommt jeden Tag.", False),
        ("de", "Kaum je gesehen.", True),
        ("de", "Schöner als je zuvor.", False),
        ("de", "Es gilt je länger desto mehr.", False),
        ("es", "Es incapaz de hacer nada.", True),
        ("es", "La quiere más que nunca.", False),
        ("es", "Vino alguno de ellos.", False),
    ],
)
def test_only_polarity_uses_give_contexts(workspace, make_corpus, code, text, is_use):
    make_corpus(text, language=code)
    funnel = workspace.run("tiny").funnel
    assert (funnel["NPI hits"], funnel["contexts kept"]) == (1, is_use)


def test_german_looks_both_ways_but_past_the_npis_own_noun(workspace, make_corpus):
    make_corpus("Sie verbot jede Hilfe. Weil Anna jede Antwort verweigerte, gingen wir.", language="de")
    assert set(workspace.run("tiny", **CUT_OFFS).ranking["word"]) == {"verbot", "weil", "anna", "verweigerte"}


def test_a_romanian_clitic_negation_is_well_known(workspace, make_corpus):
    make_corpus("N-am primit vreun ban. Refuz vre-un ban.", language="ro")
    ranking = workspace.run("tiny", method="baseline", min_contexts=1, **CUT_OFFS).ranking
    assert ranking["word"].tolist() == ["refuz"]


def test_one_seed_makes_a_language(cli, tmp_path):
    cli("language", "add", "FR", "--npi", "le moindre", "--name", 'Français "moderne"')
    (text := tmp_path / "fr.txt").write_text("Elles refusent le moindre effort.", encoding="utf-8")
    cli("corpus", "add", "french", text, "--language", "fr")
    assert "refuser" in [row["word"] for row in cli.rows("rank", "french", "--min-corpus", 1)]
    listed = {row["code"]: (row["name"], row["seeds"]) for row in cli.rows("language", "list")}
    assert list(listed) == ["en", "fr", "de", "ro", "es"]
    assert listed["fr"] == ('Français "moderne"', "le moindre")


def test_a_regional_code_is_lemmatised_as_its_language(workspace):
    assert workspace.languages.add("fr-ca", "aucun").lemmatise(["refusent"]) == ["refuser"]


def test_an_elided_negation_takes_the_credit(workspace, make_corpus):
    workspace.languages.add("fr", "aucun", well_known="ne, n'")
    make_corpus("Il n’avait aucun ami.", language="fr")
    assert workspace.run("tiny", **CUT_OFFS).contexts("avait")["credited"].tolist() == ["n'"]


def test_a_language_without_a_lemmatiser_is_ranked_by_forms_with_notices(workspace, make_corpus, cli):
    workspace.languages.add("fy", "ienige")
    make_corpus("Sy wegerje ienige help. " * 10, language="fy")
    result = cli("rank", "tiny", "--bootstrap", 2, "--phrases")
    assert "wegerje" in result.stdout
    assert all(said in result.stderr for said in ("no lemmatiser", "too few NPI contexts (10)", "No NPI was learned"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"code": "de"}, "already a language"),
        ({"code": "../x"}, "not a language code"),
        ({"npis": " , "}, "at least one NPI"),
        ({"side": "up"}, "left, right or both"),
        ({"name": "x" * 61}, "at most 60"),
    ],
)
def test_a_bad_language_is_refused_and_nothing_written(workspace, arguments, message):
    with pytest.raises(DeoError, match=message):
        workspace.languages.add(**{"code": "xx", "npis": "any"} | arguments)
    assert not list(workspace.folder.rglob("*.toml"))


def test_a_broken_file_does_not_hide_the_other_languages(workspace):
    workspace.languages.add("xx", "any")
    workspace.languages.file("xx").write_text("npis = [")
    assert list(workspace.languages.names()) == ["en", "de", "ro", "es"]


@pytest.mark.parametrize("code", ["en-gb", "EN_us", "eng", " en "])
def test_every_code_for_english_is_english(make_corpus, code):
    corpus = make_corpus("We didn't.", language=code)
    assert corpus.language.code == corpus.info.language == "en"
    assert next(corpus.sentences()).words == ["We", "did", "n't", "."]


def test_a_variety_takes_what_its_file_leaves_out_from_its_base(workspace):
    scots = workspace.languages.add("en-scotland", ["ony"])
    english = workspace.languages["en"]
    assert (scots.code, scots.npis) == ("en-scotland", ["ony"])
    assert (scots.enclitics, scots.well_known) == (english.enclitics, english.well_known)
    assert scots.rate.groups == english.rate.groups


@pytest.mark.parametrize(
    ("code", "form", "lemma"), [("no", "nektet", "nekte"), ("hr", "sumnjamo", "sumnjati"), ("bs", "knjige", "knjiga")]
)
def test_languages_that_the_lemmatiser_knows_by_another_code(workspace, code, form, lemma):
    assert workspace.languages[code].lemmatise([form]) == [lemma]


def test_turkish_keeps_its_two_letters_i(workspace):
    assert workspace.languages["tr"].fold("İnkâr IŞIK") == "inkâr ışık"
    assert workspace.languages["en"].fold("İzmir IS") == "izmir is"


def lemmas_of(corpus, words):
    positions = [corpus.occurrences(word)[0] for word in words]
    return corpus.lemmas.words[corpus.lemmas.of[corpus.column_at("tokens", np.array(positions))]].tolist()


def test_german_nouns_and_parted_verbs_have_their_own_lemmas(make_corpus):
    text = "Der Mangel an Fragen bleibt. Sie lehnte die gegebene Hilfe ab und wies ihn zurück. Er lehnt an der Wand."
    corpus = make_corpus(text, language="de")
    words = ["Mangel", "Fragen", "lehnte", "wies", "lehnt"]
    assert lemmas_of(corpus, words) == ["mangel", "frage", "ablehnen", "zurückweisen", "lehnen"]
    assert corpus.text(np.array([0]), np.array([corpus.info.tokens])).tolist() == [text]
    tokens = corpus.shards()[0].tokens
    assert np.bincount(tokens).tolist() == corpus.token_counts.tolist()


def test_only_german_superlatives_are_grouped_as_such(make_corpus, workspace):
    words = ["musste", "wusste", "Fäusten", "reiste", "schönste", "höchsten"]
    make_corpus(" ".join(f"Es {word} jemals." for word in words), language="de")
    groups = workspace.run("tiny", method="rate", min_corpus=1).groups
    assert set(groups["word"][groups["group"] == "superlatives"]) == {"schönste", "höchsten"}
