"""Uploads, typed text and choices that outlast a reload and a change of page.

They are too large for the address, so the server holds them, and the address only has the id of the tab's draft.
"""

import sys
from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple
from uuid import uuid4

import streamlit as st
from cachetools import LRUCache

from deoexplore.ui import address
from deoexplore.ui.widgets import plain

ROOM = 1 << 30
"""The drafts of all tabs share so many bytes. When those are used up, the entries that were left longest go."""


class Upload(NamedTuple):
    """An uploaded file. Its `version` follows from its name and content, so it can stand for it in a job's key."""

    name: str
    content: bytes
    version: str

    def open(self) -> BytesIO:
        """A copy to read, which a job can keep while the page runs on."""
        file = BytesIO(self.content)
        file.name = self.name
        return file


class _Drafts:
    """What each draft holds under each key, for all tabs."""

    def __init__(self) -> None:
        self._values: LRUCache[tuple[str, str], Any] = LRUCache(ROOM, getsizeof=_size)
        self._lock = Lock()

    def get(self, key: str) -> Any:
        with self._lock:
            return self._values.get((address.get("draft") or "", key))

    def put(self, key: str, value: Any) -> None:
        draft = address.get("draft") or uuid4().hex[:12]
        address.keep("draft", draft)
        with self._lock:
            self._values[draft, key] = value


def _size(value: Any) -> int:
    return min(ROOM, sys.getsizeof(value.content if isinstance(value, Upload) else value))


@st.cache_resource(show_spinner=False)
def _drafts() -> _Drafts:
    return _Drafts()


def kept(widget: Callable[..., Any], label: str, key: str, default: Any, **options: Any) -> Any:
    """Draw a widget, such as `st.text_area`, with the value that it last had in this tab, and return its value."""
    value = _drafts().get(key)
    is_gone = "options" in options and value not in options["options"]
    place = f"draft.{key}"
    st.session_state[place] = default if value is None or is_gone else value
    return widget(label, key=place, on_change=lambda: _drafts().put(key, st.session_state[place]), **options)


def upload(label: str, key: str, **options: Any) -> Upload | None:
    """Ask for a file. Once there is one, show its name with a button that removes it, and return it."""
    if file := _drafts().get(key):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(f":material/draft: {plain(file.name)}", help=label, width="stretch")
            st.button(
                "Use another file", f"draft.drop.{key}", on_click=_drafts().put, args=[key, None], type="tertiary"
            )
        return file
    st.file_uploader(label, key=f"draft.{key}", on_change=_keep_upload, args=[key], **options)
    return None


def _keep_upload(key: str) -> None:
    if file := st.session_state[f"draft.{key}"]:
        content = file.getvalue()
        _drafts().put(key, Upload(file.name, content, f"{file.name} {sha256(content).hexdigest()}"))
