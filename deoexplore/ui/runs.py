"""Getting a run for a page. One that is bootstrapped takes long, so it is made as a job."""

import streamlit as st

from deoexplore.ranking.bootstrap.rounds import Bootstrap
from deoexplore.ranking.recipe import Recipe
from deoexplore.ranking.run import Run
from deoexplore.ui import jobs, state


def learn(corpus: str, recipe: Recipe) -> Bootstrap:
    """A recipe's rounds. Until they are done the page shows their progress, and ends here."""
    ws = state.workspace()
    key = "bootstrap", ws.corpora[corpus], recipe
    return jobs.computed(key, "Bootstrapping", lambda progress: ws.bootstrap(corpus, recipe, progress=progress))


def ranked(corpus: str, recipe: Recipe) -> Run:
    """Any run. While it is being bootstrapped the page shows the progress, and ends here."""
    if recipe.bootstrap:
        learn(corpus, recipe)
    with st.spinner("Ranking…"):
        return state.workspace().run(corpus, recipe)


def wait() -> None:
    """Hold back a page that needs the sidebar's run, while that is being bootstrapped."""
    if state.current_recipe().bootstrap:
        learn(state.corpus_name(), state.current_recipe())
