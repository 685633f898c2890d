"""Words whose direction differs between the readings of a sentence, so that no arrow can be trusted."""

from collections.abc import Iterator, Sequence

from deoexplore.semantics.english.parser import english
from deoexplore.semantics.polarity.arguments import phrase
from deoexplore.semantics.polarity.scopes import DOWN, Ambiguity, Operator, is_word
from deoexplore.semantics.syntax.tree import ROOT, Tree

GENERIC, NEGATION, LONG_RUN = "generic reading", "scope of negation", "too long to parse"
"""The reasons for an ambiguity."""

_NEGATIONS = ("not", "n't", "cannot", "never")
_UNIVERSALS = ("all", "every", "everyone", "everybody", "everything")
_MODALS = ("can", "ca", "cannot", "may", "must", "should", "ought", "shall", "will", "wo")
_ATTITUDES = ("like", "love", "hate", "dislike", "fear", "enjoy", "prefer", "admire", "adore", "detest", "respect")
"""The bare object of one of these is a kind: *she loves dogs*."""
_AMOUNTS = {"many", "few", "fewer", "several", "most", "more", "less", "much", "little", "enough", "only", "various"}
_ASSERTING = {"because", "although", "though", "while", "since", "whereas", "so"}
"""The clause after one of these is taken to be true."""


def ambiguities(tree: Tree, operators: Sequence[Operator]) -> list[Ambiguity]:
    """The ambiguities of a sentence that has these operators, from left to right."""
    own = {at for operator in operators for at in operator.tokens}
    found = []
    for reason, positions in (*_subjects(tree, operators), *_objects(tree, operators), *_long_runs(tree, operators)):
        if words := sorted(at for at in positions if at not in own and is_word(tree.forms[at])):
            found.append(Ambiguity(reason, tuple(words)))
    return sorted(found, key=lambda ambiguity: ambiguity.tokens)


def _subjects(tree: Tree, operators: Sequence[Operator]) -> Iterator[tuple[str, set[int]]]:
    """Subjects that may be generic (*dogs bark*) or under a later negation (*all that glitters is not gold*)."""
    for subject, relation in enumerate(tree.relations):
        verb = tree.heads[subject]
        if relation not in ("nsubj", "csubj") or verb < subject or not _is_statement(tree, verb):
            continue
        openers = {tree.forms[at] for at in (subject, *tree.children(subject, "det", "predet"))}
        is_universal, is_indefinite = not openers.isdisjoint(_UNIVERSALS), not openers.isdisjoint(("a", "an"))
        is_bare = _is_bare(tree, subject)
        if not (is_universal or is_indefinite or is_bare):
            continue
        is_negated = any(tree.forms[at] in _NEGATIONS for at in tree.children(verb, "advmod", "aux") if at > subject)
        later = [one for one in operators if one.tokens[0] > subject and one.scope.get(subject) == DOWN]
        if len(later) == 1 or any(_is_determiner(one, tree.first(subject)) for one in operators):
            continue  # Smoking is prohibited. Dogs are not allowed.
        if (is_bare and _is_lasting(tree, verb)) or (is_indefinite and _is_definition(tree, verb)):
            yield GENERIC, phrase(tree, subject, keeps_clauses=True)
        elif is_negated and not later:
            yield NEGATION, phrase(tree, subject, keeps_clauses=True)


def _objects(tree: Tree, operators: Sequence[Operator]) -> Iterator[tuple[str, set[int]]]:
    """Bare objects that name a kind. Under an operator they are read as *any*: *she does not like dogs*."""
    for noun, relation in enumerate(tree.relations):
        verb = tree.heads[noun]
        if relation != "obj" or tree.lemmas[verb] not in _ATTITUDES or tree.is_verb(noun) or not _is_bare(tree, noun):
            continue
        is_wish = any(tree.forms[at] in ("would", "'d") for at in tree.children(verb, "aux"))
        if _is_statement(tree, verb) and not is_wish and not any(noun in one.scope for one in operators):
            yield GENERIC, phrase(tree, noun)


def _long_runs(tree: Tree, operators: Sequence[Operator]) -> Iterator[tuple[str, set[int]]]:
    """Where a run of words was parsed in parts, a scope that reaches the end of one part may go on in the next."""
    for part in tree.continuations:
        last = next(at for at in range(part[0] - 1, -1, -1) if is_word(tree.forms[at]) or at == 0)
        if any(last in operator.scope or last in operator.tokens for operator in operators):
            yield LONG_RUN, set(part)


def _is_determiner(operator: Operator, noun: int) -> bool:
    """Whether a quantifier that a parser has not attached to a noun is its determiner: *few, if any, students*."""
    return operator.word in _AMOUNTS and noun in operator.scope


def _is_statement(tree: Tree, verb: int) -> bool:
    """Whether a clause is asserted or reported. In a condition or a relative clause, a bare noun means *some*."""
    while tree.relations[verb] == "conj":
        verb = tree.heads[verb]
    marks = {tree.forms[at] for at in tree.children(verb, "mark")}
    if tree.relations[verb] == "advcl":
        return not marks.isdisjoint(_ASSERTING)
    is_main = tree.heads[verb] == ROOT or tree.relations[verb] in ("ccomp", "parataxis")
    return is_main and marks <= {"that"} and not tree.children(verb, "expl")


def _is_bare(tree: Tree, noun: int) -> bool:
    """Whether a phrase is a gerund, or a common noun with no determiner or number."""
    if tree.is_verb(noun):
        return tree.forms[noun].endswith("ing") and tree.first(noun) == noun
    if tree.classes[noun] != "NOUN" or tree.children(noun, "det", "predet", "poss", "nummod"):
        return False
    if any(tree.forms[at] in _AMOUNTS for at in (noun, *tree.children(noun, "amod", "advmod"))):
        return False
    return not english().vocabulary.is_function_word(tree.forms[noun])


def _is_lasting(tree: Tree, verb: int) -> bool:
    """Whether a clause may tell a habit or a property. Not so *dogs barked*, *are barking* or *are in the garden*."""
    verbs = sorted([verb, *tree.children(verb, "aux", "auxpass")])
    finite = tree.forms[verbs[0]]
    if finite in _MODALS:
        return True
    if len(verbs) > 1 and (tree.lemmas[verbs[0]] == "have" or tree.forms[verbs[1]].endswith("ing")):
        return False
    if tree.lemmas[verb] == "be":
        return bool(tree.children(verb, "pred"))
    is_present = finite in ("are", "'re", tree.lemmas[verbs[0]]) or (finite.endswith("s") and finite != "was")
    return is_present and tree.tags[verbs[0]] != "VBD" and finite not in ("could", "would", "might")


def _is_definition(tree: Tree, verb: int) -> bool:
    """Whether a clause says what something is: *a whale is a mammal*."""
    return tree.forms[verb] == "is" and any(tree.children(at, "det") for at in tree.children(verb, "pred"))
