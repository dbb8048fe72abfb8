"""Times five pathfinding libraries beside gridsweep's solvers, and checks every route."""

import networkx as nx
import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from skimage.graph import route_through_array

import gridsweep as gs

def networkx(walls):
    graph = nx.grid_2d_graph(*walls.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(walls)))
    return lambda start, goal: nx.shortest_path(graph, start, goal)

def pathfinding(walls):
    grid, find = Grid(matrix=~walls), AStarFinder().find_path
    node = lambda square: grid.node(square[1], square[0])
    return lambda start, goal: [(at.y, at.x) for at in find(node(start), node(goal), grid)[0]]

def pyastar(walls):
    costs = np.where(walls, np.inf, 1).astype(np.float32)
    return lambda start, goal: pyastar2d.astar_path(costs, start, goal)

def libtcod(walls):
    search = tcod.path.AStar((~walls).astype(np.int8), diagonal=0)
    return lambda start, goal: [start, *search.get_path(*start, *goal)]

def scikit_image(walls):
    costs = np.where(walls, -1.0, 1.0)
    return lambda start, goal: route_through_array(costs, start, goal, fully_connected=False)

mazes = {kind: gs.generate(kind, 101, seed=1) for kind in ("rooms", "braided")}
solvers = {f.__name__: f for f in (networkx, pathfinding, pyastar, libtcod, scikit_image)}
results = gs.sweep(mazes=mazes, pairs=20, solvers=solvers, solver="astar", with_routes=True)
assert all(map(results.agreed, solvers)), str(results)
print(results.report(table="matrix", rename={"pyastar": "pyastar2d", "libtcod": "tcod"}))
results.figures("figures")
