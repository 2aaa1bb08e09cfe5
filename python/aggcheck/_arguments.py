"""From Python's values to a command line."""

import os
import re
import tempfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from ._errors import InputError

#: A file's text, or the file.
Source = str | os.PathLike[str]
#: Each is taken exactly as it prints: 0.1 is one tenth. A `str` is an expression, as "log(2)".
Number = int | Fraction | Decimal | float | str
Settings = Mapping[str, Number]
Names = str | Collection[str]
Sizes = int | range | str | Mapping[str, int | range]
Counts = str | Sequence[int] | Mapping[str, int | bool]

_SOURCES = {"model", "old", "new", "base", "spec", "evidence", "db", "expectations", "proof"}
_OUTPUTS = {"certificate", "coq", "output", "plot", "smt2"}
_FILE_NAME = re.compile(r"(?!.*//)[^\n(){}#]+\.(mln|pbn|wfomcs|db|expect|json)")


def _path(path: Source) -> str:
    name = os.fspath(path)
    return f"./{name}" if name.startswith("-") else name


def _spelling(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise InputError(f"{value} is not a run of sizes", "give one such as range(1, 11)")
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Mapping):
        return ",".join(f"{key}={_spelling(item)}" for key, item in value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_spelling, value))
    return str(value)


def is_run_of_sizes(sizes: Sizes | None) -> bool:
    return ".." in _spelling(sizes)


class Arguments(ExitStack):
    """The words of a command line, and the texts that they stand for.

    The first text is standard input. The others are in files without a name, which nothing can
    leave behind.
    """

    def __init__(self) -> None:
        super().__init__()
        self.standard_input = b""
        self.descriptors: list[int] = []
        #: From what the program calls each text to the name of its argument.
        self._names: dict[str, str] = {}

    def operand(self, name: str, value: Any) -> str:
        if name in _SOURCES:
            return self._source(name, value)
        return Path(value).read_text("utf-8") if isinstance(value, os.PathLike) else str(value)

    def flag(self, name: str, value: Any) -> list[str]:
        flag = "--" + name.replace("_", "-")
        if value is None or isinstance(value, bool):
            return [flag] if value else []
        if name in _SOURCES:
            return [f"{flag}={self._source(name, value)}"]
        if name in _OUTPUTS:
            return [f"{flag}={_path(value)}"]
        if name == "size" and isinstance(value, list | tuple):
            hint = 'give 5, range(1, 11) or {"student": 5, "course": 1}, or make a call for each'
            raise InputError(f"size cannot be a list, as {value} is", hint)
        if name == "given" and not isinstance(value, str):
            return [f"{flag}={formula}" for formula in value]
        text = _spelling(value)
        return [f"{flag}={text}"] if text or isinstance(value, str) else []

    def with_names(self, output: str) -> str:
        """The program's output, with each text called after its argument."""
        pattern = r"<stdin>|/dev/fd/\d+"
        return re.sub(pattern, lambda found: self._names.get(found[0], found[0]), output)

    def _source(self, name: str, source: Source) -> str:
        if isinstance(source, os.PathLike):
            return _path(source)
        if not isinstance(source, str):
            raise TypeError(f"{name} must be a str or a Path, not {type(source).__name__}")
        if _FILE_NAME.fullmatch(source):
            raise InputError(f"{name} is a str, so it is a text", f"a file is Path({source!r})")
        text = source.encode(errors="surrogateescape")
        if not self._names:
            self.standard_input = text
            self._names["<stdin>"] = f"<{name}>"
            return "-"
        file = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        file.write(text)
        file.seek(0)
        self.descriptors.append(file.fileno())
        path = f"/dev/fd/{file.fileno()}"
        self._names[path] = f"<{name}>"
        return path
