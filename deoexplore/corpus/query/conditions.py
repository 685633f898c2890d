"""Which tokens meet a condition. Regular expressions are tried on the vocabulary, once, and never on the text.

They run in RE2, which does not backtrack, so no expression can take long.
"""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from deoexplore.corpus.query.pattern import Combination, Comparison, Condition, QueryError
from deoexplore.corpus.vocabulary import Units, Vocabulary
from deoexplore.io.cleaning import clean
from deoexplore.language.folding import APOSTROPHES

ATTRIBUTES = {"word": "tokens", "lc": "tokens", "lemma": "tokens", "tag": "tag", "pos": "tag", "upos": "upos"}
"""What a condition can ask of a token, and the column of the index that answers it."""

WORD_LIKE = r".*[\pL\pN].*"
"""Matches any token that is not punctuation."""

_WHEN_MISSING = {
    "tag": "This corpus has no tags to search. Add a tagged corpus, or parse this one.",
    "upos": "This corpus has no UPOS to search. If its files have that column, add it again. Otherwise search by tag.",
}
_ESCAPE_OR_SET = regex.compile(r"\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]")
_LETTERS = r"\pL\pM\pN_"


class Attributes(Protocol):
    """What conditions need of a corpus."""

    columns: list[str]

    @property
    def vocabulary(self) -> Vocabulary: ...

    def units(self, unit: str) -> Units: ...

    def values(self, column: str) -> np.ndarray: ...


class Lookup:
    """A condition on one column of the index: a flag for each number that the column may hold."""

    def __init__(self, column: str, flags: np.ndarray) -> None:
        self.column = column
        self.flags = flags

    def holds(self, columns: Mapping[str, np.ndarray], positions: np.ndarray | slice) -> np.ndarray:
        """Whether the token at each position of a shard meets the condition."""
        return self.flags.take(columns[self.column][positions], mode="clip")


class Mixed:
    """A condition on several columns, such as a word with a certain tag."""

    def __init__(self, combination: Combination, tests: list["Test"]) -> None:
        self.combination = combination
        self.tests = tests

    def holds(self, columns: Mapping[str, np.ndarray], positions: np.ndarray | slice) -> np.ndarray:
        """Whether the token at each position of a shard meets the condition."""
        return _combined(self.combination, [test.holds(columns, positions) for test in self.tests])


Test = Lookup | Mixed


def test_for(condition: Condition, corpus: Attributes) -> Test:
    """Work out a condition for a corpus's vocabulary and tags."""
    if isinstance(condition, Comparison):
        return Lookup(ATTRIBUTES[condition.attribute], _flags(condition, corpus))
    tests = [test_for(part, corpus) for part in condition.conditions]
    if not tests:
        return Lookup("tokens", np.ones(len(corpus.vocabulary.counts), bool))
    lookups = [test for test in tests if isinstance(test, Lookup)]
    if len(lookups) == len(tests) and len({lookup.column for lookup in lookups}) == 1:
        return Lookup(lookups[0].column, _combined(condition, [lookup.flags for lookup in lookups]))
    return Mixed(condition, tests)


def _combined(combination: Combination, flags: list[np.ndarray]) -> np.ndarray:
    if combination.kind == "all":
        return np.logical_and.reduce(flags)
    either = np.logical_or.reduce(flags)
    return either if combination.kind == "any" else ~either


def _flags(comparison: Comparison, corpus: Attributes) -> np.ndarray:
    expression = APOSTROPHES.sub("'", clean(comparison.expression))
    if comparison.attribute == "word":
        written = pc.ascii_ltrim_whitespace(corpus.vocabulary.spaced)
        written = pc.replace_substring_regex(written, APOSTROPHES.pattern, "'")
        return _matching(written, expression, comparison.ignore_case)
    if comparison.attribute in ("lc", "lemma"):
        units = corpus.units("lemma" if comparison.attribute == "lemma" else "form")
        return _matching(units.texts, expression, ignore_case=True)[units.of]
    column = ATTRIBUTES[comparison.attribute]
    if column not in corpus.columns:
        raise QueryError(_WHEN_MISSING[column])
    return _matching(pa.array(corpus.values(column), pa.string()), comparison.expression, comparison.ignore_case)


def _matching(texts: pa.Array, expression: str, ignore_case: bool) -> np.ndarray:
    whole = f"^(?:{_for_all_scripts(expression)})$"
    return pc.match_substring_regex(texts, whole, ignore_case=ignore_case).to_numpy(zero_copy_only=False)


def _for_all_scripts(expression: str) -> str:
    r"""Let `\w` match the letters of every script, not only ASCII's, and `\ ` a space, which RE2 would refuse."""

    def rewritten(part: regex.Match[str]) -> str:
        if part[0].startswith("["):
            return regex.sub(r"\\.", lambda escape: _LETTERS if escape[0] == r"\w" else escape[0], part[0])
        return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]", "\\ ": " "}.get(part[0], part[0])

    return _ESCAPE_OR_SET.sub(rewritten, expression)


def problem_in(expression: str) -> str:
    """Why a regular expression cannot be used, or an empty string if it can."""
    try:
        pc.match_substring_regex(pa.array([""]), _for_all_scripts(expression))
    except pa.ArrowInvalid as error:
        cause = str(error).removeprefix("Invalid regular expression: ")
        return f"this is no regular expression that can be used ({cause})"
    return ""
