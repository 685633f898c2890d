"""One parsed sentence, in a shape that is the same for spaCy's English labels and for Universal Dependencies."""

from deoexplore.corpus.documents import Sentence
from deoexplore.language.definition import Language

_SUBTYPES = {"nmod:poss": "poss", "compound:prt": "prt", "aux:pass": "auxpass"}


class Tree:
    """Tokens count from 0, and a preposition stands below its object."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        self.words, self.tags = sentence.words, sentence.tags or [""] * len(sentence.words)
        self.spaces = sentence.spaces or [True] * len(self.words)
        self.forms = language.fold_all(self.words)
        self.lemmas = language.lemmatise(self.forms)
        self.heads = [head - 1 for head in sentence.heads or ()]
        self.relations = [_SUBTYPES.get(name, name.lower().split(":")[0]) for name in sentence.relations or ()]
        for at, (head, relation) in enumerate(zip(self.heads, self.relations, strict=True)):
            if relation in ("pobj", "pcomp") and head >= 0 and self.relations[head] in ("prep", "dative"):
                self.heads[at], self.heads[head] = self.heads[head], at
                self.relations[at], self.relations[head] = ("obl", "case") if relation == "pobj" else ("advcl", "mark")

    def children(self, at: int, *relations: str) -> list[int]:
        below = [child for child, head in enumerate(self.heads) if head == at]
        return [child for child in below if not relations or self.relations[child] in relations]

    def upward(self, at: int) -> list[int]:
        """A token and all its ancestors."""
        chain = [at]
        while (head := self.heads[chain[-1]]) >= 0 and head not in chain:
            chain.append(head)
        return chain

    def first(self, at: int) -> int:
        """Where the phrase under a token starts."""
        return next(token for token in range(at + 1) if at in self.upward(token))

    def is_verb(self, at: int) -> bool:
        return self.tags[at].startswith(("V", "AUX", "MD"))

    def text(self, tokens: list[int]) -> str:
        return "".join(self.words[at] + " " * self.spaces[at] for at in tokens).strip()
