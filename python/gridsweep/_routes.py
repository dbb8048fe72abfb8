"""Reading mazes, and finding shortest routes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import ArrayGrid
from ._core import Route, route_in_parts
from ._ends import check_is_not_by_axis
from ._keywords import GridKeywords, Instance, Path, ReadKeywords, RouteKeywords, Square
from ._refusal import Refusal
from ._request import RequestBuilder

if TYPE_CHECKING:
    from typing_extensions import Unpack

_PLAIN_KEYWORDS = {"moves"}
_PLAIN_KEYWORDS_OF_COSTS = {"moves", "costs", "cost_rule"}
_QUERY_KEYWORDS = ("start", "goal", "pairs", "question")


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


def read(path: Path, **settings: Unpack[ReadKeywords]) -> Maze:
    """Reads a maze in any format.

    `wall`, `start_mark`, `goal_mark`, `cell`, `costs`, `read_as`, `skip` and `columns` say how.

    An array has no walls between its cells. So if the file has such thin walls, each becomes a
    cell, and the file's cell `(row, col)` is at `(2 * row + 1, 2 * col + 1)`.
    """
    maze = read_as_it_is(path, settings)
    # A pipe cannot be read again.
    if os.path.isfile(path):
        _check_symbols(path, settings)
    return maze


def read_as_it_is(path: Path, settings: Mapping[str, Any]) -> Maze:
    """Reads a maze without doubting which symbols are its walls and its marks."""
    for key in settings:
        if key not in ReadKeywords.__annotations__:
            keywords = ", ".join(ReadKeywords.__annotations__)
            raise Refusal(f"`{key}` is not for reading: use {keywords}")
    builder = RequestBuilder(None, settings, fixed=_QUERY_KEYWORDS)
    with builder.asking(needs_instance=False) as request:
        return Maze(**request.read(path))


def _check_symbols(path: Path, settings: Mapping[str, Any]) -> None:
    """Refuses a maze as `route` would, if a keyword for reading settles it. It may lack ends."""
    builder = RequestBuilder(None, {**settings, "mazes": path}, fixed=_QUERY_KEYWORDS)
    try:
        with builder.asking() as request:
            request.check()
    except Refusal as refusal:
        if refusal.remedies:
            raise


def route(
    instance: Instance | None = None,
    start: Any = None,
    goal: Any = None,
    **settings: Unpack[RouteKeywords],
) -> Route | None:
    """A shortest route, or `None` if there is none.

    >>> route([[0, 1], [0, 0]], (0, 0), (1, 1)).squares
    [(0, 0), (1, 0), (1, 1)]
    >>> route(costs=[[1, 9], [2, 3]], start=(0, 0), goal=(1, 1)).length
    5.0

    >>> route(graph=[("a", "b", 10), ("a", "c", 1), ("c", "b", 1)], start="a", goal="b").squares
    ['a', 'c', 'b']

    In `costs`, infinity and one negative number are walls. The costs on a graph are its weights:
    `weight` names another attribute of the edges, and `weight=False` counts the edges instead.
    With a list of goals, the route ends at the nearest. For many routes, use a `Router`.

    A NumPy array is searched only around the ends, unless there are other keywords than `moves`,
    `costs` and `cost_rule`. An array of numbers is also checked in full, and one of bools is not.
    """
    found: Route | None = _route_near_ends(instance, start, goal, settings)
    if found is not NotImplemented:
        return found
    keywords = _for_route(settings) | {"start": start, "goal": goal}
    builder = RequestBuilder(instance, keywords, fixed=["question"], has_one_start=True)
    with builder.asking() as request:
        return request.route()


def _route_near_ends(walls: Any, start: Any, goal: Any, settings: Mapping[str, Any]) -> Any:
    """The route, or `NotImplemented` if the call needs a whole request."""
    costs = settings.get("costs")
    if costs is None:
        is_plain = isinstance(walls, np.ndarray) and settings.keys() <= _PLAIN_KEYWORDS
    else:
        has_arrays = isinstance(costs, np.ndarray) and (
            walls is None or isinstance(walls, np.ndarray)
        )
        is_plain = has_arrays and settings.keys() <= _PLAIN_KEYWORDS_OF_COSTS
    if not is_plain:
        return NotImplemented
    check_is_not_by_axis("goal", goal)
    grid = ArrayGrid(walls, costs)
    moves, rule = str(settings.get("moves", 4)), settings.get("cost_rule")
    return route_in_parts(grid.shape, grid.part, start, goal, moves, rule and str(rule))


def distances(
    instance: Instance | None = None, goal: Any = None, **settings: Unpack[GridKeywords]
) -> NDArray[np.float64]:
    """The length of the shortest route from each square to the goal, or infinity for none.

    >>> distances([[0, 1], [0, 0]], goal=(1, 1)).tolist()
    [[2.0, inf], [1.0, 0.0]]
    """
    if settings.keys() & {"start", "pairs"}:
        raise Refusal("`distances` starts from every square: for one square, give it as `goal`")
    keywords = _for_route(settings) | {"goal": goal}
    builder = RequestBuilder(instance, keywords, fixed=["question", "start", "graph"])
    with builder.asking() as request:
        return request.distances()


def _for_route(settings: Mapping[str, Any]) -> dict[str, Any]:
    if settings.get("question", "route") != "route":
        raise Refusal("this finds shortest routes: for another `question`, use `count`")
    return {**settings, "question": "route"}


class Router:
    """A grid that is prepared once, for many routes. It takes the keywords of `route`.

    >>> router = Router([[0, 1], [0, 0]])
    >>> router.route((0, 0), (1, 1)).length
    2.0
    """

    def __init__(self, instance: Instance | None = None, **settings: Unpack[GridKeywords]) -> None:
        builder = RequestBuilder(instance, settings, fixed=[*_QUERY_KEYWORDS, "graph"])
        with builder.asking() as request:
            self._router = request.router()
        self._keywords: dict[str, Any] = {"instance": instance, **settings}
        has_costs = not isinstance(settings.get("costs"), str | Mapping | None)
        self._has_array = has_costs or not isinstance(instance, str | os.PathLike | None)
        if self._has_array:
            # The caller may change its arrays, so a copy takes them from the router.
            self._keywords |= {"instance": None, "costs": None}
        elif isinstance(instance, str | os.PathLike) and os.path.isfile(instance):
            self._keywords["instance"] = os.path.abspath(instance)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy prepares again."""
        keywords = dict(self._keywords)
        if self._has_array:
            array = self._router.array()
            keywords["instance" if array.dtype == bool else "costs"] = array
        return partial(Router, **keywords), ()

    def route(self, start: Square, goal: Square) -> Route | None:
        """A shortest route, or `None` if there is none."""
        try:
            return self._router.route(start, goal)
        except (TypeError, OverflowError) as error:
            raise Refusal(f"{start!r} and {goal!r} are not both squares, (row, col)") from error

    def lengths(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """The length of the route from each start to its goal, or infinity for none.

        The two are broadcast as NumPy does. So one goal can serve all starts, and
        `lengths(starts[:, None], goals)` is the table of all pairs.
        """
        check_is_not_by_axis("starts", starts)
        check_is_not_by_axis("goals", goals)
        pairs = np.concatenate(np.broadcast_arrays(_squares(starts), _squares(goals)), axis=-1)
        return self._router.lengths(pairs.reshape(-1, 4)).reshape(pairs.shape[:-1])


def _squares(squares: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(squares)
    if array.shape == (0,):
        return np.empty((0, 2), np.int64)
    if array.dtype.kind not in "iu" or array.shape[-1:] != (2,):
        raise Refusal("starts and goals are squares: give two whole numbers each, (row, col)")
    return array.astype(np.int64)
