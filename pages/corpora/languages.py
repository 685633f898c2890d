"""Choosing a corpus's language, or adding one that is not shipped."""

from itertools import chain

import streamlit as st

from deoexplore.corpus.sources import Source
from deoexplore.errors import DeoError
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import show_error

CHOSEN, GUESSED, BY_USER = "language.chosen", "language.guessed", "by the user"
SIDES = {"left": "Before the NPI", "right": "After it", "both": "Either side"}


def choose_language(source: Source, asked: object) -> str:
    """A box of languages, and a form that adds one. Returns the chosen code.

    Until the user chooses, the box follows the text, which is read again whenever `asked` changes.
    """
    names = workspace().languages.names()
    if CHOSEN not in st.session_state or st.session_state.get(GUESSED) not in (asked, BY_USER):
        st.session_state[CHOSEN], st.session_state[GUESSED] = _likeliest(source), asked
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        code = st.selectbox("Language", names, format_func=names.__getitem__, key=CHOSEN, on_change=_stop_guessing)
        with st.popover("Other", key=f"language.new.{len(names)}"), st.form(f"language.{len(names)}", border=False):
            _form()
    return code


def _likeliest(source: Source) -> str:
    try:
        sentences = source.preview(sentences=200).sentences
    except DeoError:
        sentences = []  # The preview says why.
    return workspace().languages.likeliest(chain(*sentences))


def _stop_guessing() -> None:
    st.session_state[GUESSED] = BY_USER


def _form() -> None:
    st.text_input("Name of the language", key="language.name", placeholder="French")
    hint = "Its ISO 639 code. With the right one, about fifty languages are lemmatised."
    st.text_input("Code", key="language.code", placeholder="fr", help=hint)
    hint = "One is enough: a word or phrase that needs a negation or the like, as English *any* does."
    st.text_input("Seed NPIs, with commas between", key="language.npis", placeholder="le moindre", help=hint)
    hint = "Optional. They take the credit that is theirs, which clears the top of the ranking."
    st.text_input("Plain negations", key="language.well_known", placeholder="ne, n', sans", help=hint)
    st.radio("Where a licenser stands", SIDES, format_func=SIDES.__getitem__, key="language.side", horizontal=True)
    st.form_submit_button("Add language", type="primary", on_click=_add)
    if error := st.session_state.pop("language.error", None):
        show_error(error)


def _add() -> None:
    typed = {key: st.session_state[f"language.{key}"] for key in ("code", "name", "npis", "well_known", "side")}
    try:
        st.session_state[CHOSEN] = workspace().languages.add(**typed).code
        _stop_guessing()
    except DeoError as error:
        st.session_state["language.error"] = error
