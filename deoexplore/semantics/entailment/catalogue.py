"""The entailment tests of a workspace."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.semantics.entailment.pairs import Pair, build


class EntailmentTests:
    """Needs an English corpus, WordNet or learned hypernyms, and either a parse or spaCy."""

    def __init__(
        self, corpora: Corpora, resources: Resources, learned: Callable[[str], Mapping[str, Sequence[str]]]
    ) -> None:
        self._corpora, self._resources, self._learned = corpora, resources, learned

    def pairs(self, name: str, word: str) -> list[Pair]:
        """The word's tests, best first. There may be none."""
        corpus = self._corpora[name]
        if not is_english(corpus.language):
            raise DeoError(f"Entailment tests are made for English only, and {name!r} is not English.")
        learned = self._learned(name)
        wordnet = self._resources.wordnet() if self._resources.has("wordnet") or not learned else None
        return build(corpus, word, wordnet, learned)

    def card(self, name: str, word: str, frame: str = "") -> dict[str, Any]:
        """What the label card shows: both directions of the word's test, the words that open them, and its origin."""
        general, specific = "singing", "singing in French"
        both = [(general, specific, "If so, it is a DEO."), (specific, general, "If only this, it is not.")]
        origin = "Make up a sentence that suits the word, like “she denied singing”."
        return {"questions": both, "opening": f"In the scope of “{word}”, does", "origin": origin}

    def table(self, name: str, word: str) -> pd.DataFrame:
        return pd.DataFrame(self.pairs(name, word), columns=list(Pair._fields))
