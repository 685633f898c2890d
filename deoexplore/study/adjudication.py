"""Disputes, where no label has a strict majority, and the decisions that settle them."""

from collections.abc import Collection

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DISPUTED, parse_use
from deoexplore.labels.store import Labels

COLUMNS = ["word", "frame", "annotator", "label", "note"]


def disputed_frames(gold: Gold, word: str) -> list[str]:
    return [use.frame for use in gold.uses.get(word, ()) if use.label == DISPUTED]


def disputes(labels: Labels, language: str = "en", words: Collection[str] | None = None) -> pd.DataFrame:
    """Each side of each dispute, or of those over some words: `word`, `frame`, `annotator`, `label` and `note`."""
    gold = labels.gold(language)
    said = labels.standing(language, words=gold.disputed if words is None else gold.disputed.intersection(words))
    is_open = [frame in disputed_frames(gold, word) for word, frame in said[["word", "frame"]].to_numpy().tolist()]
    return said.loc[is_open, COLUMNS].sort_values(COLUMNS[:3], ignore_index=True)


def adjudicate(
    labels: Labels, word: str, label: str, annotator: str, *, language: str = "en", frame: str = "", note: str = ""
) -> None:
    """Settle the gold label of a use that has been judged. Everyone's judgements stay as they are."""
    word, frame = parse_use(labels.language(language), word, frame)
    frames = labels.gold(language).frames(word)
    if not frames:
        raise DeoError(f"Nobody has judged {word!r}, so there is nothing to settle. Check its spelling, or label it.")
    if frame not in frames:
        raise DeoError(f"{word!r} was not judged in that frame. Give --frame one of: {', '.join(map(repr, frames))}.")
    labels.add(word, label, annotator, language=language, frame=frame, note=note, run="adjudication", adjudication=True)
