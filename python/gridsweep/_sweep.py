"""Timing and checking solvers, and making mazes for them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import NDArray

from . import _core
from ._functions import functions_of
from ._keywords import Instance, Prepare, SweepKeywords
from ._refusal import Refusal
from ._request import RequestBuilder
from ._results import Results
from ._values import whole_number

if TYPE_CHECKING:
    from typing_extensions import Unpack


def sweep(
    instance: Instance | None = None,
    *,
    solvers: Mapping[str, Prepare] | None = None,
    **settings: Unpack[SweepKeywords],
) -> Results:
    """Times the solvers, checks their answers and writes a run folder, as `gridsweep sweep` does.

        results = sweep(mazes={"cave": walls}, pairs=100, solvers={"mine": prepare})

    `mazes` is a path, or a dict of arrays. With `costs="numbers"` the arrays are costs.

    Each of `solvers` is a function `prepare(walls)`, which gets the costs instead if there are
    any, with infinity for a wall. It returns a function of `(start, goal)`, which returns:

    - the length, the route as a list of `(row, col)`, or both in either order;
    - `None`, `[]` or infinity, if there is no route;
    - or a dict with `length` or `route`, and perhaps `nodes`. Its other keys are metrics.

    `solver` picks the built-in solvers to run beside them. A flag that takes `NAME=VALUE` takes a
    dict, and one that may be repeated takes a list.

    Wrong answers and a function's exceptions are results: see `Results.has_faults`. After Ctrl-C,
    the `KeyboardInterrupt` has the `results` so far.
    """
    keywords = dict(settings)
    functions = functions_of(solvers, keywords)
    with RequestBuilder(instance, keywords).asking(needs_instance=False) as request:
        written, interrupt = request.sweep(functions)
    results = Results(written)
    if interrupt is None:
        return results
    vars(interrupt)["results"] = results
    if isinstance(interrupt, KeyboardInterrupt):
        interrupt.args = (f"what was finished is in gridsweep.{results!r}",)
    raise interrupt


def generate(
    kind: Literal["perfect", "braided", "rooms", "obstacles", "terrain"] = "perfect",
    size: int | tuple[int, int] = 41,
    *,
    seed: int = 1,
    walls: int | None = None,
) -> NDArray[Any]:
    """A random maze, as `gridsweep generate` makes it. True is a wall, and a terrain has costs.

    >>> generate("rooms", (21, 41), seed=7).shape
    (21, 41)

    `walls` is the percentage of walls among `obstacles`.
    """
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    rows, cols = (whole_number("size", side, below=2**32) for side in sides)
    if walls is not None:
        if kind != "obstacles":
            raise Refusal('`walls` is for the kind "obstacles"')
        walls = whole_number("walls", walls, below=101)
    return _core.generate(kind, rows, cols, whole_number("seed", seed), walls)
