"""The label card's questions. A process of their own finds them, so that parsing never delays a key press."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import is_english
from deoexplore.workspace import Workspace

if TYPE_CHECKING:
    from deoexplore.corpus.index import Corpus


class Test(NamedTuple):
    """A general text, a specific one, where they come from, and the words that open a question about them.

    `way_out` says how to get better tests. It may name a local path, so it is for the owner.
    """

    general: str
    specific: str
    origin: str
    opening: str = "Does"
    way_out: str = ""


_waiter = ThreadPoolExecutor(1, "entailment")


def questions(
    workspace: Workspace, corpus: "Corpus | None", word: str, following: str | None = None, *, for_owner: bool = True
) -> dict[str, Any]:
    """What the card can show at once: both directions of the word's test, or else of the guidelines' template.

    While a test may still come, `searching` is the time, else false. The `following` word's test is sought next.
    """
    test, searching = _template(word), False
    if corpus is not None and is_english(corpus.language):
        hyponyms = workspace.resources.has("wordnet"), corpus.name in workspace.hypernyms
        if any(hyponyms):
            state = corpus.info.build, hyponyms
            search, *_ = [_search(workspace.folder, corpus.name, each, state) for each in (word, following) if each]
            searching = not search.done()
            test = test if searching else search.result()
        else:
            test = _template(word, "Fetch WordNet on the Hypernyms page.")
    general, specific, origin, opening, way_out = test
    if way_out and for_owner:
        origin += f" For tests from the corpus: {way_out}"
    both = [(general, specific, "If so, it is a DEO."), (specific, general, "If only this, it is not.")]
    return {"questions": both, "opening": opening, "origin": origin, "searching": searching and time.time()}


def _template(word: str, way_out: str = "") -> Test:
    """The guidelines' test, with what the user can do to get better ones."""
    origin = "Make up a sentence that suits the word, like “she denied singing”."
    return Test("singing", "singing in French", origin, f"In the scope of “{word}”, does", way_out)


@lru_cache(maxsize=1024)
def _search(folder: Path, corpus: str, word: str, state: object) -> Future[Test]:
    return _waiter.submit(_ask, folder, corpus, word)


def _ask(folder: Path, corpus: str, word: str) -> Test:
    from joblib.externals.loky.process_executor import BrokenProcessPool, ShutdownExecutorError

    from deoexplore.work.processes import resident

    try:
        return resident().submit(_best, folder, corpus, word).result()
    except BrokenProcessPool:
        resident.cache_clear()
    except ShutdownExecutorError:
        pass  # The app is stopping.
    except DeoError as error:
        return _template(word, str(error))
    except Exception:
        logging.getLogger(__name__).exception("No entailment test could be made for %r", word)
    return _template(word)


_workspace = cache(Workspace)


def _best(folder: Path, corpus: str, word: str) -> Test:
    for pair in _workspace(folder).entailment.pairs(corpus, word)[:1]:
        origin = f"After {pair.document}. Take “{pair.hyponym}” as a kind of “{pair.hypernym}”."
        return Test(pair.general, pair.specific, origin)
    return _template(word)
