"""What a browser tab is looking at: the corpus and the recipe. The URL holds them, so a link keeps the view."""

import os
from dataclasses import fields, replace
from typing import Any

import streamlit as st

from deoexplore.corpus import demo
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.ranking.recipe import METHODS, Recipe
from deoexplore.ranking.run import Run
from deoexplore.workspace import VARIABLE, Workspace

OPTIONS = {option.name: option for option in fields(Recipe)}
DEMO_OPTIONS: dict[str, Any] = {"unit": "lemma", "min_contexts": 5, "min_corpus": 50}
"""The paper's cut-offs are too high for the demo corpus. These stand in for any defaults that are higher."""


@st.cache_resource(show_spinner=False)
def _open(folder: str | None) -> Workspace:
    return Workspace(folder)


def workspace() -> Workspace:
    return _open(os.environ.get(VARIABLE))


def corpus_name() -> str:
    return st.session_state.get("view", (demo.NAME,))[0]


def chosen_recipe() -> Recipe:
    """Only what the user has set."""
    return st.session_state["view"][1] if "view" in st.session_state else Recipe()


def current_recipe(method: str | None = None) -> Recipe:
    """The recipe on screen, or the same for another method, which then runs for its own number of iterations."""
    recipe = chosen_recipe()
    if method and method != recipe.settings.method:
        recipe = replace(recipe, method=method, iterations=None)
    if corpus_name() == demo.NAME and METHODS[recipe.settings.method].min_corpus > DEMO_OPTIONS["min_corpus"]:
        recipe = Recipe(**DEMO_OPTIONS | recipe.given())
    return recipe


def current_corpus() -> Corpus:
    with st.spinner("Indexing the demo corpus. This happens once."):
        return workspace().corpora[corpus_name()]


def current_run() -> Run:
    with st.spinner("Ranking…"):
        return workspace().run(corpus_name(), current_recipe())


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
    corpus, recipe, problem = corpus_name(), chosen_recipe(), None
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
