"""Time a job in a process of its own, so that no cache is warm and its peak memory shows."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process starts the job and reports.
_WATCHER = (
    "import resource, subprocess, sys, time; start = time.perf_counter()\n"
    "code = subprocess.call(sys.argv[2:])\n"
    "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss\n"
    "print(time.perf_counter() - start, peak, code, file=open(sys.argv[1], 'w'))"
)
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        shown = f"{self.seconds:.2f} s" if self.seconds >= 0.01 else f"{self.seconds * 1e6:.0f} µs"
        return f"{shown}, {self.megabytes} MB"


def run(command: Sequence[str | Path], output: str | Path = os.devnull) -> Cost:
    with tempfile.TemporaryDirectory() as folder, Path(output).open("wb") as stream:
        report = Path(folder, "report")
        watcher = [sys.executable, "-c", _WATCHER, report, *command]
        errors = subprocess.run(watcher, stdout=stream, stderr=subprocess.PIPE, check=True).stderr
        seconds, peak, code = report.read_text(encoding="ascii").split()
    if int(code) not in (0, 1) or b"Traceback" in errors:  # `poj check` exits with 1 on findings.
        raise RuntimeError(f"{command} failed:\n{errors.decode()}")
    return Cost(float(seconds), int(peak) * _BYTES_PER_UNIT // 10**6)


def poj_command(*arguments: str | Path) -> Cost:
    """Time the whole process."""
    return run([sys.executable, "-m", "poj", *arguments])


def python_process(code: str, file: Path) -> Cost:
    """Time the whole process. `lines` streams the file."""
    return run([sys.executable, "-c", f"lines = open({str(file)!r}, encoding='utf-8')\n{code}"])


def python_call(setup: str, call: str, file: Path, warm_up: bool = False) -> Cost:
    """Time only `call`, with the file's lines in `lines`. A warm-up is the same call, untimed."""
    return _timed(setup, call, file, "[lines]" if warm_up else "[]", "[lines]")


def python_call_each(setup: str, call: str, file: Path) -> Cost:
    """Give the mean time on one line that was not seen before. Half of the lines warm up."""
    return _timed(setup, call, file, *(f"[[one] for one in lines[{n}::2]]" for n in (0, 1)))


def _timed(setup: str, call: str, file: Path, untimed: str, timed: str) -> Cost:
    code = (
        f"import time\nlines = open({str(file)!r}, encoding='utf-8').read().splitlines()\n{setup}\n"
        f"def job(lines):\n    {call}\nfor one in {untimed}: job(one)\n"
        f"timed, start = {timed}, time.perf_counter()\nfor one in timed: job(one)\n"
        "print((time.perf_counter() - start) / len(timed))"
    )
    with tempfile.TemporaryDirectory() as folder:
        cost = run([sys.executable, "-c", code], Path(folder, "out"))
        seconds = float(Path(folder, "out").read_text(encoding="utf-8").split()[-1])
    return cost._replace(seconds=seconds)
