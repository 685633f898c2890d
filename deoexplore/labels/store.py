"""`ws.labels`: giving, correcting and taking back judgements, and reading what stands."""

from collections.abc import Collection
from dataclasses import replace
from operator import attrgetter

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels import live, log
from deoexplore.labels.corrections import contradicted, corrected_by, not_judged
from deoexplore.labels.database import Database
from deoexplore.labels.details import DETAILS
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import (
    COLUMNS,
    PUBLISHED,
    REMARKS,
    Judgement,
    annotated,
    check_writable,
    judgement,
    parse_name,
    parse_use,
)
from deoexplore.labels.names import annotator_names, register, spelled
from deoexplore.labels.verdicts import verdict
from deoexplore.language.definition import Language, load_language
from deoexplore.work.cache import Cache


class Labels:
    """Judgements of words. They belong to the workspace, and outlive any corpus or run.

    Each write is on disk when it returns. It may be given a `token`: one that was seen before does nothing, and the
    result is None, so that a repeated send counts once.
    """

    def __init__(self, database: Database, cache: Cache | None = None) -> None:
        self.database, self.cache = database, cache or Cache()

    def add(
        self,
        word: str,
        label: str,
        annotator: str,
        *,
        language: str = "en",
        frame: str = "",
        note: str | None = None,
        word_class: str | None = None,
        argument: str | Collection[str] | None = None,
        strictness: str | None = None,
        example: str | None = None,
        whole_word: bool = False,
        adjudication: bool = False,
        run: str = "",
        token: str | None = None,
    ) -> Judgement | None:
        """Record a judgement, and return it. It replaces the annotator's earlier one of the same word and frame.

        Args:
            word: A word or phrase.
            label: `deo`, `non-deo` or `other`.
            annotator: The annotator's name.
            language: A language's code.
            frame: The use that is judged, such as "out" for *rule out*.
            note, word_class, argument, strictness, example: None keeps what the replaced judgement had.
            whole_word: Make a frameless label the annotator's verdict, by withdrawing their framed labels against it.
            adjudication: Settle the gold label. That is no vote, and everyone's judgements stay as they are.
            run: What was on screen.
            token: A key for this step. If it comes again, the step is not repeated.

        Example:
            ws.labels.add("balk", "deo", "Anna", frame="at", word_class="verb", argument="complement")
        """
        made = judgement(self.language(language), word, frame, label, annotator)
        typed = dict(zip(REMARKS, (note, word_class, argument, strictness, example), strict=True))
        with self.database.write() as db:
            name = register(db, made.annotator)
            made = replace(made, annotator=name, adjudication=adjudication, run=run, token=token or "")
            own = log.standing(db, language=made.language, word=made.word, annotator=name, adjudication=adjudication)
            against = contradicted(made, own) if whole_word else []
            return log.append(db, annotated(made, corrected_by(made, own, against), typed), against)

    def correct(
        self,
        word: str,
        annotator: str,
        *,
        language: str = "en",
        frame: str = "",
        adjudication: bool = False,
        label: str | None = None,
        new_frame: str | None = None,
        token: str | None = None,
        **remarks: str | None,
    ) -> Judgement | None:
        """Change one standing judgement or adjudication, and return the new one. What is not given stays as it was.

        Args:
            word, annotator, language, frame, adjudication: Which judgement it is.
            label, new_frame: Its new label and frame.
            token: A key for this step. If it comes again, the step is not repeated.
            remarks: Its new `note`, `word_class`, `argument`, `strictness` or `example`.

        Example:
            ws.labels.correct("balk", "Anna", frame="at", label="other")
        """
        if unknown := set(remarks).difference(REMARKS):
            raise DeoError(f"A judgement has no {min(unknown)!r}. It has: label, new_frame, {', '.join(REMARKS)}.")
        rules = self.language(language)
        word, frame = parse_use(rules, word, frame)
        with self.database.write() as db:
            if token and db.table("judgements").count_where("token = ?", [token]):
                return None
            name = register(db, annotator)
            own = log.standing(db, language=rules.code, word=word, annotator=name, adjudication=adjudication)
            old = next((one for one in own if one.frame == frame), None)
            if not old:
                raise DeoError(not_judged(name, word, own, adjudication))
            made = judgement(rules, word, frame if new_frame is None else new_frame, label or old.label, name)
            made = replace(made, adjudication=adjudication, run="correction", token=token or "")
            return log.append(db, annotated(made, old, remarks), [old] if made.frame != frame else [])

    def withdraw(
        self,
        word: str,
        annotator: str,
        *,
        language: str = "en",
        frame: str = "",
        adjudication: bool = False,
        token: str | None = None,
    ) -> Judgement | None:
        """Take away an annotator's judgement or adjudication of one use, and return it; None if there is none.

        No earlier judgement takes its place. It stays in the history, and `undo` brings it back.

        Args:
            word: A word or phrase.
            annotator: The annotator's name.
            language: A language's code.
            frame: The particle that marks one use of the word, such as `from`.
            adjudication: Whether it is an adjudication, and not the annotator's own judgement.
            token: A key for this step. If it comes again, the step is not repeated.

        Example:
            ws.labels.withdraw("balk", "Anna", frame="at")
        """
        rules = self.language(language)
        word, frame = parse_use(rules, word, frame)
        check_writable(parse_name(annotator))
        with self.database.write() as db:
            name = spelled(db, annotator)
            own = log.standing(
                db, language=rules.code, word=word, frame=frame, annotator=name, adjudication=adjudication
            )
            if own and log.append(db, replace(log.withdrawal(own[0]), token=token or "")):
                return own[0]
            return None

    def undo(
        self,
        annotator: str,
        *,
        language: str = "en",
        word: str | None = None,
        of: str | None = None,
        token: str | None = None,
        adjudication: bool = False,
    ) -> Judgement | None:
        """Take back an annotator's last judgement, correction or withdrawal, and return it; None if there is none.

        Whatever it replaced stands again. `word` limits it to one word, and `of` to the step with that token.

        Args:
            annotator: The annotator's name.
            language: A language's code.
            word: Take back the last step on this word.
            of: Take back the step that had this token.
            token: A key for this step. If it comes again, the step is not repeated.
            adjudication: Whether to take back an adjudication.

        Example:
            ws.labels.undo("Anna", word="balk")
        """
        rules = self.language(language)
        with self.database.write() as db:
            whose = {"annotator": spelled(db, parse_name(annotator)), "adjudication": adjudication}
            return log.undo_last(db, token, language=rules.code, word=word and rules.fold(word), token=of, **whose)

    def last_step(self, word: str, annotator: str, language: str = "en") -> Judgement | None:
        """An annotator's last judgement, adjudication or withdrawal of a word that has not been undone.

        Example:
            ws.labels.undo("Anna", of=ws.labels.last_step("balk", "Anna").token)
        """
        rules = self.language(language)
        with self.database.read() as db:
            return log.last_step(db, language=rules.code, word=rules.fold(word), annotator=spelled(db, annotator))

    def of_word(self, word: str, language: str = "en") -> list[Judgement]:
        """All that stands on a word: the papers' judgements, then everyone's judgements and adjudications in order.

        Args:
            word: A word or phrase.
            language: A language's code.

        Example:
            [(one.frame, one.label) for one in ws.labels.of_word("refrain")]  # [('from', 'deo')]
        """
        rules = self.language(language)
        word = rules.fold(word)
        with self.database.read() as db:
            return [*live.printed(rules.code, words=[word]), *log.standing(db, language=rules.code, word=word)]

    def verdict(self, word: str, annotator: str, language: str = "en", *, adjudication: bool = False) -> str:
        """What an annotator holds a word to be: `deo` if any of their uses is, else `non-deo` or `other`; or ""."""
        name = self.name(annotator)
        own = [one for one in self.of_word(word, language) if (one.annotator, one.adjudication) == (name, adjudication)]
        return verdict(one.label for one in own)

    def standing(
        self,
        language: str | None = None,
        annotators: str | Collection[str] = (),
        *,
        words: Collection[str] | None = None,
        adjudication: bool | None = False,
    ) -> pd.DataFrame:
        """Each annotator's last judgement of each word and frame, oldest first, in the columns of an export.

        Args:
            language, annotators, words: Only these. A paper is included only if it is named.
            adjudication: True gives the adjudications instead, and None gives both.

        Example:
            ws.labels.standing("en", "Anna")[["word", "frame", "label"]]
        """
        language, names = language and self.language(language).code, self.names(annotators)
        chosen = {"language": language, "annotator": names or None, "word": words, "adjudication": adjudication}
        with self.database.read() as db:
            rows = log.standing_rows(db, COLUMNS, **chosen)
        printed = live.printed(language or "en", names, words) if names and not adjudication else []
        table = pd.DataFrame([*map(attrgetter(*COLUMNS), printed), *rows], columns=COLUMNS)
        return table.astype(dict.fromkeys(COLUMNS, "str") | {"adjudication": "bool"})

    def export(self, language: str | None = None, annotators: str | Collection[str] = ()) -> pd.DataFrame:
        """The standing judgements and adjudications, as `labels export` prints them and `read_labels` takes them.

        Args:
            language: A language's code. By default, all.
            annotators: One name or several. By default, everyone.

        Example:
            ws.labels.export("en", "Anna")
        """
        self.check_annotators(annotators)
        return self.standing(language, annotators, adjudication=None)

    def history(self, language: str | None = None, word: str | None = None) -> pd.DataFrame:
        """The whole log, or one word's, in order. An undo has no label, and the id of what it `undoes`.

        Args:
            language: A language's code. By default, all.
            word: A word or phrase. By default, all.

        Example:
            ws.labels.history(word="balk")
        """
        rules = self.language(language or "en")
        condition, values = log.where(language=language and rules.code, word=word and rules.fold(word))
        columns = ["id", "language", "word", "frame", "label", "annotator", "note", "time", "run", "adjudication"]
        columns += ["undoes", *DETAILS]
        with self.database.read() as db:
            rows = db.execute(f"SELECT {', '.join(columns)} FROM judgements WHERE {condition} ORDER BY id", values)
            return pd.DataFrame(rows.fetchall(), columns=columns).astype({"adjudication": bool, "undoes": "Int64"})

    def gold(self, language: str = "en", annotators: str | Collection[str] = ()) -> Gold:
        """The gold list now, from everyone or from those named. Papers then count only if they are named too.

        Until a label changes, the same object comes back.

        Args:
            language: A language's code.
            annotators: One name or several. By default, everyone.

        Example:
            ws.labels.gold("en").label("deny")  # 'deo'
        """
        language, names = self.language(language).code, self.names(annotators)
        with self.database.read() as db:
            kept = self.cache.get((live.LiveGold, language, names), lambda: live.LiveGold(db, language, names))
            return kept.now(db)

    def revision(self) -> log.Revision:
        """A value that changes whenever any label does: a key for caches."""
        with self.database.read() as db:
            return log.revision(db)

    def language(self, code: str) -> Language:
        """The language whose spelling rules apply to judged words: the workspace's own file, else the shipped one."""
        return load_language(code, self.database.path.parent / "languages")

    def name(self, annotator: str) -> str:
        """A name as the workspace spells it: "anna" gives "Anna", if that came first."""
        with self.database.read() as db:
            return spelled(db, annotator)

    def names(self, annotators: str | Collection[str]) -> frozenset[str]:
        """One name or several, as the workspace spells them."""
        if not annotators:
            return frozenset()
        with self.database.read() as db:
            return frozenset(spelled(db, name) for name in annotator_names(annotators))

    def annotators(self, language: str | None = None) -> list[str]:
        """Everyone who has judged a word in this workspace, by name. The papers are not among them."""
        condition, values = log.where(language=language and self.language(language).code)
        has_judged = f"EXISTS (SELECT 1 FROM not_undone WHERE annotator = name AND {condition})"
        with self.database.read() as db:
            return [row["name"] for row in db.table("annotators").rows_where(has_judged, values, order_by="name")]

    def check_annotators(self, names: str | Collection[str]) -> None:
        """Refuse a name that has judged nothing, which is likely mistyped."""
        if not names:
            return
        known = [*self.annotators(), *PUBLISHED]
        if unknown := self.names(names).difference(known):
            raise DeoError(f"No annotator is called {min(unknown)!r}. Choose one of: {', '.join(known)}.")
