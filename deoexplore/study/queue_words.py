"""What all queues of words share: their answers are judgements, which can be given, changed and withdrawn."""

from abc import abstractmethod
from contextlib import closing
from itertools import islice
from typing import Any

from deoexplore.errors import DeoError
from deoexplore.labels.judgements import WITHDRAWN, Judgement
from deoexplore.labels.names import name_key, spelled
from deoexplore.labels.store import Labels
from deoexplore.study.excerpts import Excerpts
from deoexplore.study.pools import Pools
from deoexplore.study.queue import Answer, Fields, Queue

FIELDS = ("frame", "note", "word_class", "argument", "strictness", "example")
EDITING, NEW_USE = "editing", "new"
"""The field `editing` has the `handle` of the judgement that an answer changes, or `new` if it adds a use."""

# A person's steps, the latest first. A withdrawal has no fields of its own, so it gets those of what it withdrew.
_STEPS = f"""
    SELECT step.word, step.id, step.token, step.label, {", ".join(f"source.{name}" for name in FIELDS)}
    FROM steps AS step JOIN judgements AS source ON source.id = (
        SELECT max(id) FROM not_undone
        WHERE (language, word, frame) = (step.language, step.word, step.frame)
            AND +annotator = step.annotator AND +adjudication = step.adjudication AND +id <= step.id
    )
    WHERE (step.annotator, step.language, step.adjudication) = (?, ?, ?) AND step.part_of IS NULL
    ORDER BY step.id DESC"""


def fields_of(judgement: Judgement) -> dict[str, str]:
    return {name: getattr(judgement, name) for name in FIELDS}


def _given(answer: Answer) -> dict[str, Any]:
    return {name: answer.fields.get(name, "") for name in FIELDS}


def handle(judgement: Judgement) -> str:
    """What tells one of an annotator's judgements of a word from their others."""
    return f"{'adjudication' if judgement.adjudication else 'judgement'}:{judgement.frame}"


class WordQueue(Queue):
    """A queue of words, for one annotator and language."""

    adjudication = False
    """Whether an answer settles the gold label. Otherwise it is the annotator's vote."""
    is_blind = False
    """Whether other people's judgements are always hidden."""
    origin = ""
    """What was on screen, as recorded with each judgement."""

    def __init__(self, labels: Labels, annotator: str, language: str, name: str) -> None:
        super().__init__(labels.database, name, language, labels.name(annotator))
        self.labels = labels
        self._of_other_kind: dict[str, tuple[int, Answer]] = {}
        """Changes made here to adjudications in a queue of votes, or the reverse, so that they too can be undone."""

    @abstractmethod
    def excerpts(self, word: str) -> Excerpts:
        """The evidence."""

    def about(self, word: str) -> str:
        """What else the annotator may know of a word."""
        return ""

    def caption(self, step: Answer) -> str:
        frame = step.fields.get("frame")
        return f"{step.item} + {frame}" if frame else step.item

    def lookup(self, typed: str) -> str:
        return self.labels.language(self.language).fold(typed).strip()

    def blinding_pool(self, word: str) -> str | None:
        """The pool that keeps other people's judgements of a word from the annotator, if one does."""
        return Pools(self.labels).awaiting(self.annotator, word, self.language)

    def judgements(self, word: str) -> list[Judgement]:
        """The judgements of a word that the annotator may see."""
        found = self.labels.of_word(word, self.language)
        if found and (self.is_blind or self.blinding_pool(word)):
            return list(filter(self.is_own, found))
        return found

    def own(self, word: str) -> list[Judgement]:
        """The annotator's judgements and adjudications of a word."""
        return list(filter(self.is_own, self.labels.of_word(word, self.language)))

    def is_own(self, judgement: Judgement) -> bool:
        return name_key(judgement.annotator) == name_key(self.annotator)

    def fields(self, item: str) -> Fields:
        """A word that has been judged opens with what was said of it, so that a new label keeps the note."""
        if item not in self.asked:
            return {}
        own = [one for one in self.own(item) if one.adjudication == self.adjudication]
        return fields_of(min(own, key=lambda one: one.frame)) if own else {}

    def answer(self, answer: Answer) -> None:
        """A withdrawal leaves its word on screen, to be judged anew."""
        super().answer(answer)
        if answer.action == WITHDRAWN:
            self.bring_back(answer.item)

    def record(self, answer: Answer) -> None:
        editing = answer.fields.get(EDITING, "")
        if editing in ("", NEW_USE):
            self._add(answer, is_new_use=editing == NEW_USE)
        elif not self._is_recorded(answer.token):
            self._change(answer, editing)

    def _add(self, answer: Answer, is_new_use: bool) -> None:
        """A label with no frame is meant for the whole word, unless it is given as one more use."""
        given = _given(answer)
        if answer.item not in self.asked:
            # The word came up as unjudged, but another tab may have judged it since. Its note is then kept.
            given = {name: value for name, value in given.items() if value}
            if self._stands(answer.item, answer.action, given):
                return
        self.labels.add(
            answer.item,
            answer.action,
            self.annotator,
            language=self.language,
            run=self.origin,
            token=answer.token,
            adjudication=self.adjudication,
            whole_word=not is_new_use and not given.get("frame", "").strip(),
            **given,
        )

    def _stands(self, word: str, label: str, given: Fields) -> bool:
        """Whether the annotator has said just this of a word already, so that an answer would add nothing."""
        standing = [one for one in self.own(word) if one.adjudication == self.adjudication]
        if len(standing) != 1 or (standing[0].label, standing[0].frame) != (label, given.get("frame", "")):
            return False
        return given.items() <= fields_of(standing[0]).items()

    def _change(self, answer: Answer, editing: str) -> None:
        old = next((one for one in self.own(answer.item) if handle(one) == editing), None)
        if old is None:
            raise DeoError("That judgement has been withdrawn meanwhile. Press Cancel, and give a new one.")
        which: dict[str, Any] = {"language": self.language, "frame": old.frame, "adjudication": old.adjudication}
        if answer.action == WITHDRAWN:
            self.labels.withdraw(old.word, self.annotator, token=answer.token, **which)
        else:
            given = _given(answer)
            given["new_frame"] = given.pop("frame")
            self.labels.correct(old.word, self.annotator, label=answer.action, token=answer.token, **which, **given)
        if old.adjudication != self.adjudication:
            self._of_other_kind[answer.token] = self.last_position(), answer

    def _is_recorded(self, token: str) -> bool:
        with self.database.read() as db:
            return bool(db.table("judgements").count_where("token = ?", [token]))

    def recorded(self, limit: int) -> list[tuple[int, Answer]]:
        steps = []
        with self.database.read() as db, closing(db.conn.cursor()) as cursor:
            rows = cursor.execute(_STEPS, [spelled(db, self.annotator), self.language, self.adjudication])
            for word, position, token, label, *values in islice((row for row in rows if self.allows(row[0])), limit):
                steps.append((position, Answer(token, label, word, dict(zip(FIELDS, values, strict=True)))))
        return [*steps, *self._of_other_kind.values()]

    def last_position(self) -> int:
        position, _ = self.labels.revision()
        return position

    def take_back(self, token: str) -> Answer | None:
        _, other = self._of_other_kind.pop(token, (0, None))
        adjudication = not self.adjudication if other else self.adjudication
        undone = self.labels.undo(self.annotator, language=self.language, of=token, adjudication=adjudication)
        if not undone:
            return None
        fields = {} if undone.label == WITHDRAWN else fields_of(undone)
        return other or Answer(token, undone.label, undone.word, fields)
