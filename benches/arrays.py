"""Times single calls on arrays beside pyastar2d and tcod, in turns, and checks their answers.

python3 benches/arrays.py
"""

import statistics
import time

import numpy as np
import pyastar2d
import tcod.path

import gridsweep as gs

RNG = np.random.default_rng(1)


def race(name, ours, theirs, turns):
    times = {ours: [], theirs: []}
    for _ in range(turns):
        for call, taken in times.items():
            began = time.perf_counter()
            call()
            taken.append(time.perf_counter() - began)
    our_ms, their_ms = (1000 * statistics.median(taken) for taken in times.values())
    print(f"| {name} | {our_ms:.4g} ms | {their_ms:.4g} ms | {their_ms / our_ms:.1f} |", flush=True)


def race_route(name, weights, start, goal, turns, **ours):
    """pyastar2d gets its own type of array, made outside the time."""
    weights = weights.astype(np.float32)
    has_diagonals = ours.get("moves") == "king"

    def our_route():
        return gs.route(start=start, goal=goal, **ours).squares

    def their_route():
        return pyastar2d.astar_path(weights, start, goal, has_diagonals)

    our_cost, their_cost = (
        weights[tuple(np.transpose(route()[1:]))].sum(dtype=float)
        for route in (our_route, their_route)
    )
    assert np.isclose(our_cost, their_cost, rtol=1e-4)
    race(name, our_route, their_route, turns)


def race_distances(walls, goal):
    floor = (~walls).astype(np.int8)

    def ours():
        return gs.distances(walls, goal, moves="8-cut")

    def theirs():
        distances = tcod.path.maxarray(walls.shape)
        distances[goal] = 0
        return tcod.path.dijkstra2d(distances, floor, 10_000, 14_142, out=distances)

    is_reached = np.isfinite(ours())
    assert np.allclose(ours()[is_reached], theirs()[is_reached] / 10_000, rtol=1e-4)
    race("distances, 8 moves, against tcod", ours, theirs, 21)


def obstacles(side):
    walls = RNG.random((side, side)) < 0.2
    walls[:4, :4] = walls[-4:, -4:] = walls[250:254, 250:254] = False
    return walls


walls, large = obstacles(512), obstacles(2048)
weights = np.where(walls, np.inf, 1)
near = (250, 250), (251, 252)
for kind in "bool", "uint8", "int64", "float64":
    race_route(f"3 steps, walls as {kind}", weights, *near, 1001, instance=walls.astype(kind))
race_route("3 steps, float32 costs", weights, *near, 1001, costs=weights.astype(np.float32))
race_route("3 steps, 2,048 x 2,048", np.where(large, np.inf, 1), *near, 101, instance=large)
race_route("corner to corner", weights, (0, 0), (511, 511), 21, instance=walls)
race_distances(walls, (250, 250))

corners = (0, 0), (1999, 1999)
for name, costs, moves in [
    ("1 to 9", RNG.integers(1, 10, (2000, 2000)), 4),
    ("1 to 9,999", RNG.integers(1, 10_000, (2000, 2000)), 4),
    ("fractions", RNG.uniform(1, 10, (2000, 2000)), 4),
    ("1 to 9, king", RNG.integers(1, 10, (2000, 2000)), "king"),
]:
    costs = costs.astype(np.float32)
    race_route(f"2,000 x 2,000, {name}", costs, *corners, 3, costs=costs, moves=moves)
