"""What the functions and their results raise."""

from dataclasses import dataclass


class Error(Exception):
    """The base of the package's errors. By itself: a program is missing, or gave no answer."""

    __module__ = "aggcheck"


class UndecidedError(Error):
    """An answer that is neither yes nor no was used as a truth value."""

    __module__ = "aggcheck"


@dataclass(eq=False)
class InputError(Error, ValueError):
    """Bad input. `line` and `column` count from 1; what does not apply is None."""

    __module__ = "aggcheck"

    message: str
    hint: str | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    #: What the program printed, which shows the line with a caret.
    report: str = ""

    def __post_init__(self) -> None:
        # Unpickling calls the class with these.
        self.args = (self.message,)

    def __str__(self) -> str:
        return self.report or self.message + (f"\n  hint: {self.hint}" if self.hint else "")
