"""Learning from a corpus, start to finish, and the tables that come of it."""

from itertools import islice

import numpy as np
import pandas as pd

from deoexplore.corpus.index import Corpus
from deoexplore.corpus.shards import expand_spans
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.lexicon.hypernyms import examples
from deoexplore.lexicon.hypernyms.evidence import Evidence, gather
from deoexplore.lexicon.hypernyms.learned import OWN_PAIRS, Learned
from deoexplore.lexicon.hypernyms.learning import Classifier, Learner, summarise
from deoexplore.lexicon.hypernyms.nouns import unpack
from deoexplore.lexicon.hypernyms.paths import describe, has_satellite
from deoexplore.progress import Progress

MOST_PAIRS = 100_000
_EXAMPLES = 5


def learn(corpus: Corpus, known: WordNet | pd.DataFrame, method: str, progress: Progress) -> Learned:
    """Cross-validate every method, then train one on the whole sample, with the folds' median λ and threshold."""
    evidence = gather(corpus, progress)
    progress("Labelling pairs", 0)
    if isinstance(known, WordNet):
        labels, source = examples.from_wordnet(evidence, known), "WordNet"
    else:
        labels, source = examples.from_pairs(evidence, known, corpus.language), OWN_PAIRS
    rows = examples.sample(labels, unknown_as_no=not isinstance(known, WordNet))
    learner = Learner(evidence, rows, labels[rows] == examples.YES)
    folds = learner.cross_validate(progress)
    mix, threshold = folds.loc[folds["method"] == method, ["mix", "threshold"]].median()
    progress("Scoring pairs", 0)
    classifier = learner.fit(method)
    scores = learner.score(classifier, mix, evidence.pairs)
    texts = np.array(describe(corpus, evidence.steps), object)
    about = {"method": method, "source": source, "words": corpus.words, "linked": len(evidence.pairs)}
    positives = _distinct_pairs(evidence, rows[learner.truth])
    about |= {"whole_names": True, "positives": positives, "mix": float(mix), "threshold": float(threshold)}
    over_threshold = int((scores >= threshold).sum())
    predicted = np.argsort(-scores, kind="stable")[: min(MOST_PAIRS, over_threshold)]
    pairs = _pairs(learner, classifier, texts, predicted, scores, labels)
    return Learned(corpus, about, pairs, _patterns(learner, classifier, texts, scores), summarise(folds))


def _distinct_pairs(evidence: Evidence, rows: np.ndarray) -> int:
    """How many pairs some rows are to the user, for whom *Oak* and *oak* are one word."""
    hyponyms, hypernyms = _words(evidence, rows)
    return len({(below.lower(), above.lower()) for below, above in zip(hyponyms, hypernyms, strict=True)})


def _pairs(
    learner: Learner,
    classifier: Classifier,
    texts: np.ndarray,
    rows: np.ndarray,
    scores: np.ndarray,
    labels: np.ndarray,
) -> pd.DataFrame:
    """The table of the predicted `rows`, each with the heaviest of its patterns."""
    evidence = learner.evidence
    cells = learner.features[rows].tocoo()
    order = np.argsort(classifier.weights[cells.col])
    strongest = pd.Series(texts[cells.col[order]]).groupby(cells.row[order]).last()
    is_bare = np.repeat(~has_satellite(evidence.steps), 2)
    hyponyms, hypernyms = _words(evidence, rows)
    return pd.DataFrame(
        {
            "hyponym": hyponyms,
            "hypernym": hypernyms,
            "score": scores[rows],
            "known": pd.Series(labels[rows]).map({examples.YES: "yes", examples.NO: "no", examples.UNKNOWN: ""}),
            "links": (evidence.counts[rows] @ is_bare).astype(int),
            "pattern": strongest.reindex(range(len(rows)), fill_value=""),
        }
    )


def _patterns(learner: Learner, classifier: Classifier, texts: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    """Precision and recall are the pattern's alone, on the sample. The order is by weight · ln(1 + true pairs)."""
    evidence = learner.evidence
    has_pattern = evidence.counts > 0
    sampled = has_pattern[learner.rows].sum(axis=0)
    right = has_pattern[learner.rows[learner.truth]].sum(axis=0)

    # With the pairs in order of score, a pattern's examples are the first cells of its column.
    order = np.argsort(-scores, kind="stable")
    best = has_pattern[order].tocsc()
    starts = best.indptr[:-1]
    stops = np.minimum(starts + _EXAMPLES, best.indptr[1:])
    cells, _ = expand_spans(starts, stops)
    hyponyms, hypernyms = _words(evidence, order[best.indices[cells]])
    shown = (f"{x} < {y}" for x, y in zip(hyponyms, hypernyms, strict=True))
    table = pd.DataFrame(
        {
            "pattern": texts,
            "weight": classifier.weights,
            "pairs": np.diff(best.indptr),
            "precision": right / sampled.clip(1),
            "recall": right / learner.truth.sum(),
            "examples": ["; ".join(islice(shown, count)) for count in (stops - starts).tolist()],
        }
    )
    return table.iloc[np.argsort(-classifier.weights * np.log1p(right), kind="stable")]


def _words(evidence: Evidence, rows: np.ndarray) -> list[np.ndarray]:
    """The hyponyms of some rows, and their hypernyms."""
    return [evidence.nouns.words[end] for end in unpack(evidence.pairs[rows])]
