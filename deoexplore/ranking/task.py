"""A recipe with nothing left open: what a method is given to work on. Results are kept under it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np

    from deoexplore.corpus.index import Corpus
    from deoexplore.work.cache import Cache


class Settings(NamedTuple):
    """A method and the values that it runs with."""

    method: str
    iterations: int
    unit: str
    min_contexts: int
    min_corpus: int

    def passes(self, inside: "np.ndarray", overall: "np.ndarray") -> "np.ndarray":
        """Whether each word passes the cut-offs, given its counts in contexts and in the corpus."""
        return (inside >= self.min_contexts) & (overall >= self.min_corpus)


@dataclass(frozen=True)
class Knowledge:
    """What a method draws on beside the corpus. Most methods draw on nothing."""

    versions: tuple[tuple[str, str], ...] = ()
    """The name and version of each resource. The same versions must give the same ranking."""
    sources: Any = field(default=None, compare=False, repr=False)
    """Whatever the method needs in order to read them."""
    notices: tuple[str, ...] = ()
    """What the user should know of them, such as that a copy is damaged."""


@dataclass(frozen=True)
class Task:
    """Everything that a ranking depends on. Equal tasks give equal rankings."""

    corpus: "Corpus"
    settings: Settings
    npis: tuple[str, ...]
    well_known: tuple[str, ...]
    phrases: bool = False
    knowledge: Knowledge = Knowledge()

    @property
    def cache(self) -> "Cache":
        return self.corpus.cache

    def key(self, result: str) -> tuple:
        """The key under which one of its results is stored beside the corpus's index."""
        return result, self.settings, self.npis, self.well_known, self.phrases, self.knowledge.versions
