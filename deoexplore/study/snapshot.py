"""A run's results, apart from its corpus: what is kept of a saved run, and all that a comparison needs."""

from dataclasses import dataclass, field

import pandas as pd

from deoexplore.labels.gold import Gold
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run
from deoexplore.ranking.task import Settings
from deoexplore.study.evaluation import lemmas, with_frames, with_labels
from deoexplore.study.provenance import corpus_fingerprint
from deoexplore.work.cache import cached


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A ranking with the counts behind it. It has no lines, as those need the corpus."""

    corpus_name: str
    language: str
    language_name: str
    recipe: Recipe
    settings: Settings
    notices: list[str]
    made_from: dict[str, str]
    """The fingerprint or version of each thing that the ranking depends on."""
    candidates: pd.DataFrame = field(repr=False)
    """The ranking, with each word's `lemma` and `usual_frame`."""
    counts: pd.DataFrame = field(repr=False)
    """See `moves.word_counts`."""

    @property
    def ranking(self) -> pd.DataFrame:
        """The candidates, best first, as `Run.ranking` gave them."""
        return self.candidates.drop(columns=["lemma", "usual_frame"])

    def labelled(self, gold: Gold) -> pd.DataFrame:
        """The ranking with each candidate's `label` in a gold list, and its `usual_frame`."""
        lemma_of = dict(zip(self.candidates["word"], self.candidates["lemma"], strict=True))
        return with_labels(self.candidates.drop(columns="lemma"), gold, lemma_of)


@cached
def snapshot_of(run: Run) -> Snapshot:
    from deoexplore.study.moves import word_counts  # Its statistics are slow to import, and few commands need them.

    corpus, candidates = run.corpus, with_frames(run)
    candidates["lemma"] = candidates["word"].map(lemmas(run)).astype("str")
    return Snapshot(
        corpus_name=corpus.name,
        language=corpus.language.code,
        language_name=corpus.language.name,
        recipe=run.recipe,
        settings=run.settings,
        notices=run.notices,
        made_from={"corpus": corpus_fingerprint(corpus), **run.resources},
        candidates=candidates,
        counts=word_counts(run),
    )
