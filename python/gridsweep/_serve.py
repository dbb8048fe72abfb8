"""Makes a solver in Python a piped program."""

from __future__ import annotations

import contextlib
import itertools
import math
import sys
import time
from numbers import Real
from typing import TYPE_CHECKING, Any

from ._core import Route
from ._keywords import Path, Prepare, ReadKeywords, Square
from ._routes import read_as_it_is

if TYPE_CHECKING:
    from typing_extensions import Unpack


def serve(
    prepare: Prepare,
    path: Path | None = None,
    **settings: Unpack[ReadKeywords],
) -> None:
    """Answers the queries of `gridsweep sweep --pipe 'mine=python3 mine.py {map}'`.

    `prepare(walls)` is called once, and returns a function of `(start, goal)`. Each call of that
    function is timed. It returns one of these:

    - `None` or `[]`, if there is no route;
    - the length;
    - the squares of the route, whose steps then count as long as a ruler says (not with costs);
    - `(length, squares)`, or a `Route`.

    The maze is the program's first argument unless `path` is given, and `settings` are those of
    `read`. With `{costs}` in the command and `costs="numbers"`, `prepare` gets the costs.
    """
    if path is None:
        if len(sys.argv) < 2:
            raise ValueError("the program was given no map: end its command with {map}")
        path = sys.argv[1]
    maze = read_as_it_is(path, settings)
    answers = sys.stdout
    # What the solver prints must not be taken for an answer.
    with contextlib.redirect_stdout(sys.stderr):
        search = prepare(maze.walls if maze.costs is None else maze.costs)
        print("ready", file=answers, flush=True)
        for line in sys.stdin:
            start, goal = _ends(line)
            began = time.perf_counter_ns()
            answer = search(start, goal)
            nanoseconds = time.perf_counter_ns() - began
            print(
                f"{_line(answer, maze.costs is not None)} ns={nanoseconds}",
                file=answers,
                flush=True,
            )


def _ends(line: str) -> tuple[Square, Square]:
    numbers = [int(word) - 1 for word in line.split()]
    if len(numbers) != 4:
        raise ValueError(f"`serve` answers routes, and {line.strip()!r} is not a start and a goal")
    return (numbers[0], numbers[1]), (numbers[2], numbers[3])


def _line(answer: Any, has_costs: bool) -> str:
    length, squares = _length_and_squares(answer, has_costs)
    if isinstance(length, bool) or length is not None and math.isnan(length):
        raise ValueError(f"{length} is not a length: return a number, or None for no route")
    if length is None or not 0 <= length < math.inf:
        return "-1"
    path = ";".join(f"{row + 1},{col + 1}" for row, col in squares)
    return f"{float(length)!r} path={path}" if path else repr(float(length))


def _length_and_squares(answer: Any, has_costs: bool) -> tuple[Any, list[Square]]:
    if answer is None or isinstance(answer, Real):
        return answer, []
    if isinstance(answer, Route):
        return answer.length, answer.squares
    items = list(answer)
    if len(items) == 2 and isinstance(items[0], Real):
        return items[0], _as_squares(items[1])
    squares = _as_squares(items)
    if squares and has_costs:
        raise ValueError("squares alone do not tell a route's cost: return (length, squares)")
    steps = itertools.starmap(math.dist, itertools.pairwise(squares))
    return (math.fsum(steps) if squares else None), squares


def _as_squares(squares: Any) -> list[Square]:
    return [(int(row), int(col)) for row, col in squares]
