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
