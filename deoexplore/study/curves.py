"""Runs, iteration by iteration: their curves beside their AP, and their top candidates."""

from collections.abc import Iterable

import pandas as pd

from deoexplore.labels.gold import Gold
from deoexplore.progress import Progress, silent
from deoexplore.ranking.methods import METHODS
from deoexplore.ranking.run import Run
from deoexplore.study.evaluation import ap_by_iteration


def families() -> dict[str, list[str]]:
    """The methods that share each model. Only their likelihoods can be compared, and so share a chart."""
    by_model: dict[str, list[str]] = {}
    for method in METHODS.values():
        by_model.setdefault(method.model, []).append(method.name)
    return by_model


def compare_curves(runs: Iterable[Run], gold: Gold, progress: Progress = silent) -> pd.DataFrame:
    """A row for each `method` and `iteration`, with the columns of `Run.curves` and of an evaluation."""
    tables = {}
    for run in runs:
        tables[run.settings.method] = run.curves.merge(ap_by_iteration(run, gold, progress), on="iteration")
    return pd.concat(tables, names=["method"]).reset_index("method").reset_index(drop=True)


def top_by_iteration(run: Run, top: int = 10) -> pd.DataFrame:
    """A column of the best candidates for each iteration, as in Figure 2 of Cheung and Penn (2012)."""
    steps = range(run.method.first_iteration, run.settings.iterations + 1)
    return pd.DataFrame({str(n): run.ranking_at(n).head(top).set_index("rank")["word"] for n in steps})
