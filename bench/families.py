"""The benchmark's families: inputs of growing size whose answers are known."""

from itertools import combinations
from pathlib import Path
from typing import Callable

from counting import COUNTING
from tasks import DEPENDENT, EXAMPLES, Family, Task, model_file
from wide import WIDE

MATCHING: dict[str, object] = {**DEPENDENT, "matches_spec": "yes"}
# The grounding oracle's formulas have at most this many variables.
GROUNDED_VARIABLES: int = 10


def variables(count: int) -> list[str]:
    return [f"x{index}" for index in range(1, count + 1)]


def distinct_witnesses(count: int) -> str:
    names = variables(count)
    conjuncts = [f"A({name})" for name in names]
    conjuncts += [f"{left} != {right}" for left, right in combinations(names, 2)]
    return f"EXIST {','.join(names)} ({' ^ '.join(conjuncts)})"


def equivalence(count: int, _folder: Path) -> Task:
    names = variables(count - 1)
    apart = " ^ ".join(f"y != {name}" for name in names)
    another = f"FORALL {','.join(names)} EXIST y (A(y) ^ {apart})"
    arguments = ["equiv", "--formulas", distinct_witnesses(count), another]
    return Task(arguments, {"verdict": "equivalent"}, has_smt2=True)


def witnesses(count: int, folder: Path) -> Task:
    path = model_file(folder, [f"B <=> {distinct_witnesses(count)}."])
    expected = {**DEPENDENT, "saturation": count}
    grounding = ["witnesses", str(count)] if count <= GROUNDED_VARIABLES else []
    return Task(["check", path], expected, grounding=grounding)


def counting(literal: str) -> Callable[[int, Path], Task]:
    def make(count: int, folder: Path) -> Task:
        path = model_file(folder, [f"B <=> EXIST>={count} x {literal}."])
        expected = {**DEPENDENT, "saturation": count}
        return Task(["check", path], expected, grounding=["counting", str(count)])

    return make


def clause(negate_every: int) -> Callable[[int, Path], Task]:
    def make(count: int, folder: Path) -> Task:
        literals = [
            ("!" if index % negate_every == 0 else "") + f"A({name})"
            for index, name in enumerate(variables(count), 1)
        ]
        text = " v ".join(["B", *literals])
        path = model_file(folder, [f"0.5 {text}", f"0.5 !({text})"])
        is_groundable = count < negate_every and count <= GROUNDED_VARIABLES
        grounding = ["clause", str(count)] if is_groundable else []
        return Task(["check", path], {**DEPENDENT, "saturation": 0}, grounding=grounding)

    return make


def formulas(count: int, folder: Path) -> Task:
    """Pairs of different formulas whose weights add up to a factor of the size."""
    lines = []
    for pair in range(count // 2):
        weight = f"0.{pair + 1}"
        body = f"B ^ A(x) ^ (EXIST>={pair % 50 + 1} y {'!' if pair % 3 else ''}A(y))"
        lines += [f"{weight} {body}", f"{weight} !({body})"]
    return Task(["check", model_file(folder, lines)], DEPENDENT)


def thresholds(count: int, folder: Path) -> Task:
    """A table with a row of its own for each number of true parents."""
    lines = []
    for row in range(count // 2):
        where = f"EXIST={row} x A(x)"
        lines += [f"log(1/{row + 2}) B ^ {where}", f"log({row + 1}/{row + 2}) !B ^ {where}"]
    lines.append(f"log(1/2) EXIST>={count // 2} x A(x)")
    return Task(["check", model_file(folder, lines)], {**DEPENDENT, "saturation": count // 2})


def parents(count: int, folder: Path) -> Task:
    atoms = " ^ ".join(f"A{index}(x)" for index in range(count))
    return Task(["check", model_file(folder, [f"B <=> EXIST x ({atoms})."])], DEPENDENT)


def files(count: int, folder: Path) -> Task:
    paths = [
        model_file(folder, [f"0.{index + 1} B <=> EXIST>={index % 5 + 1} x A(x)"], f"{index}.mln")
        for index in range(count)
    ]
    return Task(["check", *paths], DEPENDENT, certifiable=count == 1)


def epidemic(bound: int, _folder: Path) -> Task:
    inputs = [str(EXAMPLES / "epidemic.pbn"), "--base", str(EXAMPLES / "epidemic-base.mln")]
    return Task(["compile", *inputs, "--at-most", str(bound)], {"exact": True}, certifiable=False)


def node_lines(number: int) -> list[str]:
    """One of five kinds of node, each a child of the one or two before it."""
    last, before = f"N{number - 1}", f"N{max(number - 2, 0)}"
    chance = f"0.{number % 97 + 1:02}"
    if number % 5 == 1:
        child = f"N{number}(x)"
        return [f"P({child} | {last}(x)) = {chance}", f"P({child} | !{last}(x)) = 0.5"]
    if number % 5 == 2:
        return [
            f"P(N{number}(x) | {first}{last}(x), {second}{before}(x)) = {value}"
            for first, second, value in [
                ("", "", chance),
                ("", "!", "0.3"),
                ("!", "", "1"),
                ("!", "!", "0.1"),
            ]
        ]
    aggregator = {3: f"noisy-or({chance})", 4: "at-least(2)", 0: "average"}[number % 5]
    return [f"P(N{number}(x)) = {aggregator} of Knows(x,y) ^ {last}(y)"]


def net(count: int, folder: Path) -> Task:
    lines = ["Knows(person, person)", *(f"N{number}(person)" for number in range(count + 1))]
    for number in range(1, count + 1):
        lines += node_lines(number)
    path = folder / "net.pbn"
    path.write_text("\n".join([*lines, ""]))
    return Task(["compile", str(path)], {"exact": True}, certifiable=False)


def compiled(compilation: Callable[[int, Path], Task]) -> Callable[[int, Path], Task]:
    """The check of what another family compiles."""

    def make(size: int, folder: Path) -> Task:
        path = str(folder / "compiled.mln")
        preparation = [*compilation(size, folder).arguments, "--output", path]
        return Task(["check", path], MATCHING, preparation=preparation)

    return make


FAMILIES: list[Family] = [
    Family("equivalence", [3, 4, 5, 12, 24], equivalence),
    Family("witnesses", [4, 8, 20, 40], witnesses),
    Family("counting", [10, 100, 10_000], counting("A(x)")),
    Family("counting-false", [10_000], counting("!A(x)")),
    Family("clause", [4, 8, 12, 24], clause(1000)),
    Family("clause-mixed", [12, 24], clause(2)),
    Family("formulas", [1000, 10_000, 100_000], formulas),
    Family("thresholds", [1000, 10_000], thresholds),
    Family("parents", [4, 16, 20], parents),
    *WIDE,
    *COUNTING,
    Family("files", [1, 200, 2000], files),
    Family("epidemic-compile", [3, 10], epidemic),
    Family("epidemic-check", [3, 10], compiled(epidemic)),
    Family("net-compile", [100, 1000], net),
    Family("net-check", [100, 1000], compiled(net)),
]
