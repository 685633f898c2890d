"""Find, inspect and label downward-entailing operators. Start from `Workspace`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from deoexplore.errors import DeoError

if TYPE_CHECKING:
    from deoexplore.ranking.recipe import Recipe
    from deoexplore.workspace import Workspace

__all__ = ["DeoError", "Recipe", "Workspace"]

_HOMES = {"Recipe": "deoexplore.ranking.recipe", "Workspace": "deoexplore.workspace"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `deoexplore --help` loads nothing heavy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'deoexplore' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
