"""How the paper's methods learn NPIs: eq. 25 of Cheung and Penn (2012), the baseline score in reverse."""

import numpy as np
import pandas as pd

from deoexplore.corpus.concordance import Spans
from deoexplore.ranking import phrases, scopes
from deoexplore.ranking.paper import baseline
from deoexplore.ranking.procedure import Ranked


def contexts(run: Ranked, deos: list[str]) -> tuple[Spans, np.ndarray]:
    """For each token of each DEO context: the span of its DEO, and its own position."""
    starts, stops = phrases.spans_of(run.task.corpus, run.found.vocabulary, run.found.vocabulary.flags(deos))
    rows, positions = scopes.published(run.task.corpus, (starts, stops))
    return (starts[rows], stops[rows]), positions


def candidates(run: Ranked, deos: list[str]) -> pd.DataFrame:
    """T(x) = (count in DEO contexts / words in them) / (count in corpus / words in corpus), best first.

    A candidate is a word form that passes the run's cut-offs, and is neither one of its NPIs nor one of its DEOs.
    """
    corpus, forms = run.task.corpus, run.task.corpus.forms
    inside = np.bincount(forms.of[corpus.column_at("tokens", contexts(run, deos)[1])], minlength=len(forms))
    inside *= forms.is_word
    is_new = ~forms.flags(map(corpus.language.fold, [*run.task.npis, *run.task.well_known]))
    is_new[forms.of[run.found.vocabulary.flags(deos)[run.found.vocabulary.of]]] = False
    ids = np.flatnonzero(run.task.settings.passes(inside, forms.counts) & is_new)
    scores = baseline.ratio(inside[ids], inside.sum(), forms.counts[ids], corpus.words)
    table = {"npi": forms.words[ids], "score": scores, "in_contexts": inside[ids], "corpus_count": forms.counts[ids]}
    return pd.DataFrame(table).astype({"npi": "str"}).iloc[np.lexsort((forms.alphabetical[ids], -scores))]
