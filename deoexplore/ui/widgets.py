"""Small things that many pages need."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from mimetypes import guess_type
from typing import Any, TypeVar
from uuid import uuid4

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import how_to_add, how_to_get
from deoexplore.knowledge.fetching import OFFLINE
from deoexplore.knowledge.published import RESOURCES
from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.tables import to_csv
from deoexplore.ui.download_names import full_name

T = TypeVar("T")

KNOWLEDGE = "Word knowledge"
"""The part of the Corpora page that gets WordNet, CatVar and the encoders."""
_PRESS = """<style>.st-key-PLACE { display: none }</style>
<script>
(function press() {
  const place = document.querySelector(".st-key-PLACE"), button = place?.querySelector("button");
  if (!place || sessionStorage.getItem("PLACE")) return;
  if (!button) return setTimeout(press, 30);
  sessionStorage.setItem("PLACE", "saved");
  button.click();
})();
</script>"""


def arrive(page: str) -> None:
    """Note which page is about to be drawn. The router calls this."""
    if st.session_state.get("visit.page") != page:
        st.session_state["visit.page"] = page
        st.session_state.pop("visit", None)


def visit() -> str:
    """An id for this tab's stay on this page. A reload or a change of page gives a new one."""
    return str(st.session_state.setdefault("visit", uuid4().hex))


def plain(text: object) -> str:
    """Text that Markdown will show as it is. Use it for anything of the user's in a label, caption or message."""
    unjoined = re.sub(r"(:(?=[\w+-]+[:/])|(?<=\s)[-<>~](?=[-=>]+\s))", "\\1\u2060", str(text))  # No emoji or arrows.
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(unjoined.split()))


def in_app_terms(message: str) -> str:
    """A message as plain text for a page, where buttons do what the commands for resources do.

    A run's notices quote the catalogue's advice, so its very sentences are looked for, however they are worded.
    """
    for name in RESOURCES:
        for advice in (how_to_get(name), how_to_add(name)):
            message = message.replace(advice, f"You can add it on the Corpora page, under {KNOWLEDGE}.")
    return plain(message.replace(OFFLINE, "offline mode"))


def title_row(title: str) -> DeltaGenerator:
    """A page's title, at the same height on every page, in a row that has room for controls on the right."""
    row = st.container(horizontal=True)  # On a narrow screen the controls go below the title.
    row.title(title, anchor=False, width="content")
    row.space("stretch")
    return row


def show_error(error: Exception) -> bool:
    """Show a failure as a message, never as a traceback."""
    if isinstance(error, DeoError | OSError):
        message = error.message if isinstance(error, DeoError) else str(error)
        st.error(in_app_terms(message), icon=":material/error:")
    else:
        st.error("Something went wrong. Your labels are safe. The terminal that runs the app has the details.")
    return True


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a failure and carry on. As a decorator it suits callbacks, whose failure would leave the page blank."""
    try:
        yield
    except (DeoError, OSError) as error:
        show_error(error)


def show_notices(notices: Iterable[str]) -> None:
    """What the user should know about a result, each thing once."""
    for notice in dict.fromkeys(notices):
        st.info(in_app_terms(notice), icon=":material/info:")


def removal(target: str, remove: Callable[[], object], *, key: str = "", warning: str = "", **looks: Any) -> None:
    """A Remove button, which asks again with a button that names its target, such as `the pool “Round 1”`.

    The second button belongs to this one target, and is gone once it has acted, so a double click removes nothing
    else. If a name can be used again, give the target's id or time as `key`, so that an old tab spares its successor.
    """
    removals = st.session_state.get("removals", 0)
    identity = f"{target} {key} {removals}"
    looks.setdefault("type", "tertiary")
    with st.popover("Remove", icon=":material/delete:", key=f"ask {identity}", **looks):
        if warning:
            st.markdown(plain(warning))
        if st.button(plain(f"Remove {target}"), f"remove {identity}", type="primary"):
            st.session_state["removals"] = removals + 1
            with errors_shown():
                remove()
                st.rerun()


def download(label: str, table: Callable[[], pd.DataFrame], file_name: str, **options: Any) -> None:
    """A button that downloads a table as CSV. It takes the options of `download_file`."""
    # Excel needs the byte-order mark to read UTF-8.
    download_file(label, lambda: to_csv(table()).encode("utf-8-sig"), file_name, **options)


def download_file(
    label: str,
    data: Callable[[], str | bytes],
    file_name: str,
    *,
    run: Run | Sequence[Run] = (),
    gold: Gold | None = None,
    key: str | None = None,
    **looks: Any,
) -> None:
    """A button that downloads what `data` makes. The file's name tells the `run` and `gold` list that it rests on.

    A click draws the page again, and only then is `data` called. So the file has what was typed just before the
    click, and what others have labelled since. If the label can change, as one with a count does, give a fixed `key`.
    """
    key = f"download {key or label}"
    with st.container(width=looks.get("width", "content"), gap=None):
        st.button(label, key, icon=":material/download:", on_click=_ask_for, args=[key], **looks)
        # The wish is kept apart from the button's own value, which is lost if the page is interrupted on its way here.
        if st.session_state.get("download.wanted") != (key, visit()):
            return
        try:
            with errors_shown(), st.spinner("Making the file…"):
                _send(data(), full_name(file_name, run, gold))
        except Exception:  # An interruption is no Exception, so it leaves the wish for the next time.
            del st.session_state["download.wanted"]
            raise
        del st.session_state["download.wanted"]


def with_bar(work: Callable[..., T], *arguments: Any, **options: Any) -> T:
    """Do work for a download, with a bar that follows its `progress`."""
    bar = st.empty()

    def progress(step: str, done: float) -> None:
        bar.progress(done, plain(step))

    try:
        return work(*arguments, progress=progress, **options)
    finally:
        bar.empty()


def _ask_for(key: str) -> None:
    st.session_state["download.wanted"] = key, visit()


def _send(data: str | bytes, name: str) -> None:
    """Have the browser save a file, by pressing a hidden download button."""
    place = f"download-{uuid4().hex}"
    with st.container(key=place):
        st.download_button("Save", data, name, guess_type(name)[0], key=f"save {place}", on_click="ignore")
        st.html(_PRESS.replace("PLACE", place), unsafe_allow_javascript=True)
