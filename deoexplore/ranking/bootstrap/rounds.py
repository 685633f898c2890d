"""Learning NPIs and DEOs in turn: section 6 of Cheung and Penn (2012).

Round 0 ranks DEOs from the seed NPIs. Each later round takes the top DEOs of the round before, learns NPIs from their
contexts, and ranks again. The paper's methods learn by `ratio`, as published, and `rate` by `spread`.
"""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import ClassVar, Protocol
from weakref import WeakSet

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Lines, Spans
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.progress import Progress, silent
from deoexplore.ranking.bootstrap import ratio, spread
from deoexplore.ranking.caches import while_used
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run
from deoexplore.tables import save_csv

ROUNDS = 11
FIRST_DEOS = 25
MORE_DEOS = 5
MORE_NPIS = 5
MEASURES = ["ap", "ap_lower_bound", "judged", "coverage"]


class Learner(Protocol):
    """A way to learn NPIs from the top DEOs of a run."""

    def candidates(self, run: Run, deos: list[str]) -> pd.DataFrame: ...

    def contexts(self, run: Run, deos: list[str]) -> tuple[Spans, np.ndarray]: ...


class Round:
    """A ranking, and the NPI candidates that its top DEOs give to the next round."""

    _in_hand: ClassVar[WeakSet[Run]] = WeakSet()
    """The only round's run that keeps its contexts in memory. The others keep their rankings."""

    def __init__(self, corpus: Corpus, recipe: Recipe, previous: "Round | None") -> None:
        self.previous = previous
        self.top: int = previous.top + MORE_DEOS if previous else FIRST_DEOS
        if previous and previous.run.recipe == recipe:
            self.run: Run = previous.run
        else:
            if previous:
                previous.run.release()  # Before the next is made, which would double the peak.
            self.run = Run(corpus, recipe)
        self._take()
        self.deos: list[str] = self.run.ranking["word"].head(self.top).tolist()
        self._learner: Learner = previous._learner if previous else _learner_for(self.run)

    def _take(self) -> None:
        others, Round._in_hand = Round._in_hand, WeakSet([self.run])
        for run in set(others) - {self.run}:
            run.release()

    @cached_property
    def candidates(self) -> pd.DataFrame:
        self._take()
        return self._learner.candidates(self.run, self.deos)

    def choose(self, veto: tuple[str, ...]) -> pd.DataFrame:
        """The best candidates that are not vetoed, and are neither part of a better one nor hold it."""
        chosen: dict[str, int] = {}
        for place, npi in enumerate(self.candidates["npi"]):
            if npi not in veto and not spread.overlaps(npi, chosen):
                chosen[npi] = place
            if len(chosen) == MORE_NPIS:
                break
        return self.candidates.iloc[list(chosen.values())]

    def lines(self, npi: str) -> Lines:
        """The DEO contexts that hold an NPI, aligned on the DEO."""
        self._take()
        (starts, stops), positions = self._learner.contexts(self.run, self.deos)
        npi_starts, npi_stops = self.run.corpus.find_phrases([npi])
        held = np.isin(positions, npi_starts)
        marks = {"npi": (positions[held], npi_stops[np.searchsorted(npi_starts, positions[held])])}
        return Lines(self.run.corpus, starts[held], stops[held], marks)


_round = while_used(Round)
"""So a veto or a further round repeats nothing that it leaves unchanged."""


def _learner_for(seed: Run) -> Learner:
    return spread.Learner(seed) if seed.settings.method == "rate" else ratio


class Bootstrap:
    """The rounds, from 0. The last one's `run` has the ranking that this recipe gives."""

    def __init__(self, corpus: Corpus, recipe: Recipe, progress: Progress = silent) -> None:
        self.corpus, self.recipe = corpus, replace(recipe, bootstrap=recipe.bootstrap or ROUNDS)
        self.seeds = self.npis = self.recipe.npis_in(corpus.language)
        self.rounds: list[Round] = []
        self._added: dict[int, pd.DataFrame] = {}
        veto, last = tuple(map(corpus.language.fold, recipe.veto)), self.recipe.bootstrap
        for number in range(last + 1):
            progress(f"Round {number} of {last}" if number else "Ranking from the seeds", number / (last + 1))
            if number:
                self._added[number] = self.rounds[-1].choose(veto)
                self.npis += tuple(self._added[number]["npi"])
            self.rounds.append(_round(corpus, self.kept, self.rounds[-1] if number else None))

    def __repr__(self) -> str:
        return f"<Bootstrap {self.corpus.name}: {len(self.learned)} NPIs in {self.recipe.bootstrap} rounds>"

    @property
    def kept(self) -> Recipe:
        """The recipe that has the seeds and the learned NPIs as a fixed list. It gives the last round's ranking."""
        return replace(self.recipe, npis=self.npis, bootstrap=0, veto=())

    @property
    def runs(self) -> list[Run]:
        return [each.run for each in self.rounds]

    @property
    def notices(self) -> list[str]:
        last = self.runs[-1]
        if last.ranking.empty or len(self.npis) > len(self.seeds):
            return last.notices
        return [*last.notices, "No NPI was learned: the evidence was too thin. Give more seeds, or more text."]

    @cached_property
    def learned(self) -> pd.DataFrame:
        """Each `npi` with its `round`, `score`, `in_contexts` and `corpus_count`; for rate, `lift` and `drift`."""
        return pd.concat(self._added, names=["round"]).reset_index("round").reset_index(drop=True)

    def table(self, scores: pd.DataFrame | None = None) -> pd.DataFrame:
        """Each `round`'s `new_npis`, the `new_deos` at the top of its ranking, and its AP if `runs` were evaluated."""
        npis = [self.seeds, *(added["npi"] for added in self._added.values())]
        lists = [[], *(each.deos for each in self.rounds)]
        deos = ([deo for deo in now if deo not in before] for before, now in pairwise(lists))
        rows = [(n, ", ".join(added), ", ".join(new)) for n, (added, new) in enumerate(zip(npis, deos, strict=True))]
        table = pd.DataFrame(rows, columns=["round", "new_npis", "new_deos"])
        return table if scores is None else table.join(scores[MEASURES])

    def lines(self, npi: str) -> Lines:
        """The DEO contexts from which an NPI was learned, aligned on the DEO. The mark is `npi`."""
        rounds = dict(zip(self.learned["npi"], self.learned["round"], strict=True))
        if (npi := self.corpus.language.fold(npi)) not in rounds:
            raise DeoError(f"“{npi}” was not learned. These were: {', '.join(rounds) or 'none'}.")
        return self.rounds[rounds[npi] - 1].lines(npi)

    def word_list(self) -> pd.DataFrame:
        """The seeds and the learned NPIs: each `word` and its `round`. As a file, `--npis` reads it."""
        return pd.DataFrame({"word": self.npis, "round": [0] * len(self.seeds) + self.learned["round"].tolist()})

    def save(self, file: str | Path) -> None:
        """Write `word_list` to a new CSV file."""
        save_csv(self.word_list(), file)
