"""aggcheck's commands as functions. A `str` is a file's text, and a `Path` is a file."""

from ._commands import (
    check,
    classify,
    compile,
    equiv,
    eval,
    expect,
    explain,
    export,
    marginal,
    marginal_equivalence,
    normalize,
    projective,
    repair,
    rlr,
    score,
    synthesize,
    verify,
    version,
)
from ._errors import Error, InputError, UndecidedError
from ._records import Record
from ._result import Result

__all__ = [
    "Error",
    "InputError",
    "Record",
    "Result",
    "UndecidedError",
    "check",
    "classify",
    "compile",
    "equiv",
    "eval",
    "expect",
    "explain",
    "export",
    "marginal",
    "marginal_equivalence",
    "normalize",
    "projective",
    "repair",
    "rlr",
    "score",
    "synthesize",
    "verify",
    "version",
]
