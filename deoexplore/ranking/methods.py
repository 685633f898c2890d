"""The table of methods. To add one, write a `Procedure` in a folder of its own, and give it a row here.

Every command reads this table, so a method's code is imported only when it runs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from deoexplore.ranking.task import Settings

if TYPE_CHECKING:
    from deoexplore.ranking.procedure import Preparation, Procedure


@dataclass(frozen=True)
class Method:
    """All that the rest of the product knows of a method."""

    defaults: Settings
    procedure: Callable[[], "Procedure"]
    title: str
    """What a report calls it, after "We ran"."""
    description: str
    """Sentences for a report. Methods may share them."""
    npi_learning: str
    """How its bootstrapping works, after "chose further NPIs"."""
    model: str
    """The name of its likelihood. Only the curves of methods with the same model can share a chart."""
    learns_by: str | None = None
    """The method from whose rankings it learns NPIs, if not from its own."""
    first_iteration: int = 0
    """The first iteration that has a meaningful ranking."""
    iteration_name: str = "iteration"
    """What its iterations are called. It is empty if they change nothing."""
    further_npis: bool = False
    """Whether it also uses the NPIs in the `[rate]` table of a language file."""
    words_per_count: int | None = None
    """If set, a small corpus lowers the default `min_corpus` to 1 for each so many words."""
    needs_npis: bool = True
    tuned_on_published: bool = False
    """Whether its constants were chosen with the published English DEOs in view."""
    preparation: Callable[[], "Preparation"] | None = None
    """How it gets its resources, if it needs any."""
    fallback: str | None = None
    """The method that runs in its place if it is the default and is unavailable."""

    @property
    def name(self) -> str:
        return self.defaults.method

    def defaults_for(self, words: int | None) -> Settings:
        """The defaults for a corpus of so many words, if that is known."""
        if words is None or self.words_per_count is None:
            return self.defaults
        lowered = max(words // self.words_per_count, 1)
        return self.defaults._replace(min_corpus=min(lowered, self.defaults.min_corpus))


def _informed() -> "Procedure":
    from deoexplore.ranking.informed.procedure import Informed

    return Informed()


def _prepare_informed() -> "Preparation":
    from deoexplore.ranking.informed.preparation import prepare

    return prepare


def _rate() -> "Procedure":
    from deoexplore.ranking.rate.procedure import Rate

    return Rate()


def _certainty() -> "Procedure":
    from deoexplore.ranking.paper import certainty, procedure

    return procedure.Published(certainty.score)


def _distillation() -> "Procedure":
    from deoexplore.ranking.paper import distillation, procedure

    return procedure.Published(distillation.score)


def _baseline() -> "Procedure":
    from deoexplore.ranking.paper import baseline, procedure

    return procedure.Published(baseline.score)


_PUBLISHED_MODEL = "The paper's methods"
_PUBLISHED_CONTEXTS = (
    "In the published methods each NPI gives one context: the words to its left, back to the nearest comma, "
    "semicolon or sentence start. Empty contexts, and those with a well-known DEO, are discarded."
)
_PUBLISHED_LEARNING = "as in section 6 of Cheung and Penn (2012)"

_ROWS = [
    Method(
        Settings("informed", iterations=10, unit="lemma", min_contexts=0, min_corpus=10),
        _informed,
        title="DEO Explore’s informed method",
        description="The informed method estimates by EM how often each word, or word and particle, licenses an NPI, "
        "and adds general knowledge of words. In English this is how negative a word is, and how close it is to "
        "the corpus’s own best candidates, in a sentence encoder and in WordNet. In other languages it is its "
        "closeness to those and to the published English DEOs in a multilingual encoder. So a word can be ranked "
        "although the corpus does not attest it.",
        npi_learning="by how many different licensers they follow",
        model="Rate",
        first_iteration=1,
        further_npis=True,
        words_per_count=15_000,
        needs_npis=False,
        tuned_on_published=True,
        preparation=_prepare_informed,
        learns_by="rate",
        fallback="rate",
    ),
    Method(
        Settings("rate", iterations=10, unit="lemma", min_contexts=1, min_corpus=10),
        _rate,
        title="DEO Explore’s rate method",
        description="The rate method estimates by EM how often each word’s tokens license an NPI, with nearer words "
        "weighing more. It shrinks rare words’ estimates, and weights each word by its resemblance to the best "
        "scorers. Some groups of licensers, such as superlatives, compete for credit but are not ranked.",
        npi_learning="by how many different licensers they follow",
        model="Rate",
        first_iteration=1,
        further_npis=True,
        tuned_on_published=True,
    ),
    Method(
        Settings("certainty", iterations=5, unit="form", min_contexts=10, min_corpus=150),
        _certainty,
        title="the certainty heuristic of Cheung and Penn (2012)",
        description=_PUBLISHED_CONTEXTS,
        npi_learning=_PUBLISHED_LEARNING,
        model=_PUBLISHED_MODEL,
    ),
    Method(
        Settings("distillation", iterations=1, unit="form", min_contexts=10, min_corpus=150),
        _distillation,
        title="the distillation of Danescu-Niculescu-Mizil et al. (2009)",
        description=_PUBLISHED_CONTEXTS,
        npi_learning=_PUBLISHED_LEARNING,
        model=_PUBLISHED_MODEL,
        iteration_name="EM iteration",
    ),
    Method(
        Settings("baseline", iterations=0, unit="form", min_contexts=10, min_corpus=150),
        _baseline,
        title="the baseline score of Danescu-Niculescu-Mizil et al. (2009)",
        description=_PUBLISHED_CONTEXTS,
        npi_learning=_PUBLISHED_LEARNING,
        model=_PUBLISHED_MODEL,
        iteration_name="",
    ),
]

METHODS = {method.name: method for method in _ROWS}
DEFAULT = _ROWS[0]
