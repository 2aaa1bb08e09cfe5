"""The benchmark's families for the counter."""

import math
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Callable

from tasks import EXAMPLES, Family, Task, model_file, text_file


def marginal(size: int, folder: Path) -> Task:
    """Flipping every A and B maps the model to itself, so the marginal is one half."""
    lines = ["0.01 A(x) ^ A(y) ^ B", "0.01 !A(x) ^ !A(y) ^ !B"]
    arguments = ["marginal", model_file(folder, lines), "--query", "A", "--size", str(size)]
    return Task(arguments, {"probability": 0.5}, certifiable=False)


def marginal_task(folder: Path, lines: list[str], asked: list[str], answer: float) -> Task:
    arguments = ["marginal", text_file(folder, lines), *asked]
    return Task(arguments, {"probability": answer}, certifiable=False)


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
    evidence = []
    odds = 1 / 4
    for word in range(count):
        in_spam, in_other = 3 + word % 5, 3 + (word + 2) % 5
        for label, tenths in [("Spam", in_spam), ("!Spam", in_other)]:
            lines.append(f"log({tenths}/10) {label} ^ W{word}")
            lines.append(f"log({10 - tenths}/10) {label} ^ !W{word}")
        evidence.append(f"W{word}" if word % 2 else f"!W{word}")
        odds *= in_spam / in_other if word % 2 else (10 - in_spam) / (10 - in_other)
    asked = ["--query", "Spam", "--evidence", text_file(folder, evidence, "words.db")]
    return marginal_task(folder, lines, asked, odds / (1 + odds))


def noisy_or(count: int, folder: Path) -> Task:
    """The chance of the first cause, given the alarm."""
    lines = []
    for cause in range(count):
        lines += [f"log(1/{cause + 19}) Fault{cause}", f"log(4) Passes{cause}"]
    causes = " v ".join(f"(Fault{cause} ^ Passes{cause})" for cause in range(count))
    lines.append(f"Alarm <=> {causes}.")
    others_quiet = math.prod(1 - 0.8 / (cause + 20) for cause in range(1, count))
    answer = (1 - 0.2 * others_quiet) / 20 / (1 - 0.96 * others_quiet)
    return marginal_task(folder, lines, ["--query", "Fault0", "--given", "Alarm"], answer)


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


def score(students: int, folder: Path) -> Task:
    """Ten students to a course, each of whom takes one course in ten. Every marginal is a half."""
    courses = students // 10
    lines = [f"{'' if student % 3 else '!'}Smart(S{student})" for student in range(students)]
    lines += [f"{'' if course % 2 else '!'}Hard(C{course})" for course in range(courses)]
    for student, course in product(range(students), range(courses)):
        if (student * student + course) % 10 == 0:
            lines.append(f"Takes(S{student},C{course})")
    net = str(EXAMPLES / "nets" / "average.pbn")
    arguments = ["score", net, "--db", text_file(folder, lines, "school.db")]
    atoms = students + courses + students * courses
    return Task(arguments, {"mll": atoms * math.log(1 / 2)}, certifiable=False)


def projective(count: int, folder: Path) -> Task:
    """For each of several traits, a mutual relation that is likelier between those who agree."""
    lines = []
    for trait in range(count):
        related = f"R{trait}(x,y)"
        lines += [f"{related} => R{trait}(y,x).", f"0.3 A{trait}(x)"]
        lines.append(f"0.5 {related} <=> (A{trait}(x) <=> A{trait}(y))")
    return Task(["projective", text_file(folder, lines)], {"verdict": "projective"})


COUNTING: list[Family] = [
    Family("marginal", [1000, 1_000_000], marginal),
    Family("net", [100, 1000], banded_net(2, [1, 3, 6])),
    Family("many-valued", [37], banded_net(4, [1, 4])),
    Family("naive-bayes", [300, 3000], naive_bayes),
    Family("noisy-or", [200, 2000], noisy_or),
    Family("friends", [100, 200, 1_000_000], even_marginal(SMOKERS)),
    Family("nobody-alone", [100, 300], even_marginal([*SMOKERS, "EXIST y F(x,y)."])),
    Family("four-kinds", [30, 100, 300], even_marginal(FOUR_KINDS)),
    Family("score", [500, 5000], score),
    Family("projective", [1, 100], projective),
]
