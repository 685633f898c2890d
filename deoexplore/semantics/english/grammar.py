"""The rules of `rules.txt`, compiled into one network of states for each phrase."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

_VARIABLES = {
    "{n}": ("sg", "pl"),
    "{f}": ("sg", "pl", "base", "ing", "en"),
    "{v}": ("sg", "pl", "base", "ing", "en", "pass"),
}
_ITEM = re.compile(r'(?:(?P<relation>\w+):)?(?P<symbol>"[^"]+"|[\w.]+)(?P<repeat>[?*]?)')


class Step(NamedTuple):
    """What reading a word or phrase leads to."""

    target: "State"
    relation: str
    cost: float


@dataclass(eq=False, slots=True)
class State:
    """A point part of the way through the rules for a phrase."""

    phrase: str
    steps: dict[str, list[Step]] = field(default_factory=dict)
    """The steps for each symbol that can come next: a phrase, a word class or a word in quotation marks."""
    is_final: bool = False
    first: int = 0
    """The word classes that can come next, one bit for each."""


class Grammar:
    """Rules, in the form that the chart parser needs."""

    def __init__(self, text: str) -> None:
        self._beginnings: dict[str, State] = {}
        self._states: dict[tuple[object, ...], State] = {}
        for phrase, items, cost in _rules(text):
            self._add(phrase, items, cost)
        states = [*self._beginnings.values(), *self._states.values()]
        classes = {symbol for state in states for symbol in state.steps} - self._beginnings.keys()
        if undefined := [symbol for symbol in classes if symbol[0].isupper()]:
            raise ValueError(f"No rule makes {undefined[0]}")
        self.first = {symbol: 1 << number for number, symbol in enumerate(sorted(classes))}
        """The word classes that can begin each symbol, one bit for each."""
        self._find_first(states)
        self.begun_by: dict[str, list[Step]] = {}
        """For each symbol, the first steps of the rules that begin with it."""
        self.corners: dict[str, list[tuple[str, float, int]]] = {}
        """For each phrase, the symbols that can begin it, each with its least cost and its `first`."""
        for phrase, state in self._beginnings.items():
            for symbol, steps in state.steps.items():
                self.begun_by.setdefault(symbol, []).extend(steps)
                least = min(step.cost for step in steps)
                self.corners.setdefault(phrase, []).append((symbol, least, self.first[symbol]))

    def _add(self, phrase: str, items: list[str], cost: float) -> None:
        """Rules that begin alike and cost the same share their states. The first step bears the cost."""
        beginning = self._beginnings.setdefault(phrase, State(phrase))
        reached = [beginning]
        for number, item in enumerate(items, 1):
            parts = _ITEM.fullmatch(item)
            if parts is None:
                raise ValueError(f"{item} is no item, in a rule for {phrase}")
            target = self._states.setdefault((phrase, cost, *items[:number]), State(phrase))
            sources = [*reached, target] if parts["repeat"] == "*" else reached
            for source, symbol in product(sources, _symbols(parts["symbol"])):
                step = Step(target, parts["relation"] or "", cost if source is beginning else 0)
                if step not in source.steps.setdefault(symbol, []):
                    source.steps[symbol].append(step)
            reached = [*reached, target] if parts["repeat"] else [target]
        for state in reached:
            state.is_final = True

    def _find_first(self, states: list[State]) -> None:
        is_growing = True
        while is_growing:
            found = {phrase: self.bits(state.steps) for phrase, state in self._beginnings.items()}
            is_growing = not found.items() <= self.first.items()
            self.first |= found
        for state in states:
            state.first = self.bits(state.steps)

    def bits(self, symbols: Iterable[str]) -> int:
        """The word classes that can begin any of these symbols."""
        bits = 0
        for symbol in symbols:
            bits |= self.first.get(symbol, 0)
        return bits


def _rules(text: str) -> Iterator[tuple[str, list[str], float]]:
    """Each rule, once for every value of its variables."""
    for line in text.splitlines():
        if not line or line.startswith("#"):
            continue
        spelt_out = [line]
        for variable, values in _VARIABLES.items():
            if variable in line:
                spelt_out = [rule.replace(variable, value) for rule in spelt_out for value in values]
        for rule in spelt_out:
            rule, _, cost = rule.partition(" $")
            phrase, _, *items = rule.split()
            yield phrase, items, float(cost or 0)


def _symbols(symbol: str) -> list[str]:
    return [f'"{word}"' for word in symbol.strip('"').split("|")] if symbol.startswith('"') else [symbol]
