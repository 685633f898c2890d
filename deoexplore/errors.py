"""The errors that a user can cause, and mend."""


class DeoError(Exception):
    """A failure whose message names the cause and the way out. It is shown without a traceback."""


class InputError(DeoError):
    """A file that cannot be read as it stands."""

    def __init__(self, file: object, problem: str, line: int | None = None) -> None:
        super().__init__(file, problem, line)
        self.file, self.problem, self.line = file, problem, line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem}" if self.line else f"{self.file}: {self.problem}"
