"""Who is labelling: the signed-in user, or else a name that is asked for once and kept in a cookie."""

from contextlib import suppress
from urllib.parse import quote, unquote

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.labels.judgements import check_writable, parse_name
from deoexplore.ui.signin.access import signed_in_as, team
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import errors_shown, plain

KEY = "annotator"
COOKIE = "deoexplore-annotator"
YEAR = 365 * 24 * 3600


def current_annotator() -> str | None:
    """The name under which labels are recorded, or None until it has been given."""
    if team():
        return signed_in_as()
    if KEY not in st.session_state:
        st.session_state[KEY] = None
        with suppress(DeoError):
            st.session_state[KEY] = _checked(unquote(str(st.context.cookies.get(COOKIE) or "")))
    return st.session_state[KEY]


def ask_annotator() -> str | None:
    """The annotator's name. While there is none, draw a form that asks for it."""
    if not current_annotator() and name_form("Start labelling"):
        st.rerun()
    remember_annotator()
    return current_annotator()


def name_form(action: str) -> str | None:
    """A form that asks for the annotator's name, with a button that says what follows. Returns the name once given."""
    with st.form("annotator-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Your name", placeholder="Kept with each label that you give", width=320)
        submitted = st.form_submit_button(plain(action), type="primary")
    if submitted:
        with errors_shown():
            st.session_state[KEY] = _checked(typed)
    return st.session_state[KEY]


def change_annotator() -> None:
    """A button that shows the name, and asks for another."""
    if (name := current_annotator()) and not signed_in_as():
        forget = {KEY: None}
        st.button(
            plain(name), icon=":material/person:", help="Change name", on_click=st.session_state.update, args=[forget]
        )


def _checked(typed: str) -> str:
    name = parse_name(typed)
    check_writable(name)
    return workspace().labels.name(name)


def remember_annotator() -> None:
    """Keep a name that was typed in a cookie, so that the browser is not asked for it again."""
    name = current_annotator()
    if not name or signed_in_as():
        return
    # Percent-encoding leaves nothing in the name that a script or a cookie could take for syntax.
    script = f"document.cookie = '{COOKIE}={quote(name, safe='')}; path=/; max-age={YEAR}; samesite=strict'"
    hidden = "<style>.stElementContainer:has(.remember-annotator) { display: none }</style>"
    st.html(f"<div class='remember-annotator'></div>{hidden}<script>{script}</script>", unsafe_allow_javascript=True)
