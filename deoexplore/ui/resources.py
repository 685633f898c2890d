"""What rankings and the Lexicon pages can use beyond raw text, and the buttons that get it."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

import streamlit as st

from deoexplore.corpus.index import Corpus
from deoexplore.io.wording import listed
from deoexplore.knowledge.catalogue import is_english
from deoexplore.knowledge.fetching import is_forbidden
from deoexplore.knowledge.published import RESOURCES, is_installed
from deoexplore.progress import Progress
from deoexplore.ranking.informed.preparation import resources_for
from deoexplore.ranking.run import Run
from deoexplore.ui import jobs
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import KNOWLEDGE, plain, removal


def show_knowledge(names: Iterable[str] = RESOURCES) -> None:
    """A section that says which of some resources are here, and offers to get the others."""
    with st.expander(KNOWLEDGE):
        for name in filter(is_installed, names):
            resource = RESOURCES[name]
            title = f"**{resource.title[0].upper()}{resource.title[1:]}**"
            if workspace().resources.has(name):
                _show_copy(name, f"{title} is here. {plain(resource.licence)}.")
            else:
                _offer_to_get(name, f"{title} is not here.")


def offer_knowledge(run: Run) -> None:
    """If the default method could not run for want of a download, offer to get it now."""
    needed = resources_for(run.corpus.language)
    if run.fallback_notice and any(is_installed(name) and not workspace().resources.has(name) for name in needed):
        show_knowledge(needed)


def offer_resource(name: str, corpus: Corpus | None) -> None:
    """If WordNet or CatVar is missing and would suit the corpus, say so and offer to get it."""
    if not workspace().resources.has(name) and (corpus is None or is_english(corpus.language)):
        _offer_to_get(name, f"**{RESOURCES[name].title}** is not here.")


def _show_copy(name: str, text: str) -> None:
    """Some text about a resource that is here. The workspace's own copy can be removed."""
    resources = workspace().resources
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.caption(text, width="stretch")
        if resources.location(name) == resources.folder / name:
            removal(f"this copy of {RESOURCES[name].title}", partial(resources.remove, name))


def _offer_to_get(name: str, text: str) -> None:
    """Some text about a missing resource, with buttons that fetch it and that take the user's own copy."""
    resources, resource, key = workspace().resources, RESOURCES[name], ("get", name)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f"{text} {plain(resource.origin)}.", help=plain(resource.licence), width="stretch")
        if not is_forbidden() and st.button("Fetch it", f"fetch {name}", disabled=jobs.running(key)):
            _start(key, f"Fetching {resource.title}", partial(resources.fetch, name))
        is_open = f"copy of {name}"
        close = partial(st.session_state.update, {is_open: False})  # The open form would cover a failure's message.
        with st.popover("Use my copy", key=is_open, on_change="rerun"), st.form(f"add {name}", border=False):
            path = st.text_input("Its folder, archive or file on this computer").strip().strip("\"'")
            st.caption(plain(f"It must hold {listed(resource.files)}."))
            if st.form_submit_button("Add", type="primary", on_click=close) and path:
                _start(key, f"Adding {resource.title}", lambda progress: resources.add(name, path))
    _redraw_when_done(key)


def offer_parsing(corpus: Corpus) -> None:
    """If a corpus lacks tags or dependencies, say so and offer to add them."""
    if {"tag", "head"} <= set(corpus.columns):
        return
    key, parse = ("parse", corpus.info.build), partial(workspace().parse, corpus.name)
    with st.container(horizontal=True, vertical_alignment="center"):
        text = f"**{plain(corpus.name)}** is not parsed. Adding tags and dependencies takes a minute per million words."
        st.caption(text, width="stretch")
        if st.button("Parse the corpus", disabled=jobs.running(key)):
            _start(key, f"Parsing {corpus.name}", lambda progress: parse(progress=progress))
    _redraw_when_done(key)


def _start(key: Hashable, title: str, work: Callable[[Progress], object]) -> None:
    """The job's result is True, since `jobs.watch` gives None for one that has not finished."""
    jobs.start(key, title, lambda progress: work(progress) or True)


def _redraw_when_done(key: Hashable) -> None:
    if jobs.watch(key):
        jobs.jobs().forget(key)
        st.rerun()
