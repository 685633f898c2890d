"""Penn bracketed trees, as in the Treebank and BLLIP. The leaves are the words; traces and labels are not."""

import re
from collections.abc import Iterator, Sequence

from deoexplore.corpus.documents import Document, Sentence
from deoexplore.corpus.readers.common import Reading, cut, names
from deoexplore.errors import InputError
from deoexplore.io.decoding import File

MAX_DEPTH = 500
MAX_WORDS = 20_000

_NODE = re.compile(r"(?=\S)(?:(\()\s*([^\s()]*))?\s*([^()]*)([\s)]*)")
"""A bracket and its label, the words that follow, and the brackets that then close."""
_NOT_WORDS = names("-NONE- -DFL- CODE ID META METADATA LB")
"""Nodes that hold no words, however deep."""
_WITH_LEMMAS = re.compile(r"\([.,] ([.,])-\1\)")
"""The Icelandic and Faroese corpora write each leaf as `word-lemma`, even a full stop."""
_TRACE = re.compile(r"\*[A-Za-z?]*\*(-\d+)?$|\*-\d+$")
_LITERAL_TAG = re.compile(r"(?i)CD|NUM|CARD|LS|SYM|NFP|NN|MC|Z|PU|\d|\W")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"/.": ".", "/?": "?", "/-": "-"}
_NO_TREE = re.compile(r"(?m)^(?:\*x\*.*|;;.*|%%.*|#(?! *\)).*|<[^()\n]*> *$)")
"""Banners, comments, and the markup between the trees of the Chinese Treebank."""


def read(file: File, reading: Reading) -> Iterator[Document]:
    yield Document(reading.name, _sentences(file, reading))


def as_written(words: Sequence[str]) -> list[str]:
    """Undo the Treebank's escapes."""
    return [_ESCAPES.get(word) or word.replace("\\/", "/").replace("\\*", "*") for word in words]


def _sentences(file: File, reading: Reading) -> Iterator[Sentence]:
    words: list[str] = []
    tags: list[str] = []
    depth, first_line, line, start = 0, 1, 1, 0
    wordless_below = MAX_DEPTH
    has_lemmas = bool(_WITH_LEMMAS.search(file.sample[:20_000]))
    for piece in cut(file.blocks(), r"\n(?=\s*\()", r"(?=\()"):
        piece = _NO_TREE.sub("", piece)
        if not start and (title := re.match(r"(?:\s*[^()\s][^()\n]*\n){1,3}(?=\s*\()", piece)):
            reading.left_out["titles"] += 1
            piece = "\n" * title[0].count("\n") + piece[title.end() :]
        counted = 0
        for node in _NODE.finditer(piece):
            opens, tag, leaves, closes = node.groups("")
            if not depth:
                line, counted = line + piece.count("\n", counted, node.start()), node.start()
                start = line
                if not opens:
                    problem = "this is outside any tree; check the brackets, or the format"
                    raise InputError(file.name, problem, line, setting="format")
            if tag in _NOT_WORDS:
                wordless_below = min(wordless_below, depth)
            if leaves and wordless_below == MAX_DEPTH and not (leaves[0] in "*0" and _is_empty(leaves.strip(), tag)):
                for word in leaves.split():
                    words.append(word)
                    tags.append(tag)
            depth += len(opens) - closes.count(")")
            if depth <= wordless_below:
                wordless_below = MAX_DEPTH
            if depth < 0 or depth > MAX_DEPTH or len(words) > MAX_WORDS:
                raise _unbalanced(file, start)
            if not depth and words:
                yield _sentence(words, tags, has_lemmas)
                words, tags = [], []
        line = first_line = first_line + piece.count("\n")
    if depth:
        raise _unbalanced(file, start)


def _sentence(leaves: list[str], tags: list[str], has_lemmas: bool) -> Sentence:
    lemmas = None
    if has_lemmas:
        pairs = [_word_and_lemma(leaf) for leaf in leaves]
        leaves, lemmas = [word for word, _ in pairs], [lemma for _, lemma in pairs]
    # In the historical corpora a `$` marks a word that the editors have changed or split.
    words = [leaf[1:] if leaf[0] == "$" and leaf[1:].isalpha() else leaf for leaf in leaves]
    return Sentence(as_written(words), lemmas, tags)


def _word_and_lemma(leaf: str) -> tuple[str, str]:
    """Both may have hyphens of their own, so the middle one divides them."""
    parts = leaf.split("-")
    half = len(parts) // 2
    word = "-".join(parts[:half]).removesuffix("$")
    return (word, "-".join(parts[half:])) if word else (leaf, "")


def _is_empty(leaf: str, tag: str) -> bool:
    """Whether a leaf is a trace, or stands for what is left unsaid, as `(C 0)` does in the historical corpora."""
    if leaf in ("0", "*"):
        return not _LITERAL_TAG.match(tag)
    return bool(_TRACE.match(leaf))


def _unbalanced(file: File, line: int) -> InputError:
    return InputError(file.name, "the brackets of this tree do not balance; is the file cut off?", line)
