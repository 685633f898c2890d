"""Tagger: train a supertagger, try it, evaluate it, and collect the lexical entries that it proposes."""

import streamlit as st

from deoexplore.ui import drafts
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download_file, errors_shown, plain, removal, title_row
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
    name = drafts.kept(st.selectbox, "Model", f"model.{names[0]}", names[0], options=names, width=260)
    path = taggers.path(name)
    download_file("Model", path.read_bytes, path.name, type="tertiary")
    removal(f"the model “{name}”", lambda: taggers.remove(name), key=str(path.stat().st_mtime_ns))

tagger = taggers[name]
in_use = taggers.in_use(tagger.language.code)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        f"Language: {plain(tagger.language.name)}. Tags: {len(tagger.tags):,}. Training tokens: {tagger.tokens:,}. "
        f"Features: {tagger.features}. The Uses tab of Candidates starts with **{plain(in_use)}**."
    )
    if in_use != name:
        st.button(plain(f"Use {name} instead"), on_click=errors_shown()(taggers.use), args=[name])

shown = st.tabs(list(TABS), key="tagger_tab", on_change="rerun", bind="query-params")
for tab, view in zip(shown, TABS.values(), strict=True):
    with tab:
        view(tagger, (name, path.stat().st_mtime_ns))
