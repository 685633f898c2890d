"""Annotators' names. *anna* and *Anna* are one person, who keeps the spelling that the workspace saw first."""

from collections.abc import Collection

from sqlite_utils import Database as Transaction

from deoexplore.io.cleaning import tidy
from deoexplore.labels.judgements import PUBLISHED, check_writable, parse_name


def name_key(name: str) -> str:
    """What all spellings of a name have in common."""
    return tidy(name).casefold()


def spelled(db: Transaction, name: str) -> str:
    """A name as the workspace spells it. One that is new to it is only tidied."""
    if (paper := tidy(name).upper()) in PUBLISHED:
        return paper
    known = db.execute("SELECT name FROM annotators WHERE key = ?", [name_key(name)]).fetchone()
    return known[0] if known else tidy(name)


def register(db: Transaction, name: str) -> str:
    """Within a write, check a name, remember it if it is new, and return it as the workspace spells it."""
    name = parse_name(name)
    check_writable(name)
    db.table("annotators").insert({"key": name_key(name), "name": name}, ignore=True)
    return spelled(db, name)


def annotator_names(annotators: str | Collection[str]) -> frozenset[str]:
    """One name or several, tidied."""
    return frozenset(map(tidy, [annotators] if isinstance(annotators, str) else annotators))
