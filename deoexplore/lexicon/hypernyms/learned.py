"""What has been learned from a corpus, and the sentences behind it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.lexicon.hypernyms.nouns import Nouns, locate, pack, swapped
from deoexplore.lexicon.hypernyms.paths import blocks, describe

if TYPE_CHECKING:
    import altair as alt

METHODS = {
    "coordinates": "logistic regression with coordinate terms",
    "logistic": "logistic regression",
    "bayes": "naive Bayes",
}
OWN_PAIRS = "your list"
_SUREST = 100
TABLES = ("pairs", "patterns", "evaluation")


@dataclass(frozen=True, eq=False)
class Learned:
    corpus: Corpus
    about: dict[str, Any]
    """How it was learned: `method`, `source` of labels, `words`, `linked` pairs, `positives`, `mix`, `threshold`.

    `whole_names` is missing if a name of several words was known by its last word alone.
    """
    pairs: pd.DataFrame
    """The predicted pairs, best first: `hyponym`, `hypernym`, `score`, `known`, `links` and the strongest `pattern`."""
    patterns: pd.DataFrame
    """Best attested first: `pattern`, `weight`, `pairs`, `precision`, `recall`, `examples`."""
    evaluation: pd.DataFrame
    """Ten-fold `precision`, `recall`, `f` and `f_sd` of each `method`."""

    def summary(self) -> str:
        return (
            "{predicted:,} of {linked:,} linked pairs are predicted by {title}, from {patterns:,} patterns in "
            "{words:,} words. It learned from {positives:,} hypernym pairs of {source}, and 50 times as many others."
        ).format(
            title=METHODS[self.about["method"]], predicted=len(self.pairs), patterns=len(self.patterns), **self.about
        )

    def find_pairs(self, word: str = "", *, new: bool = False) -> pd.DataFrame:
        """The predicted pairs with a word on either side. With `new`, only those not already known to be true."""
        pairs, wanted = self.pairs, self._spellings(word)
        if word.strip():
            pairs = pairs[pairs["hyponym"].isin(wanted) | pairs["hypernym"].isin(wanted)]
        return pairs[pairs["known"] != "yes"] if new else pairs

    def find_patterns(self, text: str = "") -> pd.DataFrame:
        return self.patterns[self.patterns["pattern"].str.contains(text.strip(), case=False, regex=False)]

    def surest(self) -> dict[str, list[str]]:
        """Hyponyms by hypernym: the best-scored pairs that are not known to be false, and all of the user's own."""
        pairs = self.pairs[(self.pairs["known"] != "no") & self.pairs["hyponym"].str.islower()]
        is_own = (pairs["known"] == "yes") & (self.about["source"] == OWN_PAIRS)
        chosen = pairs[(pairs.index < _SUREST) | is_own]
        return {str(hypernym): below.tolist() for hypernym, below in chosen.groupby("hypernym")["hyponym"]}

    def lines(self, hyponym: str, hypernym: str) -> Lines:
        """Where a path links the two nouns, most telling first. Each line notes its heaviest `pattern`.

        Args:
            hyponym: The more specific noun.
            hypernym: The more general noun.

        Example:
            ws.hypernyms["novels"].lines("oak", "tree").table()
        """
        return self._lines(list(product(self._spellings(hyponym), self._spellings(hypernym))))

    def pattern_lines(self, pattern: str) -> Lines:
        """Where a pattern links its example pairs."""
        listed = "; ".join(self.patterns.loc[self.patterns["pattern"] == pattern, "examples"])
        examples = (pair.partition(" < ") for pair in listed.split("; "))
        return self._lines([(hyponym, hypernym) for hyponym, _, hypernym in examples], pattern)

    def with_sentences(self, pairs: pd.DataFrame) -> pd.DataFrame:
        """Some of the `pairs`, each with its most telling `sentence` and that sentence's `document`.

        Example:
            learned = ws.hypernyms["novels"]
            learned.with_sentences(learned.pairs.head(20))
        """
        wanted = list(zip(pairs["hyponym"], pairs["hypernym"], strict=True))
        best = self._occurrences(wanted).drop_duplicates("pair").set_index("pair")["x"]
        corpus = self.corpus
        at = best.to_numpy()
        texts = {
            "sentence": corpus.text(*corpus.sentence_bounds(at)).to_numpy(),
            "document": corpus.document_names[corpus.document_of(at)],
        }
        found = pd.DataFrame(texts, best.index).reindex(self._packed(wanted), fill_value="")
        return pairs.join(found.set_axis(pairs.index))

    def chart(self) -> "alt.Chart":
        """A bar for each method's F in the `evaluation`.

        Example:
            ws.hypernyms["novels"].chart()
        """
        import altair as alt

        from deoexplore.charts import bar_chart

        bars = bar_chart(self.evaluation.round(3), "method", "f")
        return bars.encode(alt.X("f:Q", title="Ten-fold F"), alt.Y("method:N", title=None, sort=None))

    @cached_property
    def _nouns(self) -> Nouns:
        return Nouns(self.corpus, whole_names=self.about.get("whole_names", False))

    def _spellings(self, word: str) -> set[str]:
        """The nouns that a user may mean by a word: itself, its lemma, and the name."""
        form = self.corpus.language.fold(word)
        return {form, form.title(), *self.corpus.language.lemmatise([form])}

    def _packed(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        hyponyms = self._nouns.numbers([hyponym for hyponym, _ in pairs])
        hypernyms = self._nouns.numbers([hypernym for _, hypernym in pairs])
        return pack(hyponyms, hypernyms)

    def _sentences_with(self, nouns: list[str]) -> np.ndarray:
        """The starts of the sentences that may hold one of these nouns."""
        positions = np.union1d(self.corpus.find(self._nouns.tokens(nouns)), self._nouns.name_starts(nouns))
        starts, _ = self.corpus.sentence_bounds(positions)
        return starts

    def _lines(self, pairs: list[tuple[str, str]], pattern: str | None = None) -> Lines:
        found = self._occurrences(pairs)
        if pattern:
            found = found[found["pattern"] == pattern]
        found = found.drop_duplicates(["x", "y"])
        x, y = found["x"].to_numpy(), found["y"].to_numpy()
        return Lines(self.corpus, x, x + 1, {"hypernym": (y, y + 1)}, {"pattern": found["pattern"].to_numpy()})

    def _occurrences(self, pairs: list[tuple[str, str]]) -> pd.DataFrame:
        """Each path between the nouns of a `pair`, heaviest first: the positions `x` and `y`, and the `pattern`."""
        wanted = np.unique(self._packed(pairs))
        with_x = self._sentences_with([hyponym for hyponym, _ in pairs])
        with_y = self._sentences_with([hypernym for _, hypernym in pairs])
        found = [pd.DataFrame({"pair": 0, "x": 0, "y": 0, "pattern": ""}, [])]
        for links in blocks(self.corpus, self._nouns, np.intersect1d(with_x, with_y)):
            paths = links.paths()
            for end_of_x, nouns in enumerate([paths.nouns, swapped(paths.nouns)]):
                rows = locate(nouns, wanted) >= 0
                x, y = paths.positions[rows, end_of_x], paths.positions[rows, 1 - end_of_x]
                texts = describe(self.corpus, paths.steps[rows])[end_of_x::2]
                found.append(pd.DataFrame({"pair": nouns[rows], "x": x, "y": y, "pattern": pd.array(texts, "str")}))
        table = pd.concat(found, ignore_index=True)
        weights = self._weights.reindex(table["pattern"]).to_numpy()
        return table.iloc[np.argsort(-weights, kind="stable")]

    @cached_property
    def _weights(self) -> pd.Series:
        return self.patterns.drop_duplicates("pattern").set_index("pattern")["weight"]
