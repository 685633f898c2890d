"""A method fitted to a corpus: the large arrays behind a run."""

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.ranking import contexts, phrases
from deoexplore.ranking.lines import Witness
from deoexplore.ranking.paper.scorer import PaperScorer
from deoexplore.ranking.rate import groups, resemblance, weighted
from deoexplore.ranking.rate.scorer import RateScorer
from deoexplore.ranking.recipe import Settings
from deoexplore.ranking.scoring import Scorer


class Fit:
    """The contexts `found`, the group of each unit, the `scorer`, and the `witness` that shows the evidence."""

    def __init__(
        self, corpus: Corpus, settings: Settings, npis: tuple[str, ...], well_known: tuple[str, ...], with_phrases: bool
    ) -> None:
        # Each step is held here, so that runs which differ only in a later one share it.
        unit, is_rate = settings.unit, settings.method == "rate"
        self._grouping = groups.group(corpus, unit, npis, well_known) if is_rate else None
        self._of_words = found = (weighted if is_rate else contexts).extract(corpus, npis, well_known, unit)
        if with_phrases:
            self._phrases = phrases.find(corpus, npis, well_known, unit)
            found = phrases.with_phrases(corpus, found, self._phrases)
        self.found: contexts.Contexts = found
        self.groups = np.full(len(found.vocabulary), "", object)
        self.scorer: Scorer
        if self._grouping and isinstance(found, weighted.WeightedContexts):
            self.groups[: len(self._grouping.names)] = self._grouping.names
            profiles = resemblance.profiles_of(corpus, unit)
            self.scorer = RateScorer(found, corpus.words, settings, profiles, self.groups == "")
        else:
            self.scorer = PaperScorer(found, corpus.words, settings)
        self.witness = Witness(corpus, found, self.scorer)
