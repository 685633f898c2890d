"""The errors that a user can cause, and mend."""

import sys
from types import UnionType
from typing import final


class DeoError(Exception):
    """A failure whose message names the cause and the way out. It is shown without a traceback.

    A message names no command-line flag, since the app shows it too. If a `setting` such as `encoding` can mend the
    failure, the command line adds its flag. If a command can, and the app has a button for the same, the sentence
    that names the command is the `advice`. It follows the message everywhere but in the app.
    """

    def __init__(self, *args: object, setting: str = "", advice: str = "") -> None:
        super().__init__(*args)
        self.setting, self.advice = setting, advice

    @property
    def message(self) -> str:
        """What is wrong, without the advice. A subclass words this, and leaves `__str__` alone."""
        return super().__str__()

    @final
    def __str__(self) -> str:
        return f"{self.message} {self.advice}" if self.advice else self.message


class InputError(DeoError):
    """A file that cannot be read as it stands."""

    def __init__(
        self, file: object, problem: str, line: int | None = None, *, setting: str = "", advice: str = ""
    ) -> None:
        super().__init__(file, problem, line, setting=setting, advice=advice)
        self.file, self.problem, self.line = file, problem, line

    @property
    def message(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem}" if self.line else f"{self.file}: {self.problem}"


class NotInstalledError(DeoError):
    """An optional package is missing. The command names this Python, since the `pip` at hand may be another's."""

    def __init__(self, problem: str, module_command: str) -> None:
        super().__init__(problem, module_command)
        self.problem, self.module_command = problem, module_command

    @property
    def message(self) -> str:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        return f"{self.problem} To install it, run: {python} -m {self.module_command}"


def check_type(value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse an argument of the wrong kind. `wanted` says what to give instead, such as "the name of a corpus"."""
    if not isinstance(value, kind):
        given = "None" if value is None else f"a {type(value).__name__}"
        raise DeoError(f"Give {wanted}, and not {given}.")
