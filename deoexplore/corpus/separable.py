"""Verbs that part from their particle, as in German *sie lehnte jede Hilfe ab*.

The verb's token is given the lemma of the whole, *ablehnen*, while the index is written. The text stays as it is.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import regex

from deoexplore.corpus import storage
from deoexplore.corpus.vocabulary import EDGE, Vocabulary
from deoexplore.language.definition import Language

REACH = 20
"""How many tokens before its particle a verb may stand."""


def join_verbs(folder: Path, shards: int, language: Language) -> None:
    """Renumber each parted verb of a new index as a token of the same spelling that has the whole verb's lemma."""
    vocabulary = Vocabulary(folder, language)
    verbs = _Verbs(vocabulary)
    counts = vocabulary.counts.tolist()
    added: dict[str, int] = {}
    for shard in range(shards):
        tokens = storage.map_column(storage.shard_file(folder, shard, "tokens"), "r+")
        sentences = storage.map_column(storage.shard_file(folder, shard, "sentences"))
        for position, lemma in verbs.parted(tokens, sentences).items():
            old = int(tokens[position])
            spelling = f"{vocabulary.spaced[old].as_py()}\t{lemma}"
            if spelling not in added:
                added[spelling] = len(counts)
                counts.append(0)
            counts[old] -= 1
            counts[added[spelling]] += 1
            tokens[position] = added[spelling]
    spellings = pa.concat_arrays([vocabulary.spellings, pa.array(list(added), pa.string())])
    storage.write_table(folder / "tokens.arrow", pa.table({"value": spellings, "count": counts}))


class _Verbs:
    """Finds the verb that belongs to each particle at the end of a clause."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._language = language = vocabulary.language
        self._rules = rules = language.separable
        self._written = vocabulary.written
        forms = vocabulary.forms
        self._forms = forms.words[forms.of]
        self._is_particle = forms.flags(rules.particles)[forms.of] & (self._written == self._forms)
        self._ends_clause = (~forms.is_word | forms.flags(rules.before))[forms.of]
        self._is_boundary = forms.flags([*language.boundaries, *language.rate.boundaries])[forms.of]
        self._is_boundary[EDGE] = True
        self._stems: dict[int, str] = {}
        self._wholes: dict[tuple[str, str], bool] = {}

    def parted(self, tokens: np.ndarray, sentences: np.ndarray) -> dict[int, str]:
        """The position of each parted verb in a shard, with the lemma of the whole verb."""
        particles = np.flatnonzero(self._is_particle[tokens])
        following = tokens.take(particles + 1, mode="clip")
        is_last = np.isin(particles + 1, np.append(sentences, len(tokens)))
        particles = particles[is_last | self._ends_clause[following]]
        sentence_starts = sentences[np.searchsorted(sentences, particles, "right") - 1]
        found = {}
        for particle, sentence_start in zip(particles.tolist(), sentence_starts.tolist(), strict=True):
            prefix = self._forms[tokens[particle]]
            nearest_first = tokens[max(sentence_start, particle - REACH) : particle].tolist()[::-1]
            for distance, token in enumerate(nearest_first, 1):
                if self._is_boundary[token]:
                    break
                if (stem := self._stem(token)) and self._is_verb(prefix, stem):
                    found[particle - distance] = prefix + stem
                    break
        return found

    def _stem(self, token: int) -> str:
        """The infinitive of a token that may be a finite verb, or else an empty string."""
        if token not in self._stems:
            form = self._forms[token]
            spelling = form.capitalize() if self._written[token][:1].isupper() else form
            lemma = self._language.dictionary_lemma(spelling) or ""
            is_participle = any(
                regex.fullmatch(shape, form) and not regex.fullmatch(shape, lemma) for shape in self._rules.participles
            )
            is_infinitive = regex.fullmatch(self._rules.infinitive, lemma)
            self._stems[token] = lemma if is_infinitive and not is_participle else ""
        return self._stems[token]

    def _is_verb(self, prefix: str, stem: str) -> bool:
        if (prefix, stem) not in self._wholes:
            self._wholes[prefix, stem] = self._language.dictionary_lemma(prefix + stem) == prefix + stem
        return self._wholes[prefix, stem]
