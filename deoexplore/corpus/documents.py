"""What every reader yields and the indexer takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class Sentence:
    """A sentence that is already tokenised. Each column is absent, or has a value for every word.

    Example:
        `Sentence(["Nobody", "came"], lemmas=["nobody", "come"], tags=["NN", "VBD"])`
    """

    words: Sequence[str]
    lemmas: Sequence[str] | None = None
    """An empty string where a word has none; so too for tags and relations."""
    tags: Sequence[str] | None = None
    heads: Sequence[int] | None = None
    """As in CoNLL-U: the head's number in the sentence, from 1, and 0 for the root."""
    relations: Sequence[str] | None = None
    spaces: Sequence[bool] | None = None
    """Whether a space follows each word. If absent, one does."""
    upos: Sequence[str] | None = None
    """Universal Dependencies' word classes, such as `NOUN`, if the file has them beside its own `tags`."""


@dataclass(slots=True)
class Document:
    """One text of a corpus."""

    name: str
    content: Iterable[str | Sentence]
    """Running text and tokenised sentences, in order, and read only once.

    No sentence continues from one string to the next, so a huge document can be a generator of strings of a few
    megabytes each. Within a string, a blank line ends a sentence and a single line break does not.
    """
    metadata: Mapping[str, str] = field(default_factory=dict)
    sentence_per_line: bool = False
    """Whether sentences in the strings end at line breaks, and nowhere else."""
