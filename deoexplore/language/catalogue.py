"""`ws.languages`: the languages that are shipped, and those that a user adds to a workspace."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd
import regex
import tomli_w

from deoexplore.errors import DeoError, check_type
from deoexplore.io.atomic import draft_of, make_folder
from deoexplore.language.definition import SHIPPED, Language, RateRules, language_file, load_language, standard_code
from deoexplore.language.encoded import is_known_to_encoder

LONGEST_NAME = 60
_ASKING_WITH_SEMICOLON = ("el", "grc")


class Languages:
    """A file in the workspace's folder takes the place of a shipped one with the same code."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __getitem__(self, code: str) -> Language:
        return load_language(code, self.folder)

    def names(self) -> dict[str, str]:
        """The name for each code, English first. A file that cannot be read does not hide the others."""
        names = {}
        for code in sorted({path.stem for place in (SHIPPED, self.folder) for path in place.glob("*.toml")}):
            try:
                names[code] = self[code].name or code
            except DeoError as error:
                logging.getLogger(__name__).warning(error)
        return dict(sorted(names.items(), key=lambda item: (item[0] != "en", item[1].casefold())))

    def table(self) -> pd.DataFrame:
        """Each language's `code`, `name`, `seeds` and `file`.

        Example:
            ws.languages.table()
        """
        rows = [
            (code, name, ", ".join(self[code].seeds or self[code].npis), str(self.file(code)))
            for code, name in self.names().items()
        ]
        return pd.DataFrame(rows, columns=["code", "name", "seeds", "file"])

    def file(self, code: str) -> Path | None:
        return language_file(code, self.folder)

    def add(
        self,
        code: str,
        npis: str | Sequence[str] = (),
        *,
        name: str = "",
        well_known: str | Sequence[str] = (),
        side: str = "left",
    ) -> Language:
        """Write a file for a new language. A list may be given as one string, with commas.

        Args:
            code: Such as `nl` or `pt-br`.
            npis: At least one NPI, unless the multilingual encoder knows the language.
            name: What the app calls the language. By default, its code.
            well_known: Its well-known DEOs, such as the negations.
            side: Where a licenser stands from its NPI: `left`, `right` or `both`.

        Example:
            ws.languages.add("nl", ["ooit"], name="Dutch", well_known=["niet", "geen"], side="both")
        """
        code, name = standard_code(code), " ".join(name.split())
        if path := self.file(code):
            raise DeoError(f"There is already a language with the code {code}. Use it, or edit its file: {path}")
        if not _items(npis) and not is_known_to_encoder(code):
            raise DeoError("Give at least one NPI: a word that needs a negation or the like, as English “any” does.")
        if len(name) > LONGEST_NAME:
            raise DeoError(f"Give the language a name of at most {LONGEST_NAME} characters.")
        try:
            rate: dict[str, object] = {"side": RateRules(side=side).side}
        except ValueError as error:
            raise DeoError(f"{error}.") from error
        if code in _ASKING_WITH_SEMICOLON:
            rate["question_marks"] = [";", "?"]
        table = {"name": name or code, "npis": _items(npis), "rate": rate}
        if negations := _items(well_known):
            table["well_known"] = negations
        make_folder(self.folder)
        with draft_of(self.folder / f"{code}.toml") as draft:
            draft.write_text(tomli_w.dumps(table), encoding="utf-8")
        return self[code]


def _items(given: str | Sequence[str]) -> list[str]:
    check_type(given, Iterable, "the words as a list, or as text with commas")
    parts = regex.split(r"[,;\n，、،]", given if isinstance(given, str) else "\n".join(given))
    return list(dict.fromkeys(" ".join(part.split()) for part in parts if part.strip()))
