"""Makes a solver in Python a piped program."""

from __future__ import annotations

import contextlib
import sys
from typing import TYPE_CHECKING

from ._functions import search_of
from ._keywords import Path, Prepare, ReadKeywords, Square
from ._replies import Reply, ask
from ._routes import read_as_it_is

if TYPE_CHECKING:
    from typing_extensions import Unpack


def serve(prepare: Prepare, path: Path | None = None, **settings: Unpack[ReadKeywords]) -> None:
    """Answers the queries of `gridsweep sweep --pipe 'mine=python3 mine.py {map}'`.

    `prepare` is as for `sweep`. The maze is the program's first argument unless `path` is given,
    and `settings` are those of `read`. With `{costs}` in the command and `costs="numbers"`,
    `prepare` gets the costs.
    """
    if path is None:
        if len(sys.argv) < 2:
            raise ValueError("the program was given no map: end its command with {map}")
        path = sys.argv[1]
    maze = read_as_it_is(path, settings)
    answers = sys.stdout
    # What the solver prints must not be taken for an answer.
    with contextlib.redirect_stdout(sys.stderr):
        search = search_of(prepare, maze.walls if maze.costs is None else maze.costs)
        print("ready", file=answers, flush=True)
        for line in sys.stdin:
            print(_line(ask(search, *_ends(line))), file=answers, flush=True)


def _ends(line: str) -> tuple[Square, Square]:
    numbers = [int(word) - 1 for word in line.split()]
    if len(numbers) != 4:
        raise ValueError(f"`serve` answers routes, and {line.strip()!r} is not a start and a goal")
    return (numbers[0], numbers[1]), (numbers[2], numbers[3])


def _line(reply: Reply) -> str:
    words = []
    if reply.length is not None:
        words.append(repr(reply.length))
    if reply.route:
        words.append("path=" + ";".join(f"{row},{col}" for row, col in reply.route))
    words = words or ["-1"]
    words.append(f"ns={reply.nanoseconds}")
    if reply.nodes is not None:
        words.append(f"nodes={reply.nodes}")
    words += [f"{name}={value}" for name, value in reply.metrics]
    return " ".join(words)
