"""One word as a licenser: which of its occurrences license an NPI, and which NPIs those are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.licensing.tokens import Tokens


@dataclass(frozen=True, eq=False)
class WordAsLicenser:
    """The occurrences of a word, which run from `starts` up to `stops`, beside every NPI token of the corpus."""

    name: str
    starts: np.ndarray
    stops: np.ndarray
    every_token: Tokens
    is_tried: bool
    """Whether the word is a licenser only here, because it was asked about."""

    @cached_property
    def _occurrence_numbers(self) -> np.ndarray:
        """For each NPI token, the number of the occurrence that its licenser overlaps, or -1."""
        licenser_starts = self.every_token.rows["licenser_start"].to_numpy()
        licenser_stops = self.every_token.rows["licenser_stop"].to_numpy()
        numbers = np.searchsorted(self.starts, licenser_stops) - 1
        overlaps = (licenser_starts < licenser_stops) & (self.stops[numbers] > licenser_starts)
        return np.where(overlaps, numbers, -1)

    @property
    def tokens(self) -> Tokens:
        """The NPI tokens that the word licenses."""
        return self.every_token[self._occurrence_numbers >= 0]

    @property
    def licenses(self) -> np.ndarray:
        """Whether each occurrence licenses at least one NPI token."""
        return np.isin(np.arange(len(self.starts)), self._occurrence_numbers)

    @property
    def occurrences(self) -> Lines:
        return Lines(self.every_token.corpus, self.starts, self.stops)

    @property
    def notices(self) -> list[str]:
        """What a reader of this word's counts should know."""
        tried = (
            f"“{self.name}” is not among the run's best words, so profiles do not count it as a licenser. Here it is "
            "tried as one, and gets the NPIs that follow it and have no better licenser."
        )
        return [tried] * self.is_tried + self.every_token.notices

    def npis(self) -> pd.DataFrame:
        """Each `npi` that the word licenses: its `count`, `share`, 95% interval (`low`, `high`) and `documents`.

        Example:
            ws.licensing.of_word(run, "refuse").npis()
        """
        from deoexplore.licensing.statistics import shares_of_parts

        table = shares_of_parts(self.tokens.rows.assign(word=self.name), whole="word", part="npi").reset_index()
        table = table.drop(columns="documents").rename(columns={"hits": "count", "hit_documents": "documents"})
        table = table.sort_values("count", ascending=False, kind="stable", ignore_index=True)
        return table[["npi", "count", "share", "low", "high", "documents"]].astype({"npi": "str"})
