"""What imported rows do to the judgements that stand: which are new, which correct one, and which come too late."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database as Transaction

from deoexplore.labels import log
from deoexplore.labels.corrections import contradicted, corrected_by
from deoexplore.labels.judgements import PUBLISHED, REMARKS, WITHDRAWN, Judgement
from deoexplore.labels.rows import Key, Row, key_of, reported
from deoexplore.labels.times import is_older, is_same_time
from deoexplore.progress import Progress

NEW, CHANGED, UNCHANGED, PASSED_OVER = "new", "changed", "unchanged", "passed over"
IMPORTED = "import"
"""How the `run` of an imported judgement begins."""


class Outcome(NamedTuple):
    """What a row does. It is added to the log if `is_recorded`, and those in `withdraws` then stop standing."""

    judgement: Judgement
    change: str
    before: str = ""
    reason: str = ""
    is_recorded: bool = False
    withdraws: Sequence[Judgement] = ()


def outcomes(db: Transaction, rows: Sequence[Row], origin: str, progress: Progress) -> Iterator[Outcome]:
    """What each row would do to the log as it is. No two rows may judge the same use for the same annotator."""
    in_file = {key_of(row.judgement) for row in rows}
    steps: dict[Key, list[Judgement]] = defaultdict(list)
    taken_back: dict[Key, list[Judgement]] = defaultdict(list)
    for language in {key.language for key in in_file}:
        words = {key.word for key in in_file if key.language == language}
        for step in log.steps(db, language, words):
            steps[key_of(step)].append(step)
        for step in log.taken_back(db, language, words):
            taken_back[key_of(step)].append(step)

    unmentioned: dict[Key, list[Judgement]] = defaultdict(list)
    for key, history in steps.items():
        if key not in in_file and history[-1].label != WITHDRAWN:
            unmentioned[key._replace(frame="")].append(history[-1])

    for row in reported(rows, "Comparing", progress):
        key = key_of(row.judgement)
        if key.annotator in PUBLISHED:
            yield Outcome(row.judgement, UNCHANGED, row.judgement.label)
            continue
        other_frames = unmentioned.get(key._replace(frame=""), [])
        outcome = _outcome(replace(row.judgement, run=origin), row.given, steps.get(key, []), other_frames)
        if outcome.change != UNCHANGED and any(_is_export_of(row, step) for step in taken_back.get(key, [])):
            outcome = Outcome(row.judgement, PASSED_OVER, outcome.before, "it was undone")
        for gone in outcome.withdraws:
            other_frames.remove(gone)
        yield outcome


def _outcome(
    made: Judgement, given: Collection[str], history: list[Judgement], other_frames: list[Judgement]
) -> Outcome:
    """`history` has the steps taken on the row's use, and `other_frames` what the file leaves out of its word."""
    last = history[-1] if history else None
    stands = last if last and last.label != WITHDRAWN else None
    before = stands.label if stands else ""

    if made.label == WITHDRAWN:
        if stands and is_older(made.time, stands.time):
            return Outcome(made, PASSED_OVER, before, _newer(stands))
        return Outcome(made, WITHDRAWN if stands else UNCHANGED, before, is_recorded=bool(stands))

    says_the_same = stands is not None and _states(made, given, stands)
    if last and made.time:
        if says_the_same and made.time <= last.time:
            return Outcome(made, UNCHANGED, before)
        if is_older(made.time, last.time) or _is_out_of_date(made, given, history):
            return Outcome(made, PASSED_OVER, before, _newer(last))
        made = replace(made, time=max(made.time, last.time))

    for other in other_frames:
        if not stands and is_older(made.time, other.time) and contradicted(other, [made]):
            return Outcome(made, PASSED_OVER, before, _newer(other))

    withdraws = _corrected_frames(made, other_frames, is_new=stands is None)
    if says_the_same and not withdraws:
        # A newer time is recorded, so that a row from between the two times cannot replace the judgement later.
        return Outcome(_keeping(made, given, stands), UNCHANGED, before, is_recorded=bool(made.time))

    made = _keeping(made, given, corrected_by(made, [stands] if stands else [], withdraws))
    return Outcome(made, CHANGED if stands or withdraws else NEW, before, is_recorded=True, withdraws=withdraws)


def _corrected_frames(made: Judgement, other_frames: list[Judgement], is_new: bool) -> list[Judgement]:
    """The judgements of a word that a row takes the place of, although their frame is not its own."""
    against = contradicted(made, other_frames)
    has_time_of_day = not made.time.endswith("T00:00:00Z")
    corrected = []
    for other in other_frames:
        had_its_frame_edited = is_new and has_time_of_day and is_same_time(made.time, other.time)
        is_from_the_same_sheet = made.run != IMPORTED and other.run == made.run
        if (other in against or is_from_the_same_sheet or had_its_frame_edited) and not is_older(made.time, other.time):
            corrected.append(other)
    return corrected


def _is_out_of_date(made: Judgement, given: Collection[str], history: list[Judgement]) -> bool:
    """Whether the annotator has changed their mind since this row, although its time is not older.

    A row that ties with a judgement is a correction, but one that ties with a withdrawal was exported before it.
    A row from a clock that runs ahead is known by being in the log already.
    """
    *earlier, last = history
    if last.run.startswith(IMPORTED):
        return False
    if is_same_time(made.time, last.time):
        return last.label == WITHDRAWN
    return any(step.time == made.time and _states(made, given, step) for step in earlier)


def _is_export_of(row: Row, step: Judgement) -> bool:
    return is_same_time(row.judgement.time, step.time) and _states(row.judgement, row.given, step)


def _states(made: Judgement, given: Collection[str], stored: Judgement) -> bool:
    """Whether all that a row says is what a stored judgement says."""
    return all(getattr(made, name) == getattr(stored, name) for name in ("label", *given))


def _keeping(made: Judgement, given: Collection[str], earlier: Judgement | None) -> Judgement:
    """A row with the remarks that it does not state taken from the judgement that it corrects."""
    if not earlier:
        return made
    return replace(made, **{name: getattr(earlier, name) for name in REMARKS if name not in given})


def _newer(step: Judgement) -> str:
    return f"it was {'withdrawn' if step.label == WITHDRAWN else 'judged again'} at {step.time}"
