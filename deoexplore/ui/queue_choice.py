"""Which queues an annotator can choose from, and the choice."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.study.pools import Pool
from deoexplore.study.queues import DisputeQueue, PoolQueue, RankedQueue
from deoexplore.ui.card import show_card
from deoexplore.ui.state import current_run, workspace

RANKING, DISPUTES = "Ranking", "Disputes"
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
    rest = {RANKING: partial(_ranking, annotator), DISPUTES: partial(_disputes, annotator)}
    return {**pool_queues(annotator, unfinished_only=True), **rest, **pool_queues(annotator)}


def choose_queue(queues: Queues, place: DeltaGenerator) -> None:
    """Put the choice in `place` and show the chosen queue here. The URL keeps the choice, and `word`s to put first."""
    wanted = st.query_params.get("queue", RANKING if "word" in st.query_params else "")
    chosen = st.session_state["queue"] = st.query_params["queue"] = wanted if wanted in queues else next(iter(queues))
    if len(queues) > 1:
        place.selectbox("Queue", sorted(queues), key="queue", label_visibility="collapsed", width=220, on_change=_keep)
    queues[chosen]()


def _keep() -> None:
    st.query_params["queue"] = st.session_state["queue"]


def _pool(pool: Pool, annotator: str) -> None:
    show_card(partial(PoolQueue, pool, annotator), pool, annotator)


def _ranking(annotator: str) -> None:
    run, first = current_run(), st.query_params.get_all("word")
    show_card(partial(RankedQueue, workspace().labels, annotator, run, first), RANKING, annotator, run, first)


def _disputes(annotator: str) -> None:
    run = current_run()
    show_card(partial(DisputeQueue, workspace().labels, annotator, run), DISPUTES, annotator, run)
