"""Amounts that are bounded both ways, such as *about ten* or *half of*. They allow no entailment either way."""

from collections.abc import Sequence

from deoexplore.semantics.english.parser import english
from deoexplore.semantics.polarity.arguments import phrase, quantifier_body, restrictor
from deoexplore.semantics.syntax.tree import Tree

_SHARES = ("half", "percent", "%", "two-thirds", "one-third", "majority")
_MARKS = {*_SHARES, "between", "about", "around", "approximately", "roughly"}


def is_number(form: str) -> bool:
    return form[:1].isdigit() or english().vocabulary.is_number(form)


def is_bounded(forms: Sequence[str], at: int) -> bool:
    """Whether a word may mark an amount that is bounded both ways: *about ten*, *between five and ten*, *half of*."""
    if forms[at] not in _MARKS:
        return False
    following = [*forms[at + 1 : at + 4], "", "", ""]
    if forms[at] == "between":
        return is_number(following[0]) and following[1] == "and" and is_number(following[2])
    if forms[at] in _SHARES:
        return following[0] == "of" or (forms[at] == "half" and following[0] == "the")
    return is_number(following[0])


def counted(tree: Tree, at: int) -> set[int]:
    """What is counted, and what is said of it. Of a share such as *half of*, only the first: it may mean *at least*."""
    if tree.forms[at] in _SHARES:
        whole = at + 1 if tree.form(at + 1) == "of" else tree.heads[at]
        return phrase(tree, whole, after=at) if whole > at else set()
    number = at + 3 if tree.forms[at] == "between" else at + 1
    span, noun = range(at, number + 1), tree.heads[number]
    if at <= noun < number:
        noun = tree.heads[noun]  # The second number may hang from the first.
    is_modifier = tree.forms[at] == "between" or tree.relations[at] != "prep"
    if not is_modifier or noun < number or tree.relations[noun] not in ("nsubj", "obj"):
        return set()
    return {*span, *restrictor(tree, span, noun), *quantifier_body(tree, span, noun)}
