"""Which queues an annotator can choose from, and the choice."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.study.pools import Pool
from deoexplore.study.queue import Queue
from deoexplore.study.queues import DisputeQueue, PoolQueue, RankedQueue
from deoexplore.ui.card import show_card
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import show_notices

RANKING, SUGGESTIONS, DISPUTES = "Ranking", "Suggestions", "Disputes"
Queues = dict[str, Callable[[], None]]
"""Each queue's title, and what shows it. The first is the default."""


def pool_title(name: str) -> str:
    return f"Pool: {name}"


def pool_queues(annotator: str, unfinished_only: bool = False) -> Queues:
    """An annotator's pools, those with words left first."""
    pools = workspace().pools
    own = [(not pool.pending(annotator), pool) for pool in map(pools.__getitem__, pools.names(annotator))]
    return {
        pool_title(pool.name): partial(_pool, pool, annotator)
        for finished, pool in sorted(own, key=lambda pair: pair[0])
        if not (finished and unfinished_only)
    }


def all_queues(annotator: str) -> Queues:
    """A pool with words left comes first, so that its annotator does not stumble on the ranks."""
    rest = {title: partial(_from_run, title, annotator) for title in (RANKING, SUGGESTIONS, DISPUTES)}
    return {**pool_queues(annotator, unfinished_only=True), **rest, **pool_queues(annotator)}


def choose_queue(queues: Queues, place: DeltaGenerator) -> None:
    """Put the choice in `place` and show the chosen queue here. The URL keeps the choice, and `word`s to put first."""
    wanted = st.query_params.get("queue", RANKING if "word" in st.query_params else "")
    chosen = st.session_state["queue"] = st.query_params["queue"] = wanted if wanted in queues else next(iter(queues))
    if len(queues) > 1:
        place.selectbox("Queue", list(queues), key="queue", label_visibility="collapsed", width=220, on_change=_keep)
    queues[chosen]()


def _keep() -> None:
    st.query_params["queue"] = st.session_state["queue"]


def _pool(pool: Pool, annotator: str) -> None:
    show_card(partial(PoolQueue, pool, annotator), pool, annotator)


def _from_run(title: str, annotator: str) -> None:
    ws, run, first = workspace(), current_run(), st.query_params.get_all("word")
    makers: dict[str, Callable[[], Queue]] = {
        RANKING: lambda: RankedQueue(ws.labels, annotator, run, first),
        SUGGESTIONS: lambda: ws.suggestions.queue(run, annotator, first),
        DISPUTES: lambda: DisputeQueue(ws.labels, annotator, run),
    }
    if title != DISPUTES:
        show_notices(run.notices)
        if run.ranking.empty and not first:
            return
    show_card(makers[title], title, annotator, run, first)
