"""A more specific noun for a slot, in the right number and with the right article."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log1p
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.wordnet import PERTAINS, WordNet
from deoexplore.semantics.entailment.slots import Slot
from deoexplore.semantics.entailment.usage import FEWEST_USES, Usage, Usages

WORDNET, LEARNED, MODIFIED = "WordNet", "learned", "modifier"
_TRUST = {WORDNET: 1.0, LEARNED: 0.5, MODIFIED: 0.0}
_DEPTH = 3
_COMMON = 5
_THINGS = frozenset([5, 6, 13, 20, 27])
"""The lexicographer files of animals, artifacts, food, plants and substances."""
_VAGUE = """thing one other place part time way kind sort lot deal course fact area situation basis condition face
    hand affair matter care rate level point sense importance account effect use order light rise doubt term
    facility"""
"""Nouns that mean little alone, or are mostly in idioms. The list is model-chosen."""
_HEDGES = """comparative hypothetical theoretical fictional mythical legendary nominal titular symbolic virtual
    prospective poetic"""
"""WordNet marks these as classifying, but a comparative stranger need not be a stranger. Model-chosen too."""


class Kind(NamedTuple):
    score: float
    general: str
    specific: str
    """Both as they go into the slot, with *a* or *an* if it has that."""
    hyponym: str
    source: str


class Kinds:
    """Hyponyms for some slots' nouns: WordNet's, learned ones, and the noun with a classifying modifier."""

    def __init__(
        self, corpus: Corpus, slots: Sequence[Slot], wordnet: WordNet | None, learned: Mapping[str, Sequence[str]]
    ) -> None:
        self._corpus, self._wordnet = corpus, wordnet
        self._hyponyms = {
            noun: dict.fromkeys(learned.get(noun, ()), LEARNED) | dict.fromkeys(self._below(noun), WORDNET)
            for noun in {slot.lemma for slot in slots} - set(_VAGUE.split())
        }
        heads = [phrase.split()[-1] for hyponyms in self._hyponyms.values() for phrase in hyponyms]
        usages = Usages(corpus, [*self._hyponyms, *heads])
        for noun, hyponyms in self._hyponyms.items():
            for modifier in filter(self._classifies, usages.modifiers(noun)):
                hyponyms.setdefault(f"{modifier} {noun}", MODIFIED)
        self._usage = cache(usages.of)

    def best(self, slot: Slot) -> Kind | None:
        """The hyponym that is most at home in the slot."""
        if slot.lemma not in self._hyponyms or (slot.is_stripped and not self._stands_alone(slot)):
            return None
        return max(self._fitting(slot), default=None)

    def _fitting(self, slot: Slot) -> Iterator[Kind]:
        """A hyponym fits if the corpus has it after the same word, or if it is common and plainly a kind."""
        general = _inflect(slot, slot.lemma, self._usage(slot.lemma))
        for hyponym, source in self._hyponyms[slot.lemma].items():
            usage = self._usage(hyponym)
            specific, governed = _inflect(slot, hyponym, usage), int(self._governed(slot, usage).sum())
            is_class = " " in hyponym and self._classifies(hyponym.split()[0]) and not hyponym.startswith("human ")
            is_plain = self._is_concrete(slot.lemma) or (is_class and not slot.is_stripped)
            is_safe = is_plain and usage.uses >= _COMMON and slot.article != "a"
            is_new = set(hyponym.split()).isdisjoint(slot.before.lower().split())
            if general and specific and is_new and (governed or is_safe):
                score = _TRUST[source] + 2 * bool(governed) + log1p(governed) / 2 + log1p(usage.uses) / 4
                yield Kind(score, general, specific, hyponym, source)

    def _governed(self, slot: Slot, usage: Usage) -> np.ndarray:
        return (usage.before == (self._corpus.lemmas.id(slot.governor) or -1)).any(axis=1)

    def _stands_alone(self, slot: Slot) -> bool:
        """Whether the corpus also has the noun here with no modifier before it: an arms race is no race."""
        language, usage = self._corpus.language, self._usage(slot.lemma)
        previous = ["a", "an"] if slot.article == "a" else [language.fold(slot.before.split()[-1])]
        is_bare = self._corpus.lemmas.flags(language.lemmatise(previous))[usage.before[:, -1]]
        return int((self._governed(slot, usage) & is_bare).sum()) >= FEWEST_USES

    def _below(self, noun: str) -> Iterator[str]:
        """WordNet's words a little below the noun's commonest sense, so far as a reader will take them that way."""
        if (wordnet := self._wordnet) is None:
            return
        level = wordnet.senses(noun)[:1]
        for _ in range(_DEPTH):
            level = [below for sense in level for below in wordnet.hyponyms(sense)]
            for sense, word in [(each, word) for each in level for word in each.words]:
                if word != noun and word.count(" ") < 2 and all(map(self._occurs, word.split())):
                    senses = wordnet.senses(word, attested=True) or wordnet.senses(word)
                    is_plain = senses == [sense] and self._is_concrete(noun) and not self._is_ambiguous(word)
                    if is_plain or word.endswith(f" {noun}"):
                        yield word

    def _occurs(self, word: str) -> bool:
        """As a lemma, or as a form that is no plural: *bars* will not be read as gymnasts' bars."""
        return bool(self._corpus.lemmas.id(word) or (self._corpus.forms.id(word) and not word.endswith("s")))

    def _is_concrete(self, noun: str) -> bool:
        """WordNet's abstract hyponyms, such as *conciliation* under *peace*, are seldom felt to be kinds."""
        senses = self._wordnet.senses(noun, attested=True) if self._wordnet else []
        return 0 < len(senses) <= 3 and senses[0].category in _THINGS

    def _is_ambiguous(self, word: str) -> bool:
        return any(self._wordnet and self._wordnet.senses(word, kind, attested=True) for kind in ("verb", "adjective"))

    def _classifies(self, adjective: str) -> bool:
        """Whether it picks out a kind, as *nuclear* does, unlike *alleged*, *large* or *French*."""
        if self._wordnet is None or adjective.endswith("ing") or adjective in _HEDGES.split():
            return False
        senses = self._wordnet.senses(adjective, "adjective")[:1]
        return any(symbol == PERTAINS and adjective in sense.words for sense in senses for symbol, *_ in sense.pointers)


def _inflect(slot: Slot, phrase: str, usage: Usage) -> str:
    """The phrase in the slot's number, or nothing if the corpus does not use it so."""
    if slot.is_plural:
        return usage.plural and " ".join([*phrase.split()[:-1], usage.plural])
    if slot.article == "a":
        return usage.article and f"{usage.article} {phrase}"
    return phrase if usage.is_mass or (slot.article == "any" and usage.article) else ""
