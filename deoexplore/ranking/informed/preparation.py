"""Getting the resources that the informed method needs. A stored run loads nothing of the method but this."""

import xxhash

from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.knowledge.published import is_installed
from deoexplore.language.definition import Language
from deoexplore.language.encoded import is_known_to_encoder
from deoexplore.progress import Progress
from deoexplore.ranking.procedure import UnavailableError
from deoexplore.ranking.task import Knowledge

_TITLES = {"wordnet": "WordNet", "encoder": "encoder", "multilingual": "multilingual encoder"}


def resources_for(language: Language) -> tuple[str, ...]:
    """The names of the resources that a language needs. There are none for a language that no encoder knows."""
    if is_english(language):
        return "wordnet", "encoder"
    return ("multilingual",) if is_known_to_encoder(language.code) else ()


def prepare(corpus: Corpus, resources: Resources, progress: Progress, is_named: bool) -> Knowledge:
    names = resources_for(corpus.language)
    if not names:
        raise UnavailableError(f"No word encoder knows {corpus.language.name}.")
    if not all(map(is_installed, names)):
        raise UnavailableError(
            f"In {corpus.language.name} it needs the multilingual extra, which carries the English DEOs across. "
            'To install it, run this in DEO Explore’s folder: pip install ".[multilingual]"'
        )
    for name in names:
        try:
            resources.obtain(name, progress, insist=is_named)
        except DeoError as error:
            raise UnavailableError(f"{resources.notice(name)} {error}".strip()) from error
    versions = [(_TITLES[name], resources.version(name)) for name in names]
    if not is_english(corpus.language):
        from deoexplore.ranking.informed.borrowed import published_deos

        deos = published_deos()
        checksum = xxhash.xxh32_hexdigest(" ".join(deos).encode())
        versions.append(("published English DEOs", f"{len(deos)} words ({checksum})"))
    return Knowledge(tuple(versions), resources, tuple(filter(None, map(resources.notice, names))))
