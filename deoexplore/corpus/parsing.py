"""Tags and dependencies from spaCy, for corpora whose files have none. The index's tokens and sentences are kept."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
from joblib import cpu_count, delayed

from deoexplore.corpus.catalogue import Corpora
from deoexplore.corpus.documents import Sentence
from deoexplore.corpus.index import Corpus
from deoexplore.errors import DeoError, NotInstalledError
from deoexplore.progress import Progress, silent
from deoexplore.work.processes import in_parallel

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

LONGEST_SENTENCE = 2000
"""A sentence with more tokens is left as it is."""
_BATCH = 20_000
_TOKENS_PER_PROCESS = 200_000
"""Fewer tokens do not repay starting a process and loading the model."""


def parse(
    corpora: Corpora, name: str, *, model: str | None = None, overwrite: bool = False, progress: Progress = silent
) -> Corpus:
    """Add the tags and dependencies that a corpus lacks. With `overwrite`, replace those that it has, too."""
    corpus = corpora[name]
    if not overwrite and "head" in corpus.columns and all(map(_is_complete, corpus.sentences())):
        return corpus
    model = model or default_model(corpus.language.code)
    progress("Loading the parser", 0)
    if _pipeline(model).lang not in (corpus.language.code.partition("-")[0], "xx"):
        problem = f"{model} is not for {corpus.language.name}, the language of {name!r}. Choose another model."
        raise DeoError(problem, setting="model")

    def analyses(model: str) -> Iterator[Sentence]:
        processes = max(1, min(cpu_count(), corpus.info.tokens // _TOKENS_PER_PROCESS))
        tasks = (delayed(analyse)(batch, model, overwrite) for batch in _batches(corpus.sentences()))
        done = 0
        for batch in in_parallel(tasks, processes):
            done += len(batch)
            progress("Parsing", done / corpus.info.sentences)
            yield from batch

    return corpora.annotate(name, analyses(model), progress)


def require(corpus: Corpus, *columns: str) -> None:
    """Refuse a corpus that lacks any of the columns `tag`, `head` and `relation`, and say how to add them."""
    if missing := set(columns) - set(corpus.columns):
        what = "tags" if "tag" in missing else "dependencies"
        raise DeoError(
            f"The corpus {corpus.name!r} has no {what}. Add them with: deoexplore corpus parse {corpus.name!r}"
        )


def default_model(language: str) -> str:
    """The name of spaCy's small pipeline for a language."""
    code = language.partition("-")[0]
    return f"{code}_core_{'web' if code in ('en', 'zh') else 'news'}_sm"


def analyse(sentences: list[Sentence], model: str, overwrite: bool = False) -> list[Sentence]:
    """The sentences with tags, heads and relations filled in. Each is parsed alone, as one tree."""
    nlp, result = _pipeline(model), list(sentences)
    wanted = [
        number
        for number, sentence in enumerate(sentences)
        if len(sentence.words) <= LONGEST_SENTENCE and (overwrite or not _is_complete(sentence))
    ]
    docs = nlp.pipe((_doc(nlp, sentences[number]) for number in wanted), batch_size=64)
    for number, doc in zip(wanted, docs, strict=True):
        sentence = result[number] = replace(sentences[number])
        tags, heads, relations = align(sentence, doc)
        if overwrite or not _has_tags(sentence):
            sentence.tags = tags
        if overwrite or not sentence.heads:
            sentence.heads, sentence.relations = heads, relations
    return result


def align(sentence: Sentence, doc: "Doc") -> tuple[list[str], list[int], list[str]]:
    """Carry tags, heads and relations from spaCy's tokens, which its models need, over to the sentence's own.

    A word that spaCy splits (*can|not*) gets the analysis of its highest part. Where spaCy joins words (*Mrs.*), the
    first gets the analysis and the rest depend on it.
    """
    starts = list(accumulate(map(len, _spaced(sentence)), initial=0))[:-1]
    token_starts = [token.idx for token in doc]
    owners = [bisect(starts, start) for start in token_starts]
    parts: dict[int, list[Token]] = {}
    for owner, token in zip(owners, doc, strict=True):
        parts.setdefault(owner, []).append(token)
    tags: list[str] = []
    heads, relations = [], []
    for number, (word, start) in enumerate(zip(sentence.words, starts, strict=True), 1):
        if own := parts.get(number):
            token = own[0] if len(own) == 1 else min(own, key=lambda part: len(list(part.ancestors)))
            head = token.head.i
            tag, head, relation = token.tag_ or token.pos_, 0 if head == token.i else owners[head], token.dep_
        else:
            head = owners[bisect(token_starts, start) - 1]
            tag, relation = (tags[head - 1], "goeswith") if any(map(str.isalnum, word)) else (".", "punct")
        tags.append(tag)
        heads.append(head)
        relations.append(relation)
    return tags, heads, relations


def _is_complete(sentence: Sentence) -> bool:
    return len(sentence.words) > LONGEST_SENTENCE or (_has_tags(sentence) and bool(sentence.heads))


def _has_tags(sentence: Sentence) -> bool:
    return any(sentence.tags or ())


def _spaced(sentence: Sentence) -> list[str]:
    spaces = sentence.spaces or [True] * len(sentence.words)
    return [word + " " if space else word for word, space in zip(sentence.words, spaces, strict=True)]


def _doc(nlp: "Language", sentence: Sentence) -> "Doc":
    """The sentence in spaCy's tokens, marked as one sentence. The models know straight apostrophes best."""
    doc = nlp.make_doc("".join(_spaced(sentence)).replace("’", "'"))
    starts: Any = np.where(np.arange(len(doc)), -1, 1).astype(np.uint64)
    return doc.from_array("SENT_START", starts)


def _batches(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    batch: list[Sentence] = []
    tokens = 0
    for sentence in sentences:
        batch.append(sentence)
        tokens += len(sentence.words)
        if tokens >= _BATCH:
            yield batch
            batch, tokens = [], 0
    yield batch


@lru_cache(maxsize=1)
def _pipeline(model: str) -> "Language":
    try:
        import spacy
        from thinc.api import use_ops
    except ImportError as error:
        raise NotInstalledError("Parsing needs spaCy.", "pip install spacy") from error
    try:
        with use_ops("numpy", use_blis=False):  # NumPy's own matrix product is the faster one.
            nlp = spacy.load(model, exclude=["ner", "senter", "lemmatizer", "attribute_ruler"])
    except (OSError, ValueError, ImportError, AttributeError, TypeError) as error:
        problem = f"spaCy has no model {model!r} here."
        raise NotInstalledError(problem, f"spacy download {model}") from error
    if not nlp.has_pipe("parser"):
        raise DeoError(f"The spaCy model {model!r} has no dependency parser. Choose another.", setting="model")
    return nlp
