"""The times of judgements: how they are stored, read back from a spreadsheet, and compared."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser as dates

from deoexplore.errors import DeoError

_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d\d")
_TO_THE_MINUTE = len("2024-03-01T14:30")


def now() -> str:
    """The time as it is stored: ISO 8601, in UTC."""
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    """A time as it is stored. One without a zone is taken to be in UTC."""
    utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    return utc.isoformat(timespec="seconds") + "Z"


def minute_of(time: str) -> str:
    return time[:_TO_THE_MINUTE]


def is_same_time(row: str, stored: str) -> bool:
    """Whether a row's time is a stored one, as it was or as a spreadsheet cuts it to the minute."""
    return row in (stored, f"{minute_of(stored)}:00Z")


def is_older(row: str, other: str) -> bool:
    """Whether a row is passed over for another. A row with no time is as new as can be, and on a tie it wins."""
    if not row or not other:
        return bool(row)
    return row < other and not is_same_time(row, other)


def parse_time(text: str, day_first: bool | None = None) -> str:
    """Read ISO 8601, or what a spreadsheet made of it. Unless `day_first` says, 01/02/2024 is refused as unclear."""
    with suppress(ValueError, OverflowError):
        return stamp(datetime.fromisoformat(text))
    orders = [False, True] if day_first is None else [day_first]
    if text[:4].isdigit():
        orders = [False]
    with suppress(ValueError, OverflowError):
        # A part of the date that is missing shows when it is filled in from two different days.
        days = datetime(2000, 1, 1), datetime(2004, 3, 3)
        readings = {dates.parse(text, default=day, dayfirst=order) for day in days for order in orders}
        if len(readings) == 1:
            return stamp(readings.pop())
    raise DeoError(f"The time {text[:40]!r} is unclear. Write it as year-month-day (2024-03-01 14:30), or empty it.")


def has_day_first(texts: Collection[str], stored_minutes: Callable[[], set[str]]) -> bool | None:
    """Whether a column's dates, such as 04/01/2027, put the day first. None if nothing tells.

    Dots or a number over 12 tell. So does a time that the workspace has stored, if just one reading gives it.
    """
    numeric = [found for text in texts if (found := _DAY_AND_MONTH.match(text))]
    orders = {True for found in numeric if found[2] == "." or int(found[1]) > 12}
    orders |= {False for found in numeric if int(found[3]) > 12}
    if numeric and not orders:
        minutes = stored_minutes()
        with suppress(DeoError):  # The row's own turn will come, and name its line.
            for found in numeric:
                fitting = {order for order in (False, True) if minute_of(parse_time(found.string, order)) in minutes}
                orders |= fitting if len(fitting) == 1 else set()
    return orders.pop() if len(orders) == 1 else None
