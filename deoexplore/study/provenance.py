"""Fingerprints of what a run was made from, by which a later change is noticed."""

from hashlib import sha256

from deoexplore.corpus.index import Corpus
from deoexplore.language.catalogue import Languages
from deoexplore.tables import to_csv
from deoexplore.work.cache import cached


@cached
def corpus_fingerprint(corpus: Corpus) -> str:
    """SHA-256 of a corpus's texts, names, metadata and size. It is the same when the same files are added again."""
    info = corpus.info
    digest = sha256((corpus.folder / "digests.npy").read_bytes())
    digest.update(to_csv(corpus.documents.reset_index(allow_duplicates=True)).encode())
    digest.update(f"{info.language} {info.sentences} {info.tokens} {sorted(info.columns)}".encode())
    return digest.hexdigest()


def language_fingerprint(languages: Languages, code: str) -> str:
    """SHA-256 of a language's file, or "" if it has none."""
    file = languages.file(code)
    return sha256(file.read_bytes()).hexdigest() if file else ""
