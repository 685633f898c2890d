"""What a user should be told about a ranking: lists that match nothing, and evidence that is too thin to trust."""

from collections.abc import Iterator

from deoexplore.ranking.results import Summary
from deoexplore.ranking.task import Task

FEW_CONTEXTS = 100
TOP = 20
"""A ranking is thin if most of so many best words have only one or two contexts."""
RARE = 20_000
"""With less than one NPI in so many words, more text would not help."""


def about_lists(summary: Summary) -> Iterator[str]:
    absent = {"NPIs": summary.absent_npis if summary.hits else [], "well-known DEOs": summary.absent_well_known}
    for kind, entries in absent.items():
        if entries:
            named = ", ".join(f"“{entry}”" for entry in entries)
            yield f"Some {kind} that you gave do not occur, such as {named}. Check how they are written."


def about_evidence(task: Task, summary: Summary) -> Iterator[str]:
    if not task.npis:
        return  # A method that can do without NPIs has its own notice for that.
    advice = "Give more NPIs, or use a larger corpus."
    if summary.hits * RARE < task.corpus.words:
        advice = f"Check that the corpus is in {task.corpus.language.name}, or give more NPIs."
    if not summary.hits:
        yield "None of the NPIs occurs in this corpus. Check its language, or give other NPIs."
    elif summary.ranking.empty:
        yield "No word passes the cut-offs. Lower them, or use a larger corpus."
    elif summary.contexts < FEW_CONTEXTS:
        yield f"There are too few NPI contexts ({summary.contexts}) for this ranking to be trusted. {advice}"
    elif summary.ranking["contexts"].head(TOP).median() <= 2:
        if "knowledge" in summary.ranking:
            yield f"Most of the top words have two contexts or fewer, and are ranked for what they mean. {advice}"
        else:
            yield f"Most of the top words rest on one or two contexts, and may be chance. {advice}"
