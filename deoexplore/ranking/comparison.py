"""Two runs side by side: which words rose and which fell from the first to the second."""

import altair as alt
import numpy as np
import pandas as pd

from deoexplore import charts
from deoexplore.errors import DeoError
from deoexplore.ranking.run import Run

DEPTH = 100
MOVES = {"rose": charts.BLUE, "new": charts.SKY, "fell": charts.VERMILION, "gone": charts.ORANGE, "same": charts.GREY}


class Comparison:
    """Where one run ranks forms and the other lemmas, lemmas are compared, each at the best rank of its forms."""

    def __init__(self, first: Run, second: Run) -> None:
        languages = first.corpus.language, second.corpus.language
        if languages[0].code != languages[1].code:
            raise DeoError(
                f"One run is in {languages[0].name} and one in {languages[1].name}. Choose two in one language."
            )
        self.first, self.second = first, second
        self._ranks = _ranks(first, second), _ranks(second, first)

    def table(self, depth: int | None = None) -> pd.DataFrame:
        """The words in the top `depth` of either run, or else all, with the largest moves first.

        The columns are `word`, `first_rank`, `second_rank`, the `change` in places (a rise is positive) and the `move`:
        rose, fell, same, new or gone. A move's size is the ratio of the two ranks, so 40 → 4 is larger than 900 → 300.
        An unranked word stands just below the longer ranking.
        """
        table = pd.DataFrame(dict(zip(("first_rank", "second_rank"), self._ranks, strict=True)))
        bottom = max(len(self.first.ranking), len(self.second.ranking)) + 1
        table = table[table.min(axis=1) <= (bottom if depth is None else depth)]
        first, second = table.fillna(bottom).to_numpy(float).T
        cases = {"new": first == bottom, "gone": second == bottom, "rose": second < first, "fell": second > first}
        table = table.astype("Int64").assign(
            change=lambda ranks: ranks["first_rank"] - ranks["second_rank"],
            move=np.select(list(cases.values()), list(cases), "same"),
        )
        best = np.minimum(first, second)
        return table.iloc[np.lexsort((second, best, best / np.maximum(first, second)))].reset_index(names="word")

    def shared(self, depth: int = DEPTH) -> int:
        """How many words are in the top `depth` of both runs."""
        first, second = (ranks.index[ranks <= depth] for ranks in self._ranks)
        return len(first.intersection(second))

    def chart(self, depth: int = 25) -> alt.LayerChart:
        """The top of each run, with a line between a word's two places. One to the bottom leads further down."""
        table = self.table(depth).melt(["word", "move"], ["first_rank", "second_rank"], "run", "rank")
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
            tooltip=["word:N", "rank:Q", "move:N"],
        )
        listed = base.transform_filter(alt.datum.place <= depth).encode(text="text:N")
        return alt.LayerChart(
            layer=[
                base.mark_line(strokeWidth=1.3, opacity=0.7).encode(detail="word:N"),
                listed.transform_filter(alt.datum.x == 0).mark_text(align="right", dx=-6, fontSize=13),
                listed.transform_filter(alt.datum.x == 1).mark_text(align="left", dx=6, fontSize=13),
            ]
        )


def _ranks(run: Run, other: Run) -> pd.Series:
    """The rank of each word, under the name that both runs know it by."""
    words = run.ranking["word"]
    if (run.settings.unit, other.settings.unit) == ("form", "lemma"):
        words = words.map(other.lookup)
    return run.ranking["rank"].groupby(words.to_numpy(), sort=False).min()
