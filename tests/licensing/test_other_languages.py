import pytest

from deoexplore.licensing.patterns import is_polarity_use
from deoexplore.licensing.tokens import guess_tokens

# The sentences and their labels are model-written. Each has one NPI token, and a note of whether `rate` uses it.
CASES = {
    "de": [
        ("Niemand hat ihn jemals gesehen.", "negative", "Niemand", True),
        ("Er ist reicher als je zuvor.", "comparative", "als", False),
        ("Je mehr er hat, desto mehr will er.", "not-npi", "", False),
        ("Du brauchst dich nicht zu fürchten.", "negation", "nicht", True),
        ("Du brauchst nur anzurufen.", "weak", "nur", False),
        ("Er braucht ein Pferd.", "not-npi", "", False),
        ("Ich glaube nicht, dass er jemals kommt.", "negation", "nicht", True),
        ("Sie verweigerte jede Auskunft.", "lexical", "verweigerte", True),
    ],
    "es": [
        ("No vino nadie.", "negation", "No", True),
        ("Pero su padre nunca vino.", "not-npi", "", False),
        ("Salió sin duda alguna.", "negative", "sin", True),
        ("Tiene alguna duda.", "not-npi", "", False),
        ("La quiere más que nunca.", "comparative", "que", False),
        ("Le prohibió ver a nadie.", "lexical", "prohibió", True),
    ],
    "ro": [
        ("Nu-mi place de loc.", "negation", "Nu-", True),
        ("Era de loc din Iași.", "not-npi", "", False),
        ("Din lipsă de loc am plecat.", "not-npi", "", False),
        ("Ai văzut vreodată marea?", "question", "?", True),
        ("Au venit vreo zece oameni.", "not-npi", "", False),
    ],
}


@pytest.mark.parametrize("code", CASES)
def test_each_shipped_language_tells_its_uses_and_licensers(make_corpus, code):
    corpus = make_corpus(*(case[0] for case in CASES[code]), language=code)
    npis = (*corpus.language.npis, *corpus.language.rate.npis)
    table = guess_tokens(corpus, npis, ("verweigern", "prohibir")).table()
    used = is_polarity_use(corpus, *corpus.find_phrases(npis))
    found = zip([case[0] for case in CASES[code]], table["environment"], table["licenser"], used, strict=True)
    assert list(found) == CASES[code]


def test_a_language_with_only_word_lists_gets_negation_and_questions(workspace, make_corpus):
    workspace.languages.add("nl", "ooit", well_known="niet, niemand")
    corpus = make_corpus("Niemand kwam ooit.", "Kwam hij ooit?", "Niet nu, maar hij kwam ooit.", language="nl")
    tokens = guess_tokens(corpus, ("ooit",))
    assert tokens.table()["environment"].tolist() == ["negation", "question", "not-npi"]
    assert "count as negation" in tokens.notices[0]


def test_an_elided_negation_licenses_and_can_be_named_in_a_correction(workspace, make_corpus):
    workspace.languages.add("fr", "jamais", well_known="ne, n'")
    make_corpus("Il n’a jamais chanté.", "Il ne chante jamais.", language="fr")
    guessed = workspace.tokens("tiny", method="rate")
    assert guessed[["environment", "licenser"]].to_numpy().tolist() == [["negation", "n’"], ["negation", "ne"]]

    run = workspace.run("tiny", method="rate")
    workspace.lines.judge(run, guessed["id"][0], "Anna", "negative", "n'")
    corrected = workspace.licensing.tokens(run).rows.iloc[0]
    assert (corrected["environment"], corrected["licenser_start"], corrected["licenser_stop"]) == ("negative", 1, 2)


def test_a_negation_that_is_elided_before_its_npi_can_be_named_in_a_correction(workspace, make_corpus):
    workspace.languages.add("it", "alcun", well_known="non, senz'")
    make_corpus("Partì senz'alcun dubbio.", language="it")
    [token] = workspace.tokens("tiny", method="rate")["id"]
    run = workspace.run("tiny", method="rate")
    workspace.lines.judge(run, token, "Anna", "negative", "senz'")
    assert workspace.tokens("tiny", method="rate")["licenser"].tolist() == ["senz'"]


@pytest.mark.parametrize(
    ("code", "npi", "negation", "text", "environments"),
    [
        ("el", "τίποτα", "δεν", "Δεν είδα τίποτα. Είδες τίποτα;", ["negation", "question"]),
        ("zh", "任何", "没", "我 没 来 ！ 任何 人 都 来 。 你 有 任何 问题 ？", ["not-npi", "question"]),
        ("zh", "任何", "没", "我 没 来 ， 任何 人 都 来 。 我 没 有 任何 问题 。", ["not-npi", "negation"]),
    ],
)
def test_other_scripts_marks_end_clauses_and_questions(workspace, make_corpus, code, npi, negation, text, environments):
    workspace.languages.add(code, npi, well_known=negation)
    make_corpus(text, language=code)
    assert workspace.tokens("tiny", method="rate")["environment"].tolist() == environments


def test_an_npi_is_found_where_a_treebank_has_one_of_its_words_in_parts(workspace, cli, tmp_path):
    rows = ["1 Das", "2 stimmt", "3 nicht", "4-5 im", "4 in", "5 dem", "6 geringsten", "7 ."]
    path = tmp_path / "a.conllu"
    path.write_text("".join(row.replace(" ", "\t") + 8 * "\t_" + "\n" for row in rows) + "\n")
    workspace.corpora.add("tree", path, language="de")
    tokens = workspace.tokens("tree", method="rate", npis=["im geringsten"])
    assert tokens[["npi", "environment"]].to_numpy().tolist() == [["in dem geringsten", "negation"]]
    assert "in dem geringsten" in cli("concordance", "tree", "im geringsten").stderr
