"""Prints terms of A212715 and of A266513."""

from triangle import triangle

import gridsweep as gs

for n in range(4, 7):
    print(n, gs.count(f"{n}x{n}", question="routes", start=(0, 0), goal=(n - 1, n - 1)))

for n in range(8, 11):
    print(n, gs.count(graph=triangle(n), question="cycles", start="any"))
