"""A solver in Python: breadth-first search with 4 neighbours.

gridsweep sweep --mazes my-maps --moves 4 --pipe 'mine=python3 examples/serve.py {map}'
"""

from collections import deque
from collections.abc import Callable
from typing import Any

import gridsweep as gs

Square = tuple[int, int]


def prepare(walls: Any) -> Callable[[Square, Square], int | None]:
    floor = {(int(row), int(col)) for row, col in zip(*(~walls).nonzero(), strict=True)}

    def search(start: Square, goal: Square) -> int | None:
        moves = {start: 0}
        queue = deque([start])
        while queue and goal not in moves:
            row, col = here = queue.popleft()
            for square in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
                if square in floor and square not in moves:
                    moves[square] = moves[here] + 1
                    queue.append(square)
        return moves.get(goal)

    return search


gs.serve(prepare)
