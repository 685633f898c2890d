"""The label card: one word of a queue, its evidence, and the keys that judge it. `card.js` is its other half."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Timer
from typing import Any

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.io.paths import ANNOTATIONS
from deoexplore.study.adjudication import disputes
from deoexplore.study.queue import Answer, Queue, Turn
from deoexplore.ui import concordance
from deoexplore.ui.access import has_role, shown_problem
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain

KEY = "card"
LABELLERS = "owner", "annotator"
LOOK_AHEAD = 0.15
"""Seconds until a later word's evidence is fetched, by when the answer has been confirmed."""

_SOURCE = {kind: Path(__file__).with_suffix(f".{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")}
_component = st.components.v2.component(
    "label_card", html=_SOURCE["html"], css=_SOURCE["css"] + concordance.STYLE, js=_SOURCE["js"]
)


def guidelines() -> None:
    with st.popover("Guidelines", icon=":material/menu_book:"):
        st.markdown((ANNOTATIONS / "guidelines.md").read_text(encoding="utf-8"))


def show_card(make: Callable[[], Queue], *depends_on: object) -> None:
    """Show a queue, which is kept for as long as what it depends on stays the same."""
    if st.session_state.get("card.queue", (None,))[0] != depends_on:
        st.session_state["card.queue"] = depends_on, make()
    _card(st.session_state["card.queue"][1])


@st.fragment
def _card(queue: Queue) -> None:
    """A fragment runs without the router, so it must show its own failures, and notice a lost place in the team."""
    if not has_role(*LABELLERS):
        st.rerun()
    try:
        _draw(queue)
    except (DeoError, OSError) as error:
        st.error(plain(shown_problem(error)), icon=":material/error:")


def _draw(queue: Queue) -> None:
    """The next word goes along with this one, so that the card can show it as soon as a key is pressed."""
    turns, progress, status = queue.prompt()
    confirmed, problem = st.session_state.get("card.receipt", ("", ""))
    data = {
        "queue": queue.key,
        "confirmed": confirmed,
        "problem": problem,
        "progress": progress,
        "status": status,
        "fixed_frame": queue.adjudication,
        "recent": [answer._asdict() for answer in queue.recent()],
        "turns": [_content(queue, turn) for turn in turns[:2]],
    }
    _component(key=KEY, data=data, on_answer_change=lambda: _receive(queue), on_refresh_change=lambda: None)
    for turn in turns[2:]:
        Timer(LOOK_AHEAD, _fetch_ahead, [queue, turn.word]).start()


def _receive(queue: Queue) -> None:
    """Record an answer, and only then confirm it. The name is the server's, never the browser's."""
    sent = st.session_state[KEY].get("answer")
    if not sent or sent["queue"] != queue.key or not has_role(*LABELLERS):
        return
    problem = ""
    try:
        queue.answer(Answer(*(str(sent.get(name, "")) for name in Answer._fields)))
    except (DeoError, OSError) as error:
        problem = shown_problem(error)
    st.session_state["card.receipt"] = sent["token"], problem


def _content(queue: Queue, turn: Turn) -> dict[str, Any]:
    sides = []
    if queue.adjudication:
        said = disputes(queue.labels, queue.language, [turn.word])
        sides = said[said["frame"] == turn.frame].to_dict("records")
    about = " · ".join(filter(None, [queue.about(turn.word), "You skipped this earlier" * turn.skipped]))
    name, lines = _evidence(queue, turn.word)
    test = workspace().entailment.card(name, turn.word, turn.frame)
    return {**turn._asdict(), "about": about, "sides": sides, "lines": lines, **test}


def _fetch_ahead(queue: Queue, word: str) -> None:
    with suppress(DeoError, OSError):  # The card will say so when the word's turn comes.
        _evidence(queue, word)


@lru_cache(maxsize=32)
def _evidence(queue: Queue, word: str) -> tuple[str, str]:
    """The name of the corpus, and the word's lines there as HTML."""
    corpus, lines = queue.excerpts(word)
    marks = dict.fromkeys(name for line in lines for _, names in line.passage for name in names)
    return corpus, concordance.lines_html(lines, marks) if lines else "This word does not occur in this corpus."
