"""Tables of how well several runs do against one gold list."""

from collections.abc import Sequence

import pandas as pd

from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.study import intervals as resampling
from deoexplore.study.evaluation import assess, evaluate


def score_table(
    runs: Sequence[Run], gold: Gold, *, intervals: bool = False, against: Run | None = None
) -> pd.DataFrame:
    """A row for each run: AP and the figures that belong beside it, and if asked intervals and paired differences."""
    rows = []
    for run in runs:
        row = evaluate(run, gold)
        if intervals:
            row |= resampling.interval(assess(run, gold))
        if against:
            for measure, observed, low, high in difference(run, against, gold).to_numpy().tolist():
                name = f"{measure}_difference"
                row |= {name: observed, f"{name}_low": low, f"{name}_high": high}
        rows.append(row)
    return pd.DataFrame(rows)


def difference(first: Run, second: Run, gold: Gold) -> pd.DataFrame:
    """The first run's AP minus the second's, with a paired 95% interval."""
    return resampling.difference(assess(first, gold), assess(second, gold))


def precision_recall(runs: Sequence[Run], gold: Gold) -> pd.DataFrame:
    """Each run's precision and recall at each DEO that it finds, and precision with unjudged words as wrong."""
    curves = []
    for run in runs:
        assessment = assess(run, gold)
        curve = assessment.precision_recall()
        curve.insert(0, "method", run.settings.method)
        curve["precision_lower_bound"] = assessment.precision_recall(lower_bound=True)["precision"]
        curves.append(curve)
    return pd.concat(curves, ignore_index=True)
