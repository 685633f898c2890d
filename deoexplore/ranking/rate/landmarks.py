"""The few kinds of token that the rate method looks for in the whole corpus, beside the NPIs. One scan finds all."""

from typing import NamedTuple

import numpy as np

from deoexplore.corpus.concordance import Spans
from deoexplore.corpus.index import Corpus
from deoexplore.corpus.query.reading import is_pattern
from deoexplore.work.cache import cached


class Landmarks(NamedTuple):
    well_known: Spans
    question_marks: np.ndarray
    complementisers: np.ndarray
    """Only those of the language's first complementiser that occurs."""


@cached
def landmarks(corpus: Corpus, well_known: tuple[str, ...]) -> Landmarks:
    forms, language = corpus.forms, corpus.language
    longer = [entry for entry in well_known if is_pattern(entry) or len(language.tokenise(entry)) > 1]
    is_known = forms.flags(language.fold(entry) for entry in well_known if entry not in longer)
    is_question_mark = forms.flags(language.rate.question_marks)
    complementisers = map(language.fold, language.rate.complementisers)
    occurring = [word for word in complementisers if forms.counts[forms.flags([word])].any()]
    is_complementiser = forms.flags(occurring[:1])

    positions = corpus.find((is_known | is_question_mark | is_complementiser)[forms.of])
    found = forms.of[corpus.column_at("tokens", positions)]
    known = positions[is_known[found]]
    spans = corpus.find_phrases(well_known) if longer else (known, known + 1)
    return Landmarks(spans, positions[is_question_mark[found]], positions[is_complementiser[found]])
