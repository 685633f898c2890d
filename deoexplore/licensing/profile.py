"""Profiles: how the tokens of each NPI are shared among environments or licensers."""

import numpy as np
import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.licensing.environments import STRENGTHS
from deoexplore.licensing.statistics import shares_of_parts
from deoexplore.licensing.tokens import Tokens

KINDS = ("environment", "licenser", "strength")
"""What a profile can be by."""


def profile(tokens: Tokens, by: str = "environment") -> pd.DataFrame:
    """Count each NPI's tokens by environment, licenser or strength. The commonest NPI comes first.

    Args:
        tokens: The tokens to count.
        by: `environment`, `licenser`, or `strength`, which groups the environments as Zwarts does.

    Returns:
        A row for each pair that occurs: `npi`, the column that `by` names, the `count`, its `share` of the NPI's
        tokens, a 95% interval from `low` to `high` that allows for documents, and the number of `documents` with
        such a token. A profile by environment also has each one's `strength`.

    Example:
        profile(ws.licensing.tokens(ws.run("demo")), by="licenser")
    """
    rows = tokens.rows
    cells = pd.DataFrame({"npi": rows["npi"], by: column_for(tokens, by), "document": rows["document"]})
    table = shares_of_parts(cells, whole="npi", part=by).reset_index()

    # Environments and strengths keep their own order, and licensers go by count, with "none" last.
    within_npi = -table["hits"] * (table[by] != "") if by == "licenser" else table[by].cat.codes
    table = table.iloc[np.lexsort((within_npi, table["npi"].cat.codes, -table["total"]))]
    table = table.drop(columns="documents").rename(columns={"hits": "count", "hit_documents": "documents"})
    table = table[["npi", by, "count", "share", "low", "high", "documents"]].astype({"npi": "str", by: "str"})
    if by == "environment":
        table["strength"] = table["environment"].map(STRENGTHS)
    return table.reset_index(drop=True)


def column_for(tokens: Tokens, by: str) -> pd.Series:
    """Each token's environment, licenser or strength, as a profile counts it."""
    if by not in KINDS:
        raise DeoError(f"A profile is by {', '.join(KINDS[:-1])} or {KINDS[-1]}, not by “{by}”.", setting="by")
    if by == "strength":
        strengths = pd.CategoricalDtype(list(dict.fromkeys(STRENGTHS.values())))
        return tokens.rows["environment"].map(STRENGTHS).astype(strengths)
    return tokens.rows["word" if by == "licenser" else by]


def cell(tokens: Tokens, npi: str, by: str, value: str) -> Tokens:
    """The tokens behind one row of a profile."""
    return tokens[((tokens.rows["npi"] == npi) & (column_for(tokens, by) == value)).to_numpy()]
