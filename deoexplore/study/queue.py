"""A queue hands one annotator one item at a time. All that it needs to resume is in the database.

This class knows the order of turns, skips and undoing. A subclass says what the items are, and records the answers.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

from deoexplore.errors import DeoError
from deoexplore.labels.database import Database
from deoexplore.labels.names import register

SKIP, UNDO = "skip", "undo"
RECENT = 5
"""How many steps are listed as recent."""
TURNS = 3
"""How many items a prompt looks ahead, with the one in hand."""

Fields = Mapping[str, str]
"""What goes with an answer, such as a frame and a note."""


class Answer(NamedTuple):
    """What an annotator did to the item that they saw: a label, `skip`, or `undo` of the step whose token is `of`."""

    token: str
    action: str
    item: str
    fields: Fields = MappingProxyType({})
    of: str = ""


class Turn(NamedTuple):
    """An item to judge, and what its fields start with."""

    item: str
    fields: Fields
    skipped: bool


class Prompt(NamedTuple):
    """The item to judge now and the next few, and how much is done."""

    turns: list[Turn]
    progress: float
    status: str

    @property
    def item(self) -> str | None:
        return self.turns[0].item if self.turns else None


class Queue(ABC):
    """Items that were asked for or taken back come first, and skipped ones last.

    The turns of a prompt keep their places, whatever else is reordered, as the card has them or is preparing them.
    """

    def __init__(self, database: Database, name: str, language: str, annotator: str) -> None:
        self.database, self.language, self.annotator = database, language, annotator
        self.key = json.dumps([name, language, annotator])
        self.asked: list[str] = []
        """The items that come first, whether or not they have been judged."""
        self._promised: list[str] = []
        self._taken_back: dict[str, Fields] = {}

    @abstractmethod
    def pending(self) -> Sequence[str]:
        """The items that are still to be judged, in order."""

    @abstractmethod
    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        """How much is done: as a share, and in words."""

    @abstractmethod
    def record(self, answer: Answer) -> None:
        """Store an answer that is neither a skip nor an undo. A token that was seen before must store nothing."""

    @abstractmethod
    def recorded(self, limit: int) -> list[tuple[int, Answer]]:
        """The annotator's latest answers that can be undone, each after its position in the log."""

    @abstractmethod
    def last_position(self) -> int:
        """The position of the log's last row, which tells whether a skip came before or after an answer."""

    @abstractmethod
    def take_back(self, token: str) -> Answer | None:
        """Undo the annotator's answer that has this token, and return it. Returns None if there is none to undo."""

    def title(self, item: str) -> str:
        """What an item is called on screen."""
        return item

    def caption(self, step: Answer) -> str:
        """What a step was about, for the list of recent ones."""
        return self.title(step.item)

    def lookup(self, typed: str) -> str:
        """The item that a user means by some text."""
        return typed

    def allows(self, item: str) -> bool:
        """Whether the annotator may see and judge an item here."""
        return True

    def fields(self, item: str) -> Fields:
        """What an item's fields start with, unless it was skipped or taken back with something in them."""
        return {}

    def settles(self, item: str, other: str) -> bool:
        """Whether an answer to one item will take another out of the queue."""
        return False

    def is_gone(self) -> bool:
        """Whether what the queue was made from has been removed."""
        return False

    def ask_for(self, typed: Iterable[str]) -> None:
        """Put some items first, so that they can be judged or corrected."""
        items = dict.fromkeys(self.lookup(text) for text in typed if text.strip())
        self.asked = [item for item in items if item and self.allows(item)]

    def skipped(self) -> dict[str, Fields]:
        """The items that were put off, the latest last, each with what was in its fields then."""
        query = "SELECT word, fields, max(id) AS latest FROM skips WHERE queue = ? GROUP BY word ORDER BY latest"
        with self.database.read() as db:
            return {item: json.loads(fields) for item, fields, _ in db.execute(query, [self.key])}

    def prompt(self) -> Prompt:
        """What to show now."""
        pending, skipped = self.pending(), self.skipped()
        waiting = set(pending)
        skipped = {item: fields for item, fields in skipped.items() if item in waiting}
        promised = [item for item in self._promised if item in waiting]
        fresh = (item for item in pending if item not in skipped)

        turns: list[Turn] = []
        for item in chain(self.asked, promised, fresh, skipped):
            # The next item is shown before the answer to this one is saved, so it must not depend on that answer.
            is_needless = item not in self.asked and any(self.settles(turn.item, item) for turn in turns)
            if is_needless or any(turn.item == item for turn in turns):
                continue
            fields = self._taken_back.get(item) or skipped.get(item) or self.fields(item)
            turns.append(Turn(item, fields, item in skipped))
            if len(turns) == TURNS:
                break
        self._promised = [turn.item for turn in turns]
        return Prompt(turns, *self.progress(pending))

    def recent(self) -> list[Answer]:
        """The last few answers and skips, the latest first. That is the order in which they can be undone."""
        steps = [((position, 0), answer) for position, answer in self.recorded(RECENT)]
        query = "SELECT after, id, token, word, fields FROM skips WHERE queue = ? ORDER BY id DESC LIMIT ?"
        with self.database.read() as db:
            for after, number, token, item, fields in db.execute(query, [self.key, RECENT]):
                steps.append(((after, number), Answer(token, SKIP, item, json.loads(fields))))
        steps.sort(key=lambda step: step[0], reverse=True)
        return [answer for _, answer in steps[:RECENT]]

    def answer(self, answer: Answer) -> None:
        """Record an answer, which is on disk when this returns. To send one twice does no more than to send it once."""
        if not self.allows(answer.item):
            raise DeoError(f"“{answer.item[:40]}” is not in your queue. Reload the page.")
        if answer.action == UNDO:
            self._undo(answer.of)
            return
        if answer.action == SKIP:
            self._skip(answer)
        else:
            self.record(answer)
        self._taken_back.pop(answer.item, None)
        self.asked = [item for item in self.asked if item != answer.item]
        self._promised = [item for item in self._promised if item != answer.item]

    def bring_back(self, item: str) -> None:
        """Make an item the one in hand."""
        self.asked = list(dict.fromkeys([item, *self.asked]))

    def _skip(self, answer: Answer) -> None:
        row = [answer.token, self.key, answer.item, json.dumps(dict(answer.fields)), self.last_position()]
        with self.database.write() as db:
            register(db, self.annotator)  # So that the name keeps this spelling, which is in the queue's key.
            db.execute("INSERT OR IGNORE INTO skips (token, queue, word, fields, after) VALUES (?, ?, ?, ?, ?)", row)

    def _undo(self, token: str) -> None:
        if undone := self.take_back(token) or self._take_back_skip(token):
            self._taken_back[undone.item] = undone.fields
            self.bring_back(undone.item)

    def _take_back_skip(self, token: str) -> Answer | None:
        delete = "DELETE FROM skips WHERE token = ? AND queue = ? RETURNING word, fields"
        with self.database.write() as db:
            rows = db.execute(delete, [token, self.key]).fetchall()
        return next((Answer(token, SKIP, item, json.loads(fields)) for item, fields in rows), None)
