"""The nouns that a word governs in a corpus, and the clauses that can be a test just as they stand.

A test is fair only if its noun is a bare plural or a mass noun, and its clause has no other operator. *Any* is never
used: *ready to support any plan* entails *any regional plan* by free choice, though *ready* is no DEO.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from deoexplore.semantics.entailment.occurrences import GERUND, INFINITIVE, NOUN, SUBJECT, Occurrence
from deoexplore.semantics.syntax.tree import ROOT, Tree

LONGEST_CLAUSE = 10
_SUBJECTS = {"i", "he", "she", "we", "they"}
_SAFE_AUXILIARIES = {"be", "have", "will", "shall", "to"}
"""After *must* or *should* a noun is generic: *we must protect children* entails *small children*."""
_AS_IF_BARE = {"any", "all", "such", "no"}
"""A noun that the word takes with one of these is natural there with no determiner, too."""


class Slot(NamedTuple):
    """A common noun in the word's frame."""

    lemma: str
    form: str
    is_bare: bool
    """Whether it stands with no determiner and no modifier."""
    modifier: str
    """The adjective just before it, if it has one."""


def slot(one: Occurrence) -> Slot | None:
    """The noun that fills the frame, unless it needs words after it, as in *acts of war*."""
    tree, noun = one.tree, _noun(one)
    if noun is None or tree.classes[noun] != "NOUN" or not tree.forms[noun].isalpha():
        return None
    if tree.form(noun + 1) in ("of", "to", "that") or tree.children(noun, "compound", "nummod"):
        return None
    before = {tree.forms[at] for at in tree.below(noun) if at < noun}
    is_plural = tree.tags[noun] != "NN" and tree.forms[noun] != tree.lemmas[noun]
    modifier = tree.forms[noun - 1] if noun - 1 in tree.children(noun, "amod") else ""
    is_bare = before <= _AS_IF_BARE and one.use.filler != SUBJECT
    return Slot(tree.lemmas[noun] if is_plural else tree.forms[noun], tree.forms[noun], is_bare, modifier)


def own_clause(one: Occurrence, operators: Collection[str]) -> range | None:
    """The words before the noun, if they and it make a short main clause with no other operator."""
    tree, noun = one.tree, _noun(one)
    verb = tree.heads[one.at] if tree.relations[one.at] == "pred" else one.at
    subjects = tree.children(verb, "nsubj")
    if noun is None or noun < one.at or tree.heads[verb] != ROOT or not subjects or "?" in tree.forms:
        return None
    if one.use.word_class == "noun" or tree.children(verb, "mark"):
        return None
    words = range(tree.first(subjects[0]), noun)
    is_whole = tree.form(noun + 1) in ("", ".", "!", ";") and tree.first(noun) == noun
    if not is_whole or not 0 < len(words) < LONGEST_CLAUSE or not _is_plain_subject(tree, subjects[0]):
        return None
    for at in words:
        is_operator = tree.forms[at] in operators or tree.lemmas[at] in operators
        is_modal = tree.relations[at] == "aux" and tree.lemmas[at] not in _SAFE_AUXILIARIES
        is_extra = tree.relations[at] in ("advmod", "conj", "dep", "punct", "advcl", "parataxis")
        if at != one.at and (is_operator or is_modal or is_extra):
            return None
    return words


def _noun(one: Occurrence) -> int | None:
    """The frame's own noun, or the object of its infinitive or gerund."""
    if one.filler is None or one.use.filler in (NOUN, SUBJECT):
        return one.filler
    objects: Sequence[int] = one.tree.children(one.filler, "obj")
    return objects[0] if one.use.filler in (INFINITIVE, GERUND) and objects == [one.filler + 1] else None


def _is_plain_subject(tree: Tree, subject: int) -> bool:
    """A pronoun, a name or a short definite phrase."""
    words = sorted(tree.below(subject))
    is_definite = tree.forms[words[0]] in ("the", "our", "my") or tree.classes[subject] == "PROPN"
    return tree.forms[subject] in _SUBJECTS or (is_definite and words[-1] == subject)
