"""A right answer to the task: breadth-first search."""

import sys

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}

cells = {
    (row, col): symbol
    for row, line in enumerate(sys.stdin.read().split())
    for col, symbol in enumerate(line)
    if symbol != "#"
}
waiting = [(square, "") for square, symbol in cells.items() if symbol == "S"]
seen = set()
while waiting:
    (row, col), route = waiting.pop(0)
    if cells[row, col] == "G":
        print("YES", len(route), route, sep="\n")
        break
    seen.add((row, col))
    for letter, (down, right) in MOVES.items():
        square = (row + down, col + right)
        if square in cells and square not in seen:
            waiting.append((square, route + letter))
else:
    print("NO")
