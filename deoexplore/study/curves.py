"""Runs, iteration by iteration: their curves beside their AP, and their top candidates."""

from collections.abc import Iterable

import pandas as pd

from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import ap_by_iteration

PAPER_METHODS = ("certainty", "distillation", "baseline")
PANELS = {"The paper's methods": PAPER_METHODS, "Rate": ("rate",)}
"""The methods whose curves can share a chart. Rate's likelihood is of another model."""


def compare_curves(runs: Iterable[Run], gold: Gold) -> pd.DataFrame:
    """A row for each `method` and `iteration`, with the columns of `Run.curves` and of an evaluation."""
    tables = {run.settings.method: run.curves.merge(ap_by_iteration(run, gold), on="iteration") for run in runs}
    return pd.concat(tables, names=["method"]).reset_index("method").reset_index(drop=True)


def top_by_iteration(run: Run, top: int = 10) -> pd.DataFrame:
    """A column of the best candidates for each iteration, as in Figure 2 of Cheung and Penn (2012)."""
    first = 0 if run.settings.method in PAPER_METHODS else 1  # Rates all start equal.
    steps = range(first, run.settings.iterations + 1)
    return pd.DataFrame({str(n): run.ranking_at(n).head(top).set_index("rank")["word"] for n in steps})
