import doctest
import itertools
import os
import signal
import threading
import time

import networkx as nx
import numpy as np
import pytest
from graphillion import GraphSet

import gridsweep as gs


@pytest.mark.parametrize("module", [gs, gs._counting, gs._routes, gs._sweep])
def test_the_examples_in_docstrings_hold(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_shape_of_an_answer_follows_the_starts():
    board = gs.count("4x5")
    assert (len(board), board[0, 0], board[1, 1]) == (20, 1508, 4596)
    for start in [(1, 1), [1, 1], np.array([1, 1]), "1,1", (np.uint8(1), 1)]:
        assert gs.count("4x5", start=start) == 4596
    assert gs.count("4x5", start=("last", "last")) == 1508
    assert gs.count("4x5", start=[(1, 1)]) == {(1, 1): 4596}
    assert gs.count("1x1") == {(0, 0): 0}
    assert gs.count("5x6..8/2", question="closed-tours", start="any") == {"5x6": 8, "5x8": 44202}
    assert gs.count([[0, 0]], pairs="all") == {((0, 0), (0, 1)): 1, ((0, 1), (0, 0)): 1}


def test_lengths():
    cycles = {"moves": 4, "question": "cycles", "start": "any"}
    assert gs.count("3x3", by_length=True, **cycles) == {4: 4, 6: 4, 8: 5}
    for length in [(4, 6), range(7), (None, 6), "..6"]:
        assert gs.count("3x3", length=length, **cycles) == 8


def test_distinct_walks_and_required_squares():
    cycles = {"moves": 4, "question": "cycles"}
    assert gs.count("3x3", distinct=True, **cycles) == 4
    assert gs.count("3x3", start="any", via=(1, 1), **cycles) == 12
    assert gs.count("3x3", start="any", via=[(0, 0), ("last", "last")], **cycles) == 3
    kite = [(1, 2), (2, 3), (3, 1), (2, 4), (4, 3)]
    assert gs.count(graph=kite, question="cycles", start="any", via=[1, 4]) == 1


def test_a_count_has_any_size():
    ends = {"start": (0, 0), "goal": (1, "last")}
    assert gs.count("2x15000", moves=4, question="routes", **ends) == 2**14999


def test_a_graph_with_tuples_for_nodes_has_the_paths_that_graphillion_finds():
    graph = nx.triangular_lattice_graph(4, 6)
    start, goal = min(graph), max(graph)
    GraphSet.set_universe(list(graph.edges))
    expected = GraphSet.paths(start, goal).len()
    assert gs.count(graph=graph, question="routes", start=start, goal=goal) == expected
    assert gs.count(graph=graph, question="cycles", start="any") == GraphSet.cycles().len()


def test_nodes_come_back_as_they_were_given():
    nodes = [1, "1", "all", (0, 0), frozenset([2])]
    ring = list(zip(nodes, nodes[1:] + nodes[:1], strict=True))
    assert gs.count(graph=ring, question="cycles") == dict.fromkeys(nodes, 1)
    assert gs.count(graph=ring, question="cycles", start=["all"]) == {"all": 1}
    assert gs.route(graph=ring, start=1, goal="all").squares == nodes[:3]
    assert next(gs.walks(graph=np.array([[5, 6]]), question="paths", start=6)) == [6, 5]


def test_a_node_without_edges_is_a_vertex():
    graph = nx.cycle_graph(4)
    graph.add_node("alone")
    assert gs.count(graph=graph, question="closed-tours", start="any") == 0


def test_walks_are_lazy():
    walks = gs.walks("8x8", question="paths", start=(0, 0))
    assert list(itertools.islice(walks, 2)) == [[(0, 0), (1, 2)], [(0, 0), (1, 2), (0, 4)]]


def test_a_seed_repeats_a_draw():
    draws = [list(gs.walks("5x5", question="tours", random=3, seed=seed)) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]
    assert [len(set(walk)) for walk in draws[0]] == [25] * 3


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"instance": "4x5", "start": (4, 0)}, "start 4,0 is off the 4x5 grid"),
        ({"instance": "4x5", "start": (-1, 0)}, "start -1,0 is negative"),
        ({"instance": "4x5", "start": (2**32 - 1, 0)}, "4294967295"),
        ({"instance": "4x5", "start": (0.5, 0)}, "not a square"),
        ({"instance": "4x5", "start": []}, "`start` is empty"),
        ({"instance": "4x5", "movs": 4}, "no setting named"),
        ({"instance": "4x5", "question": ["tours", "cycles"]}, "one question"),
        ({"instance": "4x5", "question": "routes"}, "give `goal="),
        ({"instance": "missing.txt"}, "missing.txt"),
        ({}, "give an instance"),
        ({"graph": nx.DiGraph([(1, 2)])}, "to_undirected"),
        ({"graph": [(1, 2, 3, 4)]}, "pairs of nodes"),
        ({"graph": []}, "no vertices"),
        ({"graph": [(1, 2)], "start": 3}, "start 3 is not a node"),
    ],
)
def test_a_mistake_is_a_value_error_with_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        gs.count(**settings)


def test_limits_have_their_own_errors():
    with pytest.raises(TimeoutError, match="raise `timeout`"):
        gs.count("8x8", solver="backtrack", timeout=0.05)
    with pytest.raises(MemoryError, match="raise `memory`"):
        gs.count("7x7", memory=10**6)


def test_a_setting_without_effect_warns_at_the_callers_line():
    with pytest.warns(UserWarning, match="`symmetry` has no effect") as caught:
        gs.count("3x4", symmetry=True)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "endless",
    [
        lambda: gs.count("8x8", solver="backtrack"),
        lambda: list(map(len, gs.walks("8x8", question="paths"))),
        lambda: gs.sweep(board="8x8", solver="backtrack", timeout=0),
    ],
)
def test_ctrl_c_stops_the_work(endless):
    # The timer's thread can only run if the GIL is released.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        endless()
    signal.signal(signal.SIGINT, previous)
    assert any(busy_share() < 0.2 for _ in range(300)), "the work went on in the background"


def busy_share():
    before = time.process_time()
    time.sleep(0.1)
    return (time.process_time() - before) / 0.1


def test_a_list_of_pieces_is_their_sum():
    counts = [gs.count("3x3", moves=moves) for moves in (["knight", "king"], "knight+king", "king")]
    assert counts[0] == counts[1] != counts[2]


@pytest.mark.parametrize(
    "key, values",
    [("wrap", ["rows", "cols"]), ("timeout", (1, 2)), ("by_length", [True, False])],
)
def test_a_list_is_never_cut_to_its_last_value(key, values):
    with pytest.raises(gs.Refusal, match=f"`{key}` takes one value"):
        gs.count("3x3", **{key: values})
