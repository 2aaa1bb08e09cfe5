"""Finding the programs and running them."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ._errors import Error


def locate(program: str) -> str:
    """The program inside the package, or else the one on PATH."""
    found = shutil.which(Path(__file__).parent / "bin" / program) or shutil.which(program)
    if found is None:
        raise Error(f"this package was installed without {program}, and there is none on PATH")
    return str(found)


def execute(
    command: Sequence[str],
    standard_input: bytes = b"",
    descriptors: Sequence[int] = (),
    patience: float | None = None,
) -> subprocess.CompletedProcess[str]:
    """Runs a program to its end. It does not outlive the call, whatever is raised."""
    with subprocess.Popen(
        [locate(command[0]), *command[1:]],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pass_fds=descriptors,
    ) as process:
        try:
            streams = process.communicate(standard_input, patience)
        finally:
            # Unlike a kill, this lets the program finish a file that it has begun to write.
            process.terminate()
            process.wait()
    out, err = (stream.decode(errors="replace") for stream in streams)
    return subprocess.CompletedProcess(command, process.returncode, out, err)
