"""Sentences as flat arrays, and what can be read off the spelling of each distinct word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, groupby

import numpy as np
import pandas as pd
import regex
from xxhash import xxh3_64_intdigest

from deoexplore.language.definition import Language

CHARACTER_SETS = {
    "upper": r"\p{Lu}",
    "lower": r"\p{Ll}",
    "number": r"\p{N}",
    "hyphen": r"\p{Pd}",
    "hiragana": r"\p{Hiragana}",
    "katakana": r"[\p{Katakana}ー]",
    "kanji": r"\p{Han}",
    "roman": r"\p{Latin}",
    "punctuation": r"\p{P}",
}
LONGEST_AFFIX = 4


def hashed(texts: Iterable[str]) -> np.ndarray:
    """A 64-bit number for each text, the same on every machine."""
    return np.array([xxh3_64_intdigest(text.encode(errors="replace")) for text in texts], np.uint64)


def joined(name: str, *columns: np.ndarray) -> np.ndarray:
    """A 64-bit number for each row of the columns, which differs from name to name."""
    key = hashed([name])
    for column in columns:
        key = (key ^ column.astype(np.uint64, copy=False)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key


@dataclass(frozen=True)
class Words:
    """Distinct spellings, each with its folded form and its lexeme."""

    written: list[str]
    forms: list[str]
    lexemes: list[str]

    @classmethod
    def of(cls, written: list[str], language: Language) -> "Words":
        forms = [language.fold(word) for word in written]
        return cls(written, forms, language.lemmatise(forms))

    @cached_property
    def traits(self) -> dict[str, np.ndarray]:
        """A number per word for everything that a feature may ask about it."""
        runs = [[kind for kind, _ in groupby(map(_kind, word))] for word in self.written]
        pairs = zip(self.forms, self.lexemes, strict=True)
        traits = {
            "bias": np.zeros(len(runs), np.uint64),
            "written": hashed(self.written),
            "word": hashed(self.forms),
            "lexeme": hashed(self.lexemes),
            "shape": hashed(map(" ".join, runs)),
            "outline": hashed(" ".join(kinds[:1] + kinds[-1:]) for kinds in runs),
            "inflection": hashed("" if form == lexeme else form[-1:] for form, lexeme in pairs),
        }
        for n in range(1, LONGEST_AFFIX + 1):
            traits[f"prefix{n}"] = hashed(form[:n] for form in self.forms)
            traits[f"suffix{n}"] = hashed(form[-n:] for form in self.forms)
        held = [{name for letter in word for name in _sets(letter)} for word in self.written]
        return traits | {name: np.array([name in sets for sets in held], np.uint64) for name in CHARACTER_SETS}


class Tokens:
    """Sentences end to end. A token's `word` indexes `words`; `before` and `after` count the rest of its sentence."""

    def __init__(self, sentences: Sequence[Sequence[str]], language: Language) -> None:
        lengths = np.array([len(sentence) for sentence in sentences], np.intp)
        self.word, written = pd.factorize(np.array(list(chain.from_iterable(sentences)), object))
        self.words = Words.of(written.tolist(), language)
        self.sentence = np.repeat(np.arange(len(lengths)), lengths)
        self.before = np.arange(len(self)) - (np.cumsum(lengths) - lengths)[self.sentence]
        self.after = lengths[self.sentence] - self.before - 1

    def __len__(self) -> int:
        return len(self.word)

    def shifted(self, column: np.ndarray, offset: int, outside: int = 1) -> np.ndarray:
        """What a column holds `offset` tokens further on, or `outside` where that is beyond the sentence."""
        if not offset:
            return column
        return np.where((self.before >= -offset) & (self.after >= offset), np.roll(column, -offset), outside)


@cache
def _sets(letter: str) -> tuple[str, ...]:
    return tuple(name for name, pattern in CHARACTER_SETS.items() if regex.match(pattern, letter))


@cache
def _kind(letter: str) -> str:
    """A letter's first character set. Punctuation stands for itself."""
    return next((name for name in _sets(letter) if name != "punctuation"), "letter" if letter.isalpha() else letter)
