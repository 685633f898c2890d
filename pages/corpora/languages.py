"""Choosing a corpus's language, or adding one that is not shipped."""

from collections.abc import Callable

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.language.detection import Guess
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import show_error

CHOSEN, GUESS, GUESSED_FOR = "language.chosen", "language.guess", "language.guessed for"
BY_USER = "by the user"
SIDES = {"left": "Before the NPI", "right": "After it", "both": "Either side"}


def choose_language(guess_language: Callable[[], Guess], asked: object) -> str | None:
    """A box of languages, and a form that adds one. Returns the chosen code, or None while the user has to choose.

    Until the user chooses, the box follows the text, which is read again whenever `asked` changes.
    """
    names = workspace().languages.names()
    if CHOSEN not in st.session_state or st.session_state.get(GUESSED_FOR) not in (asked, BY_USER):
        try:
            guess = guess_language()
        except DeoError:
            guess = Guess("en", is_clear=False)  # The preview says why.
        st.session_state[GUESS], st.session_state[GUESSED_FOR] = guess, asked
        st.session_state[CHOSEN] = guess.code if guess.is_clear and guess.code in names else None
        if guess.is_clear and guess.code not in names:
            st.session_state["language.name"], st.session_state["language.code"] = guess.name, guess.code
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        code = st.selectbox(
            "Language", names, None, names.__getitem__, key=CHOSEN, on_change=_stop_guessing, placeholder="Choose"
        )
        with st.popover("Other", key=f"language.new.{len(names)}"), st.form(f"language.{len(names)}", border=False):
            _form()
    return code


def explain_language(chosen: str | None) -> None:
    """Ask for the language, if the text has not settled it."""
    guess = st.session_state[GUESS]
    if chosen:
        return
    if not guess.is_clear:
        st.info("Which language is this? The text does not make it clear. Choose it above.", icon=":material/help:")
    elif guess.code in workspace().languages.names():
        st.info(f"The text looks like {guess.name}. Choose its language above.", icon=":material/help:")
    else:
        advice = "Add it under **Other**, or choose another language."
        st.info(f"The text looks like {guess.name}, which this workspace lacks. {advice}", icon=":material/help:")


def forget_language() -> None:
    """Let the next corpus's language be guessed again."""
    st.session_state.pop(GUESSED_FOR, None)


def _stop_guessing() -> None:
    st.session_state[GUESSED_FOR] = BY_USER


def _form() -> None:
    st.text_input("Name of the language", key="language.name", placeholder="French")
    hint = "Its ISO 639 code. With the right one, about fifty languages are lemmatised."
    st.text_input("Code", key="language.code", placeholder="fr", help=hint)
    hint = "One is enough: a word or phrase that needs a negation or the like, as English *any* does. "
    hint += "With the multilingual extra, some fifty languages can do without."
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
