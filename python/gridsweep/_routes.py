"""Reading mazes, and finding shortest routes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Route
from ._request import Instance, Path, RequestBuilder, Square

_READING_KEYWORDS = ("wall", "start_mark", "goal_mark", "cell", "costs", "memory", "timeout")


@dataclass(frozen=True, eq=False)
class Maze:
    """A maze as it was read from a file."""

    walls: NDArray[np.bool_]
    """True for a wall."""
    costs: NDArray[np.float64] | None
    """Each cell's cost, with infinity for a wall, if the file was read with `costs`."""
    starts: list[Square]
    """The starts that the file marks, or that its openings suggest."""
    goals: list[Square]
    """The squares of its goal."""
    notes: list[str]
    """What was assumed in reading it."""


def read(path: Path, **settings: Any) -> Maze:
    """Reads a maze in any format. `wall`, `start_mark`, `goal_mark`, `cell` and `costs` say how.

    An array has no walls between its cells. So if the file has such thin walls, each becomes a
    cell, and the file's cell `(row, col)` is at `(2 * row + 1, 2 * col + 1)`.
    """
    for key in settings:
        if key not in _READING_KEYWORDS:
            raise ValueError(f"`{key}` is not for reading: use {', '.join(_READING_KEYWORDS)}")
    return Maze(**RequestBuilder(None, settings).request.read(path))


def route(
    instance: Instance | None = None, start: Any = None, goal: Any = None, **settings: Any
) -> Route | None:
    """A shortest route, or `None` if there is none.

    >>> route([[0, 1], [0, 0]], (0, 0), (1, 1)).squares
    [(0, 0), (1, 0), (1, 1)]
    >>> route(costs=[[1, 9], [2, 3]], start=(0, 0), goal=(1, 1)).length
    5.0

    In `costs`, infinity and negative numbers are walls. For many routes, use a `Router`.
    """
    settings = _for_route(settings) | {"start": start, "goal": goal}
    return RequestBuilder(instance, settings).with_instance().route()


def distances(
    instance: Instance | None = None, goal: Any = None, **settings: Any
) -> NDArray[np.float64]:
    """The length of the shortest route from each square to the goal, or infinity for none.

    >>> distances([[0, 1], [0, 0]], goal=(1, 1)).tolist()
    [[2.0, inf], [1.0, 0.0]]
    """
    if settings.keys() & {"start", "pairs", "graph", "graphs"}:
        raise ValueError("`distances` starts from every square of a grid: use `count` instead")
    settings = _for_route(settings) | {"start": "all", "goal": goal}
    return RequestBuilder(instance, settings).with_instance().distances()


def _for_route(settings: dict[str, Any]) -> dict[str, Any]:
    if settings.get("question", "route") != "route":
        raise ValueError("this finds shortest routes: for another `question`, use `count`")
    return settings | {"question": "route"}


class Router:
    """A grid that is prepared once, for many routes. It takes the keywords of `route`.

    >>> router = Router([[0, 1], [0, 0]])
    >>> router.route((0, 0), (1, 1)).length
    2.0
    """

    def __init__(self, instance: Instance | None = None, **settings: Any) -> None:
        if settings.keys() & {"graph", "graphs"}:
            raise ValueError("a `Router` is for a grid: on a graph, use `route`")
        request = RequestBuilder(instance, settings).with_instance()
        request.set("zero-based", "true")
        self._router = request.router()

    def route(self, start: Square, goal: Square) -> Route | None:
        """A shortest route, or `None` if there is none."""
        try:
            return self._router.route(start, goal)
        except (TypeError, OverflowError) as error:
            raise ValueError(f"{start!r} and {goal!r} are not both squares, (row, col)") from error

    def lengths(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """The length of the route from each start to its goal, or infinity for none.

        The two are broadcast as NumPy does. So one goal can serve all starts, and
        `lengths(starts[:, None], goals)` is the table of all pairs.
        """
        pairs = np.concatenate(np.broadcast_arrays(_squares(starts), _squares(goals)), axis=-1)
        return self._router.lengths(pairs.reshape(-1, 4)).reshape(pairs.shape[:-1])


def _squares(squares: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(squares)
    if array.shape == (0,):
        return np.empty((0, 2), np.int64)
    if array.dtype.kind not in "iu" or array.shape[-1:] != (2,):
        raise ValueError("starts and goals are squares: give two whole numbers each, (row, col)")
    return array.astype(np.int64)
