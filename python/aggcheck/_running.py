"""One call of a command, from its keyword arguments to its result or error."""

import json
import subprocess
from collections.abc import Mapping
from typing import Any

from ._arguments import Arguments
from ._errors import Error, InputError
from ._process import execute
from ._result import UNDECIDED, Result

_BAD_INPUT = 2
_GRACE_SECONDS = 5
_LONGEST_WAIT = 1e6


def _patience(command: str, values: Mapping[str, Any]) -> float | None:
    """When to stop a program that overruns its timeout, which applies to each of a few stages."""
    has_many_questions = command == "expect" or values.get("table")
    timeout = values.get("timeout")
    if timeout is None or has_many_questions or not 0 <= timeout <= _LONGEST_WAIT / 3:
        return None
    return 3 * float(timeout) + _GRACE_SECONDS


def outputs_of(
    command: str, operands: list[str], values: Mapping[str, Any]
) -> tuple[int, str, str]:
    """The exit status and both streams. `operands` names the values that are not flags."""
    with Arguments() as arguments:
        last = [arguments.operand(name, values[name]) for name in operands]
        line = ["aggcheck-verify"] if command == "verify" else ["aggcheck", command]
        for name, value in values.items():
            line += [] if name in operands else arguments.flag(name, value)
        ended = execute(
            [*line, "--", *last],
            arguments.standard_input,
            arguments.descriptors,
            _patience(command, values),
        )
    return ended.returncode, arguments.with_names(ended.stdout), arguments.with_names(ended.stderr)


def _input_error(fields: Mapping[str, Any], report: str) -> InputError:
    message = fields.get("error") or fields.get("reason") or report
    details = {name: fields.get(name) for name in ("hint", "file", "line", "column")}
    return InputError(message, **details, report=report)


def run(command: str, operands: list[str], values: Mapping[str, Any]) -> Result:
    try:
        status, out, err = outputs_of(command, operands, {**values, "json": True})
    except subprocess.TimeoutExpired:
        return _given_up(command, "the timeout was reached", "timeout")
    if status == UNDECIDED and not out:
        return _given_up(command, err.strip(), "internal error")
    if not 0 <= status <= UNDECIDED or (not out and status != _BAD_INPUT):
        raise Error(f"{command} ended with status {status} and no answer\n{err}".strip())
    fields = json.loads(out or "{}")
    # One entry of `expect` can be bad input by itself.
    causes = [entry["cause"] for entry in fields.get("results", []) if "cause" in entry]
    if causes or status == _BAD_INPUT:
        raise _input_error(causes[0] if causes else fields, err.rstrip())
    return Result(command, status, fields, err)


def _given_up(command: str, reason: str, limit: str) -> Result:
    fields = {"schema": 1, "verdict": "undecided", "reason": reason, "limit": limit}
    return Result(command, UNDECIDED, fields)
