"""What is known of a corpus's documents. Each key has one type, which follows from all of its values."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

import numpy as np
import orjson
import pandas as pd

from deoexplore.corpus import dates

KeyType = Literal["number", "date", "text"]

NUMBER = r"[-+−]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?"
"""Matches a number in lower case. One with more digits is an id, which a float would round."""

_THOUSANDS = r"[-+−]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_DECIMAL_COMMA = r"[-+−]?\d+,\d+"
_NO_VALUE = ["", "na", "n/a", "nan", "null", "none", "unknown", "?", "-"]


class Column:
    """One key's values. Work is done once for each distinct value, and `for_documents` spreads it out."""

    def __init__(self, written: pd.Series) -> None:
        self.written = written
        """Each document's value as its file had it, or missing."""
        self._codes, distinct = pd.factorize(written.fillna("").str.strip().str.lower())
        self.texts = pd.Series(distinct, dtype="str")
        """The distinct values, in lower case."""

    def for_documents(self, values: pd.Series) -> np.ndarray:
        """Turn something known of each distinct value into the same for each document."""
        return values.to_numpy()[self._codes]

    @cached_property
    def type(self) -> KeyType:
        """It is `date` or `number` if most documents with a value have one. Years alone are numbers."""
        has_value = ~self.texts.isin(_NO_VALUE)
        is_number = self._plain_numbers.str.fullmatch(NUMBER)
        is_year = self.texts.str.fullmatch(r"\d{4}")
        is_date = ~is_number & self.spans[0]["first"].notna()
        half = self.for_documents(has_value).sum() / 2
        if is_date.any() and self.for_documents(is_date | is_year).sum() > half:
            return "date"
        return "number" if self.for_documents(is_number).sum() > half else "text"

    @cached_property
    def _plain_numbers(self) -> pd.Series:
        """The values with a point for decimals, and no marks between thousands."""
        has_thousands = self.texts.str.fullmatch(_THOUSANDS)
        has_decimals = self.texts.str.fullmatch(_DECIMAL_COMMA)
        if (has_decimals & ~has_thousands).any():
            return self.texts.mask(has_decimals, self.texts.str.replace(",", "."))
        return self.texts.mask(has_thousands, self.texts.str.replace(",", ""))

    @cached_property
    def numbers(self) -> pd.Series:
        """The number that each distinct value is or starts with, such as 1850 for *1850s*."""
        leading = self._plain_numbers.str.extract(f"^({NUMBER})", expand=False)
        return pd.to_numeric(leading.str.replace("−", "-")).astype(float)

    @cached_property
    def _days(self) -> pd.Series:
        return self.texts.str.replace(dates.TIME_OF_DAY, "", regex=True)

    @cached_property
    def orders(self) -> list[bool]:
        """Whether days come before months. If the values do not show it, both answers are listed."""
        return dates.possible_orders(self._days.unique())

    @cached_property
    def spans(self) -> list[pd.DataFrame]:
        """For each of the `orders`, the `first` and `last` day of each distinct value."""
        codes, days = pd.factorize(self._days)
        tables = []
        for day_first in self.orders:
            rows = [dates.read(day, day_first) or (None, None) for day in days]
            table = pd.DataFrame(rows, columns=["first", "last"]).astype("datetime64[s]")
            tables.append(table.iloc[codes].reset_index(drop=True))
        return tables

    @cached_property
    def values(self) -> pd.Series:
        """Each document's value in the key's type. A date that could be in either of two months counts as its year."""
        if self.type == "text":
            return self.written
        if self.type == "number":
            return pd.Series(self.for_documents(self.numbers), self.written.index)
        days = self.spans[0]["first"]
        if len(self.orders) > 1:
            days = days.dt.to_period("Y").dt.start_time
        return pd.Series(self.for_documents(days), self.written.index)


class Metadata(Mapping[str, pd.Series]):
    """Each key's typed values, indexed by document: `corpus.metadata["year"]` holds numbers, and a date key days.

    Keys are kept apart, so memory grows with the number of values, not with documents times keys.
    """

    def __init__(self, names: pd.Index, stored: Iterable[bytes]) -> None:
        self.names = names
        self._given: dict[str, dict[int, str]] = defaultdict(dict)
        for number, row in enumerate(stored):
            for key, value in orjson.loads(row).items():
                self._given[key][number] = value
        self._given = dict(self._given)
        self._columns: dict[str, Column] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __len__(self) -> int:
        return len(self._given)

    def __getitem__(self, key: str) -> pd.Series:
        return self.column(key).values.rename(key)

    def column(self, key: str) -> Column:
        """A key's `type`, and its values as they were `written`."""
        if key not in self._columns:
            written = pd.Series(self._given[key], dtype="str").reindex(range(len(self.names)))
            self._columns[key] = Column(written.set_axis(self.names))
        return self._columns[key]
