#!/usr/bin/env python3
"""Times `--solver auto` beside each counter, on seeded boards and graphs of many shapes.

It fails if an answer differs, or if `auto` takes over 3 times the best counter's processor time
plus 50 ms.
"""

import argparse
import itertools
import math
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from measure import Usage, measure

COUNTERS = ["frontier", "memoized", "bitboard", "backtrack"]
FACTOR = 3
ALLOWANCE = 0.05
# A case that no counter finishes in this many seconds is too hard, and another is drawn.
HARDEST = 0.7

Edges = set[tuple[int, int]]


def random_graph(rng: Random) -> Edges:
    count = rng.randint(12, 45)
    chance = rng.uniform(2.5, 6) / count
    return {
        edge for edge in itertools.combinations(range(count), 2) if rng.random() < chance
    } | path(count)


def dense_graph(rng: Random) -> Edges:
    count = rng.randint(7, 15)
    chance = rng.choice([0.6, 0.8, 1])
    return {
        edge for edge in itertools.combinations(range(count), 2) if rng.random() < chance
    } | path(count)


def bipartite_graph(rng: Random) -> Edges:
    left, right = rng.randint(2, 7), rng.randint(4, 14)
    return set(itertools.product(range(left), range(left, left + right)))


def ring_with_chords(rng: Random) -> Edges:
    count = rng.choice([30, 60, 150, 600])
    ends = rng.sample(range(count), 2 * rng.randint(5, min(count // 2, 32)))
    return path(count) | {(0, count - 1)} | set(zip(ends[::2], ends[1::2], strict=True))


def tree(rng: Random) -> Edges:
    return {(rng.randrange(child), child) for child in range(1, rng.choice([50, 500, 3000]))}


def wheel(rng: Random) -> Edges:
    count = rng.choice([12, 40, 300, 2000])
    return path(count) | {(0, rim) for rim in range(1, count)} | {(1, count - 1)}


def chain_of_cliques(rng: Random) -> Edges:
    size, cliques = rng.randint(4, 9), rng.randint(2, 7)
    firsts = range(0, cliques * (size - 2), size - 2)
    return {
        edge for first in firsts for edge in itertools.combinations(range(first, first + size), 2)
    }


def grid_with_leaves(rng: Random) -> Edges:
    side, leaves = rng.randint(5, 10), rng.randint(5, 40)
    cells = range(leaves, leaves + side * side)
    across = {(cell, cell + 1) for cell in cells if (cell - leaves + 1) % side}
    return (
        across
        | {(cell, cell + side) for cell in cells[:-side]}
        | {(leaf, leaves) for leaf in range(leaves)}
    )


def road_map(rng: Random) -> Edges:
    towns = sorted((rng.random(), rng.random()) for _ in range(rng.choice([30, 60, 120, 250])))
    roads: Edges = set()
    for town, place in enumerate(towns):
        by_distance = sorted((math.dist(place, other), index) for index, other in enumerate(towns))
        roads |= {(min(town, other), max(town, other)) for _, other in by_distance[1:5]}
    return roads


def path(count: int) -> Edges:
    return set(itertools.pairwise(range(count)))


GRAPHS: list[Callable[[Random], Edges]] = [
    random_graph,
    dense_graph,
    bipartite_graph,
    ring_with_chords,
    tree,
    wheel,
    chain_of_cliques,
    grid_with_leaves,
    road_map,
]
# The longest side of a board for each kind of move, if walks may have any length.
SIDES = {"knight": 7, "4": 14, "king": 8, "camel": 8, "rook": 4, "bishop": 6}


@dataclass(frozen=True)
class Instance:
    shape: str
    flags: list[str]
    first: str
    last: str
    squares: int


def draw_graph(rng: Random, folder: Path) -> Instance:
    shape = rng.choice(GRAPHS)
    edges = sorted(shape(rng))
    (folder / "graph.txt").write_text("".join(f"v{one} v{other}\n" for one, other in edges))
    count = 1 + max(map(max, edges))
    flags = ["--graph", "graph.txt", "--read-as", "edges"]
    return Instance(f"{shape.__name__} of {count}", flags, "v0", f"v{count - 1}", count)


def draw_board(rng: Random, folder: Path, is_bounded: bool) -> Instance:
    moves = rng.choice(list(SIDES))
    longest = SIDES[moves] * (rng.choice([1, 1, 3]) if is_bounded else 1)
    rows, cols = rng.randint(3, longest), rng.randint(4, longest)
    holes = rng.choice([0, 0, 0.1, 0.25])
    if holes:
        rows, cols = rows + rows // 3, cols + cols // 3
    walls = [[rng.random() < holes for _ in range(cols)] for _ in range(rows)]
    walls[0][0] = walls[-1][-1] = False
    (folder / "board.txt").write_text(
        "".join(" ".join(str(int(wall)) for wall in row) + "\n" for row in walls)
    )
    flags = ["board.txt", "--wall", "1"] if holes else [f"{rows}x{cols}"]
    shape = f"{moves} on {rows}x{cols} with {holes:.0%} holes"
    return Instance(shape, [*flags, "--moves", moves], "1,1", "last,last", rows * cols)


def draw_case(rng: Random, folder: Path) -> tuple[str, list[str]]:
    """Writes the file of an instance, and returns a description and the flags of the case."""
    question = rng.choice(
        ["routes"] * 3 + ["paths"] * 3 + ["cycles"] * 3 + ["tours", "closed-tours"]
    )
    is_bounded = "tours" not in question and rng.random() < 0.6
    instance = (
        draw_graph(rng, folder) if rng.random() < 0.6 else draw_board(rng, folder, is_bounded)
    )
    asked = ["--question", question]
    if question == "routes":
        asked += ["--start", instance.first, "--goal", instance.last]
    else:
        asked += ["--start", rng.choice([instance.first, "any", "all"])]
    if is_bounded:
        length = rng.randint(5, min(instance.squares, rng.choice([12, 25, 60])))
        asked += ["--length", f"..{length}", *rng.choice([[], [], ["--by-length"]])]
    return f"{instance.shape}: {' '.join(asked)}", instance.flags + asked


@dataclass(frozen=True)
class Result:
    solver: str
    usage: Usage
    answer: bytes


def count(command: list[str], solver: str, limit: float, folder: Path) -> Result:
    usage = measure(
        [*command, "--solver", solver, "--timeout", f"{math.ceil(limit * 1000)}ms"], folder
    )
    return Result(solver, usage, (folder / "stdout").read_bytes())


def best_counter(command: list[str], limit: float, folder: Path) -> Result | None:
    """Each counter gets only as long as the best before it took."""
    best = None
    for solver in COUNTERS:
        result = count(command, solver, limit, folder)
        if result.usage.succeeded and (
            best is None or result.usage.cpu_seconds < best.usage.cpu_seconds
        ):
            best, limit = result, result.usage.seconds
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first case")
    parser.add_argument("--threads", default="1")
    args = parser.parse_args()

    ratios: list[float] = []
    faults = 0
    for seed in itertools.count(args.seed):
        if len(ratios) == args.cases:
            break
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            description, flags = draw_case(Random(seed), folder)
            command = [str(args.binary.resolve()), "count", *flags, "--threads", args.threads]
            auto = count(command, "auto", HARDEST, folder)
            best = best_counter(
                command,
                min(HARDEST, auto.usage.seconds + ALLOWANCE) if auto.usage.succeeded else HARDEST,
                folder,
            )
            if best and not auto.usage.succeeded:
                auto = count(command, "auto", 2 * FACTOR * HARDEST, folder)
        if best is None:
            continue
        ratios.append(auto.usage.cpu_seconds / best.usage.cpu_seconds)
        is_slow = auto.usage.cpu_seconds > FACTOR * best.usage.cpu_seconds + ALLOWANCE
        verdict = "SLOW" if is_slow else "ok" if auto.answer == best.answer else "DIFFERS"
        faults += verdict != "ok"
        times = (
            f"auto {auto.usage.cpu_seconds:.3f} s, {best.solver:9} {best.usage.cpu_seconds:.3f} s"
        )
        print(f"{verdict:7} {seed:3} {times}  {description}", flush=True)
    median = statistics.median(ratios)
    print(f"{len(ratios) - faults} of {len(ratios)} hold. auto over the best: median {median:.2f}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
