"""Pools: the top candidates of several runs, shuffled and shared out among annotators who judge them blind."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import pandas as pd

from deoexplore.corpus.concordance import Line
from deoexplore.errors import DeoError, check_type
from deoexplore.io.cleaning import tidy
from deoexplore.labels.database import now
from deoexplore.labels.judgements import check_writable, parse_name
from deoexplore.labels.names import name_key, register, spelled
from deoexplore.labels.store import Labels
from deoexplore.progress import Progress, silent
from deoexplore.ranking.run import Run
from deoexplore.study.assignment import assign
from deoexplore.study.evaluation import lemmas
from deoexplore.study.excerpts import Excerpts, excerpts
from deoexplore.study.precision import TOP

MOST_WORDS, MOST_ANNOTATORS = 10_000, 100


@dataclass(frozen=True)
class Pool:
    """A pool never changes. `assigned` has each annotator's words, in the order in which they come."""

    labels: Labels = field(repr=False, compare=False)
    name: str
    language: str
    depth: int
    overlap: float
    with_judged: bool
    runs: list[str]
    time: str
    assigned: dict[str, list[str]] = field(repr=False)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(sorted({word for words in self.assigned.values() for word in words}))

    def exists(self) -> bool:
        """Whether the pool is still there. Another that was made under its name does not count."""
        return Pools(self.labels).times().get(self.name) == self.time

    def share(self, annotator: str) -> list[str]:
        """An annotator's words, in the order in which they come."""
        name = self.labels.name(annotator)
        if name not in self.assigned:
            raise DeoError(f"{name!r} is not in the pool {self.name!r}. It has: {', '.join(self.assigned)}.")
        return self.assigned[name]

    def pending(self, annotator: str) -> list[str]:
        """An annotator's words that they have not judged in any frame, whether here, in a sheet or elsewhere."""
        self.share(annotator)
        query = """SELECT word FROM pool_assignments AS given WHERE pool = ? AND annotator = ? AND NOT EXISTS (
            SELECT 1 FROM standing WHERE (language, word, annotator, adjudication) = (?, given.word, given.annotator, 0)
        ) ORDER BY position"""
        with self.labels.database.read() as db:
            return [word for (word,) in db.execute(query, [self.name, self.labels.name(annotator), self.language])]

    def excerpts(self, word: str) -> Excerpts:
        """The lines that every annotator of the pool sees for a word."""
        if kept := Pools(self.labels).kept(word, self.language, self.name):
            return kept
        raise DeoError(f"The pool {self.name!r} has been removed, or does not hold {word!r}.")

    def has_begun(self, annotator: str) -> bool:
        return len(self.pending(annotator)) < len(self.share(annotator))

    def judges(self) -> tuple[str, ...]:
        """The annotators who have begun."""
        return tuple(filter(self.has_begun, self.assigned))

    def progress(self) -> pd.DataFrame:
        """For each `annotator`, how many words are `assigned`, `judged` and `left`.

        Example:
            ws.pools["round 1"].progress()
        """
        left = {name: len(self.pending(name)) for name in self.assigned}
        rows = [(name, len(words), len(words) - left[name], left[name]) for name, words in self.assigned.items()]
        return pd.DataFrame(rows, columns=["annotator", "assigned", "judged", "left"])


class Pools:
    """Make, open, list and remove a workspace's pools."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def create(
        self,
        name: str,
        runs: Run | Sequence[Run],
        annotators: Sequence[str],
        *,
        depth: int = TOP,
        overlap: float | None = None,
        with_judged: bool = False,
        progress: Progress = silent,
    ) -> Pool:
        """Pool the top `depth` of each run, and give each word to `overlap` annotators (by default two, if there are).

        Args:
            name: A name that no other pool has.
            runs: One run or more, of corpora in one language.
            annotators: Their names, or their e-mail addresses if they sign in.
            depth: How many words to take from the top of each run.
            overlap: 1.25 gives a quarter of the words a second annotator.
            with_judged: Include the words that a paper or an annotator has judged.
            progress: Called with each step and the share that is done.

        Example:
            ws.pools.create("round 1", ws.study.runs("demo"), ["Anna", "Ben"], depth=50)
        """
        runs = list(runs) if isinstance(runs, Iterable) else [runs]
        for run in runs:
            check_type(run, Run, "runs, as `ws.run(CORPUS)` and `ws.study.runs(CORPUS)` return them")
        name, people = parse_name(name, "pool"), _people(annotators)
        overlap = min(2, len(people)) if overlap is None else overlap
        if not 1 <= overlap <= len(people):
            raise DeoError(f"The overlap must be from 1 to the number of annotators, {len(people)}.")
        if name in self.names():
            raise _taken(name)
        sources = self.gather(runs, depth, with_judged)
        if not sources:
            raise DeoError("No word is left to pool. Take a greater depth, or include judged words.")
        if len(sources) > MOST_WORDS:
            raise DeoError(f"That makes {len(sources):,} words; a pool holds {MOST_WORDS:,} at most. Lower the depth.")
        words: list[tuple[str, ...]] = []
        for word, run in sources.items():
            progress("Choosing each word's contexts", len(words) / len(sources))
            corpus, lines = excerpts(run, word, blind=True)
            words.append((name, word, corpus, json.dumps(lines, ensure_ascii=False)))
        language, described = runs[0].corpus.language.code, json.dumps([run.description for run in runs])
        with self.labels.database.write() as db:
            insert = "INSERT INTO pools VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
            if not db.execute(insert, [name, language, depth, overlap, with_judged, described, now()]).rowcount:
                raise _taken(name)
            db.conn.executemany("INSERT INTO pool_words VALUES (?, ?, ?, ?)", words)
            people = [register(db, person) for person in people]
            shares = ((name, *share) for share in assign(sorted(sources), people, overlap, seed=name))
            db.conn.executemany("INSERT INTO pool_assignments VALUES (?, ?, ?, ?)", shares)
        return self[name]

    def gather(self, runs: Sequence[Run], depth: int, with_judged: bool = False) -> dict[str, Run]:
        """The words that a pool would hold, each with a run that has its contexts.

        A form is left out if its lemma is there, since a judgement of the lemma covers it.
        """
        if len({run.corpus.language.code for run in runs}) != 1:
            raise DeoError("A pool needs at least one run, and its corpora must be in one language.")
        if depth < 1:
            raise DeoError("The depth must be 1 or more.")
        gold = self.labels.gold(runs[0].corpus.language.code)
        tops: dict[str, Run] = {}
        for run in sorted(runs, key=lambda run: run.settings.unit != "lemma"):
            for word in run.ranking["word"].head(depth):
                tops.setdefault(word, run)
        lemma = {word: lemmas(run)[word] for word, run in tops.items()}
        return {
            word: run
            for word, run in tops.items()
            if (lemma[word] == word or lemma.get(lemma[word]) != lemma[word])
            and (with_judged or not gold.match(word, lemma[word]))
        }

    def names(self, annotator: str | None = None, language: str | None = None) -> list[str]:
        """All pools, or those in which an annotator has words, or those in a language; the oldest first."""
        return list(self.times(annotator, language))

    def times(self, annotator: str | None = None, language: str | None = None) -> dict[str, str]:
        """When each of the pools that `names` lists was made."""
        query = """SELECT name, time FROM pools WHERE language = coalesce(:language, language) AND (
            :who IS NULL OR EXISTS (SELECT 1 FROM pool_assignments WHERE pool = name AND annotator = :who)
        ) ORDER BY rowid"""
        with self.labels.database.read() as db:
            return dict(db.execute(query, {"who": annotator and spelled(db, annotator), "language": language}))

    def of(self, annotator: str) -> list[Pool]:
        """The pools in which an annotator has words, the oldest first."""
        return [self[name] for name in self.names(annotator)]

    def awaiting(self, annotator: str, word: str, language: str) -> str | None:
        """The name of a pool for which an annotator has yet to judge a word, if there is one."""
        query = """SELECT name FROM pools JOIN pool_assignments ON pool = name
            WHERE (language, word, annotator) = (:language, :word, :who) AND NOT EXISTS (
                SELECT 1 FROM standing WHERE (language, word, annotator, adjudication) = (:language, :word, :who, 0)
            )"""
        with self.labels.database.read() as db:
            row = db.execute(query, {"language": language, "word": word, "who": spelled(db, annotator)}).fetchone()
        return row[0] if row else None

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __getitem__(self, name: str) -> Pool:
        name = tidy(name)
        assigned: dict[str, list[str]] = {}
        with self.labels.database.read() as db:
            row = next(db.query("SELECT * FROM pools WHERE name = ?", [name]), None)
            shares = "SELECT annotator, word FROM pool_assignments WHERE pool = ? ORDER BY annotator, position"
            for annotator, word in db.execute(shares, [name]):
                assigned.setdefault(annotator, []).append(word)
        if row is None:
            raise DeoError(f"There is no pool named {name!r}. This workspace has: {', '.join(self.names()) or 'none'}.")
        row |= {"runs": json.loads(row["runs"]), "with_judged": bool(row["with_judged"])}
        return Pool(self.labels, assigned=assigned, **row)

    def table(self) -> pd.DataFrame:
        """A row for each pool, with how many of its judgements have been made and how many are left.

        Example:
            ws.pools.table()
        """
        rows = []
        for pool in map(self.__getitem__, self.names()):
            done = pool.progress()[["judged", "left"]].sum()
            rows.append((pool.name, pool.language, len(pool.words), len(pool.assigned), pool.overlap, *done, pool.time))
        columns = ["name", "language", "words", "annotators", "overlap", "judged", "left", "time"]
        return pd.DataFrame(rows, columns=columns)

    def kept(self, word: str, language: str, pool: str | None = None) -> Excerpts | None:
        """The lines kept for a word: by one pool, or else by the latest that holds it."""
        query = """SELECT corpus, lines FROM pool_words JOIN pools ON pool = name
            WHERE word = ? AND language = ? AND name = coalesce(?, name) ORDER BY pools.rowid DESC"""
        with self.labels.database.read() as db:
            row = db.execute(query, [word, language, pool]).fetchone()
        return Excerpts(row[0], [Line(*line) for line in json.loads(row[1])]) if row else None

    def remove(self, name: str) -> None:
        """Delete the pool of this `name`. Its labels stay.

        Example:
            ws.pools.remove("round 1")
        """
        pool = self[name]
        with self.labels.database.write() as db:
            db.execute("DELETE FROM pools WHERE name = ?", [pool.name])


def _people(annotators: Sequence[str]) -> list[str]:
    """Checked names, each once. E-mail addresses are in lower case, as they are for those who sign in."""
    names = map(parse_name, [annotators] if isinstance(annotators, str) else annotators)
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name_key(name), name.lower() if "@" in name else name)
    people = list(spellings.values())
    if not 1 <= len(people) <= MOST_ANNOTATORS:
        raise DeoError(f"A pool needs 1 to {MOST_ANNOTATORS} annotators.")
    for name in people:
        check_writable(name)
    return people


def _taken(name: str) -> DeoError:
    return DeoError(f"There is already a pool named {name!r}. Choose another name, or remove that one first.")
