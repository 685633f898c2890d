"""The gold list as it is now, brought up to date from the log."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from sqlite_utils import Database as Transaction

from deoexplore.labels import log
from deoexplore.labels.decision import decide
from deoexplore.labels.details import DETAILS, Details
from deoexplore.labels.gold import Gold, Use
from deoexplore.labels.judgements import Judgement, published
from deoexplore.labels.verdicts import Vote


class _Snapshot(NamedTuple):
    gold: Gold
    revision: log.Revision


class LiveGold:
    """The gold list of those named, or of everyone. Only the words that were judged meanwhile are read again."""

    def __init__(self, db: Transaction, language: str, names: frozenset[str]) -> None:
        self._language, self._names = language, names
        self._last = _up_to_date(db, language, names, None)

    def now(self, db: Transaction) -> Gold:
        self._last = latest = _up_to_date(db, self._language, self._names, self._last)
        return latest.gold


def _up_to_date(db: Transaction, language: str, names: frozenset[str], last: _Snapshot | None) -> _Snapshot:
    revision = log.revision(db)
    if last and last.revision == revision:
        return last
    # After a restore, the log no longer holds the row at which the last snapshot was made.
    if not last or log.revision(db, at=last.revision[0]) != last.revision:
        return _Snapshot(Gold(language, _uses(db, language, names)), revision)

    condition, values = log.where(language=language, annotator=names or None)
    since = f"SELECT word FROM judgements NOT INDEXED WHERE id > ? AND {condition}"
    words = {word for (word,) in db.execute(since, [last.revision[0], *values])}
    gold = last.gold.replacing(words, _uses(db, language, names, words)) if words else last.gold
    return _Snapshot(gold, revision)


def printed(language: str, names: Collection[str] = (), words: Collection[str] | None = None) -> list[Judgement]:
    """The judgements of all papers or those named, of all words or some."""
    chosen = (one for one in published(language) if not names or one.annotator in names)
    return [one for one in chosen if words is None or one.word in words]


def _uses(db: Transaction, language: str, names: frozenset[str], words: Collection[str] | None = None) -> Iterator[Use]:
    """The gold uses of all words or some, the most recently judged word last."""
    votes: dict[str, tuple[Vote, ...]] = {}
    for one in printed(language, names, words):
        votes[one.word] = (*votes.get(one.word, ()), Vote(one.annotator, one.label, frame=one.frame))

    adjudications: dict[str, list[tuple[str, Vote]]] = {}
    columns = ["word", "time", "annotator", "label", "adjudication", "frame", *DETAILS]
    shared_vote = cache(_vote)  # Most votes are like many others, and one object serves for them all.
    for row in log.standing_rows(db, columns, language=language, annotator=names or None, word=words):
        word, time, vote = row[0], row[1], shared_vote(row[2:])
        votes[word] = votes.pop(word, ())
        if vote.adjudication:
            adjudications.setdefault(word, []).append((time, vote))
        else:
            votes[word] += (vote,)

    # Adjudications go by their times, because an older one may have been imported after a newer.
    for word, timed in adjudications.items():
        timed.sort(key=lambda pair: pair[0])
        votes[word] += tuple(vote for _, vote in timed)
    return (Use(word, *ruling) for word, cast in votes.items() for ruling in decide(cast))


def _vote(cells: tuple) -> Vote:
    annotator, label, adjudication, frame, *details = cells
    return Vote(annotator, label, bool(adjudication), frame, Details(*details))
