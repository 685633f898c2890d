"""What rankings and the Lexicon pages can use beyond raw text, and the buttons that get it."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st

from deoexplore.corpus.index import Corpus
from deoexplore.knowledge.catalogue import is_english
from deoexplore.knowledge.fetching import is_forbidden
from deoexplore.knowledge.published import RESOURCES, is_installed
from deoexplore.progress import Progress
from deoexplore.ranking.informed.preparation import resources_for
from deoexplore.ranking.run import Run
from deoexplore.ui import jobs
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain


def offer_knowledge(run: Run) -> None:
    """If the default method could not run for want of a download, offer to try it now."""
    resources = workspace().resources
    if not run.fallback_notice or is_forbidden():
        return
    for name in resources_for(run.corpus.language):
        if is_installed(name) and not resources.has(name):
            resource = RESOURCES[name]
            text = f"With {resource.title} ({resource.origin}), the ranking also draws on what words mean."
            _offer(("fetch", name), plain(text), "Fetch it", partial(resources.fetch, name))
            return


def offer_resource(name: str, corpus: Corpus | None) -> None:
    """If WordNet or CatVar is missing and would suit the corpus, say so and offer to fetch it."""
    resources, resource = workspace().resources, RESOURCES[name]
    if not resources.has(name) and (corpus is None or is_english(corpus.language)):
        text = f"**{resource.title}** is not here. Fetch it ({resource.licence}), or point to your own copy with "
        text += f"`deoexplore resource add {name} PATH`."
        _offer(("fetch", name), text, f"Fetch {resource.title}", partial(resources.fetch, name))


def offer_parsing(corpus: Corpus) -> None:
    """If a corpus lacks tags or dependencies, say so and offer to add them."""
    if not {"tag", "head"} <= set(corpus.columns):
        text = f"**{plain(corpus.name)}** is not parsed. Adding tags and dependencies takes a minute per million words."
        parse = partial(workspace().parse, corpus.name)
        _offer(("parse", corpus.info.build), text, "Parse the corpus", lambda progress: parse(progress=progress))


def _offer(key: Hashable, text: str, button: str, work: Callable[[Progress], object]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(text, width="stretch")
        if st.button(button, disabled=jobs.running(key), width=150):
            jobs.start(key, button, lambda progress: work(progress) or True)
    if jobs.watch(key):
        jobs.jobs().forget(key)
        st.rerun()
