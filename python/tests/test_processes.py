"""Pickling, forks and threads."""

import itertools
import multiprocessing
import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import gridsweep as gs

pytestmark = pytest.mark.filterwarnings("ignore:.*(debug build|noisy|fork)")
ROOM = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def copy_of(value):
    return pickle.loads(pickle.dumps(value))


def in_a_fork(function):
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(function()), daemon=True)
    child.start()
    return answers.get(timeout=60)


def test_a_route_is_pickled_with_its_nodes():
    route = copy_of(gs.route(graph=[("a", (1, 2), 2.5)], start="a", goal=(1, 2)))
    assert (route.length, route.squares) == (2.5, ["a", (1, 2)])


def test_a_router_is_pickled_with_the_array_that_it_was_given():
    costs = np.array([[1.5, 9], [2, 3]])
    router = gs.Router([[0, 0], [1, 0]], costs=costs, cost_rule="sum")
    costs[:] = 0
    assert copy_of(router).route((0, 0), (1, 1)).length == 13.5


def test_a_router_of_a_file_or_a_board_is_pickled():
    Path("ring.txt").write_text("0 0 0\n0 1 0\n0 0 0\n")
    routers = [gs.Router("ring.txt"), gs.Router("3x3")]
    os.chdir("..")
    assert [copy_of(router).route((0, 0), (1, 2)).length for router in routers] == [3, 1]


def test_a_pool_of_new_processes_takes_routers_and_gives_routes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        [route] = pool.starmap(gs.Router(ROOM, moves="8-cut").route, [((0, 1), (1, 2))])
    assert route.squares == [(0, 1), (1, 2)]


def test_results_are_pickled():
    results = gs.sweep("3x4", solver="bitboard", samples=1, out="run")
    os.chdir("..")
    assert copy_of(results).rows == results.rows


@pytest.mark.parametrize("draw", [{}, {"random": 1000}])
def test_walks_go_on_after_a_fork(draw):
    walks = gs.walks("4x4", moves=4, question="paths", **draw)
    assert len(list(itertools.islice(walks, 5))) == 5
    of_child = in_a_fork(lambda: list(walks))
    assert len(of_child) > 900 and of_child == list(walks)


def test_sweeps_counts_and_routes_work_after_a_fork():
    router = gs.Router(gs.generate("rooms", 41), moves=8)

    def work():
        cycles = {"question": "cycles", "start": "any", "length": (None, 22), "solver": "auto"}
        [row] = gs.sweep("5x6", samples=1, **cycles).rows
        return row["count"], gs.count("5x6", **cycles), router.route((1, 1), (39, 39)).length

    assert work() == in_a_fork(work)


def test_threads_share_walks_and_each_walk_comes_once():
    settings = {"instance": "4x4", "moves": 4, "question": "paths"}
    for _ in range(10):
        walks = gs.walks(**settings)
        with ThreadPoolExecutor(4) as pool:
            shares = list(pool.map(list, [walks] * 4))
        assert sorted(itertools.chain(*shares)) == sorted(gs.walks(**settings))
