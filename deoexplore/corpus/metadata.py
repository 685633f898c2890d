"""Choosing documents by their metadata."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from deoexplore.errors import DeoError

_RANGE = re.compile(r"(\d+)?\s*(?:\.\.|[-–])\s*(\d+)?")


def select(documents: pd.DataFrame, conditions: Iterable[str]) -> np.ndarray:
    """Which documents meet conditions such as `year=1990..1999` and `country=FRA,DEU`, whatever the case.

    A document must match every key that is named, and any one of the values given for it.
    """
    columns = {str(key).lower(): documents[key] for key in documents} | {"document": documents.index.to_series()}
    matches: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(documents), bool))
    for condition in conditions:
        key, equals, wanted = (part.strip().lower() for part in condition.partition("="))
        if not equals or key not in columns:
            raise DeoError(
                f"Cannot limit documents to {condition!r}. Give KEY=VALUE with a key among: {', '.join(columns)}."
            )
        matches[key] |= _matches(columns[key].fillna("").str.strip().str.lower(), wanted)
    chosen = np.logical_and.reduce(list(matches.values()))
    if not chosen.any():
        examples = "; ".join(f"{key} {', '.join(columns[key].dropna().unique()[:5])}" for key in matches)
        raise DeoError(f"No document has {' and '.join(conditions)}. Values in this corpus include: {examples}.")
    return chosen


def _matches(values: pd.Series, wanted: str) -> np.ndarray:
    exact = (values == wanted).to_numpy()
    if exact.any():
        return exact
    if "," in wanted:
        return np.logical_or.reduce([_matches(values, part.strip()) for part in wanted.split(",")])
    if wanted.isdecimal():
        return (leading_numbers(values) == int(wanted)).to_numpy()
    if span := _RANGE.fullmatch(wanted):
        return leading_numbers(values).between(float(span[1] or "-inf"), float(span[2] or "inf")).to_numpy()
    return exact


def leading_numbers(values: pd.Series) -> pd.Series:
    """The number that each value starts with, such as the year of 1994-03-01."""
    return pd.to_numeric(values.str.extract(r"^\s*(\d+)", expand=False))
