"""Times Coq: the library once, on one core, and then the proofs of some examples."""

import subprocess
import tempfile
import time
from pathlib import Path

from tasks import EXAMPLES

MODELS: list[str] = ["or", "alarm", "courses", "smokers", "logistic-broken", "leaky-or-rounded"]


def seconds_to_make(folder: str, target: str) -> float:
    start = time.perf_counter()
    subprocess.run(["make", "-C", folder, target], capture_output=True, check=True)
    return time.perf_counter() - start


def coq_times(aggcheck: Path) -> dict[str, float]:
    files = [str(EXAMPLES / f"{model}.mln") for model in MODELS]
    with tempfile.TemporaryDirectory() as folder:
        command = [str(aggcheck), "check", *files, "--coq", folder]
        subprocess.run(command, capture_output=True, check=False)
        times = {"the library": seconds_to_make(folder, "library/Refuting.vo")}
        for model in MODELS:
            times[model] = seconds_to_make(folder, model.replace("-", "_") + "_proof.vo")
    return times
