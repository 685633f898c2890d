"""The entailment tests of a workspace."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from deoexplore.corpus.catalogue import Corpora
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError
from deoexplore.knowledge.catalogue import Resources, is_english
from deoexplore.knowledge.wordnet import WordNet
from deoexplore.labels.gold import Gold
from deoexplore.labels.judgements import DEO, NON_DEO
from deoexplore.progress import Progress, silent
from deoexplore.semantics.entailment.pairs import TEMPLATE, Pair, build
from deoexplore.semantics.polarity.scopes import is_word
from deoexplore.semantics.polarity.tags import is_tag

DATA_SET = ["premise", "hypothesis", "label", "operator", "frame", "strictness", "judged_by", "source", "document"]
INFERENCES = {DEO: "entailment", NON_DEO: "neutral"}


class EntailmentTests:
    """Pairs of English sentences that show whether a word reverses entailment.

    Args:
        learned: For a corpus's name, the hyponyms learned from it, by hypernym.
        gold: For a language's code, its gold list.
    """

    def __init__(
        self,
        corpora: Corpora,
        resources: Resources,
        learned: Callable[[str], Mapping[str, Sequence[str]]],
        gold: Callable[[str], Gold],
    ) -> None:
        self._corpora, self._resources, self._learned, self._gold = corpora, resources, learned, gold

    def pairs(self, name: str, word: str, frame: str = "") -> list[Pair]:
        """A word's tests, best first. There is always one.

        Args:
            name: An English corpus. It shows the word's usual frame, and gives nouns and sentences.
            word: A word, or a word with its frame, such as `rule out`.
            frame: The word that follows it, to test that use.

        >>> ws.entailment.pairs("demo", "hardly")[0][:2]
        ('They hardly sang', 'They hardly sang in French')
        """
        corpus = self._english_corpus(name)
        use, wordnet, learned = _use(corpus, word, frame), self._wordnet(), self._learned(name)
        key = build, corpus, use, wordnet is None, hash(str(learned))
        return list(corpus.cache.get(key, lambda: next(build(corpus, [use], wordnet, learned))))

    def table(self, name: str, word: str, frame: str = "") -> pd.DataFrame:
        """The tests of `pairs`, as a table.

        Args:
            name: An English corpus.
            word: A word or phrase.
            frame: The particle that marks one use of the word, such as `from`.

        Example:
            ws.entailment.table("demo", "refuse")[["general", "specific"]]
        """
        return pd.DataFrame(self.pairs(name, word, frame), columns=list(Pair._fields))

    def card(self, name: str, word: str, frame: str = "") -> dict[str, Any]:
        """What the app shows: both directions of the word's best test, the words that open them, and its origin.

        Where no test can be made, as in another language, it is a pattern for making one up.
        """
        try:
            pair = self.pairs(name, word, frame)[0]
            opening, origin = "Does", _origin(pair)
        except DeoError:
            pair = Pair("singing", "singing in French")
            opening = f"In the scope of “{word}”, does"
            origin = "Make up a sentence that suits the word, like “she denied singing”."
        questions = [
            (pair.general, pair.specific, "If so, it is a DEO."),
            (pair.specific, pair.general, "If only this, it is not."),
        ]
        return {"questions": questions, "opening": opening, "origin": origin}

    def data_set(self, name: str, gold: Gold | None = None, progress: Progress = silent) -> pd.DataFrame:
        """An inference data set. Each judged use has its general sentence as premise, its specific one as hypothesis.

        The label is `entailment` for a DEO and `neutral` for a non-DEO. Other and disputed uses are left out, and so
        are those that a tag names.

        Args:
            name: An English corpus.
            gold: The judgements. By default, the gold list as it is now.
            progress: Called with each step and the share that is done.

        Example:
            ws.entailment.data_set("demo")[["premise", "hypothesis", "label", "operator"]]
        """
        corpus = self._english_corpus(name)
        gold = gold or self._gold(corpus.language.code)
        uses = [use for use in gold if use.label in INFERENCES and not is_tag(use.frame)]
        wanted = [_use(corpus, use.word, use.frame) for use in uses]
        rows: list[tuple[str, ...]] = []
        progress("Making tests", 0)
        for use, (pair, *_) in zip(uses, build(corpus, wanted, self._wordnet(), self._learned(name)), strict=True):
            judges = ", ".join(dict.fromkeys(vote.annotator for vote in use.supporters))
            judgement = INFERENCES[use.label], use.word, use.frame, use.details.strictness, judges
            rows.append((pair.general, pair.specific, *judgement, pair.source, pair.document))
            progress("Making tests", len(rows) / len(uses))
        return pd.DataFrame(rows, columns=DATA_SET, dtype="str")

    def _english_corpus(self, name: str) -> Corpus:
        corpus = self._corpora[name]
        if not is_english(corpus.language):
            raise DeoError(f"Entailment tests are made for English only, and {name!r} is not English.")
        return corpus

    def _wordnet(self) -> WordNet | None:
        return self._resources.wordnet() if self._resources.has("wordnet") else None


def _use(corpus: Corpus, word: str, frame: str) -> tuple[str, str]:
    """A word and the rest of its frame, folded."""
    typed = corpus.language.fold(f"{word} {'' if is_tag(frame or '') else frame or ''}").split()
    words = list(dict.fromkeys(filter(is_word, typed)))  # A frame may repeat its word: "prevent … from".
    if not words:
        raise DeoError("Give a word to test, such as refuse.")
    return words[0], " ".join(words[1:])


def _origin(pair: Pair) -> str:
    where = f"After {pair.document}." if pair.document else "Built from the word's usual frame."
    if pair.source == TEMPLATE:
        return f"{where} If the lines show another use, test that too."
    return f"{where} Take “{pair.hyponym}” as a kind of “{pair.hypernym}”."
