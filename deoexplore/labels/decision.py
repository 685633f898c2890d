"""The rule that turns the judgements of one word into its gold label and its gold uses.

Each person has one verdict on a word: DEO if any of their standing uses is. Verdicts decide the word's label. Frames
then say which uses have it, among those who gave that verdict. If A calls *ready to* a DEO, and B and C call *ready*
none, then *ready* is no DEO, and *ready to* is no gold use.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from deoexplore.labels.gold import ADJUDICATED, MAJORITY, PAPER
from deoexplore.labels.judgements import DEO, DISPUTED, PUBLISHED
from deoexplore.labels.verdicts import Vote, outranks, verdict, verdicts


class Ruling(NamedTuple):
    """The gold label of one frame, what it rests on, and the votes that are shown with it."""

    frame: str
    label: str
    basis: str
    votes: tuple[Vote, ...] = ()


@lru_cache(maxsize=4096)
def decide(votes: tuple[Vote, ...]) -> tuple[Ruling, ...]:
    """The gold uses of a word, from its votes, oldest first. Most words share their votes with many others.

    The first ruling has the word's own label. It also lists the votes for frames that did not become gold uses, so
    that every vote is listed once.
    """
    settled = _adjudications_in_force(votes)
    overruled = [_overruled(vote, settled) for vote in votes if not vote.adjudication]
    people = [vote for vote in overruled if vote.annotator not in PUBLISHED]
    papers = [vote for vote in overruled if vote.annotator in PUBLISHED]

    label, basis = _word_label(settled, people, papers)
    if label == DISPUTED:
        return (Ruling("", DISPUTED, basis, votes),)

    # Where a paper decides, the annotators have judged only other uses, and those keep their labels.
    counted = people if basis == PAPER else _side(people, label)
    first, *others = _uses(label, settled, counted, _side(papers, label))
    framed = {use.frame: tuple(vote for vote in votes if vote.frame == use.frame) for use in others}
    remaining = tuple(vote for vote in votes if vote.frame not in framed)
    return first._replace(votes=remaining), *(use._replace(votes=framed[use.frame]) for use in others)


def _adjudications_in_force(votes: Sequence[Vote]) -> dict[str, Vote]:
    """The last adjudication of each frame. One of the bare word also sets aside earlier ones of others against it."""
    settled: dict[str, Vote] = {}
    for vote in votes:
        if not vote.adjudication:
            continue
        if not vote.frame:
            settled = {
                frame: earlier
                for frame, earlier in settled.items()
                if earlier.annotator == vote.annotator or not outranks(earlier.label, vote.label)
            }
        settled[vote.frame] = vote
    return settled


def _overruled(vote: Vote, settled: dict[str, Vote]) -> Vote:
    """A vote for a frame that has been adjudicated counts as the adjudicator's label."""
    return vote._replace(label=settled[vote.frame].label) if vote.frame and vote.frame in settled else vote


def _word_label(settled: dict[str, Vote], people: list[Vote], papers: list[Vote]) -> tuple[str, str]:
    """A word's label and its basis: by adjudication, else by a strict majority of verdicts, else by the later paper."""
    adjudicated = verdict(vote.label for vote in settled.values())
    if adjudicated == DEO or "" in settled:
        return adjudicated, ADJUDICATED
    if papers and _papers_stand(papers, [*people, *settled.values()]):
        return verdicts(papers)[-1].label, PAPER
    if people:
        return majority([vote.label for vote in verdicts(people)]) or DISPUTED, MAJORITY
    return adjudicated, ADJUDICATED


def _papers_stand(papers: list[Vote], judged: list[Vote]) -> bool:
    """Whether nobody has answered the papers. To say that *rule of* is no DEO leaves the published *rule out* one."""
    if not judged:
        return True
    if verdicts(papers)[-1].label != DEO or any(vote.label == DEO or not vote.frame for vote in judged):
        return False
    published_frames = {vote.frame for vote in papers if vote.label == DEO}
    return bool(published_frames.difference(vote.frame for vote in judged))


def _side(votes: list[Vote], label: str) -> list[Vote]:
    """All the votes of those whose verdict is this label."""
    names = {vote.annotator for vote in verdicts(votes) if vote.label == label}
    return [vote for vote in votes if vote.annotator in names]


def _uses(label: str, settled: dict[str, Vote], people: list[Vote], papers: list[Vote]) -> list[Ruling]:
    """The label of each frame, by the votes of the winning side. One with the word's own label comes first."""
    uses = {vote.frame: Ruling(vote.frame, vote.label, PAPER) for vote in papers}
    for frame in {vote.frame for vote in people}:
        if winner := majority([vote.label for vote in people if vote.frame == frame]):
            uses[frame] = Ruling(frame, winner, MAJORITY)
        else:
            uses.pop(frame, None)

    # To settle that a word is a DEO does not make it one in every use, if those who said so all named a frame.
    side = [*people, *papers]
    only_in_frames = bool(side) and all(vote.frame for vote in side)
    for frame, vote in settled.items():
        if frame or vote.label != DEO or not only_in_frames:
            uses[frame] = Ruling(frame, vote.label, ADJUDICATED)

    # The side may agree on the word, but on none of its uses. Those with the most support then stand.
    if all(use.label != label for use in uses.values()):
        support = Counter(vote.frame for vote in side if vote.label == label)
        most = max(support.values())
        uses |= {frame: Ruling(frame, label, MAJORITY) for frame, count in support.items() if count == most}

    kept = [use for use in uses.values() if not outranks(use.label, label)]
    if "" in settled:
        kept = [use._replace(basis=ADJUDICATED) if use.label == settled[""].label else use for use in kept]
    return sorted(kept, key=lambda use: (use.label != label, use.frame))


def majority(labels: Collection[str]) -> str | None:
    """The label that more than half are."""
    ((commonest, count),) = Counter(labels).most_common(1)
    return commonest if 2 * count > len(labels) else None
