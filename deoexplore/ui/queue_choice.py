"""Which queues an annotator can choose from, and the choice. The address keeps it."""

from collections.abc import Callable
from hashlib import sha256

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.io.wording import counted
from deoexplore.study.line_batches import Batch
from deoexplore.study.pools import Pool
from deoexplore.study.queue_words import WordQueue
from deoexplore.study.queues import DisputeQueue, PoolQueue, RankedQueue
from deoexplore.ui import address, line_queue_choice
from deoexplore.ui.backups import was_restored
from deoexplore.ui.blinding import POOL, pool_title, stop_if_blind
from deoexplore.ui.card.word import WORD_CARD
from deoexplore.ui.line_links import LINE_DISPUTES, LINES
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import plain, show_notices

RANKING, SUGGESTIONS, DISPUTES = "Ranking", "Suggestions", "Disputes"
WATCH = 3
"""Seconds between two looks for pools that have been made or removed."""
NO_POOLS = "No words are assigned to you. They will appear here when the owner has made a pool."


def choose_queue(annotator: str, place: DeltaGenerator, *, pools_only: bool = False) -> None:
    """Put the choice of queue in `place`, and show the chosen queue here.

    A pool with words left comes first, so that its annotator does not stumble on the ranks.
    """
    pools = {pool_title(pool.name): pool for pool in workspace().pools.of(annotator)}
    unfinished = [title for title, pool in pools.items() if pool.pending(annotator)]
    batches = line_queue_choice.batches_of(annotator)
    unfinished += line_queue_choice.invitations(annotator, batches)
    others = [] if pools_only else list(OTHER_QUEUES)
    titles = list(dict.fromkeys([*unfinished, *others, *pools, *batches]))

    _leave_another_persons_queue(annotator, bool(unfinished))
    chosen = _queue_to_open(annotator, titles, pools)
    address.keep("queue", chosen)
    if len(titles) > 1:
        with place:
            st.session_state["queue.box"] = chosen
            st.selectbox("Queue", titles, key="queue.box", label_visibility="collapsed", width=175, on_change=_choose)
    with st.container(key="pools-watched"):
        _watch_pools(annotator, list(pools.values()), batches, chosen)

    if chosen is None:
        st.info(NO_POOLS)
    elif chosen in pools:
        _show_pool(pools[chosen], annotator, place)
    elif chosen in batches:
        line_queue_choice.show_batch(batches[chosen], annotator, place)
    else:
        OTHER_QUEUES[chosen](annotator, place)


def _open(title: str) -> None:
    address.keep("queue", title)
    for name in ("word", *line_queue_choice.OF_ONE_QUEUE):
        st.query_params.pop(name, None)
    st.session_state["queue.chosen"] = title


def _choose() -> None:
    _open(st.session_state["queue.box"])


def _leave_another_persons_queue(annotator: str, has_work: bool) -> None:
    """The address says whose queue it names. Anyone else starts afresh, but lines are for anyone to judge."""
    digest = sha256(annotator.casefold().encode()).hexdigest()[:6]
    if address.get("by") not in (None, digest) and address.get("queue") != LINES:
        address.keep("queue", None)
        if has_work:
            st.query_params.pop("word", None)
    address.keep("by", digest)


def _queue_to_open(annotator: str, titles: list[str], pools: dict[str, Pool]) -> str | None:
    wanted = address.get("queue")
    if wanted and wanted not in titles:
        gone = f"The pool “{wanted.removeprefix(POOL)}” has been removed, or has no words for you. Your labels stay."
        _tell(gone if wanted.startswith(POOL) else "The link names a queue that you do not have.")
        wanted = None
    if words := st.query_params.get_all("word"):
        return _queue_for_word(words[0], annotator, [wanted, *titles] if wanted else titles, pools)
    if wanted in pools and wanted != st.session_state.get("queue.chosen") and not pools[wanted].pending(annotator):
        # A pool that was made after this finished one must not stay hidden behind "All done".
        later = list(pools)[list(pools).index(wanted) + 1 :]
        return next((title for title in later if not pools[title].has_begun(annotator)), wanted)
    return wanted or next(iter(titles), None)


def _queue_for_word(typed: str, annotator: str, titles: list[str], pools: dict[str, Pool]) -> str | None:
    """The first queue that can show a word. A pool can show only the annotator's own share."""
    for title in titles:
        if title in (LINES, LINE_DISPUTES) or title.startswith(line_queue_choice.BATCH):
            continue
        if title not in pools:
            return title
        queue = PoolQueue(pools[title], annotator)
        if queue.allows(queue.lookup(typed)):
            return title
    _tell(f"“{typed}” is not one of your words.")
    return next(iter(titles), None)


def _tell(message: str) -> None:
    st.toast(plain(message), icon=":material/info:", duration="infinite")


@st.fragment(run_every=WATCH)
def _watch_pools(annotator: str, pools: list[Pool], batches: dict[str, Batch], chosen: str | None) -> None:
    """Redraw the page when a pool is made or removed or a backup is restored, and point to other pools with work.

    The timer also brings the card back after a restart: only a page with one is sure to be run anew on reconnecting.
    """
    if workspace().pools.times(annotator) != {pool.name: pool.time for pool in pools}:
        st.session_state.pop("queue.chosen", None)
        st.rerun()
    if line_queue_choice.batches_of(annotator) != batches or was_restored():
        st.rerun()

    invitations = line_queue_choice.invitations(annotator, batches)
    for pool in pools:
        title = pool_title(pool.name)
        if title != chosen and (left := len(pool.pending(annotator))):
            invitations[title] = f"Open the pool “{pool.name}”, which has {counted(left, 'word')} left for you"
    invitations.pop(chosen or "", None)
    for title, invitation in invitations.items():
        if st.button(plain(invitation), f"open {title}", type="tertiary", icon=":material/arrow_forward:"):
            _open(title)
            st.rerun()


def _open_word() -> None:
    if word := st.session_state["queue.word"]:
        st.query_params["word"] = word
    st.session_state["queue.word"] = None


def _word_box(place: DeltaGenerator, words: list[str] | None = None) -> None:
    """A box that opens any word, or one of some words, to judge it or correct what was said."""
    looks = {"key": "queue.word", "placeholder": "Open a word", "label_visibility": "collapsed", "width": 135}
    if words is None:
        place.text_input("Open a word", None, on_change=_open_word, **looks)  # type: ignore[call-overload]
    else:
        place.selectbox("Open a word", words, None, on_change=_open_word, **looks)  # type: ignore[call-overload]


def _show_pool(pool: Pool, annotator: str, place: DeltaGenerator) -> None:
    _word_box(place, sorted(pool.share(annotator)))
    WORD_CARD.show(lambda: PoolQueue(pool, annotator), pool, annotator)


def _show_ranking(annotator: str, place: DeltaGenerator, *, suggested: bool = False) -> None:
    stop_if_blind()
    ws, run = workspace(), current_run()

    def make() -> WordQueue:
        return ws.suggestions.queue(run, annotator) if suggested else RankedQueue(ws.labels, annotator, run)

    _word_box(place)
    with st.container():
        show_notices(run.notices)
    if not run.ranking.empty or "word" in st.query_params:
        WORD_CARD.show(make, suggested, annotator, run)


def _show_suggestions(annotator: str, place: DeltaGenerator) -> None:
    _show_ranking(annotator, place, suggested=True)


def _show_disputes(annotator: str, place: DeltaGenerator) -> None:
    ws, run, pool = workspace(), current_run(), None
    if names := ws.pools.names(language=run.corpus.language.code):
        with place:
            name = address.selectbox(
                "Disputes in",
                [None, *names],
                "pool",
                format_func=lambda name: f"In {name}" if name else "All words",
                placeholder="All words",
                label_visibility="collapsed",
                width=150,
            )
        pool = ws.pools[name] if name else None
    _word_box(place)
    WORD_CARD.show(lambda: DisputeQueue(ws.labels, annotator, run, pool), DISPUTES, annotator, run, pool)


OTHER_QUEUES: dict[str, Callable[[str, DeltaGenerator], None]] = {
    RANKING: _show_ranking,
    SUGGESTIONS: _show_suggestions,
    DISPUTES: _show_disputes,
    LINES: line_queue_choice.show_lines,
    LINE_DISPUTES: line_queue_choice.show_line_disputes,
}
"""The queues that are no pools, and what shows each. Those who sign in as annotators see none of them."""
