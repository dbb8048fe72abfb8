"""Counts and times searches on boards, mazes and graphs.

>>> import gridsweep as gs
>>> gs.count("4x5", start=(0, 0))
1508

Squares are `(row, col)` from 0. An instance is a size such as `"4x5"`, the path of a maze, or a
2-D array in which true or 1 is wall. Keywords are the command's flags, with `_` for `-`.
Errors are `Refusal`, which is a `ValueError`, `TimeoutError` and `MemoryError`.
"""

from . import _core, _supervisor
from ._core import Route
from ._counting import count, walks
from ._refusal import Refusal
from ._results import Comparison, Results, compare
from ._routes import Maze, Router, distances, read, route
from ._serve import serve
from ._stress import StressFailure, StressResults, stress
from ._sweep import generate, sweep

__version__: str = _core.VERSION
__all__ = [
    "Comparison",
    "Maze",
    "Refusal",
    "Results",
    "Route",
    "Router",
    "StressFailure",
    "StressResults",
    "compare",
    "count",
    "distances",
    "generate",
    "read",
    "route",
    "serve",
    "stress",
    "sweep",
    "walks",
]

_core.set_supervisor(_supervisor.command())
