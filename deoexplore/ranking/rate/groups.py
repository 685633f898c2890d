"""What `rate` ranks, and the groups of words that it shows apart because they are not finds."""

from dataclasses import dataclass

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.vocabulary import Units
from deoexplore.language.definition import Group
from deoexplore.licensing.patterns import matching
from deoexplore.work.cache import cached

WELL_KNOWN = "well-known DEOs"
NPIS = "NPIs"


@dataclass(frozen=True, eq=False)
class Grouping:
    """The corpus's units, with the same numbers, followed by the forms that were kept apart from their lemmas."""

    units: Units
    names: np.ndarray
    """The group of each unit, or "" for a unit that can be ranked."""


@cached
def group(corpus: Corpus, unit: str, npis: tuple[str, ...], well_known: tuple[str, ...]) -> Grouping:
    """Group before lemmatising, so that *largest* is not counted as *large*. A word joins the first group it can."""
    forms, lemmas, fold = corpus.forms, corpus.lemmas, corpus.language.fold
    rules = {WELL_KNOWN: Group(well_known), **corpus.language.rate.groups, NPIS: Group(npis)}
    by_form, by_lemma = {}, {}  # For each group, whether each token id belongs to it.
    for name, rule in rules.items():
        listed = [fold(word) for word in rule.words]
        by_form[name] = forms.flags(listed)[forms.of] | _inflected(corpus, rule.inflection, rule.unless_lemma)
        if name not in (WELL_KNOWN, NPIS):
            by_lemma[name] = lemmas.flags(listed)[lemmas.of]

    units = _with_forms_apart(corpus, corpus.units(unit), np.any(list(by_form.values()), axis=0))
    names = np.full(len(units), "", object)
    for members in (by_lemma, by_form):  # What is written last wins: a form over a lemma, and an earlier group.
        for name in reversed(members):
            names[units.of[members[name]]] = name
    return Grouping(units, names)


def _with_forms_apart(corpus: Corpus, units: Units, is_apart: np.ndarray) -> Units:
    """Units in which the flagged token ids count as their forms. A form that is no unit yet is added at the end."""
    spellings = corpus.forms.words[corpus.forms.of[is_apart]].tolist()
    new_words = sorted({word for word in spellings if units.id(word) is None})
    new_ids = {word: number for number, word in enumerate(new_words, len(units))}
    unit_of = units.of.copy()
    unit_of[is_apart] = [new_ids.get(word) or units.id(word) for word in spellings]
    return Units(np.append(units.words, np.array(new_words, object)), unit_of, units.token_counts)


@cached
def _inflected(corpus: Corpus, pattern: str, unless_lemma: str) -> np.ndarray:
    """For each token id, whether its form matches and its lemma does not: *finest*, but not *protest*."""
    forms, lemmas = corpus.forms, corpus.lemmas
    if not pattern:
        return np.zeros(len(forms.of), bool)
    inflected = forms.words[forms.of] != lemmas.words[lemmas.of]
    inflected[inflected] = matching(forms.words[forms.of[inflected]], pattern)
    inflected[inflected] = ~matching(lemmas.words[lemmas.of[inflected]], f"(?:{pattern})|(?:{unless_lemma})")
    return inflected
