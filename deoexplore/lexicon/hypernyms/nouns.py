"""The nouns of a corpus, numbered, and pairs of them as single integers."""

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.catalogue import is_english
from deoexplore.lexicon.hypernyms.names import Names
from deoexplore.semantics.syntax.columns import class_column, word_classes

NO_NOUN = -1
_NOT_A_NOUN, _AS_LEMMA, _AS_FORM, _AS_NAME = range(4)
"""The ways to read a token, of which its tag chooses one."""


def pack(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One sortable integer for each pair of numbers."""
    return first.astype(np.int64) << 32 | second


def unpack(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def swapped(pairs: np.ndarray) -> np.ndarray:
    """The same packed pairs, each the other way round."""
    first, second = unpack(pairs)
    return pack(second, first)


def locate(wanted: np.ndarray, among: np.ndarray) -> np.ndarray:
    """The index of each wanted integer among some distinct ones, or -1."""
    return pd.Index(among).get_indexer(pd.Index(wanted))


class Nouns:
    """A common noun is its lemma. A name is its form with a capital, so *Rose* is no *rose*.

    With `whole_names`, a name of several words is one noun. Version 0.1.0 learned without.

    An English noun tagged as singular is its own lemma: a lemmatiser that sees no tags makes *building* into *build*.
    """

    def __init__(self, corpus: Corpus, whole_names: bool = True) -> None:
        self._names = Names.of(corpus) if whole_names else Names.none()
        forms, lemmas, tags = corpus.forms, corpus.lemmas, corpus.values(class_column(corpus))
        titles = np.array([*(word.title() for word in forms.words), *self._names.spellings], object)
        spellings = np.concatenate([lemmas.words, forms.words, titles])
        numbers, self.words = pd.factorize(spellings)
        self._index = pd.Index(self.words, dtype=object)
        sections = np.cumsum([len(lemmas), len(forms), len(forms)])
        of_lemma, of_form, of_name, self._of_whole_name = np.split(numbers.astype(np.int32), sections)

        # A row for each way to read a token, and a column for each token id.
        as_lemma, as_form, as_name = of_lemma[lemmas.of], of_form[forms.of], of_name[forms.of]
        readings = np.array([np.full(len(forms.of), NO_NOUN), as_lemma, as_form, as_name])
        self._readings = np.where(forms.is_word[forms.of], readings, NO_NOUN).astype(np.int32)

        self.lemma_of = np.arange(len(self.words))
        """The number of each noun's lemma, which *Organizations* and *organization* share."""
        self.lemma_of[as_name] = as_lemma
        self.lemma_of[as_form] = as_lemma

        singular = "NN" if is_english(corpus.language) and corpus.vocabulary.given_lemmas is None else None
        classes = word_classes(corpus)
        is_noun = classes == "NOUN"
        conditions = [classes == "PROPN", is_noun & (tags == singular), is_noun]
        self._reading_of_tag = np.select(conditions, [_AS_NAME, _AS_FORM, _AS_LEMMA], _NOT_A_NOUN)

    def __len__(self) -> int:
        return len(self.words)

    def of(self, tokens: np.ndarray, tags: np.ndarray) -> np.ndarray:
        """The noun that each token is, or `NO_NOUN`. The tags are those of the `class_column`."""
        return self._readings[self._reading_of_tag[tags], tokens]

    def names_at(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of some positions in the corpus, the places of those that are in a name of several words, and its noun."""
        names = np.searchsorted(self._names.stops, positions, "right")
        places = np.flatnonzero(names < len(self._names.starts))
        places = places[self._names.starts[names[places]] <= positions[places]]
        return places, self._of_whole_name[names[places]]

    def name_starts(self, words: list[str]) -> np.ndarray:
        """Where in the corpus one of these nouns stands as a name of several words."""
        return self._names.starts[np.isin(self._of_whole_name, self.numbers(words))]

    def numbers(self, words: list[str]) -> np.ndarray:
        """The number of each word as it is spelt here, or `NO_NOUN`."""
        return self._index.get_indexer(pd.Index(words, dtype=object))

    def tokens(self, words: list[str]) -> np.ndarray:
        """For each token id, whether some tag would make it one of these nouns."""
        return (np.isin(self._readings, self.numbers(words)) & (self._readings != NO_NOUN)).any(axis=0)
