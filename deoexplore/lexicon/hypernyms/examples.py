"""Labels for the pairs of a corpus, from WordNet or the user's own list, and a sample of them at 1:50."""

from io import BytesIO

import numpy as np
import pandas as pd

from deoexplore.errors import DeoError, InputError
from deoexplore.knowledge.wordnet import Synset, WordNet
from deoexplore.language.definition import Language
from deoexplore.lexicon.hypernyms.evidence import Evidence
from deoexplore.lexicon.hypernyms.nouns import NO_NOUN, locate, pack, unpack
from deoexplore.tables import UserFile, read_table

YES, NO, UNKNOWN = 1, 0, -1
NEGATIVES_PER_POSITIVE = 50
FEWEST_POSITIVES = 10
_TRUTH = dict.fromkeys(["", "yes", "y", "true", "1"], True) | dict.fromkeys(["no", "n", "false", "0"], False)


def read_pairs(source: pd.DataFrame | UserFile) -> pd.DataFrame:
    """Read the columns `hyponym`, `hypernym` and, if there is one, `label`. A pair with no label is a true one."""
    if isinstance(source, pd.DataFrame):
        source = BytesIO(source.to_csv(index=False, header=not isinstance(source.columns, pd.RangeIndex)).encode())
    table = read_table(source, ["hyponym", "hypernym"], headerless=True)
    if table.empty:
        raise InputError(table.attrs["name"], "there are no pairs in it. Write a hyponym and a hypernym on each line.")
    name = table.attrs["name"]
    if "label" not in table:
        table = table.rename(columns={"column_3": "label"})
    table = table.reindex(columns=["hyponym", "hypernym", "label"], fill_value="").map(str.strip)
    labels = table["label"].map(lambda label: _TRUTH.get(label.lower()))
    for line in table.index[labels.isna()]:
        problem = f"the label {table['label'][line]!r} is not yes or no. The columns are hyponym, hypernym and label."
        raise InputError(name, problem, line)
    for line in table.index[(table["hyponym"] == "") | (table["hypernym"] == "")]:
        raise InputError(name, "a pair needs both a hyponym and a hypernym.", line)
    return table.assign(label=labels.astype(bool))


def from_wordnet(evidence: Evidence, wordnet: WordNet) -> np.ndarray:
    """Yes if any sense of Y is an ancestor of any sense of X; otherwise no, provided that WordNet has both nouns."""
    x, y = unpack(evidence.pairs)
    nouns_of: dict[Synset, list[int]] = {}
    for noun in np.unique(x).tolist():
        word = evidence.nouns.words[noun]
        for sense in wordnet.senses(word):
            if word in sense.words:
                nouns_of.setdefault(sense, []).append(noun)
    true = [
        (below, above)
        for sense, nouns in nouns_of.items()
        for ancestor in wordnet.ancestors(sense)
        for above in nouns_of.get(ancestor, ())
        for below in nouns
    ]
    listed = np.zeros(len(evidence.nouns), bool)
    listed[[noun for nouns in nouns_of.values() for noun in nouns]] = True
    hyponyms, hypernyms = np.array(true, np.int64).reshape(-1, 2).T
    is_true = locate(evidence.pairs, np.unique(pack(hyponyms, hypernyms))) >= 0
    return np.where(listed[x] & listed[y], is_true, UNKNOWN)


def from_pairs(evidence: Evidence, pairs: pd.DataFrame, language: Language) -> np.ndarray:
    """The user's label for each pair. Case is ignored, and a plural stands for its lemma."""
    caseless, words = pd.factorize(np.array([word.lower() for word in evidence.nouns.words], object))
    x, y = (caseless[end] for end in unpack(evidence.pairs))
    linked = np.unique(x)
    number_of_word = pd.Series(linked, words[linked])

    def numbers(column: str) -> np.ndarray:
        forms = [language.fold(word) for word in pairs[column]]
        as_lemma = number_of_word.reindex(language.lemmatise(forms), fill_value=NO_NOUN).to_numpy()
        as_form = number_of_word.reindex(forms, fill_value=NO_NOUN).to_numpy()
        is_plural = np.array([form.endswith("s") for form in forms], bool) & (as_lemma != NO_NOUN)
        return np.where(is_plural | (as_form == NO_NOUN), as_lemma, as_form)

    given = pairs["label"].astype(int)
    last = given.groupby(pack(numbers("hyponym"), numbers("hypernym"))).last()
    return last.reindex(pack(x, y), fill_value=UNKNOWN).to_numpy()


def sample(labels: np.ndarray, *, unknown_as_no: bool = False, seed: int = 0) -> np.ndarray:
    """The rows to learn from, with fifty negatives to a positive.

    With `unknown_as_no`, unlabelled pairs make up the number of negatives: few pairs drawn at random are hypernyms.
    """
    random = np.random.default_rng(seed)
    positives, negatives, unknown = (random.permutation(np.flatnonzero(labels == kind)) for kind in (YES, NO, UNKNOWN))
    negatives = np.append(negatives, unknown) if unknown_as_no else negatives
    count = min(len(positives), len(negatives) // NEGATIVES_PER_POSITIVE)
    if count < FEWEST_POSITIVES:
        raise DeoError(
            f"The corpus links {len(positives):,} known hypernym pairs and {len(negatives):,} others, and learning "
            f"needs {FEWEST_POSITIVES} and {FEWEST_POSITIVES * NEGATIVES_PER_POSITIVE}. "
            f"Use a larger corpus{', or list more pairs' if unknown_as_no else ''}."
        )
    return np.sort(np.append(positives[:count], negatives[: count * NEGATIVES_PER_POSITIVE]))
