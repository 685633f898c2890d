"""NPIs: find new ones by the environments that they keep to, or learn them by bootstrapping."""

import streamlit as st

from deoexplore.ui import state
from deoexplore.ui.widgets import title_row
from pages.npis.bootstrapping import show_bootstrapping
from pages.npis.candidates import show_candidates

title_row("NPIs")
views = {"NPI candidates": show_candidates, "Bootstrap": show_bootstrapping}
if "npis.opened" not in st.session_state:
    st.session_state["npis.opened"] = "Bootstrap" if state.current_recipe().bootstrap else "NPI candidates"
tabs = st.tabs(list(views), default=st.session_state["npis.opened"], key="way", on_change="rerun", bind="query-params")
for tab, view in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            view()
