"""One function for each command. Its keywords are the command's flags, which `--help` describes."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ._arguments import Counts, Names, Number, Settings, Sizes, Source, is_run_of_sizes
from ._errors import InputError
from ._process import execute
from ._result import Result
from ._running import outputs_of, run


def compile(
    spec: Source,
    *,
    base: Source | None = None,
    at_most: int | None = None,
    epsilon: Number | None = None,
    allow_hidden: bool = False,
    allow_order: bool = False,
    allow_size_weights: bool = False,
    output: Path | None = None,
    to: str | None = None,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """A `model` that is proved to meet a specification or a Bayes net."""
    return run("compile", ["spec"], locals())


def synthesize(
    aggregator: str,
    *,
    epsilon: Number | None = None,
    allow_hidden: bool = False,
    allow_order: bool = False,
    allow_size_weights: bool = False,
    output: Path | None = None,
    dialect: str | None = None,
    timeout: float | None = None,
) -> Result:
    """A `model` that encodes an aggregator, such as "noisy-or(0.3)", without a side effect."""
    return run("synthesize", ["aggregator"], locals())


def classify(
    aggregator: str | None = None, *, table: bool = False, timeout: float | None = None
) -> Result:
    """Can the aggregator be encoded without a side effect? `table` gives `rows` of usual ones."""
    return run("classify", [] if aggregator is None else ["aggregator"], locals())


def rlr(
    model: Source,
    *,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """Reads weighted formulas as relational logistic regression, and classifies it."""
    return run("rlr", ["model"], locals())


def check(
    model: Source,
    *,
    spec: Source | None = None,
    tolerance: Number | None = None,
    size: Sizes | None = None,
    solve: Names = (),
    certificate: Path | None = None,
    coq: Path | None = None,
    base: Source | None = None,
    split: bool = False,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """Does the model add its children without changing the rest, at every size?"""
    return run("check", ["model"], locals())


def repair(
    model: Source,
    *,
    epsilon: Number | None = None,
    allow_hidden: bool = False,
    allow_order: bool = False,
    allow_size_weights: bool = False,
    output: Path | None = None,
    to: str | None = None,
    base: Source | None = None,
    split: bool = False,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """A `model` with the same conditional distribution and no side effect."""
    return run("repair", ["model"], locals())


def equiv(
    old: Source,
    new: Source,
    *,
    conditional: bool = False,
    formulas: bool = False,
    smt2: Path | bool = False,
    certificate: Path | None = None,
    coq: Path | None = None,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """Do two models, or with `formulas` two formulas, mean the same at every size?"""
    values = dict(locals())
    if not formulas:
        return run("equiv", ["old", "new"], values)
    values["first"], values["second"] = values.pop("old"), values.pop("new")
    return run("equiv", ["first", "second"], values)


def expect(
    expectations: Source, *, unweighted: bool = False, timeout: float | None = None
) -> Result:
    """Runs a file of rewrites and checks, each with its expected verdict."""
    return run("expect", ["expectations"], locals())


def marginal(
    model: Source,
    *,
    query: str,
    given: Names = (),
    evidence: Source | None = None,
    closed: Names = (),
    size: Sizes | None = None,
    csv: bool = False,
    plot: Path | None = None,
    partition: bool = False,
    frequency: Number | None = None,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The probability of `query`, in `rows` with one for each size."""
    values = {**locals(), "csv": False, "plot": None}
    result = _with_plot(values, plot)
    if not csv:
        return result
    _, table, _ = outputs_of("marginal", ["model"], {**values, "csv": True})
    return replace(result, json={**result.json, "csv": table})


def _with_plot(values: dict[str, Any], plot: Path | None) -> Result:
    if plot is not None:
        result = run("marginal", ["model"], {**values, "plot": plot})
        # After a limit nothing is drawn, and the file may be an older one.
        drawn = None if "limit" in result.json else Path(plot).read_text("utf-8")
        return replace(result, plot=drawn)
    if is_run_of_sizes(values["size"]):
        # Some tables have no plot, such as those with parameters. Other errors come again below.
        with suppress(InputError), tempfile.TemporaryDirectory() as folder:
            return _with_plot(values, Path(folder, "plot.svg"))
    return run("marginal", ["model"], values)


def marginal_equivalence(
    model: Source,
    *,
    query: str,
    solve: str | None = None,
    size: Sizes | None = None,
    frequency: Number | None = None,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """Does the marginal of `query` equal its class-level value at every size?"""
    return run("marginal-equivalence", ["model"], locals())


def projective(
    model: Source,
    *,
    population: str | None = None,
    certificate: Path | None = None,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """Does the model give the same probabilities at every size?"""
    return run("projective", ["model"], locals())


def score(
    model: Source,
    *,
    db: Source,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The `frequencies` of a database beside the model's `marginals`."""
    return run("score", ["model"], locals())


def explain(
    model: Source,
    *,
    format: str | None = None,
    short: bool = False,
    output: Path | None = None,
    base: Source | None = None,
    split: bool = False,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The derivation of the verdict, as a `document`: HTML by default, LaTeX if `short`."""
    if format is None and output is None and not short:
        format = "html"
    return run("explain", ["model"], locals())


def eval(
    model: Source,
    *,
    counts: Counts | None = None,
    of: str | None = None,
    base: Source | None = None,
    split: bool = False,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The exact factors and the child's `probability` at some counts."""
    return run("eval", ["model"], locals())


def normalize(
    model: Source,
    *,
    to_mln: bool = False,
    output: Path | None = None,
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The `model` in distinct-individual form, or with `to_mln` as an ordinary MLN."""
    return run("normalize", ["model"], locals())


def export(
    model: Source,
    *,
    to: str,
    output: Path | None = None,
    child: Names = (),
    hidden: Names = (),
    set: Settings | None = None,
    fixed: Names = (),
    dialect: str | None = None,
    unweighted: bool = False,
    timeout: float | None = None,
) -> Result:
    """The same `model` for another tool."""
    return run("export", ["model"], locals())


def verify(proof: Source, *, dot: bool = False, timeout: float | None = None) -> Result:
    """Checks a certificate with aggcheck-verify."""
    return run("verify", ["proof"], locals())


def version() -> str:
    """The version of the programs that the functions run."""
    return execute(["aggcheck", "--version"]).stdout.split()[-1]
