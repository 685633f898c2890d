"""A person's verdict on a word: DEO if any of their standing uses is."""

from collections.abc import Iterable
from typing import NamedTuple

from deoexplore.labels.details import Details
from deoexplore.labels.judgements import DISPUTED, LABELS

PRECEDENCE = (*LABELS, DISPUTED)


class Vote(NamedTuple):
    """A standing judgement, as far as gold is concerned."""

    annotator: str
    label: str
    adjudication: bool = False
    frame: str = ""
    details: Details = Details()


def verdict(labels: Iterable[str]) -> str:
    """What the labels of a word's uses make the word: `deo` if any is, else `non-deo`, else `other`; "" for none."""
    return min(labels, key=PRECEDENCE.index, default="")


def outranks(label: str, other: str) -> bool:
    """Whether `label`, given to one use, keeps `other` from being the verdict on the word."""
    return PRECEDENCE.index(label) < PRECEDENCE.index(other)


def verdicts(votes: Iterable[Vote]) -> tuple[Vote, ...]:
    """One frameless vote for each person, and one more if they have adjudicated."""
    given: dict[tuple[str, bool], list[str]] = {}
    for vote in votes:
        given.setdefault((vote.annotator, vote.adjudication), []).append(vote.label)
    return tuple(Vote(name, verdict(labels), adjudication) for (name, adjudication), labels in given.items())
