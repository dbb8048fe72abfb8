"""A user's functions, as the compiled module calls them in a sweep or a stress test."""

import ctypes
import os
import threading
import traceback
from collections.abc import Mapping
from functools import partial
from typing import Any

from numpy.typing import NDArray

from ._keywords import Prepare, Search
from ._refusal import Refusal
from ._replies import UnclearAnswer, ask
from ._values import texts_of

# A deep recursion keeps only its last frames.
_MOST_FRAMES = 20
_PACKAGE = os.path.dirname(__file__)


class OutOfTime(BaseException):
    """Ends a function whose time is up. `except Exception` lets it pass."""


class Function:
    answer = staticmethod(ask)

    def __init__(self, name: str, prepare: Prepare) -> None:
        self.name = name
        self._prepare = prepare
        # These two run no bytecode, so no other thread can come between a test and their call.
        thread = ctypes.c_ulong(threading.get_ident())
        raise_here = partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, thread)
        self.raise_timeout = partial(raise_here, ctypes.py_object(OutOfTime))
        self.withdraw_timeout = partial(raise_here, None)

    def prepare(self, grid: NDArray[Any]) -> Search:
        return search_of(self._prepare, grid)

    @staticmethod
    def describe(error: BaseException) -> tuple[str, str]:
        """The note of the error's row, and the error by itself."""
        if isinstance(error, UnclearAnswer):
            return f"its answer {error}", ""
        frames = error.__traceback__
        while frames and os.path.dirname(frames.tb_frame.f_code.co_filename) == _PACKAGE:
            frames = frames.tb_next
        lines = traceback.format_exception(type(error), error, frames, limit=-_MOST_FRAMES)
        raised = f"{type(error).__name__}: {error}".splitlines()[0].removesuffix(": ")
        return f"it raised {raised}\n{''.join(lines).rstrip()}", raised


def search_of(prepare: Prepare, grid: NDArray[Any]) -> Search:
    search = prepare(grid)
    if not callable(search):
        raise UnclearAnswer(search, "to `prepare(walls)` is not a function of (start, goal)")
    return search


def functions_of(solvers: Mapping[str, Prepare] | None, settings: dict[str, Any]) -> list[Function]:
    """Also adds the functions to a `solver` in `settings`, which would otherwise leave them out."""
    if solvers is None:
        return []
    if not isinstance(solvers, Mapping):
        raise Refusal("`solvers` is a dict of names and functions: name ours with `solver`")
    for name, prepare in solvers.items():
        if not isinstance(name, str) or not name.strip():
            raise Refusal(f"{name!r} cannot name a solver: give some text")
        if not callable(prepare):
            raise Refusal(f"the solver {name} is not a function: give `prepare(walls)`")
    if settings.get("solver") is not None:
        # `mine[w=2]` is a variant of the solver `mine`.
        families = [name.partition("[")[0] if "=" in name else name for name in solvers]
        settings["solver"] = [*texts_of("solver", settings["solver"]), *families]
    return [Function(name, prepare) for name, prepare in solvers.items()]
