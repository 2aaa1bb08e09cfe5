"""The benchmark's families of models with many predicates, values or names."""

import math
import random
from itertools import product
from pathlib import Path

from tasks import DEPENDENT, Family, Task, text_file


def net_with_typo(nodes: int, folder: Path) -> Task:
    """A child's parents are three of the six nodes before it. One late row sums to 1.01."""
    draws = random.Random(1)
    lines = ["#child " + ", ".join(f"C{node}" for node in range(2, nodes))]
    for node in range(2, nodes):
        earlier = range(max(0, node - 6), node)
        parents = sorted(draws.sample(earlier, min(3, len(earlier))))
        for row, signs in enumerate(product(["!", ""], repeat=len(parents))):
            given = " ^ ".join(f"{sign}C{parent}" for sign, parent in zip(signs, parents))
            true = draws.randint(5, 94)
            false = 100 - true + (node == nodes - 2 and row == 1)
            lines.append(f"log(0.{true:02}) {given} ^ C{node}")
            lines.append(f"log(0.{false:02}) {given} ^ !C{node}")
    return Task(["check", text_file(folder, lines)], {"verdict": "not-dependent"}, status=1)


def many_values(values: int, folder: Path) -> Task:
    """A child with one row for each value of a functional parent."""
    members = ", ".join(f"K{value}" for value in range(values))
    lines = ["#child B", "Kind(person, kind!)", "B(person)", f"kind = {{{members}}}"]
    for value in range(values):
        lines.append(f"log({value + 1}/{values + 1}) Kind(x,K{value}) ^ B(x)")
        lines.append(f"log({values - value}/{values + 1}) Kind(x,K{value}) ^ !B(x)")
    return Task(["check", text_file(folder, lines)], DEPENDENT)


def named_people(people: int, folder: Path) -> Task:
    """A general rule, and a weight of its own for each named person."""
    lines = ["#child B", "A(person)", "B(person)", "0.5 A(x) <=> B(x)"]
    for person in range(people):
        lines.append(f"{(person + 1) / 1000} A(P{person}) <=> B(P{person})")
    return Task(["check", text_file(folder, lines)], DEPENDENT)


def broken_children(children: int, folder: Path) -> Task:
    """Naive Bayes in which no child is normalised."""
    lines = ["#child " + ", ".join(f"F{child}" for child in range(children))]
    for child in range(children):
        lines.append(f"{0.3 + 0.007 * child:.3f} F{child}(x) ^ C(x)")
        lines.append(f"{-0.2 - 0.003 * child:.3f} F{child}(x) ^ !C(x)")
    return Task(["repair", text_file(folder, lines)], {"repaired": True}, certifiable=False)


def rounded_net(nodes: int, folder: Path) -> Task:
    """Each node but the first has a table over up to three earlier ones, with six digits."""
    lines = ["#child " + ", ".join(f"N{node}" for node in range(1, nodes))]
    for node in range(1, nodes):
        parents = [node - lag for lag in (1, 2, 5) if lag <= node]
        for row, signs in enumerate(product(["!", ""], repeat=len(parents))):
            chance = (5 + (37 * node + 53 * row) % 90) / 100
            given = " ^ ".join(f"{sign}N{parent}" for sign, parent in zip(signs, parents))
            lines.append(f"{math.log(chance):.6f} {given} ^ N{node}")
            lines.append(f"{math.log(1 - chance):.6f} {given} ^ !N{node}")
    arguments = ["check", text_file(folder, lines), "--tolerance", "0.001"]
    return Task(arguments, {"verdict": "within-tolerance"}, certifiable=False)


WIDE: list[Family] = [
    Family("net-typo", [60], net_with_typo),
    Family("values", [200], many_values),
    Family("names", [1000], named_people),
    Family("repair", [30, 300], broken_children),
    Family("tolerance", [30, 100, 300], rounded_net),
]
