"""Labels and environments in a reader's words. Files and commands keep their codes, such as `deo` and `not-npi`."""

import pandas as pd

from deoexplore.labels.judgements import DEO, NON_DEO
from deoexplore.licensing import environments

TITLES = {DEO: "DEO", NON_DEO: "non-DEO", **environments.TITLES}
_COLUMNS_OF_CODES = ("label", "label_now", "environment", "before", "after")


def title_of(code: str) -> str:
    """What a label or an environment is called on a page. Most are called by their code."""
    return TITLES.get(code, code)


def with_titles(table: pd.DataFrame) -> pd.DataFrame:
    """A table to be read, in which each label and environment has its title. Words and notes stay as they are."""
    titled = {name: table[name].map(title_of, na_action="ignore") for name in _COLUMNS_OF_CODES if name in table}
    if "said" in table:
        titled["said"] = table["said"].str.replace(r"(: (?:non-)?)deo\b", r"\1DEO", regex=True)
    return table.assign(**titled)
