"""The one way that long work reports how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the current step and the share of that step done, from 0 to 1. It may raise, to cancel the work."""


def silent(step: str, done: float) -> None:
    """Report to nobody."""
