"""Finding a typed word in a run, and saying why it is or is not ranked."""

import re

import numpy as np
import pandas as pd

from deoexplore.corpus.query.reading import is_pattern
from deoexplore.ranking.evidence import Evidence
from deoexplore.ranking.task import Task

GAP = "…"
_FRAME = re.compile(r"\s*([^\s()]+)\s*\([\w'’ ]+\)\s*")
"""A word with its frame in brackets, as the app prints it: refrain (from)."""


def lookup(task: Task, evidence: Evidence, typed: str) -> str:
    """What a run calls a typed word: it is tokenised as the corpus was, and lemmatised if lemmas are ranked."""
    language, units = task.corpus.language, evidence.found.vocabulary
    typed = _without_frame(typed)
    whole = language.fold(typed.replace("...", GAP).replace(GAP, f" {GAP} "))
    if task.corpus.forms.id(whole) or units.id(whole):
        return _unit_name(task, evidence, whole)
    words = [word for part in whole.split() for word in _tokens(task, part)]
    return " ".join(_unit_name(task, evidence, word) for word in words)


def _without_frame(typed: str) -> str:
    return framed[1] if (framed := _FRAME.fullmatch(typed)) else typed


def _tokens(task: Task, text: str) -> list[str]:
    """A corpus that came with its own tokens may have as one token what the language's rules would split."""
    language = task.corpus.language
    return [text] if task.corpus.forms.id(text) else language.fold_all(language.tokenise(text))


def _unit_name(task: Task, evidence: Evidence, word: str) -> str:
    """The word itself if it is a unit, else the unit that its commonest spelling belongs to."""
    corpus, units = task.corpus, evidence.found.vocabulary
    form = corpus.forms.id(word)
    if form is None or units.counts[units.id(word) or 0] > 0:
        return word
    spellings = np.flatnonzero(corpus.forms.of == form)
    commonest = spellings[corpus.token_counts[spellings].argmax()]
    return str(units.words[units.of[commonest]])


def explain(task: Task, evidence: Evidence, ranking: pd.DataFrame, typed: str) -> str:
    """Say where a word is ranked, or why it is not."""
    word = lookup(task, evidence, typed)
    unit = evidence.found.vocabulary.id(word)
    if len(ranks := ranking["rank"][ranking["word"] == word]):
        return f"“{word}” is ranked {ranks.iloc[0]:,} of {len(ranking):,}."
    if unit and (group := evidence.groups[unit]):
        return f"“{word}” is not ranked: it competes for credit, but is grouped with the {group}."
    if word in map(task.corpus.language.fold, task.well_known):
        return f"“{word}” is a well-known DEO, so {evidence.with_well_known}."
    if unit is None and " " in word:
        return _explain_sequence(task, typed, word)
    if unit is None or not evidence.found.vocabulary.counts[unit]:
        return _explain_absence(task, word)
    return _explain_cut_offs(task, evidence, unit)


def _explain_sequence(task: Task, typed: str, word: str) -> str:
    """Several tokens, which are no candidate together."""
    corpus, typed = task.corpus, " ".join(_without_frame(typed).split())
    phrases = "it explains NPIs no better than its words do" if task.phrases else "phrases are off"
    if GAP in word:
        return f"“{word}” is not a candidate: {phrases}."
    if is_pattern(typed) or is_pattern(word):
        return f"“{typed}” is a search pattern, not a word. Search the corpus to see its matches."
    found = corpus.occurrences(typed)
    if " " in typed:  # A phrase counts in all its forms, but “don't” is not “didn't”.
        found = np.union1d(found, corpus.occurrences(word, "lemma"))
    count = len(found)
    if not count:
        return _explain_absence(task, typed)
    times = "once" if count == 1 else f"{count:,} times"
    if " " in typed:
        return f"“{word}” occurs {times}, but is not a candidate: {phrases}."
    parts = " and ".join(f"“{part}”" for part in corpus.language.tokenise(typed))
    return f"“{typed}” occurs {times}, but counts as {parts}. Look up one of those."


def _explain_absence(task: Task, word: str) -> str:
    corpus = task.corpus
    if corpus.selected is None:
        return f"“{word}” does not occur in this corpus."
    units = corpus.vocabulary.lemmas if task.settings.unit == "lemma" else corpus.vocabulary.forms
    elsewhere = units.counts[units.id(word) or 0] if units.id(word) else 0
    others = f" Its count in the others is {elsewhere:,}." if elsewhere else ""
    return f"“{word}” does not occur in the documents that are used.{others}"


def _explain_cut_offs(task: Task, evidence: Evidence, unit: int) -> str:
    found, settings = evidence.found, task.settings
    count, inside = found.vocabulary.counts[unit], found.inside[unit]
    reasons = []
    if not found.vocabulary.is_word[unit]:
        reasons.append("it has no letter or digit")
    if count < settings.min_corpus:
        reasons.append(f"its count in the corpus is {count:,}, under the cut-off of {settings.min_corpus:,}")
    if inside < settings.min_contexts:
        reasons.append(f"its count in NPI contexts is {inside:,}, under the cut-off of {settings.min_contexts:,}")
        if discarded := np.sum(found.discarded == unit):
            reasons[-1] += f" ({discarded:,} more were in contexts discarded {evidence.why_discarded})"
    why = ", and ".join(reasons) or f"{settings.method} has no evidence about it"
    return f"“{found.vocabulary.words[unit]}” is not ranked: {why}."
