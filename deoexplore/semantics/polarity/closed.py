"""The scope of a closed-class operator, from what the language file's `[operators]` says of its arguments."""

from collections.abc import Mapping

from deoexplore.semantics.english.parser import english
from deoexplore.semantics.polarity import arguments
from deoexplore.semantics.polarity.constructions import Effects, each, only
from deoexplore.semantics.polarity.frames import Frames
from deoexplore.semantics.polarity.scopes import DOWN, NONE
from deoexplore.semantics.syntax.tree import Tree

FREE_CHOICE = ("any", "anyone", "anybody", "anything")
"""These are universal only outside the scope of any other operator: *anyone who sings wins*."""
_COUNTING = ("at most", "less than", "fewer than", "no more than", "not more than", "exactly", "precisely")
"""These are operators only before a number."""
_DENIED_AMOUNTS = (
    "all", "every", "everyone", "everybody", "everything", "many", "much", "a", "an", "one", "another", "even",
    "enough",
)  # fmt: skip
_ADVERBS_TOO = ("not", "n't", "hardly", "scarcely", "barely")
_PLACING = (
    "stand", "sit", "lie", "lay", "kneel", "bow", "appear", "bring", "put", "place", "set", "spread", "stretch", "hang",
)  # fmt: skip
"""After these verbs, *before* a person or thing means "in front of"."""


def is_idle(tree: Tree, span: range) -> bool:
    """Whether this is no operator here: ***no**, I sang*; *I wonder **if** she sang*; *a **little** dog*."""
    word, at = " ".join(tree.forms[span.start : span.stop]), arguments.top(tree, span)
    relation, head = tree.relations[at], tree.heads[at]
    if word in _COUNTING:
        return span.stop >= len(tree) or not (tree.classes[span.stop] == "NUM" or tree.relations[span.stop] == "nummod")
    if word == "if":
        return relation == "mark" and tree.relations[head] == "ccomp"
    if word == "before":
        return _is_in_front_of(tree, at)
    if word in ("few", "little", "most", "no"):
        is_adjective = any(other < at for other in tree.children(head if head > at else at, "det", "poss", "nummod"))
        is_count_noun = (
            word == "little" and head > at and tree.lemmas[head] != tree.forms[head] and tree.tags[head] != "NN"
        )
        is_degree = word != "no" and relation == "advmod"
        return is_adjective or is_count_noun or is_degree or relation == "discourse" or tree.classes[at] == "INTJ"
    return False


def _is_in_front_of(tree: Tree, before: int) -> bool:
    """Whether *before* tells a place: *he stood before the mirror*, *the case came before the court*."""
    verb = next((tree.lemmas[at] for at in tree.above(before) if tree.is_verb(at)), "")
    for noun in tree.children(before, "pobj"):
        kind = english().vocabulary.entry(tree.lemmas[noun]).kind
        if tree.is_verb(noun):
            return False
        if kind == "group" and verb in ("come", "go", "be"):
            return True
        is_concrete = kind in ("thing", "person", "group") or tree.classes[noun] == "PRON"
        return is_concrete and verb in _PLACING
    return False


def _disallowed(tree: Tree, span: range) -> set[int]:
    """The subject in *dogs are not allowed*, which means that they are prohibited."""
    verb = tree.heads[span.start]
    if verb < span.stop or tree.lemmas[verb] not in ("allow", "permit", "tolerate"):
        return set()
    return {at for at in Frames(tree, verb).scope("object") or () if at < span.start}


def effects_of(tree: Tree, span: range, table: Mapping[str, str]) -> Effects:
    """What the operator at `span` does to each word. `table` is its entry in `[operators]`."""
    word = " ".join(tree.forms[span.start : span.stop])
    if not table or is_idle(tree, span):
        return {}
    if word == "only":
        return only(tree, span.start)
    if word == "nor" or tree.relations[span.start] == "preconj":
        return each(arguments.conjunct(tree, span), DOWN) if word in ("neither", "nor") else {}
    if "complement" in table:
        is_only_if = word == "if" and tree.form(span.start - 1) == "only"
        return {} if is_only_if else each(arguments.opened_by(tree, span[-1]), table["complement"])
    noun = arguments.noun_of(tree, span)
    if noun is None:
        scope = arguments.adverb_body(tree, span) | _disallowed(tree, span)
        return each(scope, table["body"]) if "body" in table else {}
    if "restrictor" not in table and word not in _ADVERBS_TOO:
        return each(arguments.adverb_body(tree, span), table["body"])
    if word == "not" and tree.form(span.stop) not in _DENIED_AMOUNTS:
        return each(arguments.restrictor(tree, span, noun), DOWN)  # Not tea but coffee.
    effects = each(arguments.quantifier_body(tree, span, noun), table["body"]) if "body" in table else {}
    is_nearly_all = "body" not in table and tree.form(span.start - 1) in ("almost", "nearly", "virtually")
    on_restrictor = NONE if is_nearly_all else table.get("restrictor", DOWN)
    effects |= each(arguments.restrictor(tree, span, noun), on_restrictor)
    return effects | each(arguments.exception(tree, noun), NONE)
