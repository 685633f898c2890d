"""Precision, recall and F, as every learner reports them."""

import pandas as pd


def measures(tallies: pd.DataFrame) -> pd.DataFrame:
    """`precision`, `recall` and `f` from the counts `right`, `predicted` and `gold`. A share of nothing is NaN."""
    right, predicted, gold = tallies["right"], tallies["predicted"], tallies["gold"]
    return pd.DataFrame({"precision": right / predicted, "recall": right / gold, "f": 2 * right / (predicted + gold)})
