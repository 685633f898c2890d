"""Which gold labels changed when a workspace of version 0.1 was upgraded.

That version took a majority in each frame by itself, and kept apart the spellings of a name or a language code.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from deoexplore.labels import log
from deoexplore.labels.decision import decide, majority
from deoexplore.labels.judgements import DISPUTED, PUBLISHED
from deoexplore.labels.live import printed
from deoexplore.labels.store import Labels
from deoexplore.labels.verdicts import Vote, verdict

COLUMNS = ["language", "word", "before", "after", "uses_before", "uses_after"]
_AT_THE_UPGRADE = """
    SELECT made.*, old.language AS old_language, old.annotator AS old_annotator
    FROM standing_in_format_1 AS old JOIN judgements AS made USING (id) ORDER BY id"""

_Stood = Mapping[str, Any]


def rule_changes(labels: Labels) -> pd.DataFrame:
    """Each word whose gold label or gold uses the upgrade changed, by the judgements that stood then.

    Example:
        rule_changes(ws.labels)[["word", "before", "after"]]
    """
    with labels.database.read() as db:
        (last,) = db.execute("SELECT coalesce(max(id), 0) FROM standing_in_format_1").fetchone()
        at_the_upgrade = log.revision(db, at=last)
    return labels.cache.get((rule_changes, at_the_upgrade), lambda: _compare(labels)).copy()


def _compare(labels: Labels) -> pd.DataFrame:
    by_word: dict[tuple[str, str], list[_Stood]] = defaultdict(list)
    with labels.database.read() as db:
        for row in db.query(_AT_THE_UPGRADE):
            by_word[row["language"], row["word"]].append(row)

    changed = []
    for (language, word), stood in sorted(by_word.items()):
        papers = [Vote(one.annotator, one.label, frame=one.frame) for one in printed(language, words=[word])]
        before = _frame_by_frame([*papers, *_votes_before(stood)])
        after = {use.frame: use.label for use in decide((*papers, *_votes_after(stood)))}
        if before != after:
            word_labels = verdict(before.values()), verdict(after.values())
            changed.append((language, word, *word_labels, _listed(word, before), _listed(word, after)))
    return pd.DataFrame(changed, columns=COLUMNS, dtype="str")


def _votes_before(stood: Sequence[_Stood]) -> list[Vote]:
    """Judgements under another code for the language were not counted."""
    counted = [row for row in stood if row["old_language"] == row["language"]]
    return [Vote(row["old_annotator"], row["label"], bool(row["adjudication"]), row["frame"]) for row in counted]


def _votes_after(stood: Sequence[_Stood]) -> list[Vote]:
    """Of one person's judgements under several spellings, the newest stands."""
    newest: dict[tuple[str, int, str], Vote] = {}
    for row in sorted(stood, key=lambda row: row["time"]):
        whose = row["annotator"], row["adjudication"], row["frame"]
        newest.pop(whose, None)
        newest[whose] = Vote(row["annotator"], row["label"], bool(row["adjudication"]), row["frame"])
    return list(newest.values())


def _frame_by_frame(votes: Sequence[Vote]) -> dict[str, str]:
    """The old rule for each frame: the last adjudication, else a strict majority, else the later paper."""
    labels = {}
    for frame in {vote.frame for vote in votes}:
        cast = [vote for vote in votes if vote.frame == frame]
        adjudicated = [vote.label for vote in cast if vote.adjudication]
        judged = [vote.label for vote in cast if vote.annotator not in PUBLISHED]
        if adjudicated:
            labels[frame] = adjudicated[-1]
        elif judged:
            labels[frame] = majority(judged) or DISPUTED
        else:
            labels[frame] = cast[-1].label
    return labels


def _listed(word: str, labels: Mapping[str, str]) -> str:
    return "; ".join(f"{word} {frame}".strip() + f": {label}" for frame, label in sorted(labels.items()))
