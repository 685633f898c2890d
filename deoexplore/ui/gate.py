"""The router's one check. For anyone but an owner no other page exists, so no link can lead to one."""

import logging

import streamlit as st

from deoexplore.errors import DeoError
from deoexplore.ui import access
from deoexplore.ui.annotator import signed_in_as
from deoexplore.ui.widgets import plain, title_row


def admit() -> bool:
    """Whether this visitor is an owner. For anyone else, this draws all that they may see."""
    try:
        role = access.role()
    except DeoError as error:
        logging.getLogger(__name__).error(error)
        st.error("The app is closed until sign-in is set up properly. The terminal that runs it has the details.")
        return False
    if role == "owner":
        with st.sidebar:
            _account()
        return True
    page = {"annotator": _own_queue, "unlisted": _unlisted, "signed out": _sign_in}[role]
    st.navigation([st.Page(page, title="DEO Explore", default=True)], position="hidden").run()
    return False


def _account() -> None:
    if st.user.get("is_logged_in"):
        st.button("Sign out", icon=":material/logout:", help=plain(st.user.get("email", "")), on_click=st.logout)


def _sign_in() -> None:
    st.title("DEO Explore", anchor=False)
    st.write("Sign in to take part in this study.")
    st.button("Sign in", type="primary", icon=":material/login:", on_click=st.login)


def _unlisted() -> None:
    st.title("DEO Explore", anchor=False)
    if address := signed_in_as():
        st.info(f"{plain(address)} is not listed for this study. Ask its owner to add you.")
    else:
        st.info("Your account has no verified e-mail address, so it cannot be found on this study's list.")
    _account()


def _own_queue() -> None:
    from deoexplore.ui.card.word import guidelines
    from deoexplore.ui.queue_choice import choose_queue

    with title_row("Annotate"):
        chooser = st.container(width="content", horizontal=True)
        guidelines()
        _account()
    try:
        choose_queue(str(signed_in_as()), chooser, pools_only=True)
    except (DeoError, OSError) as error:
        st.error(plain(access.shown_problem(error)))
