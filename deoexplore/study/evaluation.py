"""Lays gold against a run: each candidate's label, and average precision."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.io.wording import listed
from deoexplore.labels.gold import Gold, Match
from deoexplore.labels.judgements import DEO
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.entries import lines_of
from deoexplore.study.precision import Assessment, caveat
from deoexplore.work.cache import cached


def labelled(run: Run, gold: Gold) -> pd.DataFrame:
    """The ranking with a `label` (deo, non-deo, other, disputed, or "" if unjudged), and `usual_frame`."""
    return with_labels(with_frames(run), gold, lemmas(run) if gold.labels else {})


def with_frames(run: Run) -> pd.DataFrame:
    """The ranking, with the column `usual_frame`."""
    ranking, frames = run.ranking, run.usual_frames
    usual = [frames.get(word, "") for word in ranking["word"].tolist()]
    return ranking.assign(usual_frame=pd.array(usual, dtype="str"))


def with_labels(ranking: pd.DataFrame, gold: Gold, lemma_of: Mapping[str, str]) -> pd.DataFrame:
    """A copy of a ranking, with the column `label` after `corpus_count`."""
    labels = [gold.label(word, lemma_of.get(word)) for word in ranking["word"].tolist()]
    table = ranking.copy(deep=False)
    table.insert(list(table).index("corpus_count") + 1, "label", pd.Series(labels, dtype="str"))
    return table


def evaluate(run: Run, gold: Gold) -> dict[str, Any]:
    """`method`, `ap`, `ap_lower_bound`, `judged`, `coverage`, precision at k, `recall` and `gold_deos`."""
    return {"method": run.settings.method, **assess(run, gold).summary()}


def notices(runs: Sequence[Run]) -> list[str]:
    """What a reader must know about these runs. A notice that only some of them have is led by their methods."""
    concerned: dict[str, list[str]] = {}
    for run in runs:
        for notice in run.notices:
            concerned.setdefault(notice, []).append(run.settings.method)
    fallbacks = {run.fallback_notice for run in runs}  # These name their methods already.
    return [
        notice if len(names) == len(runs) or notice in fallbacks else f"{listed(names).capitalize()}: {notice}"
        for notice, names in concerned.items()
    ]


def caveats(runs: Sequence[Run], scores: pd.DataFrame) -> str:
    """What a reader of these runs' scores must be told, if anything."""
    tuned = tuning_note(runs) if scores["gold_deos"].any() else ""
    return f"{caveat(scores)} {tuned}".strip()


def tuning_note(runs: Sequence[Run]) -> str:
    """A warning if any of these runs is by a method that was tuned on its language's published DEOs, else ""."""
    tuned = [run.settings.method for run in runs if run.method.tuned_on_published and run.corpus.language.code == "en"]
    if not tuned:
        return ""
    names = list(dict.fromkeys(tuned))
    was, its = ("was", "its") if len(names) == 1 else ("were", "their")
    return f"{listed(names).capitalize()} {was} tuned on the published English DEOs, so {its} AP is optimistic."


def ap_by_iteration(run: Run, gold: Gold, progress: Progress = silent) -> pd.DataFrame:
    """What `evaluate` gives, for each `iteration` from 0."""
    rows, steps = [], run.settings.iterations + 1
    assessing = _Assessing(run, gold)
    for iteration in range(steps):
        progress(run.settings.method, iteration / steps)
        rows.append({"iteration": iteration, **assessing.of(run.ranking_at(iteration)).summary()})
    return pd.DataFrame(rows)


def assess(run: Run, gold: Gold) -> Assessment:
    """The run's ranking as AP sees it."""
    return _Assessing(run, gold).of(run.ranking)


def covered_candidates(run: Run, gold: Gold) -> dict[str, Match]:
    """The candidates that a gold list covers, each with the item that does. The others are not even looked at."""
    if not gold.labels:
        return {}
    coverable, lemma = _coverable(run), lemmas(run)
    touched = {candidate for word in gold.uses.keys() & coverable.keys() for candidate in coverable[word]}
    return {candidate: match for candidate in touched if (match := gold.match(candidate, lemma[candidate]))}


def covering(candidate: str, lemma: str) -> set[str]:
    """The words whose label may cover a candidate: *defy* covers *defying*, and *refuse* may cover *refuse to*."""
    return {candidate, lemma, candidate.partition(" ")[0], lemma.partition(" ")[0]}


@cached
def _coverable(run: Run) -> dict[str, list[str]]:
    """For each word, the candidates that a judgement of it may cover."""
    coverable: dict[str, list[str]] = {}
    for candidate, lemma in lemmas(run).items():
        for word in covering(candidate, lemma):
            coverable.setdefault(word, []).append(candidate)
    return coverable


@cached
def lemmas(run: Run) -> dict[str, str]:
    """The lemma of each candidate."""
    words = run.ranking["word"].tolist()
    return dict(zip(words, lemmas_of(run, words), strict=True))


def lemmas_of(run: Run, words: list[str]) -> list[str]:
    """The lemmas of some of a run's units. A form that the corpus gives several has its most frequent."""
    if run.settings.unit == "lemma":
        return words
    return [" ".join(_lemma_of_form(run.corpus, form) for form in word.split(" ")) for word in words]


def _lemma_of_form(corpus: Corpus, form: str) -> str:
    return corpus.lemmas.words[_usual_lemmas(corpus)[number]] if (number := corpus.forms.id(form)) else form


@cached
def _usual_lemmas(corpus: Corpus) -> np.ndarray:
    """For each form, the number of its most frequent lemma."""
    rarest_first = corpus.token_counts.argsort(kind="stable")  # Of several tokens of one form, the last is kept.
    of_form = np.zeros(len(corpus.forms), int)
    of_form[corpus.forms.of[rarest_first]] = corpus.lemmas.of[rarest_first]
    return of_form


class _Assessing:
    """What the assessments of a run's iterations share. They all rank the same candidates, in different orders."""

    def __init__(self, run: Run, gold: Gold) -> None:
        self.matches = covered_candidates(run, gold)
        self.well_known = set(map(run.corpus.language.fold, run.well_known))
        ranked = {item for item, label in self.matches.values() if label == DEO}  # Phrases with gaps are only here.
        self.deos = (_deos_in(run, gold) | ranked) - self.well_known

    def of(self, ranking: pd.DataFrame) -> Assessment:
        words = ranking["word"].tolist()
        return Assessment.of(words, list(map(self.matches.get, words)), self.deos, self.well_known)


def _deos_in(run: Run, gold: Gold) -> set[str]:
    """The gold DEOs that occur in a corpus, as a form or as a lemma."""
    corpus = run.corpus
    found = {_item(run, gold, word) for word in gold.deos if _is_a_unit(corpus, word)}
    for phrase in gold.deos & gold.phrases:
        if _has_phrase(corpus, phrase) and (match := gold.match(phrase)):
            found.add(match.item)
    return found


def _item(run: Run, gold: Gold, deo: str) -> str:
    """A form of a gold DEO stands for that DEO, unless the run has it as a lemma of its own."""
    is_lemma = run.settings.unit == "lemma" and deo in run.corpus.lemmas
    lemma = deo if is_lemma else _lemma_of_form(run.corpus, deo)
    return lemma if lemma in gold.deos else deo


def _is_a_unit(corpus: Corpus, word: str) -> bool:
    return any((number := units.id(word)) and units.counts[number] for units in (corpus.forms, corpus.lemmas))


@cached
def _has_phrase(corpus: Corpus, phrase: str) -> bool:
    return any(len(lines_of(corpus, phrase, unit)) for unit in ("form", "lemma"))
