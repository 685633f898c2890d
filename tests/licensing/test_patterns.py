import pytest

from deoexplore.errors import DeoError
from deoexplore.licensing.patterns import is_polarity_use, name_npis

NPIS = ["any", "anything", "ever", "yet", "at all"]
POLARITY_USES = [
    "It has not yet been paid.",
    "Nobody ever asks.",
    "He was not at all anxious.",
    "It is not at all what we want.",
    "They refused any help.",
    "Is it ready yet?",
]
OTHER_USES = [
    "Yet we do what we must.",
    "It is not large, and yet it holds.",
    "We have yet to find it.",
    "It will not last for ever.",
    "I have not seen him ever since.",
    "They do not work at all hours.",
    "It did not fail, at any rate.",
    "Almost anything will do.",
]


def write_language(workspace, text):
    folder = workspace.folder / "languages"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "en.toml").write_text(text)


def test_uses_that_need_no_licenser_are_told_from_those_that_do(make_corpus):
    corpus = make_corpus(*POLARITY_USES, *OTHER_USES)
    found = is_polarity_use(corpus, *corpus.find_phrases(NPIS))
    expected = dict.fromkeys(POLARITY_USES, True) | dict.fromkeys(OTHER_USES, False)
    assert dict(zip(expected, found.tolist(), strict=True)) == expected


def test_the_not_npis_of_a_users_file_apply(workspace, make_corpus):
    write_language(workspace, '[rate]\nnot_npis = [{ npi = "any", after = "day" }]')
    corpus = make_corpus("Come any day.", "I lack any hope.")
    assert is_polarity_use(corpus, *corpus.find_phrases(NPIS)).tolist() == [False, True]


def test_npis_are_named_in_their_folded_form(make_corpus):
    corpus = make_corpus("At all, at all, ANY.")
    assert list(name_npis(corpus, *corpus.find_phrases(NPIS))) == ["at all", "at all", "any"]


def test_a_corpus_without_npis_has_no_uses(make_corpus):
    corpus = make_corpus("Dogs bark.")
    assert len(is_polarity_use(corpus, *corpus.find_phrases(NPIS))) == 0


def test_a_faulty_pattern_is_refused_with_the_name_of_its_file(workspace, make_corpus):
    write_language(workspace, '[licensing]\nuses = [{ after = "(" }]')
    corpus = make_corpus("I lack any hope.")
    with pytest.raises(DeoError, match=r"en\.toml"):
        is_polarity_use(corpus, *corpus.find_phrases(NPIS))
