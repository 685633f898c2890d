"""Tagger: train a supertagger, try it, evaluate it, and collect the lexical entries that it proposes."""

import streamlit as st

from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download_file, plain, removal, title_row
from pages.tagger import tabs
from pages.tagger.training import add_model

TABS = {"Tag": tabs.show_tagging, "Evaluate": tabs.show_evaluation, "New entries": tabs.show_entries}

title_row("Tagger")
st.caption(
    "A supertagger gives each word a fine-grained lexical type, such as *verb that takes a noun phrase and of*. "
    "It proposes entries that a lexicon lacks, and tells a candidate's uses apart on the Candidates page."
)

taggers = workspace().taggers
with st.expander("Add a model", expanded=not taggers.names(), icon=":material/add:"):
    add_model()
if not (names := taggers.names()):
    st.stop()

with st.container(horizontal=True, vertical_alignment="bottom"):
    name = st.selectbox("Model", names, width=260, key=f"model.{names[0]}")
    path = taggers.path(name)
    download_file("Model", path.read_bytes, path.name, type="tertiary")
    removal(f"the model “{name}”", lambda: taggers.remove(name), key=str(path.stat().st_mtime_ns))

tagger = taggers[name]
st.caption(
    f"Language: {plain(tagger.language.code)}. Tags: {len(tagger.tags):,}. "
    f"Training tokens: {tagger.tokens:,}. Features: {tagger.features}."
)
for tab, view in zip(st.tabs(list(TABS)), TABS.values(), strict=True):
    with tab:
        view(tagger, (name, path.stat().st_mtime_ns))
