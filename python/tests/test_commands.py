"""Each command through its function, and Python's values as arguments."""

import inspect
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import aggcheck

OR = "B <=> EXIST x A(x)."
LOGISTIC = "log(2) B ^ A(x)"
WEIGHTED = "#param w\nw B ^ A(x)"


def help_of(*command):
    return subprocess.run([*command, "--help"], capture_output=True, text=True, check=True).stdout


COMMANDS = re.findall(r"^  ([a-z][a-z-]+)  +[A-Z]", help_of("aggcheck"), re.MULTILINE)


def test_every_command_has_a_function():
    functions = {name for name in aggcheck.__all__ if name.islower()} - {"verify", "version"}
    assert functions == {command.replace("-", "_") for command in COMMANDS}


@pytest.mark.parametrize("command", [*COMMANDS, "verify"])
def test_every_flag_has_a_keyword(command):
    text = help_of("aggcheck-verify") if command == "verify" else help_of("aggcheck", command)
    flags = set(re.findall(r"^  --([a-z0-9-]+)", text, re.MULTILINE))
    keywords = inspect.signature(getattr(aggcheck, command.replace("-", "_"))).parameters
    assert "timeout" in flags
    assert not {flag.replace("-", "_") for flag in flags} - {"json", "version", *keywords}


def test_specify_compile_check_prove():
    spec, base = "P(B) = noisy-or(0.3) of A(x)", "A(person)\n-0.5 A(x)"
    model = aggcheck.compile(spec, base=base).model
    assert aggcheck.check(model, certificate=Path("proof.json")).matches_spec == "yes"
    assert aggcheck.verify(Path("proof.json")).verdict == "dependent"
    assert aggcheck.verify(Path("proof.json").read_text(), dot=True).dot.startswith("digraph")


def test_a_forged_certificate_is_false():
    aggcheck.check(OR, certificate=Path("proof.json"))
    forged = aggcheck.verify(Path("proof.json").read_text().replace("<=>", "=>"))
    assert forged.result == "invalid"
    assert not forged


def test_building():
    assert aggcheck.check(aggcheck.synthesize("noisy-or(0.3)", allow_hidden=True).model)
    assert not aggcheck.synthesize("noisy-or(0.3)", epsilon=1e-2).exact
    assert not aggcheck.synthesize("xor")
    assert aggcheck.classify("-n1/n + 1").with_hidden == "exact"
    assert aggcheck.rlr("-1 A(x)").polynomial == "-n1"


def test_mending_and_rewriting(examples):
    assert aggcheck.check(aggcheck.repair(examples / "smokers-broken.mln").model)
    assert aggcheck.equiv(OR, aggcheck.normalize(OR).model)
    assert "?x" in aggcheck.export(OR, to="pracmln", output=Path("out.mln")).model
    assert aggcheck.equiv(Path("out.mln"), Path("out.mln"))
    assert aggcheck.equiv(OR, "B <=> FORALL x A(x).").smallest_size == 2
    assert aggcheck.equiv("!(EXIST x A(x))", "FORALL x !A(x)", formulas=True)
    assert "(check-sat)" in aggcheck.equiv("P", "Q", formulas=True, smt2=True).smt2
    assert aggcheck.expect("different formulas: the converse\n old P => Q\n new Q => P").passed == 1


def test_asking(examples):
    assert not aggcheck.projective(LOGISTIC)
    assert aggcheck.score("0 A(x)", db="A(Ann)\n!A(Bob)").frequencies.A == 0.5
    assert aggcheck.marginal_equivalence(examples / "nets/average.pbn", query="Hard")
    assert (
        aggcheck.marginal(OR, query="B", size=3, given=["!A(Ann)", "!A(Bob)"]).rows[0].exact
        == "1/2"
    )
    assert aggcheck.marginal(OR, query="B", size=3, evidence="!A(Ann)").rows[0].exact == "3/4"
    assert "7/8" in aggcheck.marginal(OR, query="B", size=3, csv=True).csv


def test_an_explanation_in_each_format():
    assert aggcheck.explain(OR).document.startswith("<!DOCTYPE html>")
    assert "\\begin" in aggcheck.explain(OR, short=True).document
    text = aggcheck.explain(OR, format="text")
    assert text.document.rstrip() in str(text)


@pytest.mark.parametrize("counts", [(3, 2), "3,2", {"!A": 3, "A": 2}])
def test_counts(counts):
    assert aggcheck.eval(LOGISTIC, counts=counts).exact_probability in ("4/5", "0.8")


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (-2, "-2"),
        (Fraction(-1, 3), "-1/3"),
        (Decimal("1.00000000000000000000001E+1"), "10.0000000000000000000001"),
        (0.1, "1/10"),
        (-1e-7, "-1/10000000"),
        ("-log(2)", "log(1/2)"),
    ],
)
def test_weights_are_exact(value, written):
    assert aggcheck.equiv(WEIGHTED, f"({written}) B ^ A(x)", set={"w": value})


def test_a_rounded_weight_is_another_weight():
    assert not aggcheck.equiv(WEIGHTED, LOGISTIC, set={"w": 0.6931471805599453})


def test_a_solution_can_be_set():
    (solution,) = aggcheck.check(WEIGHTED, solve=["w"]).solutions
    assert aggcheck.check(WEIGHTED, set=solution)


@pytest.mark.parametrize("name", ["-", "--json", "-x.mln", "[a]", "a b=c,d.mln"])
def test_a_path_is_never_a_flag(name):
    Path(name).write_text("1 A(x)")
    assert aggcheck.equiv(Path(name), "1 A(x)")
    assert aggcheck.check(OR, base=Path(name))
    aggcheck.normalize(OR, output=Path(name))
    assert "B" in Path(name).read_text()


def test_texts_include_from_the_working_directory_and_files_from_their_own():
    Path("sub").mkdir()
    Path("part.mln").write_text("1 A(x)")
    Path("sub/part.mln").write_text("2 A(x)")
    text = '#include "part.mln"'
    Path("sub/model.mln").write_text(text)
    assert aggcheck.equiv(text, "1 A(x)")
    assert aggcheck.equiv("1 A(x)", text)
    assert aggcheck.equiv(Path("sub/model.mln"), "2 A(x)")


def test_threads():
    with ThreadPoolExecutor(4) as pool:
        same = pool.map(lambda n: bool(aggcheck.equiv("1 A(x)", f"{n % 2} A(x)")), range(8))
    assert list(same) == [False, True] * 4
