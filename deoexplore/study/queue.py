"""A queue hands one annotator one word at a time. All that it needs to resume is in the database."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from deoexplore.errors import DeoError
from deoexplore.labels.judgements import judgement
from deoexplore.labels.store import Labels
from deoexplore.study.excerpts import Excerpts

SKIP, UNDO = "skip", "undo"
RECENT, TURNS = 5, 3


class Answer(NamedTuple):
    """What an annotator did to the word that they saw: a label, `skip`, or `undo` of the step whose token is `of`."""

    token: str
    action: str
    word: str
    frame: str = ""
    note: str = ""
    of: str = ""


class Turn(NamedTuple):
    """A word to judge. After an undo it has the frame and note that were given."""

    word: str
    frame: str = ""
    note: str = ""
    skipped: bool = False


class Prompt(NamedTuple):
    """The word to judge now and the next few, and how much is done."""

    turns: list[Turn]
    progress: float
    status: str

    @property
    def word(self) -> str | None:
        return self.turns[0].word if self.turns else None

    @property
    def following(self) -> str | None:
        return self.turns[1].word if self.turns[1:] else None


class Queue(ABC):
    """Skipped words come last. The word in hand and the next keep their places, whatever else is reordered."""

    adjudication = False
    origin = ""
    """What was on screen, as recorded with each judgement."""

    def __init__(self, labels: Labels, annotator: str, language: str, name: str) -> None:
        self.labels, self.annotator, self.language = labels, annotator, language
        self.key = json.dumps([name, language, annotator])
        self._promised: list[str] = []
        self._taken_back: dict[str, Turn] = {}

    @abstractmethod
    def pending(self) -> Sequence[str]:
        """The words that are still to be judged, in order."""

    @abstractmethod
    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        """How much is done: as a share, and in words."""

    @abstractmethod
    def excerpts(self, word: str) -> Excerpts:
        """The evidence."""

    def about(self, word: str) -> str:
        """What else the annotator may know of a word."""
        return ""

    def allows(self, word: str) -> bool:
        return True

    def frame(self, word: str) -> str:
        """The use that is to be judged, where that is not for the annotator to say."""
        return ""

    def skipped(self) -> list[str]:
        """The words put off, the latest last."""
        with self.labels.database.read() as db:
            rows = db.execute("SELECT word FROM skips WHERE queue = ? GROUP BY word ORDER BY max(id)", [self.key])
            return [word for (word,) in rows]

    def prompt(self) -> Prompt:
        pending, skipped = self.pending(), dict.fromkeys(self.skipped())
        waiting = set(pending)
        order = [*reversed(self._taken_back), *(word for word in self._promised if word in waiting)]
        order += [word for word in pending if word not in skipped] + [word for word in skipped if word in waiting]
        words = list(dict.fromkeys(order))[:TURNS]
        self._promised = words[:2]
        turns = [self._taken_back.get(word) or Turn(word, self.frame(word), "", word in skipped) for word in words]
        return Prompt(turns, *self.progress(pending))

    def recent(self) -> list[Answer]:
        """The last few labels and skips, the latest first. That is the order in which they can be undone."""
        judged = """SELECT id, 0, token, label, word, frame, note FROM not_undone
            WHERE (annotator, language, adjudication) = (?, ?, ?) ORDER BY id DESC LIMIT ?"""
        skipped = "SELECT after, id, token, ?, word FROM skips WHERE queue = ? ORDER BY id DESC LIMIT ?"
        with self.labels.database.read() as db:
            rows = db.execute(judged, [self.annotator, self.language, self.adjudication, RECENT]).fetchall()
            rows += db.execute(skipped, [SKIP, self.key, RECENT]).fetchall()
        return [Answer(*row[2:]) for row in sorted(rows, reverse=True) if self.allows(row[4])][:RECENT]

    def answer(self, answer: Answer) -> None:
        """Record an answer, which is on disk when this returns. To send one twice does no more than to send it once."""
        if not self.allows(answer.word):
            raise DeoError(f"“{answer.word[:40]}” is not in your queue. Reload the page.")
        if answer.action == UNDO:
            self._undo(answer)
            return
        if answer.action == SKIP:
            self._skip(answer)
        else:
            self._judge(answer)
        self._taken_back.pop(answer.word, None)
        self._promised = [word for word in self._promised if word != answer.word]

    def _judge(self, answer: Answer) -> None:
        """A second tab may still show a word that has been judged: the same answer from there adds nothing."""
        token, label, word, frame, note, _ = answer
        made = judgement(self.labels.language(self.language), word, frame, label, self.annotator, note)
        with self.labels.database.read() as db:
            same = """SELECT 1 FROM judgements WHERE note = ? AND id = (SELECT id FROM standing
                WHERE (language, word, frame, annotator, adjudication, label) = (?, ?, ?, ?, 0, ?))"""
            stands = db.execute(same, [made.note, made.language, made.word, made.frame, made.annotator, made.label])
            if stands.fetchone() and not self.adjudication:
                return
        options = {"language": self.language, "frame": frame, "note": note, "run": self.origin, "token": token}
        self.labels.add(word, label, self.annotator, adjudication=self.adjudication, **options)

    def _skip(self, answer: Answer) -> None:
        insert = """INSERT OR IGNORE INTO skips (token, queue, word, after)
            VALUES (?, ?, ?, (SELECT coalesce(max(id), 0) FROM judgements))"""
        with self.labels.database.write() as db:
            db.execute(insert, [answer.token, self.key, answer.word])

    def _undo(self, answer: Answer) -> None:
        undone = self.labels.undo(self.annotator, language=self.language, of=answer.of, adjudication=self.adjudication)
        if undone:
            self._taken_back[undone.word] = Turn(undone.word, undone.frame, undone.note)
            return
        with self.labels.database.write() as db:
            if db.execute("DELETE FROM skips WHERE token = ? AND queue = ?", [answer.of, self.key]).rowcount:
                self._taken_back[answer.word] = Turn(answer.word, self.frame(answer.word))
