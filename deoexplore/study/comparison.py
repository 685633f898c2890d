"""Two runs side by side: which words rose and fell from the first to the second, and which moves stand."""

from functools import cached_property
from numbers import Integral

import altair as alt
import numpy as np
import pandas as pd

from deoexplore import charts
from deoexplore.errors import DeoError, check_type
from deoexplore.ranking.run import Run
from deoexplore.study.moves import FALSE_DISCOVERIES, rate_tests
from deoexplore.study.snapshot import Snapshot, snapshot_of

DEPTH = 100
MOVES = {"rose": charts.BLUE, "new": charts.SKY, "fell": charts.VERMILION, "gone": charts.ORANGE, "same": charts.GREY}
DIRECTIONS = {"rose": 1, "new": 1, "fell": -1, "gone": -1}
SIDES = ("first", "second")


class Comparison:
    """Where one run ranks forms and the other lemmas, lemmas are compared, each at the best rank of its forms.

    Example:
        comparison = ws.compare(ws.run("demo", npis=["any"]), ws.run("demo", npis=["ever"]))
        comparison.table(depth=50)
    """

    def __init__(self, first: Run | Snapshot, second: Run | Snapshot) -> None:
        self.first, self.second = first, second
        self._runs = before, after = _snapshot(first), _snapshot(second)
        if before.language != after.language:
            raise DeoError(
                f"One run is in {before.language_name} and one in {after.language_name}. Choose two in one language."
            )
        self.unit = before.settings.unit if before.settings.unit == after.settings.unit else "lemma"
        self._ranks = [_ranks(run, self.unit) for run in self._runs]

    def table(self, depth: int | None = None) -> pd.DataFrame:
        """The words in the top `depth` of either run, or else all: the moves that stand, then the rest, largest first.

        The columns are `word`, `first_rank`, `second_rank`, the `change` in places (a rise is positive), the `move`
        (rose, fell, same, new or gone) and whether it `stands`. For each run follow the word's `contexts`, the number
        of `documents` that they are in, and its `count` in the corpus. Last come the test's `p` and `adjusted_p`.

        Example:
            ws.compare("paper", run).table(depth=50)
        """
        table = self._table
        if depth is not None:
            check_type(depth, Integral, "the depth as a whole number")
            table = table[table[["first_rank", "second_rank"]].min(axis=1) <= depth]
        return table.reset_index(names="word")

    @cached_property
    def _table(self) -> pd.DataFrame:
        """Every ranked word is tested, since the top of a ranking is itself partly chosen by chance."""
        table = self._moves()
        counts = [run.counts[run.counts["unit"] == self.unit].set_index("word") for run in self._runs]
        tests = rate_tests(counts[0], counts[1], table.index)
        agrees = table["move"].map(DIRECTIONS) == tests["direction"]
        table["stands"] = agrees & (tests["adjusted_p"] < FALSE_DISCOVERIES)
        for side, own in zip(SIDES, counts, strict=True):
            for shown, column in {"contexts": "contexts", "documents": "hit_documents", "count": "total"}.items():
                table[f"{side}_{shown}"] = own[column].reindex(table.index, fill_value=0)
        table[["p", "adjusted_p"]] = tests[["p", "adjusted_p"]]
        return table.sort_values("stands", ascending=False, kind="stable")

    def _moves(self) -> pd.DataFrame:
        """Each word's ranks, by the size of its move. That is their ratio, so 40 → 4 is larger than 900 → 300."""
        table = pd.DataFrame({"first_rank": self._ranks[0], "second_rank": self._ranks[1]}).astype("Int64")
        unranked = max(len(run.candidates) for run in self._runs) + 1  # Just below the longer ranking.
        first, second = table.fillna(unranked).to_numpy(float).T
        cases = {"new": first == unranked, "gone": second == unranked, "rose": second < first, "fell": second > first}
        table["change"] = table["first_rank"] - table["second_rank"]
        table["move"] = np.select(list(cases.values()), list(cases), "same")
        best, worst = np.minimum(first, second), np.maximum(first, second)
        return table.iloc[np.lexsort((second, best, best / worst))]

    @property
    def summary(self) -> str:
        """How many moves stand, and what that means."""
        tested, standing = int(self._table["p"].notna().sum()), int(self._table["stands"].sum())
        if not tested:
            return "No move can be tested: a word must occur in at least two documents of each run."
        return (
            f"Moves that stand: {standing:,} of {tested:,} tested. A move stands if the word's rate of NPI contexts "
            "changed by more than chance, allowing for documents and for the number of tests (false discovery rate "
            f"{FALSE_DISCOVERIES:.0%})."
        )

    @property
    def has_same_documents(self) -> bool:
        """Whether both runs read the same documents, so that chance has no part in a move."""
        first, second = self._runs
        return (first.made_from["corpus"], first.recipe.where) == (second.made_from["corpus"], second.recipe.where)

    @property
    def notices(self) -> list[str]:
        """What the user should know about either run, and about comparing these two."""
        first, second = self._runs
        notices = [*first.notices, *second.notices]
        if self.has_same_documents:
            notices.append("Both runs read the same documents, so the moves come from their settings alone.")
        if first.settings.unit != second.settings.unit:
            notices.append("One run ranks forms and the other lemmas, so a lemma has the best rank of its forms.")
        return list(dict.fromkeys(notices))

    def shared(self, depth: int = DEPTH) -> int:
        """How many words are in the top `depth` of both runs."""
        first, second = (ranks.index[ranks <= depth] for ranks in self._ranks)
        return len(first.intersection(second))

    def chart(self, depth: int = 25) -> alt.LayerChart:
        """The top of each run, with a line between a word's two places. A move that stands has a thick line.

        A line to the bottom leads to a place below `depth`.

        Example:
            ws.compare("paper", run).chart(depth=20)
        """
        table = self.table(depth).melt(["word", "move", "stands"], ["first_rank", "second_rank"], "run", "rank")
        table["place"] = table["rank"].fillna(depth + 1).clip(upper=depth + 1).astype(int)
        table["x"] = (table["run"] == "second_rank").astype(int)
        table["text"] = table["word"] + " · " + table["rank"].astype("str")
        table.loc[table["x"] == 1, "text"] = table["rank"].astype("str") + " · " + table["word"]
        base = alt.Chart(table, height=20 * (depth + 4)).encode(
            alt.X("x:Q", axis=None, scale=alt.Scale(domain=[-0.8, 1.8], nice=False)),
            alt.Y("place:Q", axis=None, scale=alt.Scale(domain=[depth + 1, 0.5], nice=False)),
            alt.Color(
                "move:N",
                scale=alt.Scale(domain=list(MOVES), range=list(MOVES.values())),
                legend=alt.Legend(orient="bottom", title=None, symbolType="stroke"),
            ),
            tooltip=["word:N", "rank:Q", "move:N", "stands:N"],
        )
        lines = base.encode(detail="word:N")
        listed = base.transform_filter(alt.datum.place <= depth).encode(text="text:N")
        return alt.LayerChart(
            layer=[
                lines.transform_filter("!datum.stands").mark_line(strokeWidth=1, opacity=0.4),
                lines.transform_filter("datum.stands").mark_line(strokeWidth=2.5),
                listed.transform_filter(alt.datum.x == 0).mark_text(align="right", dx=-6, fontSize=13),
                listed.transform_filter(alt.datum.x == 1).mark_text(align="left", dx=6, fontSize=13),
            ]
        )


def _snapshot(run: Run | Snapshot) -> Snapshot:
    if not isinstance(run, Run | Snapshot):
        raise DeoError(f"Give a run, or the name of a saved one, and not a {type(run).__name__}.")
    return snapshot_of(run) if isinstance(run, Run) else run


def _ranks(run: Snapshot, unit: str) -> pd.Series:
    """The best rank of each form or lemma."""
    name = "word" if unit == run.settings.unit else "lemma"
    return run.candidates.groupby(name, sort=False)["rank"].min().rename_axis(None)
