"""A more specific phrase for a noun: a hyponym, or the noun with an adjective that picks out a kind."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.semantics.english.parser import english
from deoexplore.semantics.entailment.slots import Slot

WORDNET, LEARNED, MODIFIED = "WordNet", "learned", "modifier"
FEWEST_USES = 2
MOST_USES = 20_000
"""Of the commonest nouns, only so many occurrences are read."""
_DEPTH = 3
_VAGUE = """thing one other place part time way kind sort lot deal course fact area situation basis condition face
    hand affair matter care rate level point sense importance account effect use order light rise doubt term facility
    being eye mean step right nature life day year people man word side end case world regard respect mind nation"""
"""Nouns that mean little alone, or are mostly in idioms. This list and the next are model-chosen."""
_NO_KINDS = """comparative hypothetical theoretical fictional mythical legendary nominal titular symbolic virtual
    prospective poetic human general universal global common mutual"""
"""A comparative stranger need not be a stranger, and human suffering is hardly less than suffering."""


class Kind(NamedTuple):
    general: str
    specific: str
    """Both in the same number."""
    hypernym: str
    hyponym: str
    source: str


class Kinds:
    """Hyponyms for some nouns. A form is only ever one that the corpus has.

    Args:
        slots: The nouns that one word governs.
        learned: Hyponyms by hypernym, learned from the corpus.
    """

    def __init__(
        self, corpus: Corpus, slots: Sequence[Slot], wordnet: WordNet | None, learned: Mapping[str, Sequence[str]]
    ) -> None:
        self._corpus, self._slots, self._wordnet, self._learned = corpus, slots, wordnet, learned

    def best(self, slot: Slot) -> Kind | None:
        """A kind of the slot's noun, if the noun can stand with no determiner.

        A modifier that the corpus often has with this very word comes first, and then a hyponym.
        """
        if slot.lemma in _VAGUE.split():
            return None
        seen = Counter(other.modifier for other in self._slots if other.form == slot.form)
        adjectives = [word for word, count in seen.most_common() if count >= FEWEST_USES and _classifies(word)]
        kind = self._modified(slot, adjectives[0]) if adjectives else next(self._hyponyms(slot), None)
        return kind if kind and (slot.form != slot.lemma or _is_mass(self._words_before(slot.form))) else None

    def _modified(self, slot: Slot, adjective: str) -> Kind:
        return Kind(slot.form, f"{adjective} {slot.form}", slot.lemma, f"{adjective} {slot.lemma}", MODIFIED)

    def _hyponyms(self, slot: Slot) -> Iterator[Kind]:
        """Those that the corpus has in the slot's number, the commonest first."""
        forms = self._corpus.forms
        sources = dict.fromkeys(self._learned.get(slot.lemma, ()), LEARNED) | dict.fromkeys(
            self._below(slot.lemma), WORDNET
        )
        spellings = {word: word if slot.form == slot.lemma else _plural(word) for word in sources}
        counts = {word: int(forms.counts[at]) for word, form in spellings.items() if (at := forms.id(form))}
        for word in sorted(counts, key=counts.__getitem__, reverse=True)[:3]:
            if counts[word] >= FEWEST_USES and (slot.form != slot.lemma or _is_mass(self._words_before(word))):
                yield Kind(slot.form, spellings[word], slot.lemma, word, sources[word])

    def _below(self, noun: str) -> Iterator[str]:
        """WordNet's unambiguous words a little below a concrete noun. Abstract hyponyms seldom feel like kinds."""
        wordnet = self._wordnet
        if wordnet is None or english().vocabulary.entry(noun).kind not in ("thing", "stuff"):
            return
        senses = wordnet.senses(noun, attested=True)
        level = senses[:1] if len(senses) <= 3 else []
        for _ in range(_DEPTH):
            level = [below for sense in level for below in wordnet.hyponyms(sense)]
            for sense in level:
                for word in sense.words:
                    is_plain = (wordnet.senses(word, attested=True) or wordnet.senses(word)) == [sense]
                    is_other_class = any(wordnet.senses(word, name, attested=True) for name in ("verb", "adjective"))
                    if word.isalpha() and word.islower() and word != noun and is_plain and not is_other_class:
                        yield word

    def _words_before(self, form: str) -> Counter[str]:
        """What precedes a form where it ends a phrase. Capitalised uses, which may be names, are left out."""
        corpus, forms = self._corpus, self._corpus.forms
        wanted = forms.flags([form])[forms.of]
        wanted[wanted] = [word.islower() for word in corpus.vocabulary.written[wanted]]
        positions = corpus.find(wanted)
        window = forms.of[corpus.window(positions[:: len(positions) // MOST_USES + 1], 1, 1)]
        following = np.unique(window[:, 2])
        is_function_word = english().vocabulary.is_function_word
        enders = [at for at in following if not forms.is_word[at] or is_function_word(forms.words[at])]
        return Counter(forms.words[window[np.isin(window[:, 2], enders), 0]])


def _is_mass(before: Counter[str]) -> bool:
    """Whether a singular noun often follows a preposition directly, and seldom an article."""
    bare = sum(before[word] for word in ("of", "with", "without", "for", "against", "from", "much"))
    return bare >= FEWEST_USES and bare > 2 * (before["a"] + before["an"]) and bare > before["the"] / 3


def _classifies(adjective: str) -> bool:
    """Whether it picks out a kind, as *nuclear* does, unlike *alleged* or *large*."""
    return "classifying" in english().vocabulary.entry(adjective).features and adjective not in _NO_KINDS.split()


def _plural(noun: str) -> str:
    if irregular := english().vocabulary.irregular_forms.get((noun, "NNS")):
        return irregular
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
