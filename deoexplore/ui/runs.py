"""Getting a recipe's rounds of bootstrapping, with progress."""

from deoexplore.ranking.bootstrap.rounds import Bootstrap
from deoexplore.ranking.recipe import Recipe
from deoexplore.ui import jobs, state


def learn(corpus: str, recipe: Recipe) -> Bootstrap:
    """A recipe's rounds. Until they are done the page shows their progress."""
    ws = state.workspace()
    key = "bootstrap", ws.corpora[corpus], recipe
    return jobs.computed(
        key, "Bootstrapping", lambda progress: ws.bootstrap(corpus, recipe, progress=progress), state.stop_bootstrapping
    )
