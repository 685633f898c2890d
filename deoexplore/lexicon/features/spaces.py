"""Every respect in which a list of lexemes can be compared, given a corpus and the resources at hand."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.catalogue import RESOURCES, Resources, is_english
from deoexplore.knowledge.catvar import Lexeme
from deoexplore.lexicon.features import descriptions
from deoexplore.lexicon.features.similarity import Space, bag_vectors, company_vectors, condense, share_vectors
from deoexplore.lexicon.features.usage import Usage

NEEDS = {
    "ngrams": "",
    "affixes": "",
    "catvar": "catvar",
    "family": "catvar",
    "wordnet": "wordnet",
    "kinds": "wordnet",
    "relatives": "wordnet",
    "definitions": "wordnet",
    "meaning": "wordnet",
    "words": "corpus",
    "company": "corpus",
    "tagger": "tags",
    "chunker": "parse",
    "dependency": "parse",
    "frames": "parse",
}
"""What each feature cannot be had without."""
_FROM_CORPUS = {"corpus": set(), "tags": {"tag"}, "parse": {"tag", "head", "relation"}}
"""The needs that a corpus meets, with the columns that it must have for each."""

_DESCRIPTIONS: dict[str, Callable[..., list[str]]] = {
    "ngrams": descriptions.ngrams,
    "affixes": descriptions.affixes,
    "catvar": descriptions.derivations,
    "family": descriptions.family,
    "kinds": descriptions.kinds,
    "relatives": descriptions.relatives,
    "definitions": descriptions.definitions,
}
_USAGES = {
    "words": Usage.words,
    "tagger": Usage.tagger,
    "chunker": Usage.chunker,
    "dependency": Usage.dependency,
    "frames": Usage.frames,
}


def at_hand(corpus: Corpus | None, resources: Resources) -> set[str]:
    """The features whose needs are met. WordNet and CatVar are for English."""
    met = {""}
    if corpus is None or is_english(corpus.language):
        met |= set(filter(resources.has, RESOURCES))
    if corpus is not None:
        met |= {need for need, wanted in _FROM_CORPUS.items() if wanted <= set(corpus.columns)}
    return {name for name, need in NEEDS.items() if need in met}


class Features:
    """Makes each space when it is first asked for."""

    def __init__(self, lexemes: Sequence[Lexeme], corpus: Corpus | None, resources: Resources) -> None:
        self.lexemes, self.corpus, self.resources = lexemes, corpus, resources
        self._tokens: int | None = None
        self._spaces: dict[str, Space] = {}
        self._vectors: dict[str, sparse.csr_array] = {}

    def limit(self, tokens: int) -> None:
        """From now on, read only the first tokens of the corpus."""
        self._tokens = tokens
        self._spaces = {name: space for name, space in self._spaces.items() if NEEDS[name] not in _FROM_CORPUS}
        vars(self).pop("usage", None)

    @cached_property
    def usage(self) -> Usage:
        assert self.corpus is not None
        return Usage(self.corpus, self.lexemes, self._tokens)

    def __getitem__(self, name: str) -> Space:
        if name not in self._spaces:
            self._spaces[name] = self._space(name)
        return self._spaces[name]

    def _space(self, name: str) -> Space:
        if name == "meaning":
            both = sparse.hstack([self._bags("relatives"), self._bags("definitions")], format="csr")
            return Space(condense(sparse.csr_array(both), 128))
        if name == "company":
            return Space(condense(company_vectors(self.usage.company()), 64, self.usage.counts))
        if name in _USAGES:
            return Space(share_vectors(_USAGES[name](self.usage)), self.usage.counts)
        return Space(self._bags(name))

    def _bags(self, name: str) -> sparse.csr_array:
        if name not in self._vectors:
            describe = _DESCRIPTIONS[name]
            if resource := NEEDS[name]:
                describe = partial(describe, getattr(self.resources, resource)())
            self._vectors[name] = bag_vectors(map(describe, self.lexemes))
        return self._vectors[name]

    def sense_neighbours(self) -> tuple[np.ndarray, sparse.csr_array]:
        """The lexeme of each WordNet sense, and a row per sense that marks its synonyms, hypernyms and hyponyms."""
        wordnet = self.resources.wordnet()
        numbers = {lemma: n for n, (lemma, _) in enumerate(self.lexemes)}
        owners: list[int] = []
        cells = set()
        for number, lexeme in enumerate(self.lexemes):
            for sense in descriptions.senses(wordnet, lexeme):
                near = [sense, *wordnet.hypernyms(sense), *wordnet.hyponyms(sense)]
                words = {word.lower() for other in near for word in other.words}
                cells |= {(len(owners), numbers[word]) for word in words if word in numbers}
                owners.append(number)
        rows, columns = np.array(list(cells), int).reshape(-1, 2).T
        neighbours = sparse.csr_array((np.ones(len(cells)), (rows, columns)), (len(owners), len(self.lexemes)))
        return np.array(owners, int), neighbours
