#!/usr/bin/env python3
"""Gives jobs that cannot end in time a timeout, through the command, a sweep and Python.

It fails if one ends over half a second late.
"""

import argparse
import itertools
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from random import Random

from measure import measure

TIMEOUT = 1
MOST_LATE = 0.5
VERTICES = 20_000

Edges = Iterable[tuple[int, ...]]


def graphs() -> dict[str, Edges]:
    rng = Random(1)
    star = [(0, rim) for rim in range(1, VERTICES)]
    ring = [(rim, rim % (VERTICES - 1) + 1) for rim in range(1, VERTICES)]
    chords = {tuple(sorted(rng.sample(range(1, VERTICES), 2))) for _ in range(VERTICES)}
    return {
        "star": star,
        "wheel": star + ring,
        "sparse": ring + sorted(chords),
        "dense": [edge for edge in itertools.combinations(range(400), 2) if rng.random() < 0.5],
    }


def jobs() -> Iterable[dict[str, str]]:
    for graph, question in itertools.product(graphs(), ["paths", "cycles", "tours"]):
        for solver in ["auto", "backtrack"]:
            yield {"graph": graph, "question": question, "start": "any", "solver": solver}
    yield {"graph": "wheel", "question": "cycles", "length": "..9000"}
    yield {"graph": "dense", "question": "paths", "length": "..9"}
    yield {"board": "8x8", "question": "cycles"}
    yield {"board": "7x9", "question": "tours", "solver": "bitboard"}
    yield {"board": "6x20000", "question": "closed-tours", "start": "any"}
    yield {"board": "1000x1000", "question": "paths", "length": "..30", "start": "any"}
    for moves, question in itertools.product(["knight", "4"], ["cycles", "tours", "paths"]):
        board = {"board": "1000x1000", "moves": moves, "start": "any"}
        yield {**board, "question": question, "solver": "frontier"}
    yield {"board": "30x30", "question": "paths", "length": "..30", "solver": "memoized"}


def commands(job: dict[str, str], binary: str, python: str | None) -> dict[str, list[str]]:
    settings = {"solver": "auto", **job}
    graph, board = settings.pop("graph", ""), settings.pop("board", "")
    flags = [f"--{key}={value}" for key, value in settings.items()] + [f"--timeout={TIMEOUT}s"]
    swept = f"--graphs={graph}" if graph else f"--board={board}"
    ways = {
        "count": [binary, "count", f"--graph={graph}" if graph else board, *flags],
        "sweep": [binary, "sweep", swept, *flags, "--samples=1", "--threads=2"],
    }
    if python:
        instance = f"graph={graph!r}" if graph else repr(board)
        call = f"gridsweep.count({instance}, timeout={TIMEOUT}, **{settings})"
        ways["Python"] = [python, "-c", f"import gridsweep; {call}"]
    return ways


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--python", help="an interpreter that has the package gridsweep")
    args = parser.parse_args()

    longest = 0.0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for graph, edges in graphs().items():
            (folder / graph).write_text("".join(f"v{one} v{other}\n" for one, other in edges))
        for job in jobs():
            times = []
            for way, command in commands(job, str(args.binary.resolve()), args.python).items():
                seconds = measure(command, folder).seconds
                longest = max(longest, seconds)
                times.append(f"{way} {seconds:.2f} s")
            print(", ".join(times), "", *job.values(), flush=True)
    print(f"The longest took {longest:.2f} s, with a timeout of {TIMEOUT} s.")
    return 1 if longest > TIMEOUT + MOST_LATE else 0


if __name__ == "__main__":
    sys.exit(main())
