"""What a query asks for, whichever syntax it was typed in, and the limits that keep every search short."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from deoexplore.errors import DeoError

LONGEST_QUERY = 1000
"""A query has at most so many characters."""
LONGEST_GAP = 20
"""A token may be repeated at most so many times."""
LONGEST_MATCH = 40
"""A pattern may match at most so many tokens."""
MOST_ALTERNATIVES = 16
"""A pattern may have so many different sequences of tokens. Choices within one token are not counted."""


class QueryError(DeoError):
    """A query that cannot be read or is over a limit. `place` counts its characters from 0."""

    def __init__(self, problem: str, query: str = "", place: int | None = None) -> None:
        super().__init__(problem, query, place)
        self.problem = problem
        self.query = query
        self.place = place

    @property
    def message(self) -> str:
        if self.place is None:
            return self.problem
        marked = f"{self.query[: self.place][-30:]}▸{self.query[self.place :][:30]}"
        return f"The query cannot be read at character {self.place + 1} ({marked}): {self.problem}"


@dataclass(frozen=True)
class Comparison:
    """A token's attribute, such as its `lemma`, matches a regular expression as a whole."""

    attribute: str
    expression: str
    ignore_case: bool = False


@dataclass(frozen=True)
class Combination:
    """A token meets `all`, `any` or `none` of some conditions. Every token meets all of no conditions."""

    kind: Literal["all", "any", "none"]
    conditions: tuple["Condition", ...] = ()


Condition = Comparison | Combination
ANY_TOKEN = Combination("all")


@dataclass(frozen=True)
class Step:
    """From `least` to `most` tokens in a row that meet a condition."""

    condition: Condition
    least: int = 1
    most: int = 1


Steps = tuple[Step, ...]
Pattern = list[Steps]
"""A pattern matches wherever one of its sequences of steps does."""


def either(patterns: Iterable[Pattern]) -> Pattern:
    """The pattern that matches what any of these does. Sequences of one token become a single step."""
    sequences = list(dict.fromkeys(steps for pattern in patterns for steps in pattern))
    single = [steps for steps in sequences if len(steps) == 1 and steps[0].least == steps[0].most == 1]
    if len(single) > 1:
        merged = Step(Combination("any", tuple(steps[0].condition for steps in single)))
        sequences = [(merged,), *(steps for steps in sequences if steps not in single)]
    return _few_enough(sequences)


def in_sequence(patterns: Sequence[Pattern]) -> Pattern:
    """The pattern that matches each of these in turn."""
    sequences: Pattern = [()]
    for pattern in patterns:
        sequences = _few_enough([before + after for before in sequences for after in pattern])
    return sequences


def _few_enough(pattern: Pattern) -> Pattern:
    if len(pattern) > MOST_ALTERNATIVES:
        raise QueryError(
            f"The query stands for more than {MOST_ALTERNATIVES} different phrases. Search for them in parts."
        )
    return pattern


def check(pattern: Pattern) -> None:
    """Refuse a pattern that can match no token at all, or too many."""
    for steps in pattern:
        if not any(step.least for step in steps):
            raise QueryError("Everything in the query is optional. At least one token must be required.")
        if sum(step.most for step in steps) > LONGEST_MATCH:
            raise QueryError(f"The query could match more than {LONGEST_MATCH} tokens. Shorten it or its gaps.")
