"""Choices that a page keeps in the browser's address, so that they outlast a reload and a change of page.

Streamlit empties the address when the page changes. So each choice is also held in the session, and put back.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import streamlit as st

from deoexplore.ui.widgets import plain

Option = TypeVar("Option", str, str | None)

ON_EVERY_PAGE = ("draft", "gold", "queue")
"""These stay in the address on every page. Other choices come back into it when their own page asks for them."""


def restore() -> None:
    """Put back the choices that stay in the address on every page. The router calls this."""
    for name in ON_EVERY_PAGE:
        get(name)


def get(name: str) -> str | None:
    """A choice as the address has it, else as this tab last made it, else None."""
    value = st.query_params.get(name) or st.session_state.get(f"address.kept.{name}")
    keep(name, value)
    return value


def keep(name: str, value: str | None) -> None:
    """Make a choice, or with None forget it."""
    st.session_state[f"address.kept.{name}"] = value
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:  # Each write is a step in the browser's history.
        st.query_params[name] = value


def selectbox(label: str, options: Sequence[Option], name: str, *, index: int = 0, **looks: Any) -> Option:
    """A select box whose choice is kept in the address as `name`. Until there is one, it shows the option at `index`.

    If the address names something that is not among the options, such as a pool that was removed, the user is told.
    """
    chosen = among(options, name, label)
    key = f"address.box.{name}"
    st.session_state[key] = options[index] if chosen is None else chosen
    return st.selectbox(label, options, key=key, on_change=lambda: keep(name, st.session_state[key]), **looks)


def among(options: Sequence[str | None], name: str, label: str) -> str | None:
    """The choice kept as `name` if it is one of the options. Any other is forgotten, and the user is told."""
    chosen = get(name)
    if chosen is None or chosen in options:
        return chosen
    keep(name, None)
    message = f"{label}: there is no “{chosen}” here, so the page has gone back to its default."
    st.toast(plain(message), icon=":material/link_off:", duration="infinite")
    return None
