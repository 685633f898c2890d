"""Which language a text is in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

PASSAGE = 1000
"""How many characters are judged at a time."""
FEWEST_WORDS = 8
SURE = 0.85

_ENGLISH = frozenset(
    """the and of to that it is was with not any they you she he we this have has had be are were from which what his
    her their but at by or there would did been who its our your them those these ever never nobody""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Guess:
    code: str
    is_clear: bool
    """Whether nearly all of the text is surely in this language."""

    @property
    def name(self) -> str:
        import iso639

        try:
            return iso639.Language.match(self.code).name.partition(" (")[0]
        except iso639.LanguageNotFoundError:
            return self.code


def guess_language(passages: Iterable[str]) -> Guess:
    """The language of most of some passages, by py3langid, which knows 140.

    Its model takes half a second to load, so text in which every fifth word is a common English one is spared that.
    """
    text = " ".join(passage[:PASSAGE] for passage in passages)
    words = regex.findall(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,3}|[\p{L}\p{M}]+", text.lower())
    if not words or 5 * sum(word in _ENGLISH for word in words) >= len(words):
        return Guess("en", bool(words))
    parts = [text[start : start + PASSAGE] for start in range(0, len(text), PASSAGE)]
    votes: Counter[str] = Counter()
    for part in parts:
        code, probability = _identifier().classify(part)
        votes[code] += probability * len(part)
    code, support = votes.most_common(1)[0]
    if code == "zxx":  # This is the code for what is no language at all.
        return Guess("en", False)
    return Guess(code, support >= SURE * len(text) and len(set(words)) >= FEWEST_WORDS)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
