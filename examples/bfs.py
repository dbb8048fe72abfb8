"""A piped solver: breadth-first search with 4 neighbours.

gridsweep sweep --mazes my-mazes --moves 4 --pipe 'bfs.py=python3 examples/bfs.py {map}'
"""

import sys
import time
from collections import deque

Square = tuple[int, int]


def read_map(path: str) -> set[Square]:
    """The open squares, as rows and columns from 1."""
    with open(path) as file:
        rows = file.read().splitlines()[4:]
    return {
        (row, col)
        for row, line in enumerate(rows, 1)
        for col, symbol in enumerate(line, 1)
        if symbol == "."
    }


def search(floor: set[Square], start: Square, goal: Square) -> list[Square]:
    """A shortest route, or [] if there is none."""
    # Searching from the goal leaves each square with the next one of its route.
    after = {goal: goal}
    queue = deque([goal])
    while queue and start not in after:
        row, col = here = queue.popleft()
        for square in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if square in floor and square not in after:
                after[square] = here
                queue.append(square)
    if start not in after:
        return []
    route = [start]
    while route[-1] != goal:
        route.append(after[route[-1]])
    return route


def main() -> None:
    floor = read_map(sys.argv[1])
    print("ready", flush=True)
    for line in sys.stdin:
        row, col, goal_row, goal_col = map(int, line.split())
        began = time.perf_counter_ns()
        route = search(floor, (row, col), (goal_row, goal_col))
        ns = time.perf_counter_ns() - began
        path = ";".join(f"{row},{col}" for row, col in route)
        print(f"{len(route) - 1} ns={ns} path={path}", flush=True)


if __name__ == "__main__":
    main()
