"""What a method must be able to do. Each method's folder has one `Procedure`, which its row in `methods.py` names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.progress import Progress
from deoexplore.ranking.contexts import Contexts
from deoexplore.ranking.task import Knowledge, Task

if TYPE_CHECKING:
    from deoexplore.knowledge.catalogue import Resources


class UnavailableError(DeoError):
    """A method cannot run here. If it was not asked for by name, its fallback runs, and this message is shown."""


class Scorer(Protocol):
    """A method's model of some contexts."""

    def scores(self, iteration: int) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The units that pass the cut-offs, best first, with their `score` and any further columns."""

    def curve(self, iteration: int) -> tuple[float, float, int]:
        """Log-likelihood, log-certainty, and how many contexts they sum over."""

    def credit(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The unit with the largest share of each of these contexts, and that share; 0 and NaN if none has any."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A method fitted to a corpus: the large arrays behind a run."""

    found: Contexts
    groups: np.ndarray
    """For each unit, the group in which it is shown apart from the ranking, or an empty string."""
    scorer: Scorer
    notices: Sequence[str] = ()
    """What the method has to tell the user about this fit."""


class Ranked(Protocol):
    """As much of a run as is needed to learn NPIs from it."""

    @property
    def task(self) -> Task: ...

    @property
    def found(self) -> Contexts: ...

    @property
    def ranking(self) -> pd.DataFrame: ...

    @property
    def groups(self) -> pd.DataFrame: ...


class Learner(Protocol):
    """A way to learn NPIs from the top DEOs of a run."""

    def candidates(self, run: Ranked, deos: list[str]) -> pd.DataFrame:
        """The NPIs that could be learned, best first: `npi`, `score`, `in_contexts` and `corpus_count`."""

    def contexts(self, run: Ranked, deos: list[str]) -> tuple[Spans, np.ndarray]:
        """For each token that was counted: the span of its DEO, and its own position."""


class Preparation(Protocol):
    """Gets what a method needs beside the corpus, or raises `UnavailableError`.

    It is called whenever a run is asked for, so from the second time on it must be quick, even if it fails.
    `is_named` says that the method was asked for by name, and so is worth a longer wait.
    """

    def __call__(self, corpus: Corpus, resources: "Resources", progress: Progress, is_named: bool) -> Knowledge: ...


class Procedure(ABC):
    """The steps of a method."""

    @abstractmethod
    def fit(self, task: Task, progress: Progress) -> Fit:
        """Find the NPI contexts, and fit the method's model to them."""

    @abstractmethod
    def learner(self, seed: Ranked) -> Learner:
        """How bootstrapping learns NPIs, given the run from the seed NPIs alone."""
