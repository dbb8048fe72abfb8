"""A piped A* search with 8 neighbours, and one bug. docs/guides/stress.md finds it."""

import heapq
import math
import sys

rows = open(sys.argv[1]).read().splitlines()[4:]
floor = {
    (r, c) for r, row in enumerate(rows, 1) for c, symbol in enumerate(row, 1) if symbol == "."
}


def neighbours(row, col):
    for r in row - 1, row, row + 1:
        for c in col - 1, col, col + 1:
            if {(r, c), (r, col), (row, c)} <= floor:
                yield r, c


def search(start, goal):
    seen = {start}
    queue = [(0, 0, [start])]
    while queue:
        _, length, route = heapq.heappop(queue)
        if route[-1] == goal:
            return f"{length} path=" + ";".join(f"{r},{c}" for r, c in route)
        for square in neighbours(*route[-1]):
            if square not in seen:
                seen.add(square)
                so_far = length + math.dist(route[-1], square)
                heapq.heappush(queue, (so_far + math.dist(square, goal), so_far, route + [square]))
    return "-1"


print("ready", flush=True)
for line in sys.stdin:
    row, col, goal_row, goal_col = map(int, line.split())
    print(search((row, col), (goal_row, goal_col)), flush=True)
