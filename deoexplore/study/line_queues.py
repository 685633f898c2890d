"""Queues of lines. An item is a line's key, so an answer can never follow an id to another token."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.labels import line_log
from deoexplore.labels.judgements import WITHDRAWN
from deoexplore.labels.line_judgements import Line, LineJudgement, Reading, Words
from deoexplore.labels.line_store import LineLabels
from deoexplore.licensing.environments import NOT_NPI
from deoexplore.licensing.tokens import Tokens
from deoexplore.ranking.run import Run
from deoexplore.study.line_batches import Batch, Batches
from deoexplore.study.line_choices import Choice, Sample, guesses_behind, written
from deoexplore.study.line_finding import keys_of
from deoexplore.study.line_guesses import readings_of
from deoexplore.study.line_verdicts import JudgedTokens, judged_tokens
from deoexplore.study.lines import LineStudy
from deoexplore.study.queue import Answer, Fields, Queue
from deoexplore.study.titles import title_of

JUDGED = "judged"
"""The action of an answer that records what is on the card."""
_TITLE_WORDS = 2


def fields_of(words: Words, reading: Reading, note: str = "") -> Fields:
    """A reading as the card holds it. The licenser's words run from the number `start` up to `stop`."""
    span = words.span(reading)
    return {"environment": reading.environment, "start": str(span.start), "stop": str(span.stop), "note": note}


class LineQueue(Queue):
    """Some lines, of which those are pending that the annotator has not judged after the step `since` of the log."""

    adjudication = False

    def __init__(
        self, store: LineLabels, name: str, annotator: str, keys: Sequence[str], seed: int | None = None, since: int = 0
    ) -> None:
        super().__init__(store.database, name, "", store.labels.name(annotator))
        self.store, self.keys, self.seed, self.since = store, keys, seed, since

    @abstractmethod
    def line(self, item: str) -> Line:
        """The line that has a key."""

    @abstractmethod
    def guess(self, item: str) -> Reading:
        """The reading with which an annotator starts."""

    def about(self, item: str) -> str:
        """What the annotator may be told of where a line is from."""
        return ""

    def sides(self, item: str) -> list[LineJudgement]:
        """The other judgements that the annotator may see. They are none, so that each judges alone."""
        return []

    def words(self, item: str) -> Words:
        return self.store.words(self.line(item))

    def own(self, item: str) -> LineJudgement | None:
        """The annotator's standing judgement of a line."""
        with self.database.read() as db:
            steps = line_log.last_steps(db, line=item, annotator=self.annotator, adjudication=self.adjudication)
        return next((step for step in steps if not step.is_withdrawal), None)

    def title(self, item: str) -> str:
        """The NPI and its next words."""
        words = self.words(item)
        return "".join(words.spaced[words.npi_start : words.npi_stop + _TITLE_WORDS]).strip(" ,;:.")

    def caption(self, step: Answer) -> str:
        environment = title_of(step.fields["environment"]) if step.action == JUDGED else ""
        return ": ".join(filter(None, [self.title(step.item), environment]))

    def fields(self, item: str) -> Fields:
        own = self.own(item)
        return fields_of(self.words(item), *((own.reading, own.note) if own else (self.guess(item), "")))

    def pending(self) -> Sequence[str]:
        with self.database.read() as db:
            latest = line_log.latest_environments(db, self.since, annotator=self.annotator, adjudication=False)
        done = {key for key, (_, environment) in latest.items() if environment != WITHDRAWN}
        return [key for key in self.keys if key not in done]

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        done, total = len(self.keys) - len(pending), len(self.keys)
        hint = ". To change any, switch on “With judged”" if done and not pending and not self.since else ""
        return done / total if total else 1, f"{done:,} of {total:,} judged{hint}"

    def record(self, answer: Answer) -> None:
        made = LineJudgement(self.line(answer.item), Reading(WITHDRAWN), self.annotator, token=answer.token)
        made = replace(made, adjudication=self.adjudication)
        if answer.action == JUDGED:
            seed = self.seed if answer.item in self.keys else None
            self.store.add(replace(made, reading=self._reading(answer), seed=seed), answer.fields.get("note", ""))
        elif answer.action == WITHDRAWN:
            self.store.add(made, "")
        else:
            raise DeoError("That is no answer to a line. Reload the page.")

    def _reading(self, answer: Answer) -> Reading:
        words, guess = self.words(answer.item), self.guess(answer.item)
        environment, start, stop = (answer.fields.get(name, "") for name in ("environment", "start", "stop"))
        if not (start.isdecimal() and stop.isdecimal() and int(stop) <= len(words.forms)):
            raise DeoError("That licenser is not in the line. Reload the page.")
        span = range(int(start), int(stop))
        is_accepted = (environment, span) == (guess.environment, words.span(guess))
        return guess if is_accepted else words.reading(environment, span)

    def answer(self, answer: Answer) -> None:
        """A withdrawal leaves its line on screen, to be judged anew."""
        super().answer(answer)
        if answer.action == WITHDRAWN:
            self.bring_back(answer.item)

    def recorded(self, limit: int) -> list[tuple[int, Answer]]:
        whose = {"annotator": self.annotator, "adjudication": self.adjudication}
        with self.database.read() as db:
            latest = line_log.latest_environments(db, 0, **whose)
            keys = sorted(filter(self.allows, latest), key=latest.__getitem__)[-limit:]
            steps = line_log.steps(db, line_log.LATEST, line=keys, **whose)
        return [(step, self._answer(steps[step])) for step in sorted(steps)[-limit:]]

    def _answer(self, step: LineJudgement) -> Answer:
        if step.is_withdrawal:
            return Answer(step.token, WITHDRAWN, step.line.key, self.fields(step.line.key))
        fields = fields_of(self.store.words(step.line), step.reading, step.note)
        return Answer(step.token, JUDGED, step.line.key, fields)

    def last_position(self) -> int:
        return self.store.revision()[0]

    def take_back(self, token: str) -> Answer | None:
        undone = self.store.undo(self.annotator, of=token)
        return self._answer(undone) if undone else None


class TokenQueue(LineQueue):
    """Some of a run's NPI tokens. Any other can be asked for by its id."""

    def __init__(self, study: LineStudy, annotator: str, run: Run, choice: Choice, since: int = 0) -> None:
        self._guesses, self._judged = guesses_behind(choice, run), study.judged(run)
        starts = self._guesses.rows["start"].to_numpy()
        self._key_at = dict(zip(starts.tolist(), keys_of(run.corpus, starts).tolist(), strict=True))
        self._key_at |= {at: self._key_of(at, annotator) for at in self._judged.lines if at in self._key_at}
        self._rows = {key: row for row, key in enumerate(self._key_at.values())}

        keys = [self._key_at[start] for start in choice.tokens(study.licensing(), run).rows["start"].tolist()]
        seed = choice.seed if isinstance(choice, Sample) else None
        super().__init__(study.store, f"lines {written(choice)} {since}", annotator, keys, seed, since)

    def _key_of(self, position: int, annotator: str) -> str:
        """Of a token's stored lines, the one that the annotator has judged, or else the first."""
        own = (one.line for one in self._judged.standing.get(position, []) if one.annotator == annotator)
        return next(own, self._judged.lines[position][0]).key

    def _token(self, item: str) -> Tokens:
        row = self._rows[item]
        return self._guesses[row : row + 1]

    def line(self, item: str) -> Line:
        token = self._token(item)
        stored = self._judged.lines.get(token.rows["start"].iloc[0], [])
        if stored:
            return next(line for line in stored if line.key == item)
        return token.corpus.cache.get((TokenQueue, token.corpus, item), lambda: self._judged.lines_of(token)[0])

    def guess(self, item: str) -> Reading:
        return readings_of(self._token(item))[0]

    def about(self, item: str) -> str:
        return str(self._token(item).ids[0])

    def lookup(self, typed: str) -> str:
        if typed in self._rows:
            return typed
        return self._key_at.get(int(self._guesses.corpus.positions_of([typed.strip()])[0]), "")

    def allows(self, item: str) -> bool:
        return item in self._rows

    def is_gone(self) -> bool:
        return not self._guesses.corpus.exists()


class BatchQueue(LineQueue):
    """The lines that were handed to an annotator. It shows nothing but their text and guesses."""

    def __init__(self, batches: Batches, store: LineLabels, batch: Batch, annotator: str, since: int = 0) -> None:
        self._batches, self._batch, self._guesses = batches, batch, batches.guesses(batch)
        name = f"batch {batch.name} {batch.time} {since}"
        super().__init__(store, name, annotator, list(self._guesses), batch.seed, since)

    def line(self, item: str) -> Line:
        with self.database.read() as db:
            return line_log.lines(db, [item])[0]

    def guess(self, item: str) -> Reading:
        return self._guesses[item]

    def allows(self, item: str) -> bool:
        return item in self._guesses

    def is_gone(self) -> bool:
        return self._batch not in self._batches.all()


class LineDisputeQueue(LineQueue):
    """A corpus's disputed tokens, with every side. Each starts with the reading that was given first."""

    adjudication = True

    def __init__(self, store: LineLabels, annotator: str, corpus: Corpus) -> None:
        super().__init__(store, f"line disputes {corpus.name}", annotator, [])
        self._corpus = corpus

    @property
    def _judged(self) -> JudgedTokens:
        return judged_tokens(self.store, self._corpus)

    def pending(self) -> Sequence[str]:
        judged = self._judged
        return [judged.lines[position][0].key for position in judged.disputed]

    def progress(self, pending: Sequence[str]) -> tuple[float, str]:
        settled = sum(any(one.adjudication for one in said) for said in self._judged.standing.values())
        total = settled + len(pending)
        return settled / total if total else 1, f"{settled:,} settled, {len(pending):,} left"

    def line(self, item: str) -> Line:
        judged = self._judged
        return next(line for line in judged.lines[judged.positions[item]] if line.key == item)

    def sides(self, item: str) -> list[LineJudgement]:
        judged = self._judged
        return judged.standing.get(judged.positions[item], [])

    def guess(self, item: str) -> Reading:
        return next((one.reading for one in self.sides(item)), Reading(NOT_NPI))

    def about(self, item: str) -> str:
        return str(self._corpus.token_ids(np.array([self._judged.positions[item]]))[0])

    def lookup(self, typed: str) -> str:
        judged, position = self._judged, int(self._corpus.positions_of([typed.strip()])[0])
        return judged.lines[position][0].key if position in judged.standing else typed

    def allows(self, item: str) -> bool:
        return item in self._judged.positions

    def is_gone(self) -> bool:
        return not self._corpus.exists()
