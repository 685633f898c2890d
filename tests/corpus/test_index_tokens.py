"""The indexer's short cuts give the tokens and sentences that the rules give when a plain loop applies them."""

import random
from itertools import pairwise

import pytest
import regex

from deoexplore.corpus import encoding_chunks
from deoexplore.corpus.encoding import encode_text
from deoexplore.language import tokeniser
from deoexplore.language.definition import Language, load_language

LANGUAGES = [
    *map(load_language, ["en", "ro", "de", "fi"]),
    Language("la", proclitics=["al"], enclitics=["que", "in'", "!?"], abbreviations=["al"]),
]
PARTS = [
    *[
        "a",
        "I",
        "o",
        "O",
        "n",
        "s",
        "t",
        "mi",
        "Mr",
        "al",
        "QUE",
        "in",
        "did",
        "é",
        "Ș",
        "ţi",
        "-İ,",
        "да",
        "語",
        "1",
        "50",
    ],
    *tokeniser.PLAIN_MARKS,
    *"...,,'’---\u2010ʼ`@×\u0301\u00ad\u200b",
    *[" "] * 12,
    *["\n", "\n", "\t"],
]


def plain_sentences(text, language, sentence_per_line):
    """Each sentence as its tokens, with a space before those that have one."""
    sentences = [[]]
    abbreviation = tokeniser.abbreviation_pattern(language.abbreviations)
    for line in text.split("\n"):
        if sentence_per_line or not language.tokenise(line):
            sentences.append([])
        for chunk in line.split():
            tokens = language.tokenise(chunk)
            sentences[-1] += [" " + token for token in tokens[:1]] + tokens[1:]
            is_end = regex.search(tokeniser.SENTENCE_END, chunk) and not regex.search(abbreviation, chunk)
            if is_end and not sentence_per_line:
                sentences.append([])
    return [sentence for sentence in sentences if sentence]


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
@pytest.mark.parametrize("sentence_per_line", [False, True])
def test_random_text_is_cut_as_by_a_plain_loop(monkeypatch, language, sentence_per_line):
    monkeypatch.setattr(encoding_chunks, "BLOCK_BYTES", 300)
    rng = random.Random(1)
    texts = ["".join(rng.choices(PARTS, k=rng.choice([0, 1, 5, 40, 400]))) for _ in range(300)]

    encoded = encode_text([text.encode() for text in texts], language, sentence_per_line)

    tokens = encoded.spellings.take(encoded.tokens).to_pylist()
    sentences = [tokens[start:stop] for start, stop in pairwise([*encoded.sentences, len(tokens)])]
    by_text = [sentences[first:stop] for first, stop in pairwise(encoded.sentences.searchsorted(encoded.pieces))]
    assert by_text == [plain_sentences(text, language, sentence_per_line) for text in texts]


@pytest.mark.parametrize(("text", "tokens"), [("", []), ("\u200b", []), ("a", [" a"]), ("a's", [" a", "'s"])])
def test_text_may_lack_either_kind_of_chunk(text, tokens):
    encoded = encode_text([text.encode()], load_language("en"), sentence_per_line=False)
    assert encoded.spellings.take(encoded.tokens).to_pylist() == tokens


def test_every_plain_letter_is_a_letter_that_needs_no_cleaning():
    language = load_language("fi")
    not_plain = regex.compile(tokeniser.not_plain_pattern([], []))
    words = [f"a{chr(code)}a" for code in range(0x21, 0x2100) if chr(code) not in tokeniser.PLAIN_MARKS]
    plain = [word for word in words if not not_plain.search(word)]
    assert len(plain) > 500
    encoded = encode_text([" ".join(plain).encode()], language, sentence_per_line=False)
    assert [token.strip() for token in encoded.spellings.to_pylist()] == language.tokenise(" ".join(plain)) == plain
