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
    forms, units, fold = corpus.forms, corpus.units(unit), corpus.language.fold
    groups = {WELL_KNOWN: Group(well_known), **corpus.language.rate.groups, NPIS: Group(npis)}
    listed = {name: [fold(word) for word in rule.words] for name, rule in groups.items()}
    members = {
        name: forms.flags(listed[name])[forms.of] | _inflected(corpus, rule.inflection, rule.unless_lemma)
        for name, rule in groups.items()
    }
    apart = np.flatnonzero(np.any(list(members.values()), axis=0))
    spellings = forms.words[forms.of[apart]].tolist()
    added = {word: len(units) + n for n, word in enumerate(sorted({w for w in spellings if units.id(w) is None}))}
    of = units.of.copy()
    of[apart] = [added.get(word) or units.id(word) for word in spellings]
    units = Units(np.append(units.words, np.array(list(added), object)), of, units.token_counts)
    names = np.full(len(units), "", object)
    lemmas = corpus.lemmas
    for name in reversed(groups):
        names[of[lemmas.flags(listed[name])[lemmas.of] & (name not in (WELL_KNOWN, NPIS))]] = name
    for name in reversed(groups):
        names[of[members[name]]] = name
    return Grouping(units, names)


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
