"""The hypernyms of a workspace. What is learned is kept with the corpus's index, and goes when that does."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson
import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError, InputError
from deoexplore.io.atomic import draft_of
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.lexicon.hypernyms.learned import METHODS, TABLES, Learned
from deoexplore.progress import Progress, silent
from deoexplore.ranking.recipe import Recipe
from deoexplore.tables import UserFile
from deoexplore.work.cache import cached

FORMAT = 1
_FILE = "hypernyms.json"


class Hypernyms:
    """`learn(name)` once; from then on, `hypernyms[name]`."""

    def __init__(self, corpora: Corpora, resources: Resources) -> None:
        self._corpora, self._resources = corpora, resources

    def learn(
        self,
        name: str,
        pairs: pd.DataFrame | UserFile | None = None,
        *,
        method: str = "coordinates",
        where: str | Sequence[str] = (),
        progress: Progress = silent,
    ) -> Learned:
        """Learn from a parsed corpus, with labels from WordNet or from `pairs`, in place of what was learned before.

        Args:
            name: A corpus that has been parsed.
            pairs: A file or data frame of hyponym, hypernym and perhaps label. By default WordNet gives the labels.
            method: `coordinates`, `logistic` or `bayes`.
            where: Conditions on the documents to learn from, such as `year=1900..1950`.
            progress: Called with each step and the share that is done.

        Example:
            ws.hypernyms.learn("novels").pairs.head()
        """
        from deoexplore.lexicon.hypernyms import examples, model

        if method not in METHODS:
            raise DeoError(f"There is no method named {method!r}. Choose from: {', '.join(METHODS)}.")
        where = Recipe().with_options(where=where).where
        corpus = self._corpora[name].where(*where)
        if pairs is None and not is_english(corpus.language):
            raise DeoError(f"WordNet is English, and {name!r} is not. Give some hypernym pairs.", setting="pairs")
        if (path := corpus.folder / _FILE).exists():
            _refuse_newer(path)
        known = self._resources.wordnet() if pairs is None else examples.read_pairs(pairs)
        learned = model.learn(corpus, known, method, progress)
        tables = {table: getattr(learned, table).to_dict("list") for table in TABLES}
        with draft_of(path) as draft:
            draft.write_bytes(orjson.dumps({"format": FORMAT, "about": learned.about, "where": where, **tables}))
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return (info.name for info in self._corpora.manifests() if info.name in self)

    def __contains__(self, name: str) -> bool:
        return (self._corpora[name].folder / _FILE).exists()

    def __getitem__(self, name: str) -> Learned:
        if name not in self:
            raise DeoError(f"No hypernyms have been learned from {name!r}. Run: deoexplore hypernyms learn {name!r}")
        corpus = self._corpora[name]
        return _read(corpus, (corpus.folder / _FILE).stat().st_mtime_ns)


def _refuse_newer(path: Path) -> None:
    with path.open("rb") as file:
        version = re.match(rb'\{"format":\s*(\d+)', file.read(30))
    if version and int(version[1]) > FORMAT:
        raise InputError(path, "a newer DEO Explore learned these hypernyms. Upgrade to open them.")


@cached
def _read(corpus: Corpus, modified: int) -> Learned:
    _refuse_newer(path := corpus.folder / _FILE)
    try:
        saved = orjson.loads(path.read_bytes())
        return Learned(corpus.where(*saved["where"]), saved["about"], *(pd.DataFrame(saved[table]) for table in TABLES))
    except (ValueError, KeyError, TypeError) as error:
        advice = "Run `deoexplore hypernyms learn`."
        raise InputError(
            path, "this file is damaged, so the hypernyms must be learned again.", advice=advice
        ) from error
