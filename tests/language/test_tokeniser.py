import pytest

from deoexplore.corpus.documents import Document
from deoexplore.language.definition import load_language

CASES = {
    "I didn't; she CAN’T.": "I did n't ; she CA N’T .",
    "cannot one-day well--known": "cannot one-day well -- known",
    "'any' ‘ever’ _yet_ (at all)": "' any ' ‘ ever ’ _ yet _ ( at all )",
    "John's dogs' shouldn't've": "John 's dogs ' should n't 've",
    "did n't he 's": "did n't he 's",
    "1,000.5 in the U.S., 3, 4": "1,000.5 in the U.S. , 3 , 4",
    "O'Brien's o’clock o's": "O'Brien 's o’clock o 's",
    "n'était l'eau": "n' était l' eau",
    "a\u00a0b de\u00adny e\u0301te\u0301": "a b deny été",
    "हिन्दी भाषा": "हिन्दी भाषा",
}


@pytest.mark.parametrize(("text", "tokens"), CASES.items())
def test_queries_and_corpora_are_cut_alike(make_corpus, text, tokens):
    assert load_language("en").tokenise(text) == tokens.split()
    [sentence] = make_corpus(Document("one", [text], sentence_per_line=True)).sentences()
    assert sentence.words == tokens.split()


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_sentences_end_at_stops_and_blank_lines_only(make_corpus, case):
    text = 'A title\n \nMr. J. Smith, of the U.S. Navy,\nsaid "No." So did I. He didn\'t. Why?! It cost 3.50.'
    sentences = make_corpus(case(text)).sentences()
    assert [sentence.words[0].lower() for sentence in sentences] == ["a", "mr", "so", "he", "why", "it"]


def test_a_sentence_a_line_is_never_split(make_corpus):
    corpus = make_corpus(Document("lines", ["One. Two.\n\nThree\nFour"], sentence_per_line=True))
    assert [len(sentence.words) for sentence in corpus.sentences()] == [4, 1, 1]


def test_a_negation_without_its_apostrophe_is_still_one(make_corpus):
    assert len(make_corpus("I didnt. I didn’t. I DONT. It is my wont.").occurrences("n't")) == 3


def test_ligatures_match_their_letters(make_corpus):
    assert len(make_corpus("It is dif\ufb01cult, Di\ufb03cult, difficult.").occurrences("difficult")) == 3
