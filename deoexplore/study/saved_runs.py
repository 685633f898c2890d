"""`ws.saved`: runs that have a name. What is kept is the corpus's name and the recipe, which give the ranking again."""

import json
from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.io.cleaning import tidy
from deoexplore.labels.database import Database, now
from deoexplore.ranking.recipe import Recipe, describe
from deoexplore.ranking.run import Run

LONGEST_NAME = 100


class SavedRuns:
    """Save, open, list and remove a workspace's runs."""

    def __init__(self, database: Database, run: Callable[[str, Recipe], Run]) -> None:
        self._database, self._run = database, run

    def add(self, name: str, run: Run, *, overwrite: bool = False) -> str:
        """Save a run, and return its name as it was stored."""
        if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
            raise DeoError(f"Give the run a name of 1 to {LONGEST_NAME} characters.")
        recipe = json.dumps(replace(run.recipe, method=run.settings.method).given(), ensure_ascii=False, default=int)
        insert = f"INSERT OR {'REPLACE' if overwrite else 'IGNORE'} INTO runs VALUES (?, ?, ?, ?)"
        with self._database.write() as db:
            if not db.execute(insert, [name, run.corpus.name, recipe, now()]).rowcount:
                raise DeoError(f"There is already a run named {name!r}. Choose another name, or remove that one first.")
        return name

    def __getitem__(self, name: str) -> Run:
        return self._run(*self.view(name))

    def view(self, name: str) -> tuple[str, Recipe]:
        """A saved run's corpus and recipe, with nothing computed."""
        corpus, recipe, _ = self._row(name)
        try:
            return corpus, Recipe(**json.loads(recipe))
        except TypeError as error:
            raise DeoError(f"The run {name!r} has options that this DEO Explore lacks. Upgrade to open it.") from error

    def names(self) -> list[str]:
        """Oldest first."""
        return list(self._rows())

    def table(self) -> pd.DataFrame:
        """Each run's `name`, `corpus`, `method`, other `options`, and the `time` at which it was saved."""
        rows = []
        for name, (corpus, recipe, time) in self._rows().items():
            given = json.loads(recipe)
            method = given.pop("method")
            rows.append((name, corpus, method, describe(given), time))
        return pd.DataFrame(rows, columns=["name", "corpus", "method", "options", "time"])

    def remove(self, name: str) -> None:
        self._row(name)
        with self._database.write() as db:
            db.execute("DELETE FROM runs WHERE name = ?", [tidy(name)])

    def _rows(self) -> dict[str, list[str]]:
        with self._database.read() as db:
            return {name: rest for name, *rest in db.execute("SELECT * FROM runs ORDER BY rowid")}

    def _row(self, name: str) -> list[str]:
        if tidy(name) not in (rows := self._rows()):
            way_out = f"This workspace has: {', '.join(rows)}." if rows else "Save one with `deoexplore run save`."
            raise DeoError(f"There is no saved run named {name!r}. {way_out}")
        return rows[tidy(name)]
