"""Everything that can go wrong, each with the exit code that the command line gives it."""

from collections.abc import Sequence
from typing import Any, Literal


class SolveError(Exception):
    exit_code = 2


class InputError(SolveError, ValueError):
    """Bad or oversized input, or bad usage. Lines and columns count from 1."""

    def __init__(
        self, message: str, file: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message, file, line, column)
        self.message, self.file, self.line, self.column = message, file, line, column

    def __str__(self) -> str:
        position = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{position}: {self.message}" if position else self.message


class TemporaryFileError(InputError):
    """A temporary file could not be written whole. That is a fault of the machine, and says nothing of the input."""


class WrongAnswer(SolveError):
    """An answer breaks the rules, or two engines disagree. `drawing` shows the answer."""

    exit_code = 4

    def __init__(self, message: str, cells: Sequence[tuple[int, int]] = (), drawing: str = "") -> None:
        super().__init__(message, cells, drawing)
        self.message, self.cells, self.drawing = message, cells, drawing

    def __str__(self) -> str:
        return self.message


class Stopped(SolveError):
    """The work ended with no answer either way."""

    exit_code = 3

    def __init__(self, cause: Literal["timeout", "memory", "crash"], message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message
        self.stats: dict[str, float] = {}  # This had been measured by then.
        self.draft: Any = None  # The work had handed this to `progress.keep`.

    def __str__(self) -> str:
        return self.message


class InternalError(SolveError):
    """An exception that nothing expected, raised in a worker. The message holds its traceback."""

    exit_code = 5


class GaveUp(Exception):
    """A search used up its budget of conflicts. The caller that set the budget tries another way."""
