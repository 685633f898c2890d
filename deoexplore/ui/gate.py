"""The router's one check. For anyone but an owner no other page exists, so no link can lead to one."""

import json
import logging
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.ui.backups import tell_of_restore
from deoexplore.ui.signin import access
from deoexplore.ui.signin.routes import PROBLEM, PROBLEMS, SIGN_IN
from deoexplore.ui.signin.sessions import Sessions
from deoexplore.ui.signin.team import Team
from deoexplore.ui.widgets import plain, title_row

HEARTBEAT = 3
"""Seconds within which an idle tab notices that its visitor has signed out, or has another role."""


def admit() -> bool:
    """Whether this visitor is an owner. For anyone else, this draws all that they may see."""
    try:
        team = access.team()
    except DeoError as error:
        logging.getLogger(__name__).error(error)
        st.error("The app is closed until sign-in is set up properly. The terminal that runs it has the details.")
        _follow_role(access.CLOSED)
        return False
    if not team:
        return True
    role = access.role()
    if role == access.OWNER:
        with st.sidebar:
            _sign_out_button(team)
            _follow_role(role)
        return True
    page = {access.ANNOTATOR: _own_queue, access.UNLISTED: _unlisted}.get(role, _sign_in)
    _only_page(lambda: page(team), _page_asked_for(team))
    _follow_role(role)
    return False


@st.fragment(run_every=HEARTBEAT)
def _follow_role(role: str) -> None:
    if access.role() != role:
        st.rerun()


def _page_asked_for(team: Team) -> str:
    name = urlsplit(st.context.url or "").path.removeprefix(team.path)
    return name if name.isalpha() else ""


def _only_page(draw: Callable[[], None], asked_for: str) -> None:
    """The page stands in for whichever was asked for, so that a link such as `/annotate?word=deny` finds it."""
    pages = [st.Page(draw, title="DEO Explore", url_path="deo-explore", default=True)]
    if asked_for:
        pages.append(st.Page(draw, title="DEO Explore", url_path=asked_for))
    st.navigation(pages, position="hidden").run()


def _go_to(url: str) -> None:
    """Send this tab to another address. Streamlit's links would open a new tab."""
    literal = json.dumps(url).replace("<", "\\u003c")
    st.html(f"<script>location.assign({literal})</script>", unsafe_allow_javascript=True)
    st.stop()


def _sign_in(team: Team) -> None:
    st.title("DEO Explore", anchor=False)
    if way_out := st.session_state.pop("gate.way_out", None):
        _go_to(way_out)
    st.write("Sign in to take part in this study.")
    if problem := PROBLEMS.get(st.query_params.get(PROBLEM, "")):
        st.error(problem, icon=":material/error:")
    if st.context.url and urlsplit(st.context.url)[:2] != urlsplit(team.home)[:2]:
        st.warning(plain(f"This study is set up for another address, {team.home}, and signing in leads there."))
    if st.button("Sign in", type="primary", icon=":material/login:"):
        query = {name: st.query_params.get_all(name) for name in st.query_params if name != PROBLEM}
        back_to = f"{_page_asked_for(team)}?{urlencode(query, doseq=True)}"
        _go_to(f"{team.home}{SIGN_IN}?{urlencode({'next': back_to})}")


def _sign_out_button(team: Team) -> None:
    hint = plain(access.signed_in_as() or "")
    st.button("Sign out", icon=":material/logout:", help=hint, on_click=_sign_out, args=[team])


def _sign_out(team: Team) -> None:
    """End the session here at once. The browser then goes on to end the provider's, if that offers a way."""
    sessions = Sessions(team)
    session = sessions.find(st.context.cookies)
    sessions.end(st.context.cookies)
    st.session_state["gate.way_out"] = (session and session.way_out) or team.home


def _unlisted(team: Team) -> None:
    st.title("DEO Explore", anchor=False)
    if address := access.signed_in_as():
        st.info(f"{plain(address)} is not listed for this study. Ask its owner to add you.")
    else:
        st.info("Your account has no verified e-mail address, so it cannot be found on this study's list.")
    _sign_out_button(team)


def _own_queue(team: Team) -> None:
    from deoexplore.ui.card.word import guidelines  # A component can be registered only once the server runs.
    from deoexplore.ui.queue_choice import choose_queue

    with title_row("Annotate"):
        chooser = st.container(width="content", horizontal=True)
        guidelines()
        _sign_out_button(team)
    tell_of_restore()
    try:
        choose_queue(str(access.signed_in_as()), chooser, pools_only=True)
    except (DeoError, OSError) as error:
        st.error(plain(access.shown_problem(error)))
