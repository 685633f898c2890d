"""Words whose direction differs between the readings of a sentence, so that no arrow can be trusted."""

from collections.abc import Iterator, Sequence

from deoexplore.semantics.polarity.arguments import phrase
from deoexplore.semantics.polarity.scopes import DOWN, Ambiguity, Operator, is_word
from deoexplore.semantics.syntax.tree import ROOT, Tree

GENERIC, NEGATION, LONG_RUN = "generic reading", "scope of negation", "too long to parse"
"""The reasons for an ambiguity."""

_NEGATIONS = ("not", "n't", "cannot", "never")
_UNIVERSALS = ("all", "every", "everyone", "everybody", "everything")
_ASSERTING = {"because", "although", "though", "while", "since", "whereas", "so"}
"""The clause after one of these is taken to be true."""


def ambiguities(tree: Tree, operators: Sequence[Operator]) -> list[Ambiguity]:
    """The ambiguities of a sentence that has these operators, from left to right."""
    own = {at for operator in operators for at in operator.tokens}
    found = []
    for reason, positions in (*_subjects(tree, operators), *_long_runs(tree, operators)):
        if words := sorted(at for at in positions if at not in own and is_word(tree.forms[at])):
            found.append(Ambiguity(reason, tuple(words)))
    return sorted(found, key=lambda ambiguity: ambiguity.tokens)


def _subjects(tree: Tree, operators: Sequence[Operator]) -> Iterator[tuple[str, set[int]]]:
    """Subjects before a negation: *all that glitters is not gold*, and *smoking is not prohibited*."""
    for subject, relation in enumerate(tree.relations):
        verb = tree.heads[subject]
        if relation not in ("nsubj", "csubj") or verb < subject or not _is_statement(tree, verb):
            continue
        if not any(tree.forms[at] in _NEGATIONS for at in tree.children(verb, "advmod", "aux") if at > subject):
            continue
        openers = {tree.forms[at] for at in (subject, *tree.children(subject, "det", "predet"))}
        reversals = sum(one.tokens[0] > subject and one.scope.get(subject) == DOWN for one in operators)
        if reversals == 0 and not openers.isdisjoint(_UNIVERSALS):
            yield NEGATION, phrase(tree, subject, keeps_clauses=True)
        elif reversals == 2 and _is_gerund(tree, subject):
            yield GENERIC, phrase(tree, subject, keeps_clauses=True)


def _long_runs(tree: Tree, operators: Sequence[Operator]) -> Iterator[tuple[str, set[int]]]:
    """Where a run of words was parsed in parts, a scope that reaches the end of one part may go on in the next."""
    for part in tree.continuations:
        last = next(at for at in range(part[0] - 1, -1, -1) if is_word(tree.forms[at]) or at == 0)
        if any(last in operator.scope or last in operator.tokens for operator in operators):
            yield LONG_RUN, set(part)


def _is_statement(tree: Tree, verb: int) -> bool:
    """Whether a clause is asserted or reported, as a condition or a relative clause is not."""
    while tree.relations[verb] == "conj":
        verb = tree.heads[verb]
    marks = {tree.forms[at] for at in tree.children(verb, "mark")}
    if tree.relations[verb] == "advcl":
        return not marks.isdisjoint(_ASSERTING)
    is_main = tree.heads[verb] == ROOT or tree.relations[verb] in ("ccomp", "parataxis")
    return is_main and marks <= {"that"} and not tree.children(verb, "expl")


def _is_gerund(tree: Tree, subject: int) -> bool:
    """Whether a phrase begins with a word such as *smoking*, which a parser may take for a noun or a verb."""
    return tree.forms[subject].endswith("ing") and tree.first(subject) == subject and tree.classes[subject] != "PRON"
