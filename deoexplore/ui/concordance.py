"""Concordance lines on a page: aligned on the keyword, with marks, and opening to the wider passage."""

from collections.abc import Callable, Collection, Sequence
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from deoexplore.corpus.concordance import Line, Lines, Marked
from deoexplore.licensing.tokens import GUESS
from deoexplore.ui.widgets import download

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
PAGE = 25
ON_SCREEN = "lines.on_screen"
"""The key in the session of the lines that were last shown, from which an example can be picked."""
ORDERS = {
    "shuffled": "Shuffled",
    "match": "By match",
    "left": "By left word",
    "right": "By right word",
    "corpus": "Corpus order",
}
LEGEND = {"npi": "NPI", "credited": "took the credit", "licenser": "licenser", "scope": "scope", "hypernym": "hypernym"}


def lines_html(lines: Sequence[Line], marks: Collection[str], notes: Sequence[str] = ()) -> str:
    """Lines as HTML that `STYLE` lays out. All of the corpus's text is escaped."""
    legend = "".join(f'<span class="{name}">{LEGEND[name]}</span>' for name in marks if name in LEGEND)
    rows = [
        f'<details><summary><span class="left"><span>{_marked(line.left)}</span></span>'
        f'<span class="right">{_right(line.match + line.right)}</span>{note}</summary>'
        f"<p>… {_marked(line.passage)} …<cite>{escape(line.document)}</cite></p></details>"
        for line, note in zip(lines, notes or [""] * len(lines), strict=True)
    ]
    return (
        f'<div class="kwic"><div class="legend"><span class="match">word</span>{legend}'
        f"<i>Click a line for its passage</i></div>{''.join(rows)}</div>"
    )


def _right(stretches: Marked) -> str:
    """The line wraps so as to show its NPI, and whatever follows that is cut off at the edge."""
    end = max(
        (n for n, (_, names) in enumerate(stretches, 1) if {"match", "npi", "hypernym", "licenser"} & set(names)),
        default=0,
    )
    return f'{_marked(stretches[:end])}<span class="tail">{_marked(stretches[end:])}</span>'


def _marked(stretches: Marked) -> str:
    return "".join(
        f'{" " * text.startswith(" ")}<span class="{" ".join(names)}">{escape(text.lstrip())}</span>'
        if names
        else escape(text)
        for text, names in stretches
    )


def _notes(lines: Lines) -> list[str]:
    if "source" in lines.notes:
        judges = ["" if source == GUESS else escape(source) for source in lines.notes["source"]]
        if not any(judges):
            return []
        return [f'<span class="note short" title="Who judged this line">{judge}</span>' for judge in judges]
    if "credited" not in lines.notes:
        return []
    return [
        f'<span class="note short" title="The credited word and its share">{escape(word)} {share:.0%}</span>'
        if word
        else '<span class="note">no credit</span>'
        for word, share in zip(lines.notes["credited"], lines.notes["share"], strict=True)
    ]


def show_lines(lines: Lines) -> None:
    """Show every one of a few lines."""
    html = lines_html(list(lines), lines.marks, _notes(lines))
    longest = max(map(len, lines.notes.get("credited", lines.notes.get("source", []))), default=0)
    st.html(f'<style>{STYLE}</style><div style="--credited: {longest}ch">{html}</div>')


def browse_lines(
    lines: Lines,
    key: str,
    file_name: str,
    decorate: Callable[[Lines], Lines] | None = None,
    orders: Sequence[str] = ("shuffled", "left", "right", "corpus"),
    action: Callable[[], None] | None = None,
    **source: Any,
) -> None:
    """Show any number of lines, a page at a time, with sorting and a download. `decorate` adds marks to a page.

    The first of the `orders` is the default. `action` draws one more button above the lines.
    `source` is the `run` and `gold` list that the lines rest on, for the download's name.
    """
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        order = st.selectbox(
            "Order",
            orders,
            format_func=ORDERS.__getitem__,
            key=f"{key}_order",
            label_visibility="collapsed",
            width=150,
            bind="query-params",
        )
        if order == "shuffled" and st.button(
            "Shuffle", key=f"{key}.shuffle", icon=":material/shuffle:", type="tertiary"
        ):
            st.session_state["shuffles"] = st.session_state.get("shuffles", 0) + 1
        st.space("stretch")
        if action:
            action()
        ordered = lines.sorted(order, st.session_state.get("shuffles", 0))
        download("Lines", ordered.table, file_name, key=f"{key}.download", type="tertiary", **source)
    body, pages = st.container(), -(-len(lines) // PAGE)
    page = st.pagination(pages, key=f"{key}.page.{file_name}.{order}.{pages}") if pages > 1 else 1
    shown = ordered[(page - 1) * PAGE : page * PAGE]
    st.session_state[ON_SCREEN] = shown
    with body:
        show_lines(decorate(shown) if decorate else shown)
