"""Dates in metadata, as people write them. A date is the span of days that it names: a day, a month or a year."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from dateutil import parser

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?:[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?)?")
_YEAR_LAST = re.compile(r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?:\d{4}|\d\d)")
_IN_WORDS = re.compile(rf"(?:[a-z]+,? )?(?:{_DAY}[- ])?{_MONTH}(?: {_DAY})?,?[- ]\d{{4}}")

TIME_OF_DAY = r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[-+]\d\d:?\d\d))?"
"""Matches the time in a lower-case time stamp. It is left out, since documents are chosen by the day."""


class Span(NamedTuple):
    """The first and the last day of a date."""

    first: date
    last: date


def read(text: str, day_first: bool) -> Span | None:
    """The days that a lower-case date names, or None if it is no date.

    `day_first` says whether 04/03/2021 is in March. A date that starts with its year is always read as in ISO 8601.
    """
    if parts := _YEAR_FIRST.fullmatch(text):
        return _year_first(parts)
    if not (_YEAR_LAST.fullmatch(text) or _IN_WORDS.fullmatch(text)):
        return None
    try:
        # What the text leaves open is taken from the default, so the two defaults give the two ends.
        first = parser.parse(text, dayfirst=day_first, default=datetime(2000, 1, 1)).date()
        last = parser.parse(text, dayfirst=day_first, default=datetime(2000, 12, 31)).date()
    except (ValueError, OverflowError):
        return None
    return Span(first, last)


def _year_first(parts: re.Match[str]) -> Span | None:
    year = int(parts["year"])
    try:
        first = date(year, int(parts["month"] or 1), int(parts["day"] or 1))
    except ValueError:
        return None
    last_month = int(parts["month"] or 12)
    last_day = int(parts["day"] or monthrange(year, last_month)[1])
    return Span(first, date(year, last_month, last_day))


def possible_orders(texts: Iterable[str]) -> list[bool]:
    """The values of `day_first` that fit some dates. There are two if nothing tells the day from the month."""
    year_last = [parts for parts in map(_YEAR_LAST.fullmatch, texts) if parts]
    shows_day_first = any(int(parts["first"]) > 12 or parts["mark"] == "." for parts in year_last)
    shows_month_first = any(int(parts["second"]) > 12 for parts in year_last)
    if year_last and shows_day_first == shows_month_first:
        return [True, False]
    return [shows_day_first]
