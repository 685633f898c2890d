"""`ws.saved`: runs that have a name. Each keeps its ranking and what it was made from, so it never becomes another."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.errors import DeoError, check_type
from deoexplore.io.cleaning import tidy
from deoexplore.io.wording import listed
from deoexplore.labels.database import Database, now
from deoexplore.language.catalogue import Languages
from deoexplore.progress import Progress, silent
from deoexplore.ranking.recipe import Recipe, describe
from deoexplore.ranking.run import Run
from deoexplore.ranking.task import Settings
from deoexplore.study.provenance import corpus_fingerprint, language_fingerprint
from deoexplore.study.snapshot import Snapshot, snapshot_of

LONGEST_NAME = 100
CORPUS, LANGUAGE_FILE, PRODUCT = "corpus", "language file", "DEO Explore"
"""What every run is made from. A method's resources, such as WordNet, stand beside these under their own names."""


class SavedRuns:
    """Save, open, list and remove a workspace's runs.

    Example:
        ws.saved.add("paper", ws.run("demo", method="certainty"))
        ws.saved["paper"].ranking
    """

    def __init__(self, database: Database, corpora: Corpora, languages: Languages, run: Callable[..., Run]) -> None:
        self._database, self._corpora, self._languages, self._run = database, corpora, languages, run

    def add(self, name: str, run: Run, *, overwrite: bool = False) -> str:
        """Save a run, and return its name as it was stored.

        Args:
            name: Up to 100 characters.
            run: What `ws.run` returned.
            overwrite: Whether to replace a saved run of this name.

        Example:
            ws.saved.add("paper", ws.run("demo", method="certainty"))
        """
        name = tidy(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise DeoError(f"Give the run a name of 1 to {LONGEST_NAME} characters.")
        check_type(run, Run, "a run to save, as `ws.run(CORPUS)` returns it")
        options = replace(run.recipe, method=run.settings.method).given()
        row = {"name": name, "corpus": run.corpus.name, "recipe": json.dumps(options), "time": now()}
        row |= self._results(run)
        with self._database.write() as db:
            if not overwrite and db.table("runs").count_where("name = ?", [name]):
                raise DeoError(f"There is already a run named {name!r}. Choose another name, or remove that one first.")
            db.table("runs").insert(row, replace=True)
        return name

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __getitem__(self, name: str) -> Run | Snapshot:
        return self.open(name)

    def open(self, name: str, progress: Progress = silent) -> Run | Snapshot:
        """A saved run, always with the ranking that was saved.

        It is the whole run, with its lines, if its recipe still gives that ranking. Otherwise it is the stored
        snapshot, whose notices say what has changed.
        """
        stored = self.stored(name, progress)
        if self._now(stored.corpus_name, stored.language)[CORPUS] != stored.made_from[CORPUS]:
            return stored
        try:
            run = self._run(stored.corpus_name, stored.recipe, progress=progress)
        except DeoError as error:
            return replace(stored, notices=[*stored.notices, f"“{name}” cannot be ranked again: {error}"])
        if _same_ranking(run.ranking, stored.ranking):
            return run
        if self._changes(self._row(name)):
            return stored
        changed = [resource for resource, used in run.resources.items() if stored.made_from.get(resource) != used]
        cause = f" The version of {listed(changed)} has changed." if changed else ""
        return replace(stored, notices=[*stored.notices, f"The recipe of “{name}” now gives another ranking.{cause}"])

    def stored(self, name: str, progress: Progress = silent) -> Snapshot:
        """A saved run's ranking and counts as they were stored. Its corpus need not be there."""
        row = self._row(name)
        if row["about"] is None:
            row |= self._complete(name, progress)
        about = json.loads(row["about"])
        notices = about["notices"]
        if changes := self._changes(row):
            notices.append(f"Since “{row['name']}” was saved, {changes}. This is its ranking as it was saved.")
        return Snapshot(
            corpus_name=row["corpus"],
            language=about["language"],
            language_name=about["language_name"],
            recipe=_recipe(row),
            settings=Settings(**about["settings"]),
            notices=notices,
            made_from=about["made_from"],
            candidates=pd.read_parquet(BytesIO(row["ranking"])),
            counts=pd.read_parquet(BytesIO(row["counts"])),
        )

    def view(self, name: str) -> tuple[str, Recipe]:
        """A saved run's corpus and recipe, with nothing computed."""
        row = self._row(name)
        return row["corpus"], _recipe(row)

    def names(self) -> list[str]:
        """The names of the saved runs, oldest first."""
        return [row["name"] for row in self._listed()]

    def table(self) -> pd.DataFrame:
        """Each run's `name`, `corpus`, `method`, other `options`, `time` of saving, and what has `changed` since.

        Example:
            ws.saved.table()
        """
        rows = []
        for row in self._listed():
            options = json.loads(row["recipe"])
            method = options.pop("method")
            rows.append((row["name"], row["corpus"], method, describe(options), row["time"], self._changes(row)))
        return pd.DataFrame(rows, columns=["name", "corpus", "method", "options", "time", "changed"])

    def remove(self, name: str) -> None:
        """Forget the saved run of this `name`.

        Example:
            ws.saved.remove("paper")
        """
        row = self._row(name)
        with self._database.write() as db:
            db.execute("DELETE FROM runs WHERE name = ?", [row["name"]])

    def _results(self, run: Run, *notices: str) -> dict[str, Any]:
        """The columns that hold a run's results."""
        snapshot = snapshot_of(run)
        about = {
            "language": snapshot.language,
            "language_name": snapshot.language_name,
            "settings": snapshot.settings._asdict(),
            "notices": [*snapshot.notices, *notices],
            "made_from": self._now(snapshot.corpus_name, snapshot.language) | snapshot.made_from,
        }
        return {
            "about": json.dumps(about),
            "ranking": snapshot.candidates.to_parquet(compression="zstd"),
            "counts": snapshot.counts.to_parquet(compression="zstd"),
        }

    def _complete(self, name: str, progress: Progress) -> dict[str, Any]:
        """Rank a run that an earlier version saved as a recipe alone, and keep the results from now on."""
        run = self._run(*self.view(name), progress=progress)
        notice = (
            f"“{name}” was saved without its ranking, which was made again on {now()[:10]}, "
            f"from whatever the corpus {run.corpus.name} held on that day."
        )
        results = self._results(run, notice)
        update = """UPDATE runs SET (about, ranking, counts) = (:about, :ranking, :counts)
            WHERE name = :name AND about IS NULL"""
        with suppress(DeoError), self._database.write() as db:  # The workspace may be read-only.
            db.execute(update, results | {"name": tidy(name)})
        return results

    def _now(self, corpus: str, language: str) -> dict[str, str]:
        """What a run would be made from today. A corpus that is gone or damaged has an empty fingerprint."""
        sources = {CORPUS: "", LANGUAGE_FILE: language_fingerprint(self._languages, language)}
        with suppress(DeoError):
            sources[CORPUS] = corpus_fingerprint(self._corpora[corpus])
        return sources | {PRODUCT: version("deoexplore")}

    def _changes(self, row: dict[str, Any]) -> str:
        """What has changed since a run was saved, in words, or ""."""
        if row["about"] is None:
            return ""
        about = json.loads(row["about"])
        then, today = about["made_from"], self._now(row["corpus"], about["language"])
        wording = {
            CORPUS: f"the corpus {row['corpus']} has been {'replaced' if today[CORPUS] else 'removed'}",
            LANGUAGE_FILE: "the language file has changed",
            PRODUCT: f"{PRODUCT} has gone from {then[PRODUCT]} to {today[PRODUCT]}",
        }
        return " and ".join(words for source, words in wording.items() if then[source] != today[source])

    def _listed(self) -> list[dict[str, Any]]:
        with self._database.read() as db:
            return list(db.query("SELECT name, corpus, recipe, time, about FROM runs ORDER BY rowid"))

    def _row(self, name: str) -> dict[str, Any]:
        with self._database.read() as db:
            row = next(db.query("SELECT * FROM runs WHERE name = ?", [tidy(name)]), None)
        if row is None:
            raise DeoError(
                f"There is no saved run named {name!r}. This workspace has: {', '.join(self.names()) or 'none'}."
            )
        return row


def _recipe(row: dict[str, Any]) -> Recipe:
    try:
        return Recipe(**json.loads(row["recipe"]))
    except TypeError as error:
        problem = f"The run {row['name']!r} has options that this DEO Explore lacks. Upgrade to open it."
        raise DeoError(problem) from error


def _same_ranking(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    same_order = first["word"].tolist() == second["word"].tolist()
    return same_order and bool(np.allclose(first["score"], second["score"], equal_nan=True))
