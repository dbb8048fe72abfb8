"""A wrong answer to the task: it walks down to the last row, through any wall."""

import sys

moves = len(sys.stdin.read().split()) - 1
print("YES", moves, "D" * moves, sep="\n")
