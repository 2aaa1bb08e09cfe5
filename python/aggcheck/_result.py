"""What a command returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from . import _display
from ._errors import UndecidedError
from ._records import Answer, Record, Row, with_attributes

UNDECIDED = 3


@dataclass(frozen=True, repr=False)
class Result:
    """A command's answer. The fields of its JSON are attributes."""

    command: str
    #: The exit status: 0 yes or done, 1 no, 3 undecided.
    status: int
    #: The JSON object, as plain dicts and lists.
    json: dict[str, Any]
    #: The notes and warnings on standard error.
    messages: str = ""
    #: The SVG that `marginal` drew.
    plot: str | None = None

    @cached_property
    def _record(self) -> Record:
        record: Record = with_attributes(self.json)
        if "rows" in record:
            record["rows"] = [Row(row) for row in record["rows"]]
        return record

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self.json:
            raise AttributeError(f"no field {name!r} in {self!r}, only {', '.join(self.json)}")
        return getattr(self._record, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.json]

    def __bool__(self) -> bool:
        """True for a proved yes or a job done, False for a proved no. Anything else raises."""
        if self.status == UNDECIDED:
            raise UndecidedError(f"{self!r} is neither yes nor no; test result.undecided first")
        if self.command in ("classify", "rlr"):
            raise TypeError(f"{self.command} has several answers; test one, such as with_hidden")
        if self.command == "equiv" and "verdict" not in self.json:
            raise TypeError("smt2=True gives the script and no verdict; for both, give it a Path")
        # explain succeeds in explaining a "no" too.
        return bool(Answer(self.verdict)) if self.command == "explain" else self.status == 0

    @property
    def undecided(self) -> bool:
        """Whether the command could prove neither answer, or reached a limit."""
        return self.status == UNDECIDED

    def __repr__(self) -> str:
        reason = self._reason()
        return f"<aggcheck {self._headline()}{f' ({reason})' if reason else ''}>"

    def __str__(self) -> str:
        return _display.as_text(self._headline(), self._record)

    def _repr_html_(self) -> str:
        return _display.as_html(self._headline(), self._record, self.plot)

    def _reason(self) -> str:
        """Why the answer is not yes, where the JSON says."""
        obstacle = self.json.get("match_obstacle") or {}
        reason: str = self.json.get("reason") or obstacle.get("reason") or ""
        if self.undecided and not reason:
            # A proof for Coq that could not be written leaves a verdict and a note.
            return "; ".join(self.json.get("notes", []))
        return reason if self.status != 0 else ""

    def _headline(self) -> str:
        return f"{self.command}: {_display.outcome(self.status, self._record)}"
