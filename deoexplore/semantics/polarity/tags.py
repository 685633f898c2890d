"""Labels on a use that is named by a tag, such as *clear* + `[v_np-pp_e_le]`, and the supertags that they need."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol

from deoexplore.corpus.documents import Sentence
from deoexplore.labels.gold import Gold
from deoexplore.language.definition import Language


class Tagger(Protocol):
    """What polarity needs of a supertagger."""

    @property
    def tags(self) -> Iterable[str]: ...

    def tag_running(self, sentences: Sequence[Sequence[str]], /) -> Iterable[Sequence[str]]: ...


class Taggers(Protocol):
    """Supertaggers by name, the newest first, as `Workspace.taggers` has them."""

    def names(self, language: str, /) -> list[str]: ...

    def __getitem__(self, name: str, /) -> Tagger: ...


def tag_frame(language: Language, tag: str) -> str:
    """The frame by which a judgement names a tag."""
    return language.fold(f"[{tag}]")


def is_tag(frame: str) -> bool:
    return frame.startswith("[")


class TagLabels:
    """Each judged tag is looked for by the newest model that has it. `unknown` holds those that no model has."""

    def __init__(self, language: Language, gold: Gold, taggers: Taggers | None) -> None:
        judged = [use for uses in gold.uses.values() for use in uses if is_tag(use.frame)]
        self.unknown = {use.frame for use in judged}
        self._language, self._has_labels = language, bool(judged)
        self._models = []
        if not (taggers and judged):
            return
        for name in taggers.names(language.code):
            if own := self.unknown & {tag_frame(language, tag) for tag in taggers[name].tags}:
                self._models.append((taggers[name], {use.word for use in judged if use.frame in own}))
                self.unknown -= own

    def tags(
        self, sentences: Sequence[Sentence], words: Sequence[tuple[list[str], list[str]]]
    ) -> list[defaultdict[int, set[str]]]:
        """For each sentence and position, the word's own tag and its supertags, written as frames.

        `words` has each sentence's forms and lemmas. Only those that hold a word with such a label are tagged.
        """
        found: list[defaultdict[int, set[str]]] = [defaultdict(set) for _ in sentences]
        rows = [(n, one.tags) for n, one in enumerate(sentences) if one.tags and self._has_labels]
        for tagger, labelled in self._models:
            wanted = [n for n, (forms, lemmas) in enumerate(words) if not labelled.isdisjoint((*forms, *lemmas))]
            rows += zip(wanted, tagger.tag_running([sentences[n].words for n in wanted]), strict=True)
        for n, tags in rows:
            for at, tag in enumerate(tags):
                found[n][at].add(tag_frame(self._language, tag))
        return found
