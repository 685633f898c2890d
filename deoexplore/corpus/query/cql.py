"""The query language of the Corpus Workbench and Sketch Engine, as far as it concerns tokens within a sentence."""

from functools import cache

import lark
import regex

from deoexplore.corpus.query import pattern
from deoexplore.corpus.query.conditions import ATTRIBUTES, problem_in
from deoexplore.corpus.query.pattern import (
    ANY_TOKEN,
    LONGEST_GAP,
    Combination,
    Comparison,
    Condition,
    Pattern,
    QueryError,
    Step,
)

_GRAMMAR = r"""
    start: choice ("within" ("s" | "<s/>" | "<s />"))? ";"?
    choice: sequence ("|" sequence)*
    sequence: (step | group)+
    group: "(" choice ")" [OPTIONAL]
    step: token [OPTIONAL | COUNTS | UNBOUNDED]
    token: "[" [any_of] "]" | bare
    bare: STRING [IGNORE_CASE]
    any_of: all_of ("|" all_of)*
    all_of: condition ("&" condition)*
    ?condition: comparison | negation | "(" any_of ")"
    negation: "!" condition
    comparison: NAME RELATION STRING [IGNORE_CASE]

    OPTIONAL: "?"
    COUNTS: /\{\s*(\d+\s*(,\s*\d*\s*)?|,\s*\d+\s*)\}/
    UNBOUNDED: "*" | "+"
    RELATION: "!=" | "="
    IGNORE_CASE: "%c"
    NAME: /[a-zA-Z_]+/
    STRING: /"(\\.|[^"\\])*"/
    %ignore /\s+/
"""
_EXPECTED = {
    "RSQB": "]",
    "RPAR": ")",
    "RELATION": "= or !=",
    "STRING": "text in double quotes",
    "NAME": "word, lemma or tag",
    "LSQB": "[",
    "AMPERSAND": "&",
    "VBAR": "|",
}
DEEPEST = 20
"""Brackets and negations may be nested so deep."""


def parse(query: str) -> Pattern:
    """Read a query such as `[lemma="rule"] []{0,2} "out"`."""
    query = regex.sub("[“”„]", '"', query)  # Word processors and phones curl the quotes.
    try:
        tree = _parser().parse(query)
    except lark.UnexpectedCharacters as error:
        problem = "this quote is never closed." if error.char == '"' else _expectation(error.allowed)
        raise QueryError(problem, query, error.pos_in_stream) from error
    except lark.UnexpectedToken as error:
        place = len(query) if error.token.type == "$END" else error.token.start_pos
        raise QueryError(_expectation(error.accepts or error.expected), query, place) from error
    if _depth(tree) > 3 * DEEPEST:
        raise QueryError(f"The query has more than {DEEPEST} levels of brackets.")
    try:
        return _ToPattern(query).transform(tree)
    except lark.exceptions.VisitError as error:
        raise error.orig_exc from None


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr")


def _expectation(terminals: set[str]) -> str:
    names = [name for terminal, name in _EXPECTED.items() if terminal in terminals]
    return f"expected {', or '.join(names)}." if names else "this is not part of the query language."


def _depth(tree: lark.Tree[lark.Token]) -> int:
    depths: dict[int, int] = {}
    for subtree in tree.iter_subtrees():  # Children come before their parents.
        depths[id(subtree)] = 1 + max((depths.get(id(child), 0) for child in subtree.children), default=0)
    return depths[id(tree)]


@lark.v_args(inline=True)
class _ToPattern(lark.Transformer[lark.Token, Pattern]):
    """Each method turns the grammar's rule of the same name into a part of the pattern."""

    def __init__(self, query: str) -> None:
        super().__init__()
        self._query = query

    def start(self, choice: Pattern) -> Pattern:
        return choice

    def choice(self, *sequences: Pattern) -> Pattern:
        return pattern.either(sequences)

    def sequence(self, *parts: Pattern) -> Pattern:
        return pattern.in_sequence(parts)

    def group(self, choice: Pattern, optional: lark.Token | None) -> Pattern:
        return pattern.either([choice, [()]]) if optional else choice

    def step(self, condition: Condition, repeats: lark.Token | None) -> Pattern:
        if repeats is None:
            return [(Step(condition),)]
        if repeats.type == "OPTIONAL":
            return [(Step(condition, 0, 1),)]
        least, comma, most = (part.strip() for part in repeats.strip("{}").partition(","))
        most = most if comma else least
        if not most.isdecimal() or int(most) > LONGEST_GAP:
            raise self._error(
                f"a token can be repeated at most {LONGEST_GAP} times, as in {{0,{LONGEST_GAP}}}.", repeats
            )
        if int(least or 0) > int(most):
            raise self._error("the smaller number comes first.", repeats)
        return [(Step(condition, int(least or 0), int(most)),)]

    def token(self, condition: Condition | None) -> Condition:
        return condition or ANY_TOKEN

    def bare(self, text: lark.Token, flag: lark.Token | None) -> Condition:
        return self._comparison("word", text, flag)

    def any_of(self, *conditions: Condition) -> Condition:
        return Combination("any", conditions)

    def all_of(self, *conditions: Condition) -> Condition:
        return Combination("all", conditions)

    def negation(self, condition: Condition) -> Condition:
        return Combination("none", (condition,))

    def comparison(self, name: lark.Token, relation: str, text: lark.Token, flag: lark.Token | None) -> Condition:
        if name.lower() not in ATTRIBUTES:
            raise self._error(f"a token has no {name}. Use one of: {', '.join(ATTRIBUTES)}.", name)
        comparison = self._comparison(name.lower(), text, flag)
        return comparison if relation == "=" else self.negation(comparison)

    def _comparison(self, attribute: str, text: lark.Token, flag: lark.Token | None) -> Comparison:
        expression = text[1:-1]
        if problem := problem_in(expression):
            raise self._error(f"{problem}. To find a mark itself, put \\ before it.", text)
        return Comparison(attribute, expression, ignore_case=flag is not None)

    def _error(self, problem: str, token: lark.Token) -> QueryError:
        return QueryError(problem, self._query, token.start_pos)
