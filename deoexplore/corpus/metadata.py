"""Choosing documents by their metadata."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from deoexplore.errors import DeoError

_RANGE = re.compile(r"(\d+)?\s*(?:\.\.|[-–])\s*(\d+)?")


def select(documents: pd.DataFrame, conditions: Sequence[str]) -> np.ndarray:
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
        values = columns[key].fillna("").str.strip().str.lower()
        for value in [wanted] if (values == wanted).any() else map(str.strip, wanted.split(",")):
            if not (found := _matches(values, value)).any():
                examples = ", ".join(columns[key].dropna().unique()[:5])
                raise DeoError(f"No document has {key}={value}. Its values in this corpus include {examples}.")
            matches[key] |= found
    chosen = np.logical_and.reduce(list(matches.values()))
    if not chosen.any():
        raise DeoError(f"No document has all of {' and '.join(conditions)}.")
    return chosen


def _matches(values: pd.Series, wanted: str) -> np.ndarray:
    exact = (values == wanted).to_numpy()
    if exact.any():
        return exact
    if wanted.isdecimal():
        return (leading_numbers(values) == int(wanted)).to_numpy()
    if span := _RANGE.fullmatch(wanted):
        return leading_numbers(values).between(float(span[1] or "-inf"), float(span[2] or "inf")).to_numpy()
    return exact


def leading_numbers(values: pd.Series) -> pd.Series:
    """The number that each value starts with, such as the year of 1994-03-01."""
    return pd.to_numeric(values.str.extract(r"^\s*(\d+)", expand=False))
