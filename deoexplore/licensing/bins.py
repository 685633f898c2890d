"""Sort documents by a metadata key. Text keeps its values, and numbers and dates are joined into round ranges."""

from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError

BINS = 25
"""By default, numbers and dates fall into at most so many ranges."""
NO_VALUE = "(none)"
"""The bin of the documents that lack the key."""
DOCUMENT = "document"
"""The key that every corpus has: the document's name."""


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins in their order, with `NO_VALUE` last, and the number of each document's bin."""

    key: str
    names: list[str]
    of_documents: np.ndarray
    places: np.ndarray | None
    """Where each bin but the last lies on the scale of numbers or of time. Text has no scale."""


def bin_documents(corpus: Corpus, key: str, most: int | None = None) -> Bins:
    """Sort a corpus's documents by a key, into at `most` so many ranges if it holds numbers or dates."""
    most = BINS if most is None else most
    if not isinstance(most, int | np.integer) or most < 2:
        raise DeoError(f"The number of ranges must be a whole number of 2 or more, not {most!r}.", setting="bins")
    key = _known_key(corpus, key)
    values = corpus.metadata[key] if key in corpus.metadata else corpus.document_names.to_series()
    values = values.reset_index(drop=True)
    if corpus.selected is not None:
        values = values[corpus.selected]

    kind = corpus.metadata.column(key).type if key in corpus.metadata else "text"
    values = values.dropna()
    if kind == "text" or values.empty:
        places, names = None, _trimmed(values.astype("str"))
        order = names.str.lower()
    else:
        places, names = _periods(values, most) if kind == "date" else _ranges(values, most)
        order = places

    firsts = order.drop_duplicates().sort_values()
    numbers = np.full(len(corpus.document_names), len(firsts))
    numbers[order.index] = pd.Index(firsts).get_indexer(pd.Index(order))
    return Bins(key, [*names[firsts.index], NO_VALUE], numbers, None if places is None else firsts.to_numpy(float))


def keys_of(corpus: Corpus) -> list[str]:
    """The keys by which a corpus's documents can be sorted, with those for time first."""
    keys = dict.fromkeys([*corpus.metadata, DOCUMENT])
    return sorted(keys, key=lambda key: key.lower() not in ("year", "date"))


def _known_key(corpus: Corpus, key: str) -> str:
    keys = keys_of(corpus)
    fitting = [known for known in keys if known == key] or [known for known in keys if known.lower() == key.lower()]
    if not fitting:
        raise DeoError(f"The corpus “{corpus.name}” has no metadata key “{key}”. It has: {', '.join(keys)}.")
    return fitting[0]


def _trimmed(values: pd.Series) -> pd.Series:
    """The values without the spaces around them, and without those that are empty."""
    values = values.str.strip()
    return values[values != ""]


def _ranges(numbers: pd.Series, most: int) -> tuple[pd.Series, pd.Series]:
    """The start and name of each number's range. A range is 1, 2 or 5 times a power of ten wide."""
    if numbers.nunique() <= most:
        return numbers, numbers.map(_plain)
    least, greatest = numbers.min(), numbers.max()
    is_whole = bool((numbers % 1 == 0).all())
    first_power = int(np.floor(np.log10((greatest - least) / most)))
    widths = (
        step * 10.0**power for power in count(max(first_power, 0) if is_whole else first_power) for step in (1, 2, 5)
    )
    width = next(width for width in widths if greatest // width - least // width < most)

    starts = np.floor((numbers / width).round(9)) * width
    if is_whole:
        names = {start: f"{_plain(start)}–{_plain(start + width - 1)}" for start in starts.unique()}
    else:
        names = {start: f"{_plain(start)} to under {_plain(start + width)}" for start in starts.unique()}
    return starts, starts.map(names)


def _periods(days: pd.Series, most: int) -> tuple[pd.Series, pd.Series]:
    """The number and name of each date's day, month, quarter, year or range of years: the shortest that will do."""
    for length in ("D", "M", "Q"):
        periods = days.dt.to_period(length)
        numbers = periods.astype("int64")
        if numbers.max() - numbers.min() < most:
            return numbers, periods.astype("str")
    return _ranges(days.dt.year, most)


def _plain(number: float) -> str:
    return f"{number:.15g}" if number % 1 == 0 else f"{number:.10g}"
