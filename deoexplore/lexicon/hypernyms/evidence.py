"""What a parsed corpus shows of each ordered pair of nouns: a sparse matrix of pairs × patterns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from deoexplore.corpus import parsing
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import is_english
from deoexplore.lexicon.hypernyms.hearst import PATTERNS, Hearst
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, Nouns, locate, pack, unpack
from deoexplore.lexicon.hypernyms.paths import Links, blocks
from deoexplore.progress import Progress, silent

FEWEST_PAIRS = 5
"""A path is a pattern if it joins this many different pairs."""
MOST_WORDS = 50_000_000
_FUNCTION_WORDS = ("punct", "det", "cc", "case", "prep", "poss")


@dataclass(frozen=True, eq=False)
class Evidence:
    nouns: Nouns
    pairs: np.ndarray
    """X and Y, packed and sorted. Two nouns that a pattern joins are here both ways round."""
    counts: sparse.csr_array
    """How often each pair has each pattern. Columns 2n and 2n + 1 are one path, with X at one end or the other."""
    steps: np.ndarray
    """The steps of each path, as `paths.describe` takes them."""
    hearst: dict[str, np.ndarray]
    """How often each pair matches each set of Hearst's patterns. Empty unless the corpus is English."""
    contexts: sparse.csr_array
    """How often each noun has each neighbour in a tree, for telling which nouns are alike."""


def gather(corpus: Corpus, progress: Progress = silent) -> Evidence:
    """Collect the paths between nouns, and prune those seen with four pairs or fewer."""
    if corpus.words > MOST_WORDS:
        problem = f"Hypernyms are learned from at most {MOST_WORDS:,} words. Choose some of the documents."
        raise DeoError(problem, setting="where")
    parsing.require(corpus, "tag", "head", "relation")
    nouns, hearst = Nouns(corpus), Hearst(corpus)
    matches: dict[str, list[np.ndarray]] = {name: [] for name in PATTERNS if is_english(corpus.language)}
    ends, digests, samples, neighbours = [], [], [], []
    for links in blocks(corpus, nouns, corpus.sentence_starts(), progress):
        paths = links.paths()
        ends.append(paths.nouns)
        digests.append(paths.digests())
        first = ~pd.Index(digests[-1]).duplicated()
        samples.append((digests[-1][first], paths.steps[first]))
        neighbours.append(_neighbours(links))
        for name, found in hearst.matches(links).items() if matches else ():
            matches[name].append(found)
    if not sum(map(len, ends)):
        raise DeoError(f"No sentence of {corpus.name!r} has two nouns that are linked. Use a larger corpus.")
    progress("Counting patterns", 0)
    (pair, seen), (path, distinct) = pd.factorize(np.concatenate(ends)), pd.factorize(np.concatenate(digests))
    counts = sparse.csr_array((np.ones(len(pair), np.float32), (pair, path)))
    kept = np.flatnonzero(np.bincount(counts.indices) >= FEWEST_PAIRS)
    steps = np.zeros((len(kept), samples[0][1].shape[1]), np.int64)
    for block_digests, block_steps in samples:
        at = locate(block_digests, distinct[kept])
        steps[at[at >= 0]] = block_steps[at >= 0]
    progress("Counting patterns", 0.5)
    matched = {name: np.concatenate(found) for name, found in matches.items()}
    pairs, counts = _both_ways(seen, counts[:, kept], list(matched.values()))
    hits = {name: np.bincount(np.searchsorted(pairs, found), minlength=len(pairs)) for name, found in matched.items()}
    noun, neighbour = np.concatenate(neighbours, axis=1)
    context, kinds = pd.factorize(neighbour)
    contexts = sparse.csr_array((np.ones(len(noun), np.float32), (noun, context)), (len(nouns), len(kinds)))
    return Evidence(nouns, pairs, counts, steps, hits, contexts)


def _both_ways(
    seen: np.ndarray, counts: sparse.csr_array, others: list[np.ndarray]
) -> tuple[np.ndarray, sparse.csr_array]:
    """A row for each ordered pair that has a pattern left, and an empty one for any other pair that Hearst finds."""
    used = np.diff(counts.indptr) > 0
    forward, cells = seen[used], counts[used].tocoo()
    backward = pack(*unpack(forward)[::-1])
    pairs, row = np.unique(np.concatenate([forward, backward, *others]), return_inverse=True)
    rows = np.concatenate([row[cells.row], row[len(forward) + cells.row]]).astype(np.int32)
    columns = np.concatenate([2 * cells.col, 2 * cells.col + 1]).astype(np.int32)
    return pairs, sparse.csr_array((np.tile(cells.data, 2), (rows, columns)), (len(pairs), 2 * counts.shape[1]))


def _neighbours(links: Links) -> np.ndarray:
    """Each noun, with a number that stands for a word above or below it and the link between them."""
    below = np.flatnonzero((links.head != links.token) & ~links.trees.has_relation(*_FUNCTION_WORDS))
    above, word = links.head[below], links.trees.word
    link = pd.util.hash_array(links.link[below]).view(np.int64)
    found = np.array([links.noun[np.append(below, above)], np.append(link + word[above], link - word[below])])
    return found[:, found[0] != NO_NOUN]
