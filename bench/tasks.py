"""What the benchmark runs: a command line and its known answer."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable


@dataclass(frozen=True)
class Task:
    arguments: list[str]
    # Fields that every line of JSON must have.
    expected: dict[str, object]
    certifiable: bool = True
    # Another prover can be given the same question as SMT-LIB.
    has_smt2: bool = False
    # The arguments of aggcheck-ground, if naive grounding applies.
    grounding: list[str] = field(default_factory=list)
    # The arguments of a run that writes the input, and is not timed.
    preparation: list[str] = field(default_factory=list)
    status: int = 0


@dataclass(frozen=True)
class Family:
    name: str
    sizes: list[int]
    make: Callable[[int, Path], Task]


DEPENDENT: dict[str, object] = {"verdict": "dependent"}
EXAMPLES: Path = Path(__file__).resolve().parent.parent / "examples"


def text_file(folder: Path, lines: list[str], name: str = "model.mln") -> str:
    path = folder / name
    path.write_text("\n".join([*lines, ""]))
    return str(path)


def model_file(folder: Path, lines: list[str], name: str = "model.mln") -> str:
    return text_file(folder, ["A(person)", "B", *lines], name)
