"""How well a tagger does, and which lexical entries it finds that its training data lacked.

A lexical entry is a lexeme with a tag. It is unknown, or new, if the training data has no such pair.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from deoexplore.corpus.documents import Sentence
from deoexplore.errors import DeoError
from deoexplore.lexicon.measures import measures
from deoexplore.lexicon.tagger.model import Tagger, Text, gold_tags, words_of
from deoexplore.lexicon.tagger.tokens import Words
from deoexplore.progress import Progress, silent

EXAMPLES, EXAMPLE_REACH = 3, 8
SAMPLE = 300_000
"""How many tokens of a corpus are searched for new entries."""
MIN_CONFIDENCE = 0.4
"""By default a less sure entry is not proposed. On development data this raises precision and leaves F as it is."""
ENTRY = ["lexeme", "tag"]


def evaluate(
    tagger: Tagger,
    sentences: Sequence[Sentence],
    progress: Progress = silent,
    *,
    min_confidence: float = MIN_CONFIDENCE,
) -> pd.DataFrame:
    """A row for the CRF and one for the unigram baseline. A share of nothing is missing, not 0.

    `unknown_accuracy` is over tokens whose form, in any case, was not trained on. `precision`, `recall` and `f` compare
    the distinct unknown entries among the predicted tags with those among the gold tags. Of the CRF's
    entries, those under `min_confidence` do not count as predicted.

    Args:
        tagger: A trained model.
        sentences: Tagged sentences that it was not trained on.
        progress: Called with each step and the share that is done.
        min_confidence: Entries that are less sure than this are not proposed.

    Example:
        evaluate(tagger, read_tagged("test.tsv"))
    """
    gold = np.array(gold_tags(sentences), object)
    if set(tagger.tags).isdisjoint(gold):
        raise DeoError(
            f"The model has none of these tags, such as {gold[0]!r}. "
            "Check that the token comes first and its tag second, and that the tag set is the one trained on."
        )
    tokens = _with_lexemes(tagger, tagger.tag(sentences, progress))
    unknown = ~tokens["form"].isin(tagger.dictionary.entries["form"])
    wanted = set(_entries(_unknown(tagger, tokens.assign(tag=gold))).index)
    rows, tallies = [], []
    methods = [("crf", tokens["tag"], min_confidence), ("unigram", unigram(tagger, tokens["word"]), 0)]
    for method, tags, least_confidence in methods:
        right = tags == gold
        proposed = _unknown(tagger, tokens.assign(tag=tags))
        found = set(_entries(proposed, least_confidence).index)
        rows.append({"method": method, "accuracy": right.mean(), "unknown_accuracy": right[unknown].mean()})
        tallies.append({"right": len(found & wanted), "predicted": len(found), "gold": len(wanted)})
    table = pd.DataFrame(rows).join(measures(pd.DataFrame(tallies)))
    return table.assign(tokens=len(tokens), unknown_tokens=int(unknown.sum()), unknown_entries=len(wanted))


def unigram(tagger: Tagger, words: pd.Series) -> pd.Series:
    """Each spelling's commonest tag. An unknown one gets the commonest tag of those seen once."""
    entries = tagger.dictionary.entries.sort_values(["count", "tag"], ascending=[False, True])
    once = entries[entries.groupby("word")["count"].transform("sum") == 1]
    commonest = entries.drop_duplicates("word").set_index("word")["tag"]
    return words.map(commonest).fillna((once if len(once) else entries)["tag"].mode()[0])


def new_entries(
    tagger: Tagger, text: Text, progress: Progress = silent, *, min_confidence: float = MIN_CONFIDENCE
) -> pd.DataFrame:
    """The unknown entries that the tagger proposes: `lexeme, tag, confidence, count, new_word, examples`.

    Confidence is the mean probability of the tag at the tokens that got it. Entries are in order of confidence × count.

    Args:
        tagger: A trained model.
        text: Sentences, each a list of tokens or a `Sentence`.
        progress: Called with each step and the share that is done.
        min_confidence: Entries that are less sure than this are not proposed.

    Example:
        new_entries(tagger, [["a", "clear", "lake"]])
    """
    sentences = words_of(text)
    tokens = _with_lexemes(tagger, tagger.tag(sentences, progress))
    new = _unknown(tagger, tokens).sort_values("probability", ascending=False, kind="stable")
    shown = new.groupby(ENTRY).head(EXAMPLES)
    lines = [_example(sentences[n], at) for n, at in zip(shown["sentence"], shown["position"], strict=True)]
    entries = _entries(new, min_confidence)
    entries["new_word"] = ~entries.index.get_level_values("lexeme").isin(tagger.dictionary.entries["lexeme"])
    examples: dict[tuple[str, str], dict[str, None]] = {}
    for lexeme, tag, line in zip(shown["lexeme"], shown["tag"], lines, strict=True):
        examples.setdefault((lexeme, tag), {})[line] = None
    entries["examples"] = [" | ".join(examples[entry]) for entry in entries.index]
    expected_right = (entries["confidence"] * entries["count"]).to_numpy()
    return entries.iloc[np.argsort(-expected_right, kind="stable")].reset_index()


def _with_lexemes(tagger: Tagger, tokens: pd.DataFrame) -> pd.DataFrame:
    word, written = pd.factorize(tokens["word"])
    words = Words.of(written.tolist(), tagger.language)
    return tokens.assign(form=pd.array(words.forms, "str")[word], lexeme=pd.array(words.lexemes, "str")[word])


def _unknown(tagger: Tagger, tokens: pd.DataFrame) -> pd.DataFrame:
    known = pd.MultiIndex.from_frame(tagger.dictionary.entries[ENTRY])
    return tokens[~pd.MultiIndex.from_frame(tokens[ENTRY]).isin(known)]


def _entries(tokens: pd.DataFrame, min_confidence: float = 0) -> pd.DataFrame:
    entries = tokens.groupby(ENTRY).agg(confidence=("probability", "mean"), count=("word", "size"))
    return entries[entries["confidence"] >= min_confidence]


def _example(words: Sequence[str], at: int) -> str:
    left, right = words[max(at - EXAMPLE_REACH, 0) : at], words[at + 1 : at + 1 + EXAMPLE_REACH]
    return " ".join([*left, f"[{words[at]}]", *right])
