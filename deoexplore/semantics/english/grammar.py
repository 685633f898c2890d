"""The rules of `rules.txt`, compiled into one network of states for each phrase."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from deoexplore.semantics.english.rows import Runs, take

_VARIABLES = {
    "{n}": ("sg", "pl"),
    "{f}": ("sg", "pl", "base", "ing", "en"),
    "{v}": ("sg", "pl", "base", "ing", "en", "pass"),
}
_ITEM = re.compile(r'(?:(?P<relation>\w+):)?(?P<symbol>"[^"]+"|[\w.]+)(?P<repeat>[?*]?)')


class Steps(NamedTuple):
    """Each row leads from one state to another, by reading a symbol: a phrase, a word class or a quoted word."""

    source: np.ndarray
    symbol: np.ndarray
    target: np.ndarray
    relation: np.ndarray
    """That of what is read to the head of the phrase, as a number in `Grammar.relations`."""
    cost: np.ndarray


class Word(NamedTuple):
    """A word's readings, as the chart parser needs them."""

    symbols: np.ndarray
    costs: np.ndarray
    can_start: np.ndarray
    """For each symbol of the grammar, whether it can start with this word."""


class _Network:
    """The states of all rules, by number. A state is a point part of the way through the rules for a phrase."""

    def __init__(self) -> None:
        self.states: dict[tuple, int] = {}
        """A state's key is its phrase, and then the cost of its rules and the items that lead to it."""
        self.steps: list[tuple[int, str, int, str, float]] = []
        self.final: set[int] = set()

    def add(self, phrase: str, items: list[str], cost: float) -> None:
        """Add a rule. Rules that begin alike and cost the same share their states. The first step bears the cost."""
        beginning = self._state(phrase)
        reached = [beginning]
        for number, item in enumerate(items, 1):
            parts = _ITEM.fullmatch(item)
            if parts is None:
                raise ValueError(f"{item} is no item, in a rule for {phrase}")
            target = self._state(phrase, cost, *items[:number])
            sources = [*reached, target] if parts["repeat"] == "*" else reached
            for source, symbol in product(sources, _symbols(parts["symbol"])):
                self.steps.append((source, symbol, target, parts["relation"] or "", cost if source == beginning else 0))
            reached = [*reached, target] if parts["repeat"] else [target]
        self.final.update(reached)

    def _state(self, *key: object) -> int:
        return self.states.setdefault(key, len(self.states))


class Grammar:
    """Rules, as the tables that the chart parser needs. Symbols are numbered, with the phrases first."""

    def __init__(self, text: str) -> None:
        network = _Network()
        for phrase, items, cost in _rules(text):
            network.add(phrase, items, cost)
        sources, symbols, targets, relations, costs = zip(*dict.fromkeys(network.steps), strict=True)
        self.phrases = list(dict.fromkeys(key[0] for key in network.states))
        classes = sorted(set(symbols) - set(self.phrases))
        if undefined := [name for name in classes if name[0].isupper()]:
            raise ValueError(f"No rule makes {undefined[0]}")
        self.symbols = [*self.phrases, *classes]
        self.numbers = {name: number for number, name in enumerate(self.symbols)}
        self.relations = sorted(set(relations))
        """The first is empty: such a part belongs to the phrase itself."""
        self.phrase_of = np.array([self.numbers[key[0]] for key in network.states])
        self.is_final = np.isin(np.arange(len(network.states)), list(network.final))

        steps = Steps(
            source=np.array(sources),
            symbol=np.array([self.numbers[name] for name in symbols]),
            target=np.array(targets),
            relation=np.array([self.relations.index(name) for name in relations]),
            cost=np.array(costs, float),
        )
        is_beginning = np.array([len(key) == 1 for key in network.states])
        first_steps, later_steps = take(steps, is_beginning[steps.source]), take(steps, ~is_beginning[steps.source])
        self.first_steps = take(first_steps, first_steps.symbol.argsort(kind="stable"))
        """The steps that begin a rule, in the order of their symbols."""
        self.later_steps = take(later_steps, later_steps.source.argsort(kind="stable"))
        """The other steps, in the order of their sources."""
        self.later_step_runs = Runs.of(np.bincount(later_steps.source, minlength=len(network.states)))

        corner_costs = self._corner_costs()
        self.corner_costs = corner_costs[:, : len(self.phrases)].copy()
        """For a symbol and a phrase, the least cost of the rules by which the symbol starts with that phrase."""
        self._can_start = np.isfinite(corner_costs).T.copy()

    def word(self, costs: Mapping[str, float]) -> Word:
        """A word that has these classes, at these costs. A class that no rule names is left out."""
        known = {self.numbers[name]: cost for name, cost in costs.items() if name in self.numbers}
        symbols = np.array(list(known), int)
        return Word(symbols, np.array(list(known.values()), float), self._can_start[symbols].any(axis=0))

    def _corner_costs(self) -> np.ndarray:
        """The least cost from each symbol down to each that can be its left corner, by Floyd and Warshall's method."""
        costs = np.full((len(self.symbols), len(self.symbols)), np.inf)
        np.fill_diagonal(costs, 0)
        steps, phrases = self.first_steps, len(self.phrases)
        np.minimum.at(costs, (self.phrase_of[steps.target], steps.symbol), steps.cost)
        for between in range(phrases):
            costs[:phrases] = np.minimum(costs[:phrases], costs[:phrases, [between]] + costs[between])
        return costs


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
