"""Numbers and lists as they stand in a sentence."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """*1 word*, *1,200 words*."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """*a, b and c*, or *none*."""
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} and {words[-1]}"
