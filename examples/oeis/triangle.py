"""Prints the edges of a triangular grid with N vertices on each side."""

import sys

Vertex = tuple[int, int]


def triangle(side: int) -> list[tuple[Vertex, Vertex]]:
    edges = []
    for row in range(side - 1):
        for col in range(row + 1):
            top, left, right = (row, col), (row + 1, col), (row + 1, col + 1)
            edges += [(top, left), (top, right), (left, right)]
    return edges


if __name__ == "__main__":
    for one, other in triangle(int(sys.argv[1])):
        print(one, other)
