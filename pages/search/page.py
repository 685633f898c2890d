"""Search: concordance lines for any word or pattern, and a frequency list of what matched."""

import streamlit as st

from deoexplore.corpus.search import why_none
from deoexplore.ui.state import corpus_name, current_recipe, workspace
from deoexplore.ui.widgets import plain, show_notices, title_row
from pages.search.views import EXAMPLES, ask_query, show_frequencies, show_matches

title_row("Search")
query = ask_query()

if not query:
    st.markdown(EXAMPLES)
    st.stop()

with st.expander("How to write a query"):
    st.markdown(EXAMPLES)

matches = workspace().search(corpus_name(), query, where=current_recipe().where)
show_notices(matches.corpus.notices)
if not len(matches):
    st.info(plain(why_none(matches.corpus, query)), icon=":material/search_off:")
    st.stop()

st.caption(matches.summary())
views = {"Lines": show_matches, "Frequencies": show_frequencies}
tabs = st.tabs(list(views), key="show", on_change="rerun", bind="query-params")
for tab, show in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            show(matches, query)
