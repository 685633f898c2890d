"""What a task gives. Each result is kept in the workspace's cache, and for a large corpus also beside its index."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from deoexplore.progress import Progress, silent
from deoexplore.ranking import frames, store
from deoexplore.ranking.evidence import Evidence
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
    def make() -> store.Arrays:
        arrays = _summarise(task, fit_of(task, progress))
        if store.is_worthwhile(task.corpus) and _is_first_of_its_method(task):
            for result in (evidence_of, curves, usual_frames):
                result(task)
        return arrays

    return task.cache.get((summary_of, task), lambda: _summary(store.kept(task.corpus, task.key("summary"), make)))


def _is_first_of_its_method(task: Task) -> bool:
    """A command ranks once by a method, and stores all that the next may show. Re-ranking does not wait for that."""
    return task.cache.get((_is_first_of_its_method, task.corpus, task.settings.method), lambda: task) == task


def _summarise(task: Task, fit: Fit) -> store.Arrays:
    own_well_known = [word for word in task.well_known if word not in task.corpus.language.well_known]
    return {
        **{f"scores.{name}": column for name, column in _scores(fit, task.settings.iterations).items()},
        "funnel": np.array([fit.found.hits, len(fit.found.starts)]),
        "absent_npis": np.array(_absent_npis(task, fit), object),
        "absent_well_known": np.array(_absent(task, own_well_known), object),
        "notices": np.array(fit.notices, object),
    }


def _summary(arrays: store.Arrays) -> Summary:
    scores = table_of({name.removeprefix("scores."): arrays[name] for name in arrays if name.startswith("scores.")})
    hits, contexts = arrays["funnel"].tolist()
    return Summary(
        ranking=_ranking(scores),
        groups=scores[scores["group"] != ""].reset_index(drop=True),
        hits=hits,
        contexts=contexts,
        absent_npis=arrays["absent_npis"].tolist(),
        absent_well_known=arrays["absent_well_known"].tolist(),
        notices=arrays["notices"].tolist(),
    )


def evidence_of(task: Task) -> Evidence:
    return task.cache.get((evidence_of, task), lambda: _read_or_make_evidence(task))


def _read_or_make_evidence(task: Task) -> Evidence:
    if arrays := store.read(task.corpus, task.key("evidence")):
        return Evidence.from_arrays(arrays)
    evidence = Evidence.of(fit_of(task))
    if _is_first_of_its_method(task):
        store.write(task.corpus, task.key("evidence"), evidence.arrays())
    return evidence


@cached
def ranking_at(task: Task, iteration: int) -> pd.DataFrame:
    scores = store.kept(task.corpus, task.key(f"iteration {iteration}"), lambda: _scores(fit_of(task), iteration))
    return _ranking(table_of(scores))


@cached
def curves(task: Task) -> pd.DataFrame:
    def make() -> store.Arrays:
        scorer, iterations = fit_of(task).scorer, range(task.settings.iterations + 1)
        columns = zip(*map(scorer.curve, iterations), strict=True)
        names = ["iteration", "log_likelihood", "log_certainty", "contexts"]
        return dict(zip(names, map(np.array, [iterations, *columns]), strict=True))

    return table_of(store.kept(task.corpus, task.key("curves"), make))


@cached
def usual_frames(task: Task) -> dict[str, str]:
    def make() -> store.Arrays:
        found = frames.usual_frames(task.corpus, fit_of(task).found)
        return {"words": np.array(list(found), object), "frames": np.array(list(found.values()), object)}

    arrays = store.kept(task.corpus, task.key("frames"), make)
    return dict(zip(arrays["words"], arrays["frames"], strict=True))


def table_of(columns: store.Arrays) -> pd.DataFrame:
    texts = [name for name, column in columns.items() if column.dtype == object]
    return pd.DataFrame(dict(columns)).astype(dict.fromkeys(texts, "str"))


def _scores(fit: Fit, iteration: int) -> store.Arrays:
    """Every word that is scored, best first, whether it is ranked or grouped."""
    ids, columns = fit.scorer.scores(iteration)
    units = fit.found.vocabulary
    return {
        "group": fit.groups[ids],
        "word": units.words[ids],
        "score": columns["score"],
        "contexts": fit.found.sizes[ids],
        "corpus_count": units.counts[ids],
        **columns,
    }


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
