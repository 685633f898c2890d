"""Choosing documents by conditions on their metadata, such as `year=1990..1999`."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from deoexplore.corpus import dates
from deoexplore.corpus.metadata import NUMBER, Column, Metadata
from deoexplore.errors import DeoError

_RANGE = re.compile(r"(?P<low>.*?)\s*(?:\.\.+|…|–)\s*(?P<high>.*)")
_DASHED_RANGE = re.compile(r"(?P<low>\d+(?:\.\d+)?)\s*-\s*(?P<high>\d+(?:\.\d+)?|)")


def select(metadata: Metadata, conditions: Sequence[str]) -> np.ndarray:
    """Which documents meet conditions such as `year=1990..1999` and `country=FRA,DEU`, whatever the case.

    A document must match every key that is named, and any one of the values given for it.
    """
    keys = {key.lower(): key for key in [*metadata, "document"]}
    matches: dict[str, np.ndarray] = {}
    open_ranges: dict[tuple[str, bool], np.ndarray] = {}  # By key, and by whether the low end is the open one.
    for condition in conditions:
        key, equals, wanted = (part.strip().lower() for part in condition.partition("="))
        if not equals or key not in keys:
            raise DeoError(
                f"Cannot limit documents to {condition!r}. Give KEY=VALUE with a key among: {', '.join(keys)}. "
                "A range is written 2..5, 2.. or ..5."
            )
        found = _named(metadata, wanted) if key == "document" else _any_of(metadata.column(keys[key]), key, wanted)
        if wanted.startswith("..") or wanted.endswith(".."):
            open_ranges[key, wanted.startswith("..")] = found
        if np.any(open_ranges.get((key, True), False) & open_ranges.get((key, False), False)):
            raise DeoError(f"Two conditions on {key} mean either one. For both, give one range, as in {key}=2..5.")
        matches[key] = matches.get(key, False) | found
    chosen = np.logical_and.reduce(list(matches.values()))
    if not chosen.any():
        raise DeoError(f"No document has all of {' and '.join(conditions)}.")
    return chosen


def _named(metadata: Metadata, wanted: str) -> np.ndarray:
    """Which documents have one of some names. If none has, a metadata key that is itself `document` is meant."""
    try:
        return _any_of(Column(metadata.names.to_series()), "document", wanted)
    except DeoError:
        if "document" not in list(metadata):
            raise
    return _any_of(metadata.column("document"), "document", wanted)


def _any_of(column: Column, key: str, wanted: str) -> np.ndarray:
    """Which documents have one of the values in a list with commas. A value that has a comma itself is kept whole."""
    values = [wanted] if (column.texts == wanted).any() else [value.strip() for value in wanted.split(",")]
    chosen = pd.Series(False, column.texts.index)
    for value in values:
        found = _matches(column, key, value)
        if not found.any():
            examples = ", ".join(column.written.dropna().unique()[:5])
            raise DeoError(f"No document has {key}={value}. Its values in this corpus include {examples}.")
        chosen |= found
    return column.for_documents(chosen)


def _matches(column: Column, key: str, wanted: str) -> pd.Series:
    """Whether each distinct value is the wanted one, or lies in the wanted range."""
    exact = column.texts == wanted
    if column.type == "date":
        return exact | _within_dates(column, key, wanted)
    if column.type == "text" and exact.any():
        return exact
    if re.fullmatch(NUMBER, wanted):
        return exact | (column.numbers == _number(wanted)) if column.type == "number" else exact
    ends = _DASHED_RANGE.fullmatch(wanted) or _RANGE.fullmatch(wanted)
    if ends and all(re.fullmatch(f"{NUMBER}|", end) for end in ends.groups()):
        return exact | column.numbers.between(_number(ends["low"] or "-inf"), _number(ends["high"] or "inf"))
    return exact


def _number(text: str) -> float:
    return float(text.replace("−", "-"))


def _within_dates(column: Column, key: str, wanted: str) -> pd.Series:
    """Whether each value lies wholly within a date or a range of dates, however its days and months are read."""
    answers = []
    for day_first, spans in zip(column.orders, column.spans, strict=True):
        ends = None if dates.read(wanted, day_first) else _RANGE.fullmatch(wanted) or _DASHED_RANGE.fullmatch(wanted)
        low, high = ends.groups() if ends else (wanted, wanted)
        start, end = dates.read(low or "0001", day_first), dates.read(high or "9999", day_first)
        if start is None or end is None:
            return pd.Series(False, column.texts.index)
        answers.append((spans["first"] >= np.datetime64(start.first)) & (spans["last"] <= np.datetime64(end.last)))
    if not answers[0].equals(answers[-1]):
        example = column.texts[answers[0] != answers[-1]].iloc[0]
        raise DeoError(
            f"{key}={wanted} depends on whether {example} has the day or the month first, and no value shows which. "
            "Choose whole years, or write the dates as 2021-03-04 and add the corpus again."
        )
    return answers[0]
