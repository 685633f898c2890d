"""Disputes, where no verdict on a word has a strict majority, and the decisions that settle them."""

from collections.abc import Collection

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels.judgements import parse_use
from deoexplore.labels.store import Labels

COLUMNS = ["word", "frame", "annotator", "label", "note"]


def disputes(labels: Labels, language: str = "en", words: Collection[str] | None = None) -> pd.DataFrame:
    """Every judgement of each disputed word, or of those among some `words`.

    The columns are `word`, `frame`, `annotator`, `label` and `note`.

    Args:
        labels: The workspace's `ws.labels`.
        language: A language's code.
        words: The words to look at. By default, all.

    Example:
        disputes(ws.labels, "en", ws.pools["round 1"].words)
    """
    disputed = labels.gold(language).disputed
    said = labels.standing(language, words=disputed if words is None else disputed.intersection(words))
    return said[COLUMNS].sort_values(["word", "frame", "annotator"], ignore_index=True)


def adjudicate(
    labels: Labels,
    word: str,
    label: str,
    annotator: str,
    *,
    language: str = "en",
    frame: str = "",
    note: str | None = None,
) -> None:
    """Settle the gold label of a word that has been judged. Everyone's judgements stay as they are.

    Args:
        labels: The workspace's `ws.labels`.
        word: A word or phrase.
        label: `deo`, `non-deo` or `other`.
        annotator: The annotator's name.
        language: A language's code.
        frame: Settle only this use, which someone must have judged.
        note: The reason. None keeps that of the adjudication which this one replaces.

    Example:
        adjudicate(ws.labels, "ready", "non-deo", "Carla", note="free choice")
    """
    word, frame = parse_use(labels.language(language), word, frame)
    judged = labels.of_word(word, language)
    if not judged:
        raise DeoError(f"Nobody has judged {word!r}, so there is nothing to settle. Check its spelling, or label it.")
    if frame and all(one.frame != frame for one in judged):
        uses = ", ".join(sorted({one.use for one in judged}))
        raise DeoError(f"{word!r} was not judged in that frame, only as: {uses}. Choose one of those.", setting="frame")
    labels.add(word, label, annotator, language=language, frame=frame, note=note, run="adjudication", adjudication=True)
