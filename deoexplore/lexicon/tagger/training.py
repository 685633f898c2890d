"""Fit the weights by pseudo-likelihood, which asks of each tag only that it fit its gold neighbours.

With U(l, t) the weights of tag l's features at token t, of the pair (gold tag before, l) and of (l, gold tag after):

    loss = − Σ_t log( exp U(gold_t, t) / Σ_l exp U(l, t) ) + Σ_k λ_k² / 2σ²

The sum over l runs over the token's cells in the lattice. A feature has a weight if some gold tag has it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from deoexplore.lexicon.tagger.dictionary import Dictionary
from deoexplore.lexicon.tagger.features import Features, FeatureSet
from deoexplore.lexicon.tagger.lattice import group_log_softmax
from deoexplore.lexicon.tagger.tokens import Tokens
from deoexplore.progress import Progress

FOLDS = 20
PASSES, BATCH_TOKENS, FEWEST_BATCHES, MOST_BATCHES = 8, 2000, 20, 200


class Numbering:
    """Numbers the features from 0, template by template."""

    def __init__(self, keys: Iterable[np.ndarray]) -> None:
        self.tables = [pd.Index(table) for table in keys]
        self.starts = np.cumsum([0, *map(len, self.tables)])

    def __len__(self) -> int:
        return int(self.starts[-1])

    def find(self, keys: Iterable[np.ndarray]) -> np.ndarray:
        """A row for each template, with each key's number, or -1 where it has none."""
        within_table = [table.get_indexer(own) for table, own in zip(self.tables, keys, strict=True)]
        found = np.array(within_table, np.int32)
        table_starts = self.starts[:-1, None].astype(np.int32)
        return np.add(found, table_starts, out=found, where=found >= 0)

    def scores(self, keys: Iterable[np.ndarray], weights: np.ndarray) -> np.ndarray:
        """The sum of each cell's weights. A key with no number finds the 0 at the end."""
        return np.append(weights, np.float32(0))[self.find(keys)].sum(axis=0)


@dataclass(frozen=True)
class Batch:
    """Some tokens: cells × features, the cells' base scores, the offsets that group them by token, the gold ones."""

    matrix: csr_array
    base: np.ndarray
    offsets: np.ndarray
    is_gold: np.ndarray

    def loss(self, weights: np.ndarray, precision: float) -> tuple[float, np.ndarray]:
        """The loss and its gradient. `precision` is this batch's share of 1/σ²."""
        log_p = group_log_softmax(self.base + self.matrix @ weights, self.offsets)
        gradient = self.matrix.T @ (np.exp(log_p) - self.is_gold)
        gradient += precision * weights
        return precision / 2 * float(weights @ weights) - float(log_p[self.is_gold].sum()), gradient


class Problem:
    """Tagged tokens as features.

    Each stretch of text is looked up in a dictionary made from the rest, so that as many of its words are unknown as
    will be in new text.
    """

    def __init__(self, tokens: Tokens, tags: list[str], gold: np.ndarray, chosen: FeatureSet) -> None:
        fold = np.arange(len(tokens)) * FOLDS // len(tokens)
        dictionaries = []
        for number in np.unique(fold):
            elsewhere = fold != number
            dictionary = Dictionary.count_up(tags, tokens.words, tokens.word[elsewhere], gold[elsewhere])
            dictionaries.append((dictionary, np.flatnonzero(~elsewhere)))
        self.features = features = Features(tokens, dictionaries, chosen, gold)
        self.edge = len(tags)
        self.previous, self.following = tokens.shifted(gold, -1, self.edge), tokens.shifted(gold, 1, self.edge)
        self.is_gold = features.lattice.tag == gold[features.lattice.token]
        self.singles = Numbering(map(pd.unique, features.keys(np.flatnonzero(self.is_gold))))
        pairs = features.pair_keys(np.append(self.previous, gold), np.append(gold, self.following))
        self.pairs = Numbering(map(pd.unique, pairs))
        self.size = len(self.singles) + len(self.pairs)

    def batch(self, tokens: np.ndarray) -> Batch:
        """The features of some tokens' cells: their own, and their pairs with the gold tags on either side."""
        features = self.features
        cells, offsets = features.lattice.cells(tokens)
        token, tag = features.lattice.token[cells], features.lattice.tag[cells]
        sides = (self.previous[token], tag), (tag, self.following[token])
        pairs = np.vstack([self.pairs.find(features.pair_keys(*side)) for side in sides])
        pairs[pairs >= 0] += len(self.singles)
        numbers = np.vstack([self.singles.find(features.keys(cells)), pairs]).T
        known = numbers >= 0
        ends = np.append(0, np.cumsum(known.sum(axis=1))).astype(np.int32)
        matrix = csr_array((np.ones(ends[-1], np.float32), numbers[known], ends), (len(cells), self.size))
        return Batch(matrix, features.base[cells], offsets, self.is_gold[cells])

    def transitions(self, weights: np.ndarray) -> np.ndarray:
        """The score of every pair of tags, with the edge of the sentence last."""
        first, second = np.indices((self.edge + 1, self.edge + 1)).reshape(2, -1)
        scores = self.pairs.scores(self.features.pair_keys(first, second), weights[len(self.singles) :])
        return scores.reshape(self.edge + 1, -1)


def fit(problem: Problem, progress: Progress) -> np.ndarray:
    """Minimise the loss by AdaGrad, and average the weights of the later passes. The result is repeatable."""
    random, chosen = np.random.default_rng(0), problem.features.chosen
    with_rivals = np.flatnonzero(np.diff(problem.features.lattice.offsets) > 1)
    count = int(np.clip(len(with_rivals) // BATCH_TOKENS, FEWEST_BATCHES, MOST_BATCHES))
    batches = []
    for number, tokens in enumerate(np.array_split(random.permutation(with_rivals), count)):
        progress("Finding features", number / count)
        if len(tokens):
            batches.append(problem.batch(np.sort(tokens)))
    weights, mean = np.zeros((2, problem.size), np.float32)
    squares = np.full(problem.size, 0.1, np.float32)
    for done in range(PASSES):
        for step, number in enumerate(random.permutation(len(batches))):
            progress("Training", (done + step / len(batches)) / PASSES)
            _, gradient = batches[number].loss(weights, 1 / chosen.variance / len(batches))
            squares += gradient * gradient
            gradient *= chosen.step
            weights -= gradient / np.sqrt(squares)
        if done >= PASSES // 2:
            mean += weights / (PASSES - PASSES // 2)
    progress("Training", 1)
    return mean
