"""Suggestions for a workspace: as a table, and as an annotation queue that learns in the background."""

import os
import time
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import TYPE_CHECKING

import pandas as pd

from deoexplore.errors import check_type
from deoexplore.knowledge.catalogue import Resources
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DEO, PUBLISHED
from deoexplore.labels.store import Labels
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.queues import RankedQueue

if TYPE_CHECKING:
    from deoexplore.lexicon.suggestions.suggester import Suggester

AHEAD = 300
"""A queue holds this many suggestions. The rest of the ranking follows them."""
PAUSE = 0.25
"""Seconds between a label and learning from it, in which the next word reaches the screen."""


class Suggestions:
    """Reads labels, and never writes one."""

    def __init__(self, labels: Labels, resources: Resources) -> None:
        self.labels, self.resources = labels, resources
        self._lock, self._worker = Lock(), ThreadPoolExecutor(1, "suggestions")
        self._suggesters: dict[tuple[object, ...], Suggester] = {}

    def table(
        self, run: Run, annotators: str | Collection[str] = (), top: int | None = None, *, progress: Progress = silent
    ) -> pd.DataFrame:
        """Unjudged words, likeliest DEO first: `word`, `probability`, `rank` and `reason`.

        They are learned from the gold list, or from the labels of the `annotators` alone.

        Args:
            run: What `ws.run` returned.
            annotators: One name or several. By default, everyone.
            top: How many words. By default, all.
            progress: Called with each step and the share that is done.

        Example:
            ws.suggestions.table(run, "Anna", top=20)
        """
        check_type(run, Run, "a run, as `ws.run(CORPUS)` returns it")
        gold = self.labels.gold(run.corpus.language.code, annotators)
        return self._learn(run, gold, top, min(2, os.cpu_count() or 1), progress)

    def queue(self, run: Run, annotator: str, first: Sequence[str] = ()) -> "SuggestedQueue":
        return SuggestedQueue(self, annotator, run, first)

    def in_background(self, run: Run, gold: Gold) -> Future[pd.DataFrame]:
        self._worker.submit(time.sleep, PAUSE)
        return self._worker.submit(self._learn, run, gold, AHEAD, processes=2)

    def _learn(
        self, run: Run, gold: Gold, top: int | None, processes: int = 1, progress: Progress = silent
    ) -> pd.DataFrame:
        from deoexplore.lexicon.suggestions.suggester import Suggester

        key = run, self.resources.state()
        with self._lock:
            suggester = self._suggesters.pop(key, None) or Suggester(run, self.resources)
            self._suggesters = dict([*self._suggesters.items(), (key, suggester)][-2:])
            return suggester.table(gold, top, processes, progress)


class SuggestedQueue(RankedQueue):
    """The likeliest DEOs first, as learned from the annotator's labels and the papers'.

    Nothing here waits for the learner. The queue starts in rank order, and takes up each new order when it is ready.
    """

    def __init__(self, suggestions: Suggestions, annotator: str, run: Run, first: Sequence[str] = ()) -> None:
        super().__init__(suggestions.labels, annotator, run, first)
        self.origin = f"{run.description}, suggested"
        self._suggestions, self._reasons, self._problem = suggestions, dict[str, str](), ""
        self._taught: Gold | None = None
        self.learning: Future[pd.DataFrame] | None = None

    def pending(self) -> list[str]:
        gold = self.labels.gold(self.language, [self.annotator, *PUBLISHED])
        if self.learning and self.learning.done():
            finished, self.learning = self.learning, None
            self._problem = f" · Suggestions stopped: {error}" if (error := finished.exception()) else ""
            if not error:
                self._reasons = dict(finished.result()[["word", "reason"]].itertuples(index=False, name=None))
        if not self.learning and gold is not self._taught:
            self._taught, self.learning = gold, self._suggestions.in_background(self.run, gold)
        # A suggestion may lie below the run's cut-offs, where the ranked queue does not look for judgements.
        judged = {word for word in self._reasons if gold.match(word)}
        return [word for word in super().pending() if word not in judged]

    def order(self) -> Sequence[str]:
        return list(dict.fromkeys([*self._reasons, *super().order()]))

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        """Suggestions never run out, so the bar fills anew with every 50 labels."""
        counts = self.labels.gold(self.language, self.annotator).counts
        status = f"You have labelled {counts.total():,}, {counts[DEO]:,} of them as DEOs"
        if self.learning and not self._reasons:
            status += " · in rank order while the learner starts"
        return counts.total() % 50 / 50, status

    def about(self, word: str) -> str:
        return (self._reasons.get(word) or super().about(word)) + self._problem
