"""Trends: the share of a word's occurrences that license an NPI, over time or across genres."""

from functools import cached_property

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.licensing import statistics
from deoexplore.licensing.bins import Bins
from deoexplore.licensing.tokens import Tokens
from deoexplore.licensing.word import WordAsLicenser

NAMED = 5
"""A summary names at most so many values."""


class Trend:
    """One word's licensing rate in each bin of documents. A word that only grows commoner keeps its rate."""

    def __init__(self, word: WordAsLicenser, bins: Bins) -> None:
        self.word, self.bins = word, bins
        self._documents = word.every_token.corpus.document_of(word.starts)

    @cached_property
    def _shares(self) -> pd.DataFrame:
        """The table from `statistics.shares`, indexed by the number of the bin."""
        licenses = pd.Series(self.word.licenses).groupby(self._documents)
        counts = pd.DataFrame({"hits": licenses.sum(), "total": licenses.size()})
        return statistics.shares(counts.assign(bin=self.bins.of_documents[counts.index]), "bin")

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each `value` under which the word occurs, in order.

        It has the word's `occurrences`, how many are `licensing` an NPI, that `rate` with a 95% interval from `low` to
        `high`, the `documents` and `licensing_documents` behind the two counts, and `p` for the test of this value
        against all the others, corrected for the number of values.
        """
        shares = self._shares
        columns = {
            "value": pd.array(np.array(self.bins.names, object)[shares.index], dtype="str"),
            "occurrences": shares["total"],
            "licensing": shares["hits"],
            "rate": shares["share"],
            "low": shares["low"],
            "high": shares["high"],
            "documents": shares["documents"],
            "licensing_documents": shares["hit_documents"],
            "p": statistics.p_against_the_rest(shares),
        }
        return pd.DataFrame(columns).reset_index(drop=True)

    @cached_property
    def _on_scale(self) -> pd.DataFrame:
        """The shares of the bins that are numbers or dates, each with its `place`."""
        places = pd.Series([] if self.bins.places is None else self.bins.places, name="place", dtype=float)
        return self._shares.join(places, how="inner")

    @cached_property
    def p(self) -> float | None:
        """The p-value of a steady rise or fall, or None if the key is text."""
        if self.bins.places is None:
            return None
        return statistics.p_of_trend(self._on_scale, self._on_scale["place"].to_numpy())

    @property
    def summary(self) -> str:
        """What the tests show, in words."""
        table, key = self.table, self.bins.key
        sentences = [
            f"“{self.word.name}” licenses an NPI in {table['licensing'].sum():,} of {table['occurrences'].sum():,} "
            f"occurrences, in {table['licensing_documents'].sum():,} of {table['documents'].sum():,} documents."
        ]
        if len(table) < 2:
            return f"{sentences[0]} It occurs under only one value of {key}."
        if self.p is not None and self.p < statistics.ALPHA:
            sentences.append(f"Its rate {self._direction()} with {key} ({_p_text(self.p)}).")
        elif self.p is not None:
            sentences.append(f"No steady rise or fall with {key} is shown ({_p_text(self.p)}).")

        apart = table[table["p"] < statistics.ALPHA].sort_values("p")["value"].tolist()
        if apart:
            others = f" and {len(apart) - NAMED} more" if len(apart) > NAMED else ""
            sentences.append(f"These differ from the rest: {', '.join(apart[:NAMED])}{others}.")
        elif self.p is None:
            sentences.append(f"No value of {key} is shown to differ from the rest.")
        return " ".join(sentences)

    def _direction(self) -> str:
        bins = self._on_scale
        is_later = np.average(bins["place"], weights=bins["hits"]) > np.average(bins["place"], weights=bins["total"])
        return "rises" if is_later else "falls"

    def tokens(self, value: str) -> Tokens:
        """The NPI tokens that the word licenses under one value of the table."""
        tokens = self.word.tokens
        return tokens[self._has_value(value)[tokens.rows["document"].to_numpy()]]

    def occurrences(self, value: str) -> Lines:
        """The word's occurrences under one value of the table."""
        return self.word.occurrences[self._has_value(value)[self._documents]]

    def _has_value(self, value: str) -> np.ndarray:
        return (np.array(self.bins.names, object) == str(value))[self.bins.of_documents]


def _p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
