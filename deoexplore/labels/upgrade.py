"""The functions that the schema's scripts call, to join the names and language codes that format 1 kept apart."""

import json
from functools import cache
from pathlib import Path

from sqlite_utils import Database as Transaction

from deoexplore.labels.names import name_key
from deoexplore.language.definition import Language, load_language


def register_functions(db: Transaction, languages: Path) -> None:
    """Make the functions known to a connection. `languages` is the workspace's folder of language files."""

    @cache
    def rules(code: str) -> Language:
        return load_language(code, languages)

    def joined_language(code: str) -> str:
        return rules(code).code

    def joined_word(code: str, word: str) -> str:
        """A word as the language that it joins spells it."""
        return word if joined_language(code) == code else rules(code).fold(word)

    def joined_queue(key: str, joined_name: str | None) -> str:
        queue, code, name = json.loads(key)
        return json.dumps([queue, joined_language(code), joined_name or name])

    db.register_function(name_key)
    db.register_function(joined_word)
    db.register_function(joined_queue)
    db.register_function(joined_language)
