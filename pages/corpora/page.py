"""Corpora: add one, see what the workspace has, and see how the chosen one narrows down to its candidates."""

from functools import partial

import streamlit as st

from deoexplore.corpus import demo
from deoexplore.corpus.report import duplicates, size
from deoexplore.ranking.recipe import Recipe
from deoexplore.ui import state
from deoexplore.ui.resources import show_knowledge
from deoexplore.ui.widgets import in_app_terms, plain, removal, title_row
from pages.corpora import importing

corpora = state.workspace().corpora


def remove(name: str) -> None:
    if name == state.corpus_name():
        state.choose(demo.NAME, Recipe())
    importing.forget_outcome()
    corpora.remove(name)


def show_list() -> None:
    for info in corpora.manifests():
        chosen = info.name == state.corpus_name()
        language = state.workspace().languages[info.language].name
        with st.container(border=True, gap="xxsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                st.markdown(f"**{plain(info.name)}**", width="stretch")
                st.button(
                    "In use" if chosen else "Use",
                    f"use {info.build}",
                    on_click=state.choose,
                    args=(info.name, Recipe()),
                    disabled=chosen,
                )
                if info.name != demo.NAME:
                    warning = "Your files and labels stay."
                    removal(f"the corpus “{info.name}”", partial(remove, info.name), key=info.build, warning=warning)
            st.caption(plain(f"{language}, {size(info)}"))


def show_funnel() -> None:
    """This needs a ranking, which can be slow, so it waits to be asked for."""
    if not st.toggle(f"From words to candidates in {plain(state.corpus_name())}", key="funnel"):
        return
    corpus, run = state.current_corpus(), state.current_run()
    for column, (step, count) in zip(st.columns(len(run.funnel)), run.funnel.items(), strict=True):
        column.metric(step[0].upper() + step[1:], f"{count:,}", border=True)
    st.caption(
        "Each NPI gives a context: the words of its clause. The paper's methods leave out contexts with a well-known "
        "DEO, and the others leave out questions and free-choice uses. Words that pass the cut-offs are candidates."
    )
    for notice in [*run.notices, *duplicates(corpus)]:
        st.caption(in_app_terms(notice))


title_row("Corpora")
adding, listing = st.columns([5, 4], gap="medium")
with adding:
    st.subheader("Add a corpus", anchor=False)
    importing.draw()
    show_knowledge()
with listing:
    st.subheader("In this workspace", anchor=False)
    show_list()
show_funnel()
