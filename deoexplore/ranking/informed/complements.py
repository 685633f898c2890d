"""How often a word takes a complement, to judge by the token after it. A DEO needs something to govern."""

import numpy as np

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import Shard
from deoexplore.corpus.vocabulary import EDGE, Units
from deoexplore.ranking import store
from deoexplore.work.cache import cached

SMOOTHING = 20
"""This is added to a word's count, so that a rare word does not seem to take complements by chance."""


def share_before(corpus: Corpus, vocabulary: Units, forms: tuple[str, ...]) -> np.ndarray:
    """For each unit, the share of its tokens that stand just before one of some folded forms."""
    counts = np.bincount(vocabulary.of, _counts_before(corpus, forms), len(vocabulary))
    return counts / (vocabulary.counts + SMOOTHING)


@cached
def _counts_before(corpus: Corpus, forms: tuple[str, ...]) -> np.ndarray:
    """A count for each token id."""
    is_wanted = corpus.forms.flags(forms)[corpus.forms.of]
    is_wanted[EDGE] = False

    def count_in(shard: Shard) -> np.ndarray:
        follows = is_wanted.take(shard.tokens)
        follows[shard.sentences[:-1]] = False
        if corpus.selected is not None:
            follows &= corpus.is_selected(shard)
        return np.bincount(shard.tokens[:-1][follows[1:]], minlength=len(is_wanted))

    def count() -> store.Arrays:
        return {"counts": sum(corpus.each_shard(count_in), np.zeros(len(is_wanted), np.int64))}

    return store.kept(corpus, ("before", forms), count)["counts"]
