"""The benchmark's families: inputs of growing size whose answers are known."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations, product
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


@dataclass(frozen=True)
class Family:
    name: str
    sizes: list[int]
    make: Callable[[int, Path], Task]


DEPENDENT: dict[str, object] = {"verdict": "dependent"}
MATCHING: dict[str, object] = {**DEPENDENT, "matches_spec": "yes"}
EXAMPLES: Path = Path(__file__).resolve().parent.parent / "examples"
# The grounding oracle's formulas have at most this many variables.
GROUNDED_VARIABLES: int = 10


def model_file(folder: Path, lines: list[str], name: str = "model.mln") -> str:
    path = folder / name
    path.write_text("\n".join(["A(person)", "B", *lines, ""]))
    return str(path)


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


def marginal(size: int, folder: Path) -> Task:
    """Flipping every A and B maps the model to itself, so the marginal is one half."""
    lines = ["0.01 A(x) ^ A(y) ^ B", "0.01 !A(x) ^ !A(y) ^ !B"]
    arguments = ["marginal", model_file(folder, lines), "--query", "A", "--size", str(size)]
    return Task(arguments, {"probability": 0.5}, certifiable=False)


def marginal_task(folder: Path, lines: list[str], asked: list[str], answer: float) -> Task:
    path = folder / "model.mln"
    path.write_text("\n".join([*lines, ""]))
    return Task(["marginal", str(path), *asked], {"probability": answer}, certifiable=False)


def banded_net(values: int, lags: list[int]) -> Callable[[int, Path], Task]:
    """Each node's parents stand `lags` places before it, so the width is the largest lag."""

    def literal(node: int, value: int) -> str:
        return f"N{node}(V{value})" if values > 2 else f"{'' if value else '!'}N{node}"

    def shares(node: int, row: tuple[int, ...]) -> list[int]:
        mixed = node + sum((place + 2) * value for place, value in enumerate(row))
        return [1 + (mixed + 3) * (value + 1) % 7 for value in range(values)]

    def make(count: int, folder: Path) -> Task:
        lines = []
        if values > 2:
            lines.append(f"value = {{{', '.join(f'V{value}' for value in range(values))}}}")
            lines += [f"N{node}(value!)" for node in range(count)]
        # The joint distribution of the latest nodes, the newest first.
        latest: dict[tuple[int, ...], float] = {(): 1.0}
        for node in range(count):
            present = [lag for lag in lags if lag <= node]
            for row in product(range(values), repeat=len(present)):
                parts = shares(node, row)
                where = [literal(node - lag, value) for lag, value in zip(present, row)]
                for value, part in enumerate(parts):
                    cell = " ^ ".join([*where, literal(node, value)])
                    lines.append(f"log({part}/{sum(parts)}) {cell}")
            following: dict[tuple[int, ...], float] = defaultdict(float)
            for state, chance in latest.items():
                parts = shares(node, tuple(state[lag - 1] for lag in present))
                for value, part in enumerate(parts):
                    following[(value, *state)[: max(lags)]] += chance * part / sum(parts)
            latest = following
        answer = sum(chance for state, chance in latest.items() if state[0] == 1)
        return marginal_task(folder, lines, ["--query", literal(count - 1, 1)], answer)

    return make


def naive_bayes(count: int, folder: Path) -> Task:
    """Every second word is observed to occur, and the others not to."""
    lines = ["log(1/4) Spam"]
    odds = 1 / 4
    for word in range(count):
        in_spam, in_other = 3 + word % 5, 3 + (word + 2) % 5
        for label, tenths in [("Spam", in_spam), ("!Spam", in_other)]:
            lines.append(f"log({tenths}/10) {label} ^ W{word}")
            lines.append(f"log({10 - tenths}/10) {label} ^ !W{word}")
        lines.append(f"W{word}." if word % 2 else f"!W{word}.")
        odds *= in_spam / in_other if word % 2 else (10 - in_spam) / (10 - in_other)
    return marginal_task(folder, lines, ["--query", "Spam"], odds / (1 + odds))


def noisy_or(count: int, folder: Path) -> Task:
    """The chance of the first cause, given the alarm."""
    lines = []
    for cause in range(count):
        lines += [f"log(1/{cause + 19}) Fault{cause}", f"log(4) Passes{cause}"]
    causes = " v ".join(f"(Fault{cause} ^ Passes{cause})" for cause in range(count))
    lines += [f"Alarm <=> {causes}.", "Alarm."]
    others_quiet = math.prod(1 - 0.8 / (cause + 20) for cause in range(1, count))
    answer = (1 - 0.2 * others_quiet) / 20 / (1 - 0.96 * others_quiet)
    return marginal_task(folder, lines, ["--query", "Fault0"], answer)


def even_marginal(lines: list[str]) -> Callable[[int, Path], Task]:
    """Friendship is mutual, and flipping every A maps the model to itself."""

    def make(size: int, folder: Path) -> Task:
        path = model_file(folder, ["!F(x,x).", "F(x,y) => F(y,x).", *lines])
        arguments = ["marginal", path, "--query", "A", "--size", str(size)]
        return Task(arguments, {"probability": 0.5}, certifiable=False)

    return make


SMOKERS: list[str] = ["2.7 F(x,y) ^ A(x) => A(y)"]
FOUR_KINDS: list[str] = [
    "G(x,y) => G(y,x).",
    "0.02 F(x,y) ^ A(x) => A(y)",
    "0.03 G(x,y) ^ C(x) => C(y)",
    "0.01 F(x,y) ^ G(x,y) ^ C(x)",
]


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
                ("", "", chance), ("", "!", "0.3"), ("!", "", "1"), ("!", "!", "0.1")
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
    Family("marginal", [1000, 1_000_000], marginal),
    Family("net", [100, 1000], banded_net(2, [1, 3, 6])),
    Family("many-valued", [37], banded_net(4, [1, 4])),
    Family("naive-bayes", [300, 3000], naive_bayes),
    Family("noisy-or", [200, 2000], noisy_or),
    Family("friends", [100, 200, 1_000_000], even_marginal(SMOKERS)),
    Family("nobody-alone", [100, 300], even_marginal([*SMOKERS, "EXIST y F(x,y)."])),
    Family("four-kinds", [30, 100, 300], even_marginal(FOUR_KINDS)),
    Family("files", [1, 200, 2000], files),
    Family("epidemic-compile", [3, 10], epidemic),
    Family("epidemic-check", [3, 10], compiled(epidemic)),
    Family("net-compile", [100, 1000], net),
    Family("net-check", [100, 1000], compiled(net)),
]
