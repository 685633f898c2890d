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
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, Nouns, locate, swapped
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
    ends, digests, distinct_paths, neighbours = [], [], [], []
    for links in blocks(corpus, nouns, corpus.sentence_starts(), progress):
        paths = links.paths()
        block_digests = paths.digests()
        is_first = ~pd.Index(block_digests).duplicated()
        ends.append(paths.nouns)
        digests.append(block_digests)
        distinct_paths.append((block_digests[is_first], paths.steps[is_first]))
        neighbours.append(_neighbours(links))
        if matches:
            for name, found in hearst.matches(links).items():
                matches[name].append(found)
    if not sum(map(len, ends)):
        raise DeoError(f"No sentence of {corpus.name!r} has two nouns that are linked. Use a larger corpus.")

    progress("Counting patterns", 0)
    pair_numbers, seen_pairs = pd.factorize(np.concatenate(ends))
    path_numbers, seen_digests = pd.factorize(np.concatenate(digests))
    counts = _counted(pair_numbers, path_numbers)
    pairs_with_path = np.bincount(counts.indices)
    patterns = np.flatnonzero(pairs_with_path >= FEWEST_PAIRS)
    steps = _steps_of(seen_digests[patterns], distinct_paths)

    progress("Counting patterns", 0.5)
    matched = {name: np.concatenate(found) for name, found in matches.items()}
    pairs, counts = _both_ways(seen_pairs, counts[:, patterns], list(matched.values()))
    hits = {name: np.bincount(np.searchsorted(pairs, found), minlength=len(pairs)) for name, found in matched.items()}
    noun, neighbour = np.concatenate(neighbours, axis=1)
    neighbour_numbers, seen_neighbours = pd.factorize(neighbour)
    contexts = _counted(noun, neighbour_numbers, (len(nouns), len(seen_neighbours)))
    return Evidence(nouns, pairs, counts, steps, hits, contexts)


def _counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int] | None = None) -> sparse.csr_array:
    """How often each row comes with each column."""
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _steps_of(digests: np.ndarray, distinct_paths: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The steps behind some digests, from the digests and steps that each block of sentences had."""
    width = distinct_paths[0][1].shape[1]
    steps = np.zeros((len(digests), width), np.int64)
    for block_digests, block_steps in distinct_paths:
        rows = locate(block_digests, digests)
        is_wanted = rows >= 0
        steps[rows[is_wanted]] = block_steps[is_wanted]
    return steps


def _both_ways(
    seen: np.ndarray, counts: sparse.csr_array, others: list[np.ndarray]
) -> tuple[np.ndarray, sparse.csr_array]:
    """A row for each ordered pair that has a pattern left, and an empty one for any other pair that Hearst finds."""
    used = np.diff(counts.indptr) > 0
    forward, cells = seen[used], counts[used].tocoo()
    backward = swapped(forward)
    pairs, row = np.unique(np.concatenate([forward, backward, *others]), return_inverse=True)
    rows = np.concatenate([row[cells.row], row[len(forward) + cells.row]]).astype(np.int32)
    columns = np.concatenate([2 * cells.col, 2 * cells.col + 1]).astype(np.int32)
    return pairs, sparse.csr_array((np.tile(cells.data, 2), (rows, columns)), (len(pairs), 2 * counts.shape[1]))


def _neighbours(links: Links) -> np.ndarray:
    """Each noun, with a number that stands for a word above or below it and the link between them."""
    is_dependent = links.head != links.token
    dependents = np.flatnonzero(is_dependent & ~links.trees.has_relation(*_FUNCTION_WORDS))
    heads, word = links.head[dependents], links.trees.word
    link_hash = pd.util.hash_array(links.link[dependents]).view(np.int64)
    nouns = np.append(links.noun[dependents], links.noun[heads])
    neighbours = np.append(link_hash + word[heads], link_hash - word[dependents])
    return np.array([nouns, neighbours])[:, nouns != NO_NOUN]
