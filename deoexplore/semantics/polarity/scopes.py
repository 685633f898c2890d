"""Operators with their scopes, and the polarity that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deoexplore.corpus.documents import Sentence

UP, DOWN, NONE, UNKNOWN = "up", "down", "none", "unknown"
ARROWS = {UP: "↑", DOWN: "↓", NONE: "=", UNKNOWN: "↕"}


def is_word(token: str) -> bool:
    return token.isalnum() or any(map(str.isalnum, token))


@dataclass(frozen=True)
class Operator:
    """One occurrence of an operator. Positions count from 0 in the sentence."""

    word: str
    tokens: tuple[int, ...]
    """Its own words, those of its frame among them."""
    scope: Mapping[int, str]
    """What it does to each word in its scope: `down` reverses, `none` blocks entailment, `unknown` cannot be told."""
    source: str

    @property
    def blocks(self) -> list[int]:
        """The part of the scope in which entailment runs neither way."""
        return [at for at, effect in self.scope.items() if effect == NONE]


@dataclass(frozen=True)
class Ambiguity:
    """Words whose direction cannot be told, because the sentence has two readings: *all that glitters is not gold*."""

    reason: str
    tokens: tuple[int, ...]


@dataclass(frozen=True)
class Marked:
    """A sentence with its operators. `basis` says what their scopes rest on: `dependencies` or `clauses`."""

    sentence: Sentence
    operators: Sequence[Operator]
    basis: str
    document: str = ""
    ambiguities: Sequence[Ambiguity] = ()

    @cached_property
    def polarity(self) -> list[str]:
        """`down` under an odd number of reversals, `up` under an even number, and `none` under any block.

        It is `unknown` where nothing blocks, but the effect of some operator cannot be told, or there is an ambiguity.
        """
        polarity = [UP] * len(self.sentence.words)
        for operator in self.operators:
            for at, effect in operator.scope.items():
                polarity[at] = _compose(effect, polarity[at])
        for ambiguity in self.ambiguities:
            for at in ambiguity.tokens:
                polarity[at] = _compose(UNKNOWN, polarity[at])
        return polarity

    @cached_property
    def gaps(self) -> list[str]:
        """What follows each token: a space, or nothing."""
        spaces = self.sentence.spaces or [True] * len(self.sentence.words)
        return [" " * space for space in spaces]

    @property
    def text(self) -> str:
        return "".join(word + gap for word, gap in zip(self.sentence.words, self.gaps, strict=True)).rstrip()

    @property
    def arrows(self) -> list[str]:
        """An arrow for each word. Punctuation and the operators themselves have none."""
        bare = {at for operator in self.operators for at in operator.tokens}
        return [
            ARROWS[polarity] if at not in bare and is_word(word) else ""
            for at, (word, polarity) in enumerate(zip(self.sentence.words, self.polarity, strict=True))
        ]

    def __str__(self) -> str:
        return "".join(map("".join, zip(self.sentence.words, self.arrows, self.gaps, strict=True))).rstrip()

    def quote(self, positions: Sequence[int]) -> str:
        """Some of the words, with … where others are left out."""
        text, words, gaps = "", self.sentence.words, self.gaps
        for previous, at in zip([None, *positions], positions, strict=False):
            if previous is not None:
                between = range(previous + 1, at)
                skips = any(is_word(words[n]) for n in between)
                text += " … " if skips else gaps[previous] + "".join(words[n] + gaps[n] for n in between)
            text += words[at]
        return text


def _compose(effect: str, polarity: str) -> str:
    for overriding in (NONE, UNKNOWN):
        if overriding in (effect, polarity):
            return overriding
    return DOWN if polarity == UP else UP


def reverse_once(operators: Sequence[Operator]) -> list[Operator]:
    """*Nor* adds no second reversal: it joins the *neither* before it, or takes over from another negation."""
    result: list[Operator] = []
    pair = None
    for operator in operators:
        if operator.word == "nor":
            if pair is not None:
                first = result[pair]
                tokens = first.tokens + operator.tokens
                scope = {at: DOWN for at in sorted({*first.scope, *operator.scope}) if at not in tokens}
                result[pair] = Operator("neither nor", tokens, scope, first.source)
                continue
            if result:
                kept = {at: effect for at, effect in result[-1].scope.items() if at not in operator.scope}
                result[-1] = replace(result[-1], scope=kept)
        if operator.word == "neither":
            pair = len(result)
        result.append(operator)
    return result


def nested(operators: Sequence[Operator]) -> list[Operator]:
    """An operator that reverses a passive reverses its subject back: *smoking↑ is not prohibited*."""
    result = list(operators)
    for place, inner in enumerate(operators):
        for n in range(place - 1, -1, -1):
            outer = result[n]
            if not (subject := [at for at in inner.scope if at < outer.tokens[0]]):
                break
            if (effect := outer.scope.get(inner.tokens[0])) and inner.word != "?":
                scope = {**dict.fromkeys(subject, effect), **outer.scope}
                result[n] = replace(outer, scope=dict(sorted(scope.items())))
    return result
