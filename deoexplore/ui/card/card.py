"""The server's half of the card: it records the answers that the browser sends, and only then confirms them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import Any, Generic, TypeVar

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.labels.names import name_key
from deoexplore.study.queue import Answer, Queue, Turn
from deoexplore.ui.signin.access import ANNOTATOR, OWNER, role, shown_problem, signed_in_as
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain
from deoexplore.workspace import Workspace

KEY, INBOX = "card", "card.inbox"
LABELLERS = OWNER, ANNOTATOR
SENT_AHEAD = 2
"""The next item goes to the browser along with this one, so that it can be shown as soon as a key is pressed."""
LOOK_AHEAD = 0.15
"""Seconds until a later item's content is fetched, by when the answer has been confirmed."""
RECEIPTS_KEPT = 50
OTHER_QUEUE = "It was given in another queue, or under another name. Open it there to see whether it stands."

AnyQueue = TypeVar("AnyQueue", bound=Queue)


def source(name: str) -> str:
    """The text of one of the card's own files."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Card(Generic[AnyQueue]):
    """A card for one kind of item. The top of `card.js` says what a view's HTML and script must provide.

    Args:
        name: What an item is called, such as `word`. Under this name the address asks for items, to come first.
        html: The view's controls, then the comment `<!-- The evidence -->`, then the rest of it.
        css: The view's style, beside that in `card.css`.
        script: The view's script, which defines the class `View`.
        content: Gives what the script needs to draw an item of a queue, as JSON would hold it.
        fetch_ahead: Fills the cache for an item that is soon to come. It runs in a thread, outside Streamlit.
    """

    def __init__(
        self,
        name: str,
        html: str,
        css: str,
        script: str,
        content: Callable[[AnyQueue, Turn], dict[str, Any]],
        fetch_ahead: Callable[[Workspace, AnyQueue, str], object],
    ) -> None:
        controls, _, evidence = html.partition("<!-- The evidence -->")
        whole = source("card.html").replace("<!-- The view's controls -->", controls)
        self._component = st.components.v2.component(
            f"{name}_card",
            html=whole.replace("<!-- The view's evidence -->", evidence),
            css=source("card.css") + css,
            js="\n".join([source("outbox.js"), source("keys.js"), script, source("card.js")]),
        )
        self._name, self._content, self._fetch_ahead = name, content, fetch_ahead

    def show(self, make: Callable[[], AnyQueue], *depends_on: object) -> None:
        """Show a queue, which is made again only when something that it depends on changes."""
        if st.session_state.get("card.depends_on") != depends_on:
            st.session_state["card.queue"] = make()
            st.session_state["card.depends_on"] = depends_on
            st.session_state["card.address"] = []
        queue = st.session_state["card.queue"]
        if (asked := st.query_params.get_all(self._name)) != st.session_state["card.address"]:
            queue.ask_for(asked)
        # An answer may still be on its way to the queue that was on screen a moment ago.
        st.session_state.setdefault("card.queues", {})[queue.key] = queue
        self._fragment(queue)

    @st.fragment
    def _fragment(self, queue: AnyQueue) -> None:
        """A fragment runs without the router, so it must notice a lost place in the team, and show its own failures."""
        try:
            # To close the database after a write takes longer than the write, so the receipt is sent before that.
            with queue.database.kept_open():
                save_answers()
                if role() not in LABELLERS or queue.is_gone():
                    st.rerun()
                self._draw(queue)
        except (DeoError, OSError) as error:
            st.error(plain(shown_problem(error)), icon=":material/error:")

    def _draw(self, queue: AnyQueue) -> None:
        self._keep_in_address(queue.asked)
        turns, progress, status = queue.prompt()
        data = {
            "queue": queue.key,
            "receipts": st.session_state.get("card.receipts", {}),
            "progress": progress,
            "status": status,
            "recent": [
                {**step._asdict(), "title": queue.title(step.item), "caption": queue.caption(step)}
                for step in queue.recent()
            ],
            "turns": [
                {**turn._asdict(), "title": queue.title(turn.item), "content": self._content(queue, turn)}
                for turn in turns[:SENT_AHEAD]
            ],
        }
        self._component(key=KEY, data=data, on_answers_change=_receive)
        for turn in turns[SENT_AHEAD:]:
            Timer(LOOK_AHEAD, self._prepare, [workspace(), queue, turn.item]).start()

    def _keep_in_address(self, asked: list[str]) -> None:
        """After a reload, an item that was asked for or taken back is still first, unless it has been answered."""
        st.session_state["card.address"] = asked
        if st.query_params.get_all(self._name) != asked:
            st.query_params[self._name] = asked

    def _prepare(self, ws: Workspace, queue: AnyQueue, item: str) -> None:
        with suppress(DeoError, OSError):  # The card will say so when the item's turn comes.
            self._fetch_ahead(ws, queue, item)


def _receive() -> None:
    if role() in LABELLERS:
        st.session_state[INBOX] = st.session_state[KEY].get("answers") or []


def save_answers() -> None:
    """Record each answer that has no receipt yet. A receipt is the problem that an answer met, or empty.

    The card calls this, and so does the router, for an answer that was given just before a change of page.
    """
    sent = st.session_state.get(INBOX)
    if not sent:
        return
    receipts = st.session_state.get("card.receipts", {})
    for answer in sent:
        if answer["token"] not in receipts:
            receipts[answer["token"]] = _record(answer)
    st.session_state["card.receipts"] = dict(list(receipts.items())[-RECEIPTS_KEPT - len(sent) :])
    del st.session_state[INBOX]


def _record(sent: dict[str, Any]) -> str:
    """The browser can name only a queue that it was shown, so the annotator's name is always the server's."""
    queue = st.session_state["card.queues"].get(sent["queue"])
    address = signed_in_as()
    if queue is None or (address and name_key(address) != name_key(queue.annotator)):
        return OTHER_QUEUE
    fields = {name: str(value) for name, value in sent["fields"].items()}
    answer = Answer(str(sent["token"]), str(sent["action"]), str(sent["item"]), fields, str(sent.get("of", "")))
    try:
        queue.answer(answer)
    except (DeoError, OSError) as error:
        return shown_problem(error)
    return ""
