"""Metadata keys have a type, and conditions choose documents by it."""

from datetime import date

import orjson
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deoexplore import DeoError
from deoexplore.corpus.filters import select
from deoexplore.corpus.metadata import Metadata

SCORES = ["-1.5", "0.5", "2.75", "2", "2.0", "NA"]
DAYS = ["04/03/2021", "25/11/2019", "01/04/2021 10:30", ""]


def metadata_of(values):
    return Metadata(pd.Index([f"d{n}" for n in range(len(values))]), [orjson.dumps({"key": v}) for v in values])


def chosen(values, wanted):
    flags = select(metadata_of(values), [f"key={wanted}"])
    return [value for value, flag in zip(values, flags, strict=True) if flag]


@pytest.mark.parametrize(
    ("values", "wanted", "expected"),
    [
        (SCORES, "..0", ["-1.5"]),
        (SCORES, "2", ["2", "2.0"]),
        (SCORES, "-2..-1,0.5", ["-1.5", "0.5"]),
        (SCORES, "-1.5", ["-1.5"]),
        (SCORES, "0-2", ["0.5", "2", "2.0"]),
        (SCORES, "na", ["NA"]),
        (["1,5", "2,25", "10"], "2..", ["2,25", "10"]),
        (["1,500", "900", "12,000"], "1000..2000", ["1,500"]),
        (["1850s", "1860s", "early"], "1850..1859", ["1850s"]),
        (["2a", "2b", "2"], "2", ["2"]),
        (["1234567890123456781", "1234567890123456782"], "1234567890123456781", ["1234567890123456781"]),
        (DAYS, "2021", ["04/03/2021", "01/04/2021 10:30"]),
        (DAYS, "2021-03", ["04/03/2021"]),
        (DAYS, "2019-11-25..2021-03-04", ["04/03/2021", "25/11/2019"]),
        (DAYS, "01/03/2021..31/03/2021", ["04/03/2021"]),
        (DAYS, "2018-2020", ["25/11/2019"]),
        (["04/03/2021", "11/25/2019"], "2021-04..", ["04/03/2021"]),
        (["04/03/2021", "05/06/2019"], "2021", ["04/03/2021"]),
        (["2021", "2021-01-31T23:59:00Z", "2021-02"], "2021-01", ["2021-01-31T23:59:00Z"]),
        (["March 4, 2021", "5 Feb 2021", "Wed Mar 10 20:19:24 +0000 2021"], "..2021-02", ["5 Feb 2021"]),
        (["1649-01-30", "1849-01-30"], "..1700", ["1649-01-30"]),
    ],
)
def test_a_condition_chooses_by_the_type_of_its_key(values, wanted, expected):
    assert chosen(values, wanted) == expected


def test_a_condition_that_depends_on_the_order_of_day_and_month_is_refused():
    with pytest.raises(DeoError, match="04/03/2021 has the day or the month first"):
        chosen(["04/03/2021", "05/06/2019"], "2021-03")


def test_values_have_the_type_of_their_key():
    assert metadata_of(SCORES)["key"].dropna().tolist() == [-1.5, 0.5, 2.75, 2, 2]
    assert metadata_of(DAYS)["key"].dt.month.dropna().tolist() == [3, 11, 4]
    assert metadata_of(["FRA", "7"])["key"].tolist() == ["FRA", "7"]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(st.dates(date(1500, 1, 1), date(2100, 1, 1)), min_size=2, max_size=8),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%Y/%m/%d 12:00"]),
)
def test_a_range_of_dates_agrees_with_comparing_them(days, style):
    low, high = sorted(days[:2])
    expected = [day.strftime(style) for day in days if low <= day <= high]
    assert chosen([day.strftime(style) for day in days], f"{low}..{high}") == expected


def test_two_open_ranges_that_would_take_everything_are_refused():
    years = metadata_of(["1980", "1992", "2000"])
    assert select(years, ["key=..1985", "key=1995.."]).tolist() == [True, False, True]
    with pytest.raises(DeoError, match="For both, give one range"):
        select(years, ["key=1990..", "key=..1995"])


def test_a_key_that_is_itself_called_document_can_be_chosen_as_well_as_the_names():
    metadata = Metadata(pd.Index(["d0", "d1"]), [orjson.dumps({"document": value}) for value in "AB"])
    assert select(metadata, ["document=B"]).tolist() == [False, True]
    assert select(metadata, ["document=d0"]).tolist() == [True, False]
