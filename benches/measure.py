"""Runs gridsweep once, and measures the whole process."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    succeeded: bool
    seconds: float
    # Unlike the time on the clock, this does not grow when other programs load the machine.
    cpu_seconds: float
    peak_bytes: int


def measure(command: list[str], folder: Path) -> Usage:
    """Runs the command in `folder`. What it prints is left there, in `stdout` and `stderr`."""
    with open(folder / "stdout", "wb") as out, open(folder / "stderr", "wb") as err:
        began = time.monotonic()
        child = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )
        _, child.returncode, used = os.wait4(child.pid, 0)
        seconds = time.monotonic() - began
    return Usage(
        child.returncode == 0, seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024
    )
