"""The general knowledge of words that the workspace has, and the ways to get the rest."""

import streamlit as st

from deoexplore.knowledge.published import RESOURCES, is_installed
from deoexplore.ui.resources import offer_to_get
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import KNOWLEDGE, plain


def show_knowledge() -> None:
    with st.expander(KNOWLEDGE):
        for name in filter(is_installed, RESOURCES):
            resource = RESOURCES[name]
            title = f"**{resource.title[0].upper()}{resource.title[1:]}**"
            if workspace().resources.has(name):
                st.caption(f"{title} is here. {plain(resource.licence)}.")
            else:
                offer_to_get(name, f"{title} is not here.")
