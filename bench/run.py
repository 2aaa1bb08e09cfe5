"""Times aggcheck and its peers as whole processes, checks every answer, and prints a table."""

import argparse
import json
import math
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from coq import coq_times
from families import FAMILIES
from tasks import Family, Task

TIMED_OUT = 124
SOLVERS: dict[str, list[str]] = {"z3": ["z3"], "cvc5": ["cvc5", "--finite-model-find"]}
COLUMNS = ["family", "size", "aggcheck", "memory", "verify", *SOLVERS, "grounding"]


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int
    output: str


def timed(command: list[str]) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return Run(time.perf_counter() - start, done.returncode, done.stdout)


def fastest(command: list[str], repeats: int) -> Run:
    return min((timed(command) for _ in range(repeats)), key=lambda run: run.seconds)


def peak_megabytes(command: list[str]) -> int:
    """GNU time measures the child alone; a child of Python would inherit Python's peak."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, check=False)
    return round(int(done.stderr.split()[-1]) / 1024)


def require(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(f"bench: wrong answer: {message}")


def check_answers(task: Task, run: Run) -> None:
    has_answered = run.status == task.status and run.output != ""
    require(has_answered, f"status {run.status}: {run.output[:300]}")
    for line in run.output.splitlines():
        report = json.loads(line)
        fields = report["rows"][0] if "rows" in report else report
        for name, value in task.expected.items():
            found = fields.get(name)
            are_floats = isinstance(found, float) and isinstance(value, float)
            agrees = math.isclose(found, value) if are_floats else found == value
            require(agrees, f"{name} is {found}, not {value}")


class Bench:
    def __init__(self, build: Path, repeats: int, patience: int) -> None:
        self.build = build
        self.repeats = repeats
        self.patience = patience
        # A peer that ran out of time is spared the larger sizes of that family.
        self.given_up: set[tuple[str, str]] = set()

    def peer(self, family: Family, name: str, command: list[str], answer: str) -> str:
        if (family.name, name) in self.given_up or self.patience == 0:
            return ""
        run = timed(["timeout", str(self.patience), *command])
        if run.status == TIMED_OUT:
            self.given_up.add((family.name, name))
            return f"> {self.patience} s"
        require(run.output.strip() == answer, f"{name} says {run.output!r}")
        return f"{run.seconds:.3f} s"

    def verification(self, command: list[str], folder: Path) -> str:
        certificate = str(folder / "certificate.json")
        timed([*command, "--certificate", certificate])
        run = fastest([str(self.build / "aggcheck-verify"), certificate], self.repeats)
        require(run.status == 0, f"the certificate is not accepted: {run.output}")
        return f"{run.seconds:.3f} s"

    def row(self, family: Family, size: int, folder: Path) -> dict[str, str]:
        task = family.make(size, folder)
        if task.preparation:
            done = timed([str(self.build / "aggcheck"), *task.preparation])
            require(done.status == 0, f"status {done.status} while writing the input")
        command = [str(self.build / "aggcheck"), *task.arguments, "--json"]
        run = fastest(command, self.repeats)
        check_answers(task, run)
        row = {"family": family.name, "size": f"{size:,}", "aggcheck": f"{run.seconds:.3f} s"}
        row["memory"] = f"{peak_megabytes(command)} MB"
        if task.certifiable:
            row["verify"] = self.verification(command, folder)
        if task.has_smt2:
            script = str(folder / "question.smt2")
            timed([*command, "--smt2", script])
            for name, solver in SOLVERS.items():
                row[name] = self.peer(family, name, [*solver, script], "unsat")
        if task.grounding:
            grounder = [str(self.build / "bench" / "aggcheck-ground"), *task.grounding]
            row["grounding"] = self.peer(family, "grounding", grounder, "no counterexample")
        return row


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    names = [family.name for family in FAMILIES] + ["coq"]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--only", choices=names, action="append", help="run this family only")
    parser.add_argument("--repeats", type=int, default=3, help="report the fastest of this many")
    parser.add_argument("--patience", type=int, default=10, help="seconds for a peer; 0 for none")
    options = parser.parse_args()
    bench = Bench(options.build, options.repeats, options.patience)
    print_row(COLUMNS)
    print_row(["---"] + ["--:"] * (len(COLUMNS) - 1))
    for family in FAMILIES:
        for size in family.sizes if family.name in (options.only or names) else []:
            with tempfile.TemporaryDirectory() as folder:
                row = bench.row(family, size, Path(folder))
            print_row([row.get(column, "") for column in COLUMNS])
    if "coq" in (options.only or names):
        print()
        print_row(["Coq checks", "time"])
        print_row(["---", "--:"])
        for name, seconds in coq_times(options.build / "aggcheck").items():
            print_row([name, f"{seconds:.1f} s"])


if __name__ == "__main__":
    main()
