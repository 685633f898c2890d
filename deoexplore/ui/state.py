"""What a browser tab is looking at: the corpus and the recipe. The URL holds them, so a link keeps the view."""

import os
from dataclasses import fields, replace
from typing import Any

import streamlit as st

from deoexplore.corpus import demo
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.progress import Progress
from deoexplore.ranking.methods import DEFAULT, METHODS
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run
from deoexplore.ranking.task import Settings
from deoexplore.study.study import by_method
from deoexplore.ui import jobs
from deoexplore.workspace import VARIABLE, Workspace

OPTIONS = {option.name: option for option in fields(Recipe)}


@st.cache_resource(show_spinner=False)
def _open(folder: str | None) -> Workspace:
    return Workspace(folder)


def workspace() -> Workspace:
    return _open(os.environ.get(VARIABLE))


def corpus_name() -> str:
    return st.session_state.get("view", (demo.NAME,))[0]


def current_recipe(method: str | None = None) -> Recipe:
    """The recipe on screen, or the same for another method. It holds only what the address and sidebar show."""
    recipe: Recipe = st.session_state["view"][1] if "view" in st.session_state else Recipe()
    return by_method(recipe, method) if method else recipe


def current_corpus() -> Corpus:
    with st.spinner("Indexing the demo corpus. This happens once."):
        return workspace().corpora[corpus_name()]


def current_run(recipe: Recipe | None = None, corpus: str | None = None) -> Run:
    """The sidebar's run, or one with another recipe or corpus. This is the one way that a page gets a run.

    While a slow run is made, the page waits here and shows progress. Cancelling bootstrapping switches it off.
    """
    ws, recipe = workspace(), recipe or current_recipe()
    name = corpus or corpus_name()

    def rank(progress: Progress) -> Run:
        return ws.run(name, recipe, progress=progress)

    key = "run", ws.corpora[name], recipe
    if recipe.bootstrap:
        run = jobs.computed(key, "Bootstrapping", rank, stop_bootstrapping if current_recipe().bootstrap else None)
    else:
        run = jobs.computed(key, f"Ranking by {recipe.settings.method}", rank)
    if (name, recipe) == (corpus_name(), current_recipe()):
        shown = current_settings()
        st.session_state[f"view.words.{name}"] = run.corpus.words
        if run.settings.method != shown.method:
            st.session_state[f"view.default.{name}"] = run.settings.method
        if current_settings() != shown:
            st.rerun()  # The sidebar was drawn before the run's method and size, and so its defaults, were known.
    return run


def current_settings() -> Settings:
    """The settings to show for the sidebar's run. If the default method fell back on another, they are that one's."""
    recipe = current_recipe()
    default = st.session_state.get(f"view.default.{corpus_name()}")
    method = METHODS[recipe.method or default or DEFAULT.name]
    return recipe.settings_for(method, st.session_state.get(f"view.words.{corpus_name()}"))


def stop_bootstrapping() -> None:
    """Go back to the run without bootstrapping, so that every page has something to show."""
    choose(corpus_name(), replace(current_recipe(), bootstrap=0))
    st.toast("Bootstrapping was cancelled, and is switched off.", icon=":material/cancel:")


def choose(corpus: str, recipe: Recipe) -> None:
    """Look at this corpus and recipe from now on, on every page."""
    st.session_state["view"] = corpus, recipe
    wanted = {"corpus": [corpus]} | {
        name: (list(value) or [""]) if isinstance(value, tuple) else [str(value).lower()]
        for name, value in recipe.given().items()
    }
    for name in OPTIONS.keys() - wanted.keys():
        st.query_params.pop(name, None)
    if any(st.query_params.get_all(name) != values for name, values in wanted.items()):
        st.query_params.update(wanted)  # Each write is a step in the browser's history.


def follow_url() -> str | None:
    """Take the view from the URL, or put it back there after a change of page. Returns what was wrong, if anything."""
    corpus, recipe, problem = corpus_name(), current_recipe(), None
    if any(name in st.query_params for name in ["corpus", *OPTIONS]):
        corpus = st.query_params.get("corpus", corpus)
        try:
            recipe = Recipe(**{name: _parse(name) for name in OPTIONS if name in st.query_params})
        except DeoError as error:
            problem = f"The link's settings were not used: {error}"
    if corpus not in workspace().corpora:
        corpus, recipe, problem = demo.NAME, Recipe(), f"There is no corpus named {corpus!r}, so this is the demo."
    choose(corpus, recipe)
    return problem


def _parse(name: str) -> Any:
    option, text = OPTIONS[name], st.query_params[name]
    if "range" in option.metadata:
        if not text.isdecimal() or len(text) > 12:
            raise DeoError(f"{name} must be a whole number, not {text!r}.")
        return int(text)
    if isinstance(option.default, bool):
        return text == "true"
    return text if "choices" in option.metadata else st.query_params.get_all(name)
