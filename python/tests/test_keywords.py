"""The types of the keywords, against the command's flags and under mypy."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from gridsweep import _keywords

ONLY_FLAGS = {"help", "dry_run", "zero_based"}
ONLY_KEYWORDS = {"graph", "graphs", "weight"}


@pytest.mark.parametrize(
    "command, keywords", [("sweep", _keywords.SweepKeywords), ("stress", _keywords.StressKeywords)]
)
def test_each_flag_has_a_typed_keyword(command, keywords):
    text = subprocess.check_output(
        [sys.executable, "-m", "gridsweep", command, "--help"], text=True
    )
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ {2,6}--([a-z-]+)", text, re.M)}
    typed = {keyword.removesuffix("_") for keyword in keywords.__annotations__}
    assert flags - ONLY_FLAGS - ONLY_KEYWORDS == typed - ONLY_KEYWORDS


def test_mypy_catches_a_wrong_keyword():
    lines = [
        "import gridsweep as gs",
        "gs.count('4x5', question='tours', start=(0, 0), timeout=1.5)",
        "gs.count('4x5', movs=4)",
        "gs.count('4x5', question='tour')",
        "gs.route([[0]], (0, 0), (0, 0), by_length=True)",
        "gs.sweep(samples='many')",
    ]
    Path("calls.py").write_text("\n".join(lines))
    mypy = subprocess.run(
        [sys.executable, "-m", "mypy", "calls.py"], capture_output=True, text=True
    )
    assert re.findall(r"calls.py:(\d): error", mypy.stdout) == ["3", "4", "5", "6"]
