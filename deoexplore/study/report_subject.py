"""What a report is about, and what one of its sections is made of."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import altair as alt
import pandas as pd

from deoexplore.labels.frozen import FrozenGold
from deoexplore.labels.gold import Gold
from deoexplore.labels.store import Labels
from deoexplore.ranking.run import Run
from deoexplore.study.pool_summaries import pool_named, pools_behind
from deoexplore.tables import to_csv

WORD_LISTS = ("npis", "well_known", "veto")


@dataclass
class Section:
    """A table of a report, with the figures drawn from it and the commands that print it."""

    name: str
    """The name of its files, such as `evaluation` for evaluation.csv and evaluation.tex."""
    title: str
    text: str
    table: pd.DataFrame
    commands: list[str]
    shown: Sequence[str] | None = None
    """The columns to print: all of them if None. With none, the table is only a download."""
    charts: dict[str, alt.TopLevelMixin] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    """Printed headings for columns whose names a reader would not understand."""
    latex: str | None = None
    """The table as LaTeX, if it needs more than a plain `tabular`."""


class Subject:
    """The runs and gold list of one report. The first run, `lead`, is the one that the others are held against.

    `pool` is the pool that was chosen, if any, and `pools` are those that the report describes.
    """

    def __init__(self, labels: Labels, runs: Sequence[Run], gold: Gold, pool: str | None = None) -> None:
        self.labels, self.runs, self.lead, self.gold = labels, runs, runs[0], gold
        corpus = self.lead.corpus.name
        self.pools = pools_behind(labels, gold, corpus)
        self.pool = pool_named(pool, self.pools, gold, corpus) if pool else None
        if self.pool:
            self.pools = [self.pool]
        self.word_lists: dict[str, str] = {}
        """The user's own word lists, as files that the commands read."""
        self._options = {run: self._options_of(run) for run in runs}

    @cached_property
    def frozen_at(self) -> str | None:
        """When the gold list was frozen. Nothing that happened later may show in its report."""
        if not self.gold.version:
            return None
        return str(FrozenGold(self.labels).table().set_index("name").loc[self.gold.version, "time"])

    @property
    def gold_options(self) -> list[str]:
        """The options that name this gold list in the workspace, for commands that take no gold file."""
        if self.gold.version:
            return [f"--frozen={self.gold.version}"]
        return ["--language", self.gold.language, *(f"--annotator={name}" for name in self._chosen_annotators())]

    def _chosen_annotators(self) -> list[str]:
        """Those whose gold list this is, if it is not everyone's."""
        everyone = self.labels.gold(self.gold.language).annotators
        return [] if self.gold.annotators == everyone else self.gold.annotators

    @property
    def frozen_options(self) -> list[str]:
        """The options that make a command use the corrections of lines as they were when the gold list was frozen."""
        return self.gold_options if self.gold.version else []

    def options(self, run: Run) -> list[str]:
        """The command-line options that give a run, with no setting left to a default."""
        return self._options[run]

    def command(self, verb: str, run: Run, *more: str, scored: bool = False) -> str:
        """A command that prints CSV for a run. One that is `scored` reads the report's gold list."""
        gold_file = ["--gold", "gold.csv"] if scored and self.gold.uses else []
        return shlex.join(["deoexplore", verb, run.corpus.name, *self.options(run), *gold_file, *more, "--csv"])

    def _options_of(self, run: Run) -> list[str]:
        options = []
        for name, value in (run.recipe.given() | run.settings._asdict()).items():
            flag = f"--{name.replace('_', '-')}"
            if name in WORD_LISTS:
                options += [flag, self._list_file(name, value, run)]
            elif value is True:
                options.append(flag)
            else:
                for one in value if isinstance(value, tuple) else [value]:
                    options += [flag, str(one)]
        return options

    def _list_file(self, name: str, words: Sequence[str], run: Run) -> str:
        """Add a word list to the report's files, and return its name. Runs with the same list share the file."""
        text = to_csv(pd.DataFrame({"word": words}, dtype="str"))
        file = f"{name}.csv"
        if self.word_lists.get(file, text) != text:
            file = f"{name}-{run.settings.method}.csv"
        self.word_lists[file] = text
        return file
