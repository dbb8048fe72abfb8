#!/usr/bin/env python3
"""Runs each kind of job at one size and at ten times that, and prints a table of the ratios.

It fails if processor time or peak memory grows over 13 times, unless what is printed grows faster.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from measure import Usage, measure

MOST_GROWTH = 13
# Each figure is the least of this many runs.
RUNS = 2


@dataclass(frozen=True)
class Desk:
    """A folder for the inputs of one job."""

    binary: Path
    folder: Path

    def run(self, line: str) -> None:
        command = [str(self.binary), *line.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def write_graph6(self, count: int) -> None:
        """Random graphs on 9 vertices, whose 36 pairs fill six characters."""
        rng = Random(1)
        with open(self.folder / "graphs.g6", "wb") as file:
            for _ in range(count):
                file.write(b"H" + bytes(rng.choices(range(63, 127), k=6)) + b"\n")


def counted_graphs(desk: Desk, count: int) -> str:
    desk.write_graph6(count)
    return "count --graph graphs.g6 --question closed-tours --start any"


def swept_graphs(desk: Desk, count: int) -> str:
    desk.write_graph6(count)
    return "sweep --graphs graphs.g6 --question closed-tours --start any --solver bitboard"


def counted_mazes(desk: Desk, count: int) -> str:
    desk.run(f"generate --size 21 --count {count} --out mazes")
    return "count mazes"


def swept_mazes(desk: Desk, count: int) -> str:
    desk.run(f"generate --size 21 --count {count} --out mazes")
    return "sweep --mazes mazes --solver bfs,stack"


def starts(desk: Desk, count: int) -> str:
    return f"sweep --board 100x{count // 100} --moves 4 --question route --goal 1,1 --solver bfs"


def pairs(desk: Desk, count: int) -> str:
    desk.run("generate --kind braided --size 41 --out mazes")
    return f"sweep --mazes mazes --pairs {count} --solver bfs,junction"


def programs(desk: Desk, count: int) -> str:
    (desk.folder / "class").mkdir()
    for index in range(count):
        program = desk.folder / "class" / f"pupil{index}.sh"
        program.write_text(f"#!/bin/sh\n# {index}\necho 1508\n")
        program.chmod(0o755)
    asked = "--board 4x5 --start 1,1 --solver bitboard"
    return f"sweep {asked} --programs class --programs-stdin {{row}} --unconfined"


def strip_terms(desk: Desk, count: int) -> str:
    routes = "--moves 4 --question routes --start 1,1 --goal last,last"
    return f"count 2x3..{count} {routes} --b-file"


def cells(desk: Desk, count: int) -> str:
    desk.run(f"generate --size 2001x{count // 2000 + 1} --out mazes")
    return "sweep --mazes mazes --solver bfs,stack"


def report_rows(desk: Desk, count: int) -> str:
    desk.run(f"{swept_graphs(desk, count)} --samples 1 --out done")
    return "report done --format html"


Job = Callable[[Desk, int], str]
JOBS: list[tuple[str, Job, int]] = [
    ("graphs, counted", counted_graphs, 30_000),
    ("graphs, swept", swept_graphs, 2_000),
    ("mazes, counted", counted_mazes, 2_000),
    ("mazes, swept", swept_mazes, 2_000),
    ("starts", starts, 100_000),
    ("pairs", pairs, 30_000),
    ("programs", programs, 50),
    ("strip terms", strip_terms, 1_000),
    ("cells", cells, 2_000_000),
    ("rows of a report", report_rows, 2_000),
]


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_bytes: int
    printed_bytes: int


def cost_of(job: Job, size: int, binary: Path) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        words = job(Desk(binary, folder), size).split()
        runs: list[Usage] = []
        for run in range(RUNS):
            more = ["--samples", "1", "--out", f"run{run}"] if words[0] == "sweep" else []
            runs.append(measure([str(binary), *words, *more], folder))
            if not runs[-1].succeeded:
                sys.exit(f"gridsweep {' '.join(words)}\n{(folder / 'stderr').read_text()}")
        printed = (folder / "stdout").stat().st_size
    return Cost(min(run.cpu_seconds for run in runs), min(run.peak_bytes for run in runs), printed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--only", default="", help="the jobs whose names have this text")
    args = parser.parse_args()

    print("| job | size | time | at 10 times the size | ratio | memory | at 10 times | ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    faults = []
    for name, job, size in JOBS:
        if args.only not in name:
            continue
        small, large = (cost_of(job, each, args.binary.resolve()) for each in (size, 10 * size))
        time = large.cpu_seconds / small.cpu_seconds
        memory = large.peak_bytes / small.peak_bytes
        times = f"{small.cpu_seconds:.2f} s | {large.cpu_seconds:.2f} s | {time:.1f}"
        sizes = f"{small.peak_bytes / 1e6:.0f} MB | {large.peak_bytes / 1e6:.0f} MB | {memory:.1f}"
        print(f"| {name} | {size:,} | {times} | {sizes} |", flush=True)
        if max(time, memory) > max(MOST_GROWTH, large.printed_bytes / small.printed_bytes):
            faults.append(name)
    if faults:
        print(f"These grow too fast: {'; '.join(faults)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
