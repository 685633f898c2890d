"""What WordNet says of a word, over all its senses: the terms that describe it, and the words that it is tied to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from deoexplore.knowledge.store import WordStore
from deoexplore.knowledge.wordnet import (
    ALSO,
    DERIVED,
    HYPERNYM,
    PERTAINS,
    SIMILAR,
    VERB_GROUP,
    WORD_CLASSES,
    Synset,
    WordNet,
)
from deoexplore.progress import Progress, silent

FORMAT = 3
"""Raise this whenever an entry would come out differently, so that those which are kept are made again."""
COLUMNS = ("terms", "broader", "synonyms", "definers", "antonyms", "classes")
TERM_FLATNESS = 0.3
"""Terms come from all senses almost alike: a sense's share is raised to this power."""
FADING = 0.7
"""Each word of a definition counts so much of the word before it, since a definition starts with its head."""
_NEGATIONS = {"not", "no", "without", "none", "neither", "nor"}
_PADDING = {"a", "an", "the", "to", "be", "of", "or"}
_REMARK = re.compile(r"\(.*?\)")
_WORD = re.compile("[a-z]+")

Weights = defaultdict[str, float]


class Entries:
    """The entries of some words. Each column gives weighted strings for each word.

    terms      its senses, their neighbours, its synonyms and the words of its definitions
    broader    the words for what it is a kind of, or is similar to
    synonyms   the words that share a sense with it
    definers   the words of its definitions
    antonyms   its direct opposites
    classes    its word classes, such as "verb"
    """

    def __init__(self, table: pa.Table) -> None:
        self._table = table

    def take(self, rows: np.ndarray) -> "Entries":
        return Entries(self._table.take(rows).combine_chunks())

    @property
    def is_listed(self) -> np.ndarray:
        """Whether WordNet has each word, as anything but a name."""
        return np.diff(self._table["terms"].chunk(0).offsets) > 0

    def matrix(self, column: str, strings: Sequence[str] | np.ndarray | None = None) -> sparse.csr_array:
        """Words × strings, with the weights of a column. By default the strings are all that the column holds.

        Of strings that are given twice, the first gets the weights.
        """
        entries = self._table[column].chunk(0)
        wanted = pc.unique(entries.keys) if strings is None else pa.array(strings, pa.string())
        places = pc.index_in(entries.keys, wanted).fill_null(-1).to_numpy()
        rows = np.repeat(np.arange(len(entries)), np.diff(entries.offsets))
        found = places >= 0
        weights = entries.items.to_numpy()[found]
        return sparse.csr_array((weights, (rows[found], places[found])), (len(entries), len(wanted)))


class Dictionary:
    """Makes entries from a WordNet, and keeps them in a file."""

    def __init__(self, wordnet: WordNet, path: Path) -> None:
        self._wordnet = wordnet
        self._store = WordStore(path, self._describe_all, "Looking words up in WordNet")
        self._definitions: dict[Synset, list[list[str]]] = {}
        self._lemmas = _Lemmas()

    def entries(self, words: Sequence[str], progress: Progress = silent) -> Entries:
        """The entries of one or more lemmas, in their order."""
        return Entries(self._store.rows(words, progress))

    def _describe_all(self, words: list[str]) -> pa.Table:
        entries = [self._describe(word) for word in words]
        kind = pa.map_(pa.string(), pa.float32())
        return pa.table({name: pa.array([entry[name] for entry in entries], kind) for name in COLUMNS})

    def _describe(self, word: str) -> dict[str, Weights]:
        entry: dict[str, Weights] = {name: defaultdict(float) for name in COLUMNS}
        wordnet = self._wordnet
        for sense, share in self._senses(word):
            broader = wordnet.related(sense, HYPERNYM, SIMILAR, VERB_GROUP)
            _add(entry["terms"], self._terms(sense), share**TERM_FLATNESS)
            _add(entry["broader"], (each for above in broader for each in above.words), share)
            _add(entry["synonyms"], sense.words, share)
            _add(entry["antonyms"], wordnet.antonyms(sense, word), share)
            entry["classes"][sense.word_class] += share
            for definer, weight in self._definers(sense).items():
                entry["definers"][definer] += share * weight
        for name in ("broader", "synonyms", "definers", "antonyms"):
            entry[name].pop(word, None)
        return entry

    def _senses(self, word: str) -> list[tuple[Synset, float]]:
        """Each sense with its likely share of the word's tokens. The nth has 1/n, or half that if it is unattested."""
        weights = {}
        for word_class in WORD_CLASSES:
            senses = self._wordnet.senses(word, word_class)
            attested = senses and self._wordnet.senses(word, word_class, attested=True)
            for number, sense in enumerate(senses, 1):
                if word in sense.words:
                    weights[sense] = (1 if sense in attested else 0.5) / number
        total = sum(weights.values())
        return [(sense, weight / total) for sense, weight in weights.items()]

    def _terms(self, sense: Synset) -> Iterator[str]:
        """A word that follows a negation is a term of its own, so that *not able* has nothing in common with *able*."""
        yield from [f"{sense.word_class} {sense.offset}"] * 2
        for symbol, word_class, offset in sense.pointers:
            if symbol in (HYPERNYM, SIMILAR, DERIVED, PERTAINS, VERB_GROUP, ALSO):
                yield f"{word_class} {offset}"
        words = dict.fromkeys(sense.words)
        for definition in self._defined(sense):
            mark = ""
            for word in definition:
                words[mark + word] = None
                mark = "¬" if word in _NEGATIONS else mark
        yield from words

    def _definers(self, sense: Synset) -> Weights:
        weights: Weights = defaultdict(float)
        for definition in self._defined(sense):
            for place, word in enumerate(word for word in definition if word not in _PADDING):
                weights[word] = max(weights[word], FADING**place)
        return weights

    def _defined(self, sense: Synset) -> list[list[str]]:
        """The lemmas of each of a sense's definitions, without its examples and remarks in brackets."""
        if sense not in self._definitions:
            text = _REMARK.sub("", sense.gloss.partition('"')[0].lower())
            parts = map(_WORD.findall, text.split(";"))
            self._definitions[sense] = [[self._lemmas[word] for word in part] for part in parts if part]
        return self._definitions[sense]


class _Lemmas(dict[str, str]):
    """The lemma of each word, which is worked out when it is first asked for."""

    def __missing__(self, word: str) -> str:
        import simplemma  # It is slow to import, and is not needed once the entries are kept.

        self[word] = simplemma.lemmatize(word, "en").lower()
        return self[word]


def _add(weights: Weights, strings: Iterable[str], weight: float) -> None:
    for string in strings:
        weights[string] += weight
