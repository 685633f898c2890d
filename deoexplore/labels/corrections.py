"""What a new judgement does to the earlier ones that the same person made of the word."""

from collections.abc import Sequence

from deoexplore.labels.judgements import REMARKS, Judgement
from deoexplore.labels.verdicts import outranks


def contradicted(made: Judgement, own: Sequence[Judgement]) -> list[Judgement]:
    """Those of a person's framed judgements that would keep a frameless one from being their verdict."""
    if made.frame:
        return []
    return [one for one in own if one.frame and outranks(one.label, made.label)]


def corrected_by(made: Judgement, own: Sequence[Judgement], withdrawn: Sequence[Judgement]) -> Judgement | None:
    """The judgement whose note and details a new one keeps: that of the same frame, or else one that it withdraws."""
    same_frame = [one for one in own if one.frame == made.frame]
    for one in [*same_frame, *reversed(withdrawn)]:
        if any(getattr(one, name) for name in REMARKS):
            return one
    return None


def not_judged(name: str, word: str, own: Sequence[Judgement], adjudication: bool) -> str:
    """Why a judgement cannot be changed: it is not there. The message lists those that are."""
    judged = "adjudicated" if adjudication else "judged"
    if not own:
        return f"{name} has not {judged} {word!r}, or has withdrawn that."
    return f"{name} has not {judged} that use of {word!r}, only: {', '.join(one.use for one in own)}."
