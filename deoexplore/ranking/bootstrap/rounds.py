"""Learning NPIs and DEOs in turn: section 6 of Cheung and Penn (2012).

Round 0 ranks DEOs from the seed NPIs. Each later round takes the top DEOs of the round before, learns NPIs from their
contexts in the method's own way, and ranks again.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.progress import Progress
from deoexplore.ranking import store
from deoexplore.ranking.procedure import Learner
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.results import evidence_of, fit_of, table_of
from deoexplore.ranking.run import Run
from deoexplore.ranking.scopes import overlaps
from deoexplore.tables import save_csv
from deoexplore.work.cache import cached

FIRST_DEOS = 25
MORE_DEOS = 5
MORE_NPIS = 5
MEASURES = ["ap", "ap_lower_bound", "judged", "coverage"]


@dataclass(frozen=True, eq=False)
class Round:
    """A ranking, its top DEOs, and the NPIs that were added for it. Round 0 adds none."""

    run: Run
    source: Run
    """The run from whose top DEOs the next round learns. For most methods it is the same run."""
    top: int
    added: pd.DataFrame | None = None

    @property
    def deos(self) -> list[str]:
        return _top(self.run, self.top)


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """The rounds, from 0. The last one's run has the ranking that the recipe gives.

    Example:
        learned = ws.bootstrap("demo", bootstrap=3)
        learned.learned
        learned.lines("at all").table()
    """

    recipe: Recipe
    rounds: list[Round]

    def __repr__(self) -> str:
        return f"<Bootstrap {self.corpus.name}: {len(self.learned)} NPIs in {self.recipe.bootstrap} rounds>"

    @property
    def runs(self) -> list[Run]:
        return [each.run for each in self.rounds]

    @property
    def corpus(self) -> Corpus:
        return self.runs[0].corpus

    @property
    def seeds(self) -> tuple[str, ...]:
        return self.runs[0].npis

    @property
    def npis(self) -> tuple[str, ...]:
        """The seeds, and then the learned NPIs."""
        return self.runs[-1].npis

    @property
    def kept(self) -> Recipe:
        """The recipe that has the seeds and the learned NPIs as a fixed list. It gives the last round's ranking."""
        return self.runs[-1].recipe

    @property
    def notices(self) -> list[str]:
        return replace(self.runs[-1], recipe=self.recipe).notices

    @property
    def learned(self) -> pd.DataFrame:
        """Each `npi` with its `round`, `score`, `in_contexts` and `corpus_count`; for rate, `lift` and `drift`."""
        added = {number: each.added for number, each in enumerate(self.rounds) if each.added is not None}
        return pd.concat(added, names=["round"]).reset_index("round").reset_index(drop=True)

    def table(self, scores: pd.DataFrame | None = None) -> pd.DataFrame:
        """Each `round`, with its `new_npis` and the `new_deos` at the top of its ranking.

        Args:
            scores: The evaluation of `runs`. If it is given, each round's AP is shown too.

        Example:
            ws.bootstrap("demo", bootstrap=2).table()
        """
        rows = [(0, ", ".join(self.seeds), ", ".join(self.rounds[0].deos))]
        for number, (before, now) in enumerate(pairwise(self.rounds), 1):
            new_npis = now.run.npis[len(before.run.npis) :]
            known = set(before.deos)
            new_deos = [deo for deo in now.deos if deo not in known]
            rows.append((number, ", ".join(new_npis), ", ".join(new_deos)))
        table = pd.DataFrame(rows, columns=["round", "new_npis", "new_deos"])
        return table if scores is None else table.join(scores[MEASURES])

    def lines(self, npi: str) -> Lines:
        """The DEO contexts from which an `npi` was learned, aligned on the DEO. The mark is `npi`.

        Example:
            ws.bootstrap("demo", npis=["any"], bootstrap=5).lines("at all").table()
        """
        rounds = dict(zip(self.learned["npi"], self.learned["round"], strict=True))
        npi = self.corpus.language.fold(npi)
        if npi not in rounds:
            raise DeoError(f"“{npi}” was not learned. These were: {', '.join(rounds) or 'none'}.")
        before, learner = self.rounds[rounds[npi] - 1], _learner(self.rounds[0].source)
        (starts, stops), positions = learner.contexts(before.source, _top(before.source, before.top))
        npi_starts, npi_stops = self.corpus.find_phrases([npi])
        held = np.isin(positions, npi_starts)
        marks = {"npi": (positions[held], npi_stops[np.searchsorted(npi_starts, positions[held])])}
        return Lines(self.corpus, starts[held], stops[held], marks, {"npi": self.corpus.text(*marks["npi"]).to_numpy()})

    def word_list(self) -> pd.DataFrame:
        """The seeds and the learned NPIs: each `word` and its `round`. As a file, it can be given as the NPIs."""
        return pd.DataFrame({"word": self.npis, "round": [0] * len(self.seeds) + self.learned["round"].tolist()})

    def save(self, file: str | Path) -> None:
        """Write `word_list` to a new CSV `file`."""
        save_csv(self.word_list(), file)


@dataclass(frozen=True, repr=False)
class BootstrappedRun(Run):
    """The run of a recipe that has rounds of bootstrapping."""

    bootstrap: Bootstrap = field(compare=False)


Ranker = Callable[[Recipe], Run]


def bootstrap(corpus: Corpus, recipe: Recipe, rank: Ranker, rank_source: Ranker, progress: Progress) -> Bootstrap:
    """Go through a recipe's rounds. For a fixed list of NPIs, the two rankers give a round's `run` and `source`."""
    veto = set(map(corpus.language.fold, recipe.veto))
    last = recipe.bootstrap
    progress("Ranking from the seeds", 0)
    fixed = replace(recipe, npis=recipe.npis_in(corpus.language), bootstrap=0, veto=())
    rounds = [Round(rank(fixed), rank_source(fixed), FIRST_DEOS)]
    for number in range(1, last + 1):
        progress(f"Round {number} of {last}", number / (last + 1))
        before = rounds[-1]
        deos = tuple(_top(before.source, before.top))
        added = _choose(_candidates(rounds[0].source, before.source, deos), veto)
        run, source = before.run, before.source
        if len(added):
            _forget_contexts(run)
            _forget_contexts(source)
            fixed = replace(fixed, npis=(*run.npis, *added["npi"]))
            run, source = rank(fixed), rank_source(fixed)
        rounds.append(Round(run, source, before.top + MORE_DEOS, added))
    return Bootstrap(recipe, rounds)


def _top(run: Run, how_many: int) -> list[str]:
    return run.ranking["word"].head(how_many).tolist()


@cached
def _learner(seed: Run) -> Learner:
    return seed.method.procedure().learner(seed)


@cached
def _candidates(seed: Run, run: Run, deos: tuple[str, ...]) -> pd.DataFrame:
    """They are kept, so a veto or a further round repeats nothing that it leaves unchanged."""

    def make() -> store.Arrays:
        table = _learner(seed).candidates(run, list(deos))
        return {name: table[name].to_numpy() for name in table.columns}

    return table_of(store.kept(run.corpus, (seed.task.key("seed"), run.task.key("NPIs"), deos), make))


def _choose(candidates: pd.DataFrame, veto: set[str]) -> pd.DataFrame:
    """The best candidates that are not vetoed, and are neither part of a better one nor hold it."""
    chosen: dict[str, int] = {}
    for place, npi in enumerate(candidates["npi"]):
        if npi not in veto and not overlaps(npi, chosen):
            chosen[npi] = place
        if len(chosen) == MORE_NPIS:
            break
    return candidates.iloc[list(chosen.values())]


def _forget_contexts(run: Run) -> None:
    """A finished round's large arrays are seldom needed again, and a dozen rounds' would fill the cache."""
    run.cache.forget(lambda key: run.npis in key or key in [(fit_of, run.task), (evidence_of, run.task)])
