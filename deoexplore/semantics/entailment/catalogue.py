"""The entailment tests of a workspace."""

import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.lexicon.hypernyms.store import Hypernyms
from deoexplore.semantics.entailment.pairs import Pair, build


class EntailmentTests:
    """Needs an English corpus, WordNet or learned hypernyms, and either a parse or spaCy."""

    def __init__(self, corpora: Corpora, resources: Resources, hypernyms: Hypernyms) -> None:
        self._corpora, self._resources, self._hypernyms = corpora, resources, hypernyms

    def pairs(self, name: str, word: str) -> list[Pair]:
        """The word's tests, best first. There may be none."""
        corpus = self._corpora[name]
        if not is_english(corpus.language):
            raise DeoError(f"Entailment tests are made for English only, and {name!r} is not English.")
        learned = self._hypernyms[name].surest() if name in self._hypernyms else {}
        wordnet = self._resources.wordnet() if self._resources.has("wordnet") or not learned else None
        return build(corpus, word, wordnet, learned)

    def table(self, name: str, word: str) -> pd.DataFrame:
        return pd.DataFrame(self.pairs(name, word), columns=list(Pair._fields))
