"""Follows each remedy of a refusal to its answer."""

import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import gridsweep as gs

RING = "0 0 0\n0 1 0\n0 0 0\n"
CYCLES = {"question": "cycles", "start": "any"}


def refusal_of(function, **keywords):
    with pytest.raises(gs.Refusal) as caught:
        function(**keywords)
    return caught.value


def answers(function, **keywords):
    """The answer after each remedy."""
    remedies = refusal_of(function, **keywords).remedies
    return [function(**keywords | remedy) for remedy in remedies]


def length(**keywords):
    route = gs.route(**keywords)
    return route and route.length


def first_walk(**keywords):
    return next(gs.walks(**keywords))


def test_squares_count_from_0_whether_or_not_one_was_given():
    Path("ring.txt").write_text(RING)
    refusal = refusal_of(gs.route, instance="ring.txt")
    assert refusal.remedies[0] == {"start": (0, 0), "goal": ("last", "last")}
    assert "give `start=(0, 0)` and `goal=('last', 'last')`" in str(refusal)
    assert answers(length, instance="ring.txt")[0] == 4
    assert {"start": (0, 0)} in refusal_of(gs.route, instance="ring.txt", goal=(1, 2)).remedies


def test_a_refusal_that_comes_with_the_first_walk():
    walks = answers(first_walk, instance="3x4", question="paths", start=[(0, 1), (2, 2)])
    assert [walk[0] for walk in walks] == [(0, 1), (2, 2)]


def test_a_remedy_names_a_node_as_it_was_given():
    refusal = refusal_of(gs.route, graph=[((0, 1), 1), (1, "1")], start=[(0, 1), "1"], goal=1)
    assert {remedy["start"] for remedy in refusal.remedies} == {(0, 1), "1"}


def test_a_setting_that_the_question_cannot_use():
    keywords = {"instance": "5x5", "question": "tours", "start": (0, 0), "goal": (4, 4)}
    refusal = refusal_of(gs.count, **keywords)
    assert refusal.remedies == [{"question": "full-routes"}, {"goal": None}]
    assert "give `question='full-routes'`" in str(refusal) and "leave out `goal`" in str(refusal)
    assert answers(gs.count, **keywords) == [56, 304]


def test_no_remedy_has_a_keyword_that_the_function_lacks():
    assert answers(length, instance=[[0, 0]], start=(0, 0), goal=(0, 1), length=3) == [1]


def test_a_line_that_may_be_a_heading():
    Path("cities.csv").write_text("Here,There\nAix,Bonn\nBonn,Cork\nCork,Aix\n")
    keywords = {"graph": "cities.csv", "question": "closed-tours", "start": "any"}
    assert refusal_of(gs.count, **keywords).remedies == [{"skip": 1}, {"skip": 0}]
    assert answers(gs.count, **keywords) == [1, 0]


def test_reading_doubts_the_walls_as_a_route_does():
    Path("maze.txt").write_text("S 1 0 0\n0 1 0 1\n0 1 1 1\n0 0 1 G\n")
    mazes = answers(gs.read, path="maze.txt")
    assert sorted(bool(maze.walls[0, 1]) for maze in mazes) == [False, True]


def test_an_array_with_other_values_than_0_and_1():
    keywords = {"instance": np.array([[0, 9], [2, 0]]), "start": (0, 0), "goal": (1, 1)}
    assert "`costs=`" in str(refusal_of(gs.route, **keywords))
    assert answers(length, **keywords) == [2, None]


def test_costs_with_several_negative_numbers():
    assert answers(length, costs=[[1, -1, -2], [2, 3, 4]], start=(0, 0), goal=(1, 2)) == [9]


def test_a_keyword_for_files_beside_data_in_memory():
    assert answers(length, instance=[[0, 0]], start=(0, 0), goal=(0, 1), wall=0) == [1]
    assert answers(length, graph=[(0, 1), (1, 2)], start=0, goal=2, skip=1) == [2]


def test_a_list_of_two_lengths():
    assert answers(gs.count, instance="3x3", moves=4, length=[4, 6], **CYCLES) == [8, {4: 4, 6: 4}]


@pytest.mark.parametrize(
    "graph, lengths",
    [
        (nx.Graph([(0, 1, {"km": 7, "road": "A1"})]), [7, 1]),
        ([(0, 1, 7), (1, 2, None)], [1]),
        (list(nx.MultiGraph([(0, 1), (1, 2)]).edges), [1, 0]),
        ({0: [(1, 7)]}, [7]),
        ([[0, 1, 9], [1, 2, 9], [9, 9, 0]], [9, 1]),
        ([[1, 3], [0, 2], [1, 3], [0, 2]], [None, 1]),
    ],
)
def test_a_graph_with_several_readings(graph, lengths):
    assert answers(length, graph=graph, start=0, goal=1) == lengths


def test_a_node_that_is_named_like_a_keyword():
    graph = [("all", "b"), ("b", "c"), ("c", "all"), ("c", "d")]
    by_node = {"all": 1, "b": 1, "c": 1, "d": 0}
    assert answers(gs.count, graph=graph, question="cycles", start="all") == [1, by_node]


def test_a_refusal_can_come_back_from_another_process():
    refusal = refusal_of(gs.count, instance="3x3", goal=(0, 0))
    copy = pickle.loads(pickle.dumps(refusal))
    assert (str(copy), copy.remedies) == (str(refusal), refusal.remedies)
