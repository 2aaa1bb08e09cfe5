"""Bad input, and programs that are missing, crash or never end."""

import os
import pickle
import signal
import tempfile
from pathlib import Path

import pytest

import aggcheck
from aggcheck import _running

OR = "B <=> EXIST x A(x)."


def error_of(function, *operands, **flags):
    with pytest.raises(aggcheck.InputError) as caught:
        function(*operands, **flags)
    return caught.value


def test_an_error_has_its_place_and_hint():
    error = error_of(aggcheck.check, "A(person)\n1 A(x) ^ ^ B")
    assert (error.file, error.line, error.column) == ("<model>", 2, 10)
    assert str(error).startswith(f"<model>:2:10: error: {error.message}")
    assert str(error).endswith(f"hint: {error.hint}")
    copy = pickle.loads(pickle.dumps(error))
    assert (vars(copy), str(copy)) == (vars(error), str(error))


def test_an_error_names_the_text_or_file():
    assert error_of(aggcheck.check, OR, base="1 ^").file == "<base>"
    assert error_of(aggcheck.equiv, OR, "1 ^").file == "<new>"
    missing = error_of(aggcheck.check, Path("missing.mln"))
    assert (missing.file, missing.line) == ("missing.mln", None)


def test_a_file_name_in_a_str_gets_a_hint():
    assert "Path('model.mln')" in error_of(aggcheck.check, "model.mln").hint
    assert "Path(" in error_of(aggcheck.check, "my models/or.mln").hint
    assert aggcheck.equiv("1 P // as in model.mln", "1 P")


def test_bad_arguments():
    assert "--dialect" in error_of(aggcheck.check, OR, dialect="klingon").message
    assert "--timeout" in error_of(aggcheck.check, OR, timeout=-1).message
    assert error_of(aggcheck.verify, "{}", timeout=-1).message.endswith("a number of seconds")
    assert error_of(aggcheck.marginal, OR, query="-h", size=1).file == "--query"
    assert error_of(aggcheck.marginal, OR, query="C", size=range(1, 3)).file == "--query"
    assert (
        "range(1, 9, 2)" in error_of(aggcheck.marginal, OR, query="B", size=range(1, 9, 2)).message
    )
    assert error_of(aggcheck.check, "#param w\nw B ^ A(x)", set={"w": float("nan")}).hint
    assert "not a certificate" in str(error_of(aggcheck.verify, "{}"))
    assert "list" in error_of(aggcheck.marginal, OR, query="B", size=[1, 10]).message
    with pytest.raises(TypeError, match="model must be a str or a Path, not bytes"):
        aggcheck.check(OR.encode())


def test_a_bad_entry_of_expect_has_its_place_and_hint():
    error = error_of(aggcheck.expect, "\nequivalent formulas: bad\n old P ^ ^\n new P")
    assert (error.file, error.line, error.column) == ("<expectations>", 3, 10)
    assert error.hint


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a shell script in the place of aggcheck."""

    def install(script):
        Path("aggcheck").write_text(f"#!/bin/sh\necho $$ >pid\n{script}\n")
        Path("aggcheck").chmod(0o755)

    Path("temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return install


def assert_nothing_is_left():
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)
    assert not list(Path("temporary").iterdir())


def test_an_interrupt_leaves_nothing(stand_in):
    # A process in the background may have inherited an ignored SIGINT.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    stand_in("cat >/dev/null; kill -INT $PPID; exec sleep 100")
    with pytest.raises(KeyboardInterrupt):
        aggcheck.marginal(OR, query="B", evidence="A(Ann)", size=range(1, 5))
    signal.signal(signal.SIGINT, previous)
    assert_nothing_is_left()


def test_a_program_that_overruns_its_timeout_is_stopped(stand_in, monkeypatch):
    stand_in("exec sleep 100")
    monkeypatch.setattr(_running, "_GRACE_SECONDS", 1)
    result = aggcheck.check(OR, base="1 A(x)", timeout=0)
    assert (result.undecided, result.limit) == (True, "timeout")
    assert_nothing_is_left()


@pytest.mark.parametrize("script", ["kill -KILL $$", "exit 1", "exit 0", "exit 127"])
def test_a_crash_is_no_answer(stand_in, script):
    stand_in(script)
    with pytest.raises(aggcheck.Error, match="no answer"):
        aggcheck.check(OR)


def test_a_missing_program(monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(aggcheck.Error, match="none on PATH"):
        aggcheck.check(OR)
