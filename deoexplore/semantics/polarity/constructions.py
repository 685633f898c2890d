"""Operators that are constructions, not words: questions, comparatives, superlatives, amounts, *too* and *only*."""

from collections.abc import Iterable, Iterator, Sequence

from deoexplore.semantics.english.parser import STOPS
from deoexplore.semantics.polarity import amounts
from deoexplore.semantics.polarity.arguments import adverb_body, noun_of, opened_by, phrase, quantifier_body, restrictor
from deoexplore.semantics.polarity.scopes import DOWN, NONE, UNKNOWN
from deoexplore.semantics.syntax.tree import ROOT, SUBJECTS, Tree

Effects = dict[int, str]
"""What an operator does to each position in its scope."""

_SUPERLATIVES = ("best", "worst", "least", "first", "last")
_INVERTED = ("had", "should", "were")
_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they", "there")
_ANY = {"any", "anyone", "anybody", "anything", "ever"}
_AUXILIARIES = {
    "is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "can", "ca", "could", "will", "wo", "would",
    "should",
}  # fmt: skip
_QUESTION_WORDS = ("who", "whom", "whose", "what", "which", "where", "when", "why", "how")
_ASKING = ("ask", "wonder", "inquire", "enquire")
_NEGATIONS = ("not", "n't", "cannot", "hardly", "scarcely", "never")


def each(positions: Iterable[int], effect: str) -> Effects:
    return dict.fromkeys(positions, effect)


def may_begin(forms: Sequence[str], lemmas: Sequence[str], at: int) -> bool:
    """Whether a word could mark a construction. This needs no tree."""
    form, previous = forms[at], forms[at - 1] if at else ""
    if _is_asked(forms, lemmas, at) or _may_be_unmarked_question(forms, at) or amounts.is_bounded(forms, at):
        return True
    if form == "as":
        return "as" in forms[max(at - 6, 0) : at]
    if form in _INVERTED:
        is_first = not previous.isalpha() or previous in ("and", "but")
        return is_first or any(following in _PRONOUNS for following in forms[at + 1 : at + 2])
    return form in ("?", "than", "too", "whether", *_SUPERLATIVES) or (form.endswith("est") and lemmas[at] != form)


def constructions(tree: Tree, taken: set[int]) -> Iterator[tuple[int, Effects]]:
    """The word that marks each construction, and its effects. The `taken` words are parts of other operators."""
    for at, form in enumerate(tree.forms):
        if at in taken:
            continue
        if form == "?":
            yield at, each(_question(tree, at), UNKNOWN)
        elif form == "whether" or (form == "if" and tree.relations[tree.heads[at]] == "ccomp"):
            yield at, each(opened_by(tree, at), UNKNOWN)
        elif _is_asked(tree.forms, tree.lemmas, at):
            yield at, each(_reported_question(tree, at), UNKNOWN)
        elif _may_be_unmarked_question(tree.forms, at) and _is_inverted_main_clause(tree, at):
            yield at, each(range(len(tree)), UNKNOWN)
        elif _undoes_negation(tree, at):
            yield at, each(phrase(tree, at, after=at), DOWN)
        elif amounts.is_bounded(tree.forms, at):
            yield at, each(amounts.counted(tree, at), NONE)
        elif form in ("than", "as"):
            yield at, _comparison(tree, at)
        elif form == "too":
            yield at, each(_excess(tree, at), DOWN)
        elif form in _INVERTED:
            yield at, each(_inverted_condition(tree, at), DOWN)
        elif form in (*_SUPERLATIVES, "most") or form.endswith("est"):
            yield at, each(_superlative(tree, at), DOWN)


def only(tree: Tree, at: int) -> Effects:
    """*Only* blocks its focus, and reverses the rest of the clause. In *the only dog*, it reverses the noun phrase."""
    span, head = range(at, at + 1), tree.heads[at]
    if head == ROOT or tree.form(at + 1) in ("just", "too"):
        return {}
    if (noun := noun_of(tree, span)) is not None:
        focus = restrictor(tree, span, noun)
        if any(word < at for word in tree.children(noun, "det", "poss")) and tree.form(at - 1) != "an":
            return each(focus, DOWN)
        # *Ever* is never the focus itself, wherever a parser has put the end of a relative clause.
        focus_or_ever = {word: DOWN if tree.forms[word] == "ever" else NONE for word in focus}
        is_exact = amounts.is_number(tree.form(at + 1))  # "Only five came" says that five did, and that no more did.
        return each(quantifier_body(tree, span, noun), NONE if is_exact else DOWN) | focus_or_ever
    following = at + 1
    if following < len(tree) and tree.relations[following] in ("prep", "mark") and tree.forms[following] != "that":
        return _only_circumstance(tree, at)
    return each(adverb_body(tree, span), UNKNOWN)  # Only stress would tell the focus of "she only reads novels".


def _only_circumstance(tree: Tree, at: int) -> Effects:
    """*She sings↓ only on Sundays=*. After *only if*, the condition stays upward."""
    opener = at + 1
    head = tree.heads[opener] if tree.relations[opener] == "mark" else opener
    focus = tree.below(head)
    effects = {} if tree.forms[opener] == "if" else each(focus, NONE)
    verb = next(filter(tree.is_verb, tree.above(head)[1:]), None)
    if verb is None:
        return effects
    clause = phrase(tree, verb, min(at, verb - 1), lambda child: tree.relations[child] == "conj")
    return effects | each(clause - focus, DOWN)


def _question(tree: Tree, mark: int) -> range:
    """From the last stop or opening quotation mark. Of *she sang, didn't she?* only the tag is asked."""
    start = mark
    while start > 0 and tree.forms[start - 1] not in ("?", "!", ";", ":", "“", "``"):
        is_stop = tree.forms[start - 1] in STOPS and tree.forms[start - 1] != "."
        if is_stop or (tree.forms[start - 1] == '"' and tree.form(start - 2) == ","):
            break
        start -= 1
    for comma in range(max(mark - 4, start + 2), mark - 2):
        if tree.forms[comma] == "," and tree.forms[comma + 1] in _AUXILIARIES:
            return range(comma, mark)
    return range(start, mark)


def _is_asked(forms: Sequence[str], lemmas: Sequence[str], at: int) -> bool:
    """Whether a word such as *who* follows a verb of asking, or its pronoun: *she asked him who sang*."""
    if forms[at] not in _QUESTION_WORDS or at == 0:
        return False
    has_pronoun = at > 1 and forms[at - 1] in ("me", "you", "him", "her", "us", "them")
    return lemmas[at - 2 if has_pronoun else at - 1] in _ASKING


def _reported_question(tree: Tree, at: int) -> set[int]:
    """The clause that a question word opens."""
    clause = next((word for word in tree.above(at) if word > at and tree.is_verb(word)), at)
    return phrase(tree, clause, after=at)


def _may_be_unmarked_question(forms: Sequence[str], at: int) -> bool:
    """Whether a typed example opens with an auxiliary, and has no mark at its end: *did the dog bark*."""
    return at == 0 and forms[at] in _AUXILIARIES and forms[-1].isalpha()


def _is_inverted_main_clause(tree: Tree, at: int) -> bool:
    """Whether a word is the auxiliary of a main clause, before its subject. Not so in *Will Smith won*."""
    clause = tree.heads[at] if tree.relations[at] in ("aux", "auxpass") else at
    has_later_subject = any(subject > at for subject in tree.children(clause, *SUBJECTS))
    return tree.is_verb(at) and tree.heads[clause] == ROOT and has_later_subject


def _undoes_negation(tree: Tree, at: int) -> bool:
    """Whether a verb reverses a second time: she who *cannot help laughing* or *cannot wait to laugh* will laugh."""
    previous, following = tree.form(at - 1), tree.form(at + 1)
    if previous not in _NEGATIONS:
        return False
    verb = tree.lemmas[at]
    is_gerund = following.endswith("ing") and not following.endswith("thing")
    if verb == "wait":
        is_unable = previous == "cannot" or tree.form(at - 2) in ("can", "ca", "could")
        is_literal = not {"longer", "forever"}.isdisjoint(tree.forms[at:])
        return is_unable and following == "to" and not is_literal
    if verb == "help":
        return is_gerund or following == "but"
    return (verb in ("stop", "cease", "quit") and is_gerund) or (verb in ("cease", "hesitate") and following == "to")


def _comparison(tree: Tree, at: int) -> Effects:
    """A clause after *than* is downward. A bare noun phrase may be either way, and so may what is counted."""
    relation = tree.relations[at]
    if relation not in ("mark", "prep"):
        return {}
    earlier = range(max(at - 6, 0), at - 1)
    if tree.forms[at] == "as" and not any(
        tree.forms[word] == "as" and tree.relations[word] == "advmod" for word in earlier
    ):
        return {}
    compared = opened_by(tree, at)
    is_downward = relation == "mark" or any(tree.forms[word] in _ANY for word in compared)
    effects: Effects = {}
    for word in range(max(at - 8, 0), at):
        if tree.forms[word] not in ("more", "fewer", "less") or tree.relations[word] not in ("det", "amod"):
            continue
        noun = tree.heads[word]
        if tree.relations[noun] == "nsubj":  # In "more dogs than cats bark", both are said to bark.
            effects |= each(quantifier_body(tree, range(word, word + 1), noun), UNKNOWN)
        if tree.forms[word] != "more":
            effects |= each(range(word + 1, at), DOWN)
    return effects | each(compared, DOWN if is_downward else UNKNOWN)


def _excess(tree: Tree, too: int) -> set[int]:
    """What something is too much for: *too tired **to sing***, *too heavy **for a child***."""
    if tree.heads[too] < too or tree.form(too - 1) in ("only", "all"):
        return set()
    for at in range(too + 2, min(too + 6, len(tree))):
        if not tree.forms[at].isalpha():
            break
        if tree.forms[at] == "for" or (tree.forms[at] == "to" and tree.relations[at] == "aux"):
            scope = opened_by(tree, at)
            after = max(scope, default=at) + 1
            return scope | (opened_by(tree, after) if tree.form(after) == "to" else set())
    return set()


def _inverted_condition(tree: Tree, at: int) -> set[int]:
    """*Had **she sung**, we would have stayed.*"""
    clause = tree.heads[at] if tree.relations[at] == "aux" else at
    is_inverted = tree.first(clause) == at and any(subject > at for subject in tree.children(clause, "nsubj"))
    return phrase(tree, clause, after=at) if is_inverted and tree.relations[clause] == "advcl" else set()


def _superlative(tree: Tree, at: int) -> set[int]:
    """*The tallest **boy who ever sang***. *First* and *last* count only with a clause: not so in *last week*."""
    form = tree.forms[at]
    adjective = tree.heads[at] if form in ("most", "least") and tree.relations[at] == "advmod" else at
    noun = tree.heads[adjective]
    if adjective < at or noun < adjective or tree.relations[adjective] != "amod":
        return set()
    if not any(tree.forms[word] not in ("a", "an") for word in tree.children(noun, "det", "poss")):
        return set()
    if form in ("first", "last"):
        is_superlative = bool(tree.children(noun, "relcl", "acl"))
    else:
        is_superlative = not form.endswith("est") or form == "best" or tree.tags[at] == "JJS" or tree.lemmas[at] != form
    return restrictor(tree, range(at, adjective + 1), noun) if is_superlative else set()
