"""Licensing: each NPI's profile of environments or licensers, and the lines behind any cell."""

import streamlit as st

from deoexplore.licensing.profile import KINDS, profile
from deoexplore.ui import address
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import download, show_notices, title_row
from pages.licensing.views import choose_cell, show_count, show_key, show_lines, show_profile

controls = title_row("Licensing")
st.caption(
    "What licenses each NPI, as a percentage of its tokens. Each token is a guess until it is judged: "
    "click a cell to read its lines, below."
)

run = current_run()
with st.spinner("Finding the licenser of each NPI token…"):
    tokens = workspace().licensing.tokens(run)
show_notices([*run.notices, *tokens.notices])

with controls, st.container(horizontal=True, vertical_alignment="center", width="content"):
    by = address.selectbox(
        "Count by", KINDS, "count_by", format_func="By {}".format, label_visibility="collapsed", width=180
    )
    licensed_only = st.toggle(
        "Licensed tokens only",
        key="licensed",
        bind="query-params",
        help="Leave out free choice, and other uses such as “for ever”, before the shares are worked out.",
    )
    if licensed_only:
        tokens = tokens.licensed()
    table = profile(tokens, by)
    file_name = f"profile-by-{by}{'-licensed' * licensed_only}.csv"
    download("Profile", lambda: table, file_name, run=run, type="tertiary")

if table.empty:
    st.info("There are no NPI tokens to count.")
    st.stop()

overview = st.container()
with st.container(horizontal=True, vertical_alignment="center"):
    cell = choose_cell(table, by)
    show_count(cell)
with overview:
    show_profile(run, table, by, cell)
show_lines(run, tokens, by, cell)
show_key(tokens)
