"""What a task gives. Each result is made when it is first asked for, and kept in the workspace's cache."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from deoexplore.progress import Progress, silent
from deoexplore.ranking import frames
from deoexplore.ranking.methods import METHODS
from deoexplore.ranking.procedure import Fit
from deoexplore.ranking.task import Task
from deoexplore.work.cache import cached

NAMED = 3
"""How many of the user's entries that match nothing are named in a notice."""


@dataclass(frozen=True, eq=False)
class Summary:
    """The small part of a fit, which a run holds on to."""

    ranking: pd.DataFrame
    groups: pd.DataFrame
    hits: int
    contexts: int
    absent_npis: list[str]
    absent_well_known: list[str]
    notices: list[str]


def fit_of(task: Task, progress: Progress = silent) -> Fit:
    procedure = METHODS[task.settings.method].procedure
    return task.cache.get((fit_of, task), lambda: procedure().fit(task, progress))


def summary_of(task: Task, progress: Progress = silent) -> Summary:
    return task.cache.get((summary_of, task), lambda: _summarise(task, fit_of(task, progress)))


def _summarise(task: Task, fit: Fit) -> Summary:
    table, found = _scores(fit, task.settings.iterations), fit.found
    return Summary(
        ranking=_ranking(table),
        groups=table[table["group"] != ""].reset_index(drop=True),
        hits=found.hits,
        contexts=len(found.starts),
        absent_npis=_absent_npis(task, fit),
        absent_well_known=_absent(task, [w for w in task.well_known if w not in task.corpus.language.well_known]),
        notices=list(fit.notices),
    )


@cached
def ranking_at(task: Task, iteration: int) -> pd.DataFrame:
    return _ranking(_scores(fit_of(task), iteration))


@cached
def curves(task: Task) -> pd.DataFrame:
    scorer = fit_of(task).scorer
    rows = [(iteration, *scorer.curve(iteration)) for iteration in range(task.settings.iterations + 1)]
    return pd.DataFrame(rows, columns=["iteration", "log_likelihood", "log_certainty", "contexts"])


@cached
def usual_frames(task: Task) -> dict[str, str]:
    return frames.usual_frames(task.corpus, fit_of(task).found)


def _scores(fit: Fit, iteration: int) -> pd.DataFrame:
    """Every word that is scored, best first, whether it is ranked or grouped."""
    ids, columns = fit.scorer.scores(iteration)
    units = fit.found.vocabulary
    table = {
        "group": fit.groups[ids],
        "word": units.words[ids],
        "score": columns["score"],
        "contexts": fit.found.sizes[ids],
        "corpus_count": units.counts[ids],
        **columns,
    }
    texts = [name for name, column in table.items() if column.dtype == object]
    return pd.DataFrame(table).astype(dict.fromkeys(texts, "str"))


def _ranking(scores: pd.DataFrame) -> pd.DataFrame:
    table = scores[scores["group"] == ""].drop(columns="group").reset_index(drop=True)
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    return table


def _absent_npis(task: Task, fit: Fit) -> list[str]:
    """The first few of the user's own NPIs that the corpus lacks. Only those without a context are searched for."""
    corpus, language = task.corpus, task.corpus.language
    own = [npi for npi in task.npis if npi not in (*language.npis, *language.rate.npis)]
    if not own:
        return []
    spellings = corpus.text(fit.found.npi_starts, fit.found.npi_stops).unique().tolist()
    seen = set(language.fold_all(spellings))
    return _absent(task, [npi for npi in own if language.fold(npi) not in seen])


def _absent(task: Task, entries: list[str]) -> list[str]:
    """The first few of some words and phrases that the corpus lacks."""
    corpus = task.corpus

    def occurs(entry: str) -> bool:
        form = corpus.forms.id(corpus.language.fold(entry))
        return bool(form and corpus.forms.counts[form]) or len(corpus.occurrences(entry)) > 0

    return list(islice((entry for entry in entries if not occurs(entry)), NAMED))
