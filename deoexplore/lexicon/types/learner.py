"""Learning the lexical types of new words from a seed lexicon (Baldwin 2005)."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from deoexplore.corpus import parsing
from deoexplore.corpus.catalogue import Corpora
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError, InputError
from deoexplore.knowledge.catalogue import Resources
from deoexplore.lexicon.features.spaces import NEEDS, at_hand
from deoexplore.lexicon.learners import NEW
from deoexplore.lexicon.measures import measures
from deoexplore.lexicon.types.entries import Table, read_lexicon, read_new_words
from deoexplore.lexicon.types.word_class import SOURCES, WordClass
from deoexplore.progress import Progress, silent

FOLDS = 10
ALL = "all"
_SHARES = (1 / 64, 1 / 16, 1 / 4, 1)


class TypeLearner:
    """Predicts and evaluates. A lexicon or word list is a file or a DataFrame, and a corpus is a name."""

    def __init__(self, corpora: Corpora, resources: Resources) -> None:
        self.corpora, self.resources = corpora, resources

    def sources(self, corpus: str | None = None) -> list[str]:
        """The sources that can be used now."""
        usable = at_hand(self._corpus(corpus), self.resources)
        return [source for source in SOURCES if source in usable or source not in NEEDS]

    def advice(self, corpus: str | None = None) -> list[str]:
        """Which sources cannot be used, and how to get them."""
        missing = self._missing(corpus)
        names: dict[str, list[str]] = {}
        for source, way in missing.items():
            names.setdefault(way, []).append(source)
        return [f"Not used: {', '.join(sources)}. {way}" for way, sources in names.items()]

    def predict(
        self,
        lexicon: Table,
        words: Table,
        corpus: str | None = None,
        *,
        features: str = "combined",
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """`lemma`, `word_class`, `type` and `score`: at least one row a word. A `known` word keeps its types.

        Args:
            lexicon: The seeds: a file or data frame of lemma, word class and type.
            words: The words to predict: a file or data frame of lemma and word class.
            corpus: The name of a corpus in which to see how the words are used.
            features: One source, such as `ngrams`, or `combined`.
            progress: Called with each step and the share that is done.

        Example:
            ws.lexicon.predict("seeds.csv", "new-words.csv", "demo")
        """
        self._check([features], corpus)
        seeds = read_lexicon(lexicon)
        wanted = read_new_words(words, seeds)
        found = []
        by_class = wanted.groupby("word_class")
        for done, (name, own) in enumerate(by_class):
            progress(f"Learning {name} types", done / by_class.ngroups)
            entries = seeds[seeds["word_class"] == name]
            folds = dict.fromkeys(own["key"], NEW) | dict.fromkeys(entries["key"], 0)
            found.append(WordClass(entries, folds, self._corpus(corpus), self.resources).entries(features))
        table = wanted.merge(pd.concat(found), on=["key", "word_class"], how="left")
        return table[["lemma", "word_class", "type", "score", "known"]]

    def evaluate(
        self,
        lexicon: Table,
        corpus: str | None = None,
        *,
        features: Sequence[str] = (),
        by_class: bool = False,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Ten-fold `precision`, `recall`, `f` and `token_accuracy` of each source, pooled over the folds.

        Token accuracy is precision with each word weighted by its frequency in the corpus. `by_class` adds rows for
        each `word_class`.

        Args:
            lexicon: The seeds: a file or data frame of lemma, word class and type.
            corpus: The name of a corpus in which to see how the words are used.
            features: The sources to compare. By default, all that can be used.
            by_class: Whether to add rows for each word class.
            progress: Called with each step and the share that is done.

        Example:
            ws.lexicon.evaluate("seeds.csv", features=["ngrams", "combined"])
        """
        sources = self._check(features, corpus) or self.sources(corpus)
        rows = []
        for done, step, word_class in self._folded(lexicon, corpus):
            for n, source in enumerate(sources):
                progress(f"{word_class.name.capitalize()}: {source}", done + step * n / len(sources))
                rows.append({"features": source, "word_class": word_class.name, **word_class.tally(source)})
        tallies = pd.DataFrame(rows)
        if not by_class:
            return _measures(tallies, ["features"])
        table = _measures(pd.concat([tallies.assign(word_class=ALL), tallies]), ["features", "word_class"])
        return table[[*(column for column in table if column != "word_class"), "word_class"]]

    def curve(self, lexicon: Table, corpus: str, *, progress: Progress = silent) -> pd.DataFrame:
        """What `evaluate` gives for the corpus sources, from the first 1/64, 1/16, 1/4 and all of its `tokens`.

        Args:
            lexicon: The seeds: a file or data frame of lemma, word class and type.
            corpus: The name of a corpus in which to see how the words are used.
            progress: Called with each step and the share that is done.

        Example:
            ws.lexicon.curve("seeds.csv", "demo")
        """
        sources = [source for source in self.sources(corpus) if source not in self.sources() or source == "combined"]
        sizes = sorted({max(1, int(self.corpora[corpus].info.tokens * share)) for share in _SHARES})
        rows = []
        for done, step, word_class in self._folded(lexicon, corpus):
            for n, size in enumerate(sizes):
                progress(f"{word_class.name.capitalize()}: {size:,} tokens", done + step * n / len(sizes))
                word_class.features.limit(size)
                rows += [{"tokens": size, "features": source, **word_class.tally(source)} for source in sources]
        return _measures(pd.DataFrame(rows), ["tokens", "features"]).drop(columns="token_accuracy")

    def _folded(self, lexicon: Table, corpus: str | None) -> Iterator[tuple[float, float, WordClass]]:
        """Each class, after the share of the work done before it and its own."""
        seeds, done = read_lexicon(lexicon), 0.0
        folds = assign_folds(seeds)
        if len(folds) < FOLDS:
            raise InputError(seeds.attrs["name"], f"ten-fold evaluation needs at least ten lemmas, not {len(folds)}.")
        for _, entries in seeds.groupby("word_class"):
            own = {key: folds[key] for key in entries["key"]}
            yield done, len(entries) / len(seeds), WordClass(entries, own, self._corpus(corpus), self.resources)
            done += len(entries) / len(seeds)

    def _corpus(self, name: str | None) -> Corpus | None:
        return None if name is None else self.corpora[name]

    def _missing(self, corpus: str | None = None) -> dict[str, str]:
        """The way to get each source that cannot be used."""
        advice, usable = {}, self.sources(corpus)
        for source in [source for source in SOURCES if source not in usable]:
            try:
                if NEEDS[source] in ("wordnet", "catvar"):
                    getattr(self.resources, NEEDS[source])()
                    advice[source] = "This is for English only."
                elif corpus is None:
                    advice[source] = "Choose a corpus."
                else:
                    parsing.require(self.corpora[corpus], "tag", "head", "relation")
            except DeoError as error:
                advice[source] = str(error)
        return advice

    def _check(self, sources: Sequence[str], corpus: str | None) -> list[str]:
        missing = self._missing(corpus)
        sources = [sources] if isinstance(sources, str) else list(dict.fromkeys(sources))
        for source in sources:
            if source not in SOURCES:
                raise DeoError(f"There are no features called {source!r}. Choose from: {', '.join(SOURCES)}.")
            if source in missing:
                raise DeoError(f"The features {source!r} cannot be used. {missing[source]}")
        return sources


def assign_folds(lexicon: pd.DataFrame) -> dict[str, int]:
    """The i-th lemma in sorted order is in fold i mod 10, with all its classes and types."""
    return {key: n % FOLDS for n, key in enumerate(sorted(set(lexicon["key"])))}


def _measures(tallies: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    sums = tallies.groupby(keys, sort=False).sum(numeric_only=True)
    token_accuracy = sums["right_tokens"] / sums["predicted_tokens"].replace(0, np.nan)
    return measures(sums).fillna({"precision": 0}).assign(token_accuracy=token_accuracy).reset_index()
