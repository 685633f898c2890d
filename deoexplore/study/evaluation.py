"""Lays gold against a run: each candidate's label, and average precision."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.labels.gold import Gold, Match
from deoexplore.labels.judgements import DEO
from deoexplore.ranking.run import Run
from deoexplore.study.precision import Assessment, caveat

TUNED = (
    "Rate was tuned on the published English DEOs, in three corpora with the demo among them, "
    "so its AP against those words is optimistic."
)

_LEMMAS: WeakKeyDictionary[Run, dict[str, str]] = WeakKeyDictionary()
_OCCURRING: WeakKeyDictionary[Corpus, tuple[set[str], dict[str, bool]]] = WeakKeyDictionary()
_LATEST: WeakKeyDictionary[Run, tuple[Gold, Assessment]] = WeakKeyDictionary()


def labelled(run: Run, gold: Gold) -> pd.DataFrame:
    """The ranking with a `label` (deo, non-deo, other, disputed, or "" if unjudged), and `usual_frame`."""
    words = run.ranking["word"].tolist()
    labels = [match.label if match else "" for match in _matches(run, gold, words)]
    table = run.ranking.assign(usual_frame=pd.array([run.usual_frames.get(word, "") for word in words], dtype="str"))
    table.insert(list(table).index("corpus_count") + 1, "label", pd.Series(labels, dtype="str"))
    return table


def evaluate(run: Run, gold: Gold) -> dict[str, Any]:
    """`method`, `ap`, `ap_lower_bound`, `judged`, `coverage`, precision at k, `recall` and `gold_deos`."""
    return {"method": run.settings.method, **assess(run, gold).summary()}


def caveats(runs: Sequence[Run], scores: pd.DataFrame) -> str:
    """What a reader of these runs' scores must be told, if anything."""
    tuned = was_tuned(runs) and scores["gold_deos"].any()
    return f"{caveat(scores)} {TUNED if tuned else ''}".strip()


def was_tuned(runs: Sequence[Run]) -> bool:
    """Whether one of these runs is by a method that was tuned on its language's published DEOs."""
    return any((run.settings.method, run.corpus.language.code) == ("rate", "en") for run in runs)


def ap_by_iteration(run: Run, gold: Gold) -> pd.DataFrame:
    """What `evaluate` gives, for each `iteration` from 0."""
    steps = range(run.settings.iterations + 1)
    return pd.DataFrame([{"iteration": n, **_assess(run, gold, run.ranking_at(n)).summary()} for n in steps])


def assess(run: Run, gold: Gold) -> Assessment:
    """The run's ranking as AP sees it."""
    latest = _LATEST.get(run)
    if not latest or latest[0] is not gold:
        latest = _LATEST[run] = gold, _assess(run, gold, run.ranking)
    return latest[1]


def lemmas(run: Run) -> dict[str, str]:
    """The lemma of each candidate."""
    if run not in _LEMMAS:
        words = run.ranking["word"].tolist()
        _LEMMAS[run] = dict(zip(words, lemmas_of(run, words), strict=True))
    return _LEMMAS[run]


def lemmas_of(run: Run, words: list[str]) -> list[str]:
    """The lemmas of some of a run's units. A form that the corpus gives several has its most frequent."""
    if run.settings.unit == "lemma":
        return words
    corpus, rarest_first = run.corpus, run.corpus.token_counts.argsort(kind="stable")
    of_form = np.zeros(len(corpus.forms), int)
    of_form[corpus.forms.of[rarest_first]] = corpus.lemmas.of[rarest_first]

    def lemma(form: str) -> str:
        return corpus.lemmas.words[of_form[number]] if (number := corpus.forms.id(form)) else form

    return [" ".join(map(lemma, word.split(" "))) for word in words]


def _matches(run: Run, gold: Gold, words: list[str]) -> list[Match | None]:
    if not gold.labels:
        return [None] * len(words)
    lemma = lemmas(run)
    return [gold.match(word, lemma.get(word)) for word in words]


def _assess(run: Run, gold: Gold, ranking: pd.DataFrame) -> Assessment:
    words = ranking["word"].tolist()
    well_known = set(map(run.corpus.language.fold, run.well_known))
    matches = _matches(run, gold, words)
    ranked = {match.item for match in matches if match and match.label == DEO}  # Phrases with gaps are only here.
    return Assessment.of(words, matches, (_deos_in(run.corpus, gold) | ranked) - well_known, well_known)


def _deos_in(corpus: Corpus, gold: Gold) -> set[str]:
    """The gold DEOs that occur in a corpus, as a form or as a lemma."""
    if corpus not in _OCCURRING:
        units = corpus.forms, corpus.lemmas
        _OCCURRING[corpus] = set().union(*(unit.words[unit.counts > 0].tolist() for unit in units)), {}
    words, phrases = _OCCURRING[corpus]
    found = gold.deos & words
    for phrase in gold.deos & gold.phrases:
        if phrase not in phrases:
            phrases[phrase] = any(len(corpus.occurrences(phrase, unit)) for unit in ("form", "lemma"))
        if phrases[phrase] and (match := gold.match(phrase)):
            found.add(match.item)
    return found
