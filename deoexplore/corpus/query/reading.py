"""From a typed query to its pattern, in whichever syntax it is."""

from deoexplore.corpus.query import pattern, simple
from deoexplore.corpus.query.pattern import LONGEST_QUERY, Pattern, QueryError
from deoexplore.language.definition import Language


def is_cql(query: str) -> bool:
    """Whether a query is in the Corpus Workbench's language. A lone bracket or quote is a token like any other."""
    query = query.strip()
    return len(query) > 1 and query.lstrip("( ").startswith(("[", '"', "“"))


def is_pattern(query: str) -> bool:
    """Whether an entry in a list of words is more than a word or phrase."""
    return is_cql(query) or simple.has_marks(query)


def read(query: str, language: Language, unit: str = "form") -> Pattern:
    """The pattern of a query. The words of a simple one are forms, or lemmas if that is the `unit`."""
    if not query.strip():
        raise QueryError("The query is empty. Give a word, a phrase or a pattern.")
    if len(query) > LONGEST_QUERY:
        raise QueryError(f"A query can have at most {LONGEST_QUERY:,} characters.")
    if is_cql(query):
        from deoexplore.corpus.query import cql  # Its parsing library is loaded only when it is needed.

        found = cql.parse(query)
    else:
        found = simple.parse(query, language, "lemma" if unit == "lemma" else "lc")
    pattern.check(found)
    return found
