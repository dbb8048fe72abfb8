import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import gridsweep as gs

CYCLES = {"question": "cycles", "start": "any"}
DETOUR = [("a", "b", 10), ("a", "c", 1), ("c", "b", 1)]


def random_graph(seed):
    """A connected graph on the nodes 0 to 6, with weights."""
    draw = random.Random(seed)
    graph = nx.path_graph(7)
    graph.add_edges_from(nx.gnm_random_graph(7, 8, seed).edges)
    for _, _, attributes in graph.edges(data=True):
        attributes["weight"] = draw.randint(1, 20)
    return graph


def cycles_of(graph):
    return sum(1 for _ in nx.simple_cycles(graph))


def weighted_neighbours(graph):
    return {a: {b: data["weight"] for b, data in graph[a].items()} for a in graph}


WEIGHTED_FORMS = {
    "graph": lambda graph: graph,
    "edges": lambda graph: graph.edges,
    "edges with data": lambda graph: graph.edges(data=True),
    "triples": lambda graph: list(graph.edges(data="weight")),
    "iterator": lambda graph: iter(graph.edges(data="weight")),
    "array of triples": lambda graph: np.array(list(graph.edges(data="weight"))),
    "dict by edge": lambda graph: nx.get_edge_attributes(graph, "weight"),
    "dict of attributes by edge": lambda graph: dict(graph.edges),
    "adj": lambda graph: graph.adj,
    "dict of dicts": nx.to_dict_of_dicts,
    "dict of weights": weighted_neighbours,
    "dict of pairs": lambda graph: {
        node: list(weights.items()) for node, weights in weighted_neighbours(graph).items()
    },
    "list of pairs": lambda graph: [list(w.items()) for w in weighted_neighbours(graph).values()],
    "matrix": nx.to_numpy_array,
    "matrix with inf": lambda graph: nx.to_numpy_array(graph, nonedge=np.inf).tolist(),
    "sparse matrix": nx.to_scipy_sparse_array,
    "directed both ways": nx.DiGraph,
    "its edges": lambda graph: nx.DiGraph(graph).edges,
    "multigraph": nx.MultiGraph,
}
PLAIN_FORMS = {
    "pairs": lambda graph: list(graph.edges),
    "sets": lambda graph: {frozenset(edge) for edge in graph.edges},
    "dict of lists": nx.to_dict_of_lists,
    "dict of sets": lambda graph: {node: set(graph[node]) for node in graph},
    "list of lists": lambda graph: [list(graph[node]) for node in graph],
    "matrix of truth": lambda graph: nx.to_numpy_array(graph) > 0,
}


@pytest.mark.parametrize("name", WEIGHTED_FORMS | PLAIN_FORMS)
def test_each_form_gives_what_networkx_gives(name):
    form = (WEIGHTED_FORMS | PLAIN_FORMS)[name]
    weight = "weight" if name in WEIGHTED_FORMS else None
    for graph in map(random_graph, range(5)):
        route = gs.route(graph=form(graph), start=0, goal=6)
        assert route.length == nx.shortest_path_length(graph, 0, 6, weight)
        assert nx.is_path(graph, route.squares)
        assert gs.count(graph=form(graph), **CYCLES) == cycles_of(graph)


def test_a_graph_may_stand_in_the_place_of_a_grid():
    graph = nx.grid_2d_graph(3, 3)
    for form in graph, nx.to_dict_of_lists(graph):
        assert gs.route(form, (0, 1), (2, 1)).squares == [(0, 1), (1, 1), (2, 1)]
        assert gs.count(form, **CYCLES) == 13
    for for_grids in gs.Router, gs.distances:
        with pytest.raises(gs.Refusal, match="for a grid"):
            for_grids(graph)


def test_a_route_takes_the_lightest_of_parallel_edges_and_a_count_is_refused():
    graph = nx.MultiGraph()
    graph.add_weighted_edges_from([*DETOUR, ("b", "a", 1.5)])
    assert gs.route(graph, "a", "b").length == gs.count(graph, pairs="all")["a", "b"] == 1.5
    with pytest.raises(gs.Refusal, match="2 edges between 'a' and 'b'"):
        gs.count(graph, **CYCLES)


@pytest.mark.parametrize("weight", [None, -1, "far", np.nan])
def test_a_bad_weight_stops_a_route_and_not_a_count(weight):
    graph = nx.cycle_graph(3)
    nx.set_edge_attributes(graph, {(0, 1): 1, (1, 2): weight, (0, 2): 5}, "weight")
    assert gs.count(graph, **CYCLES) == 1
    with pytest.raises(gs.Refusal, match="edge from 1 to 2"):
        gs.route(graph, 0, 2)


@pytest.mark.parametrize(
    "graph, cause",
    [
        (nx.DiGraph([(1, 2)]), "none back"),
        (nx.DiGraph([(1, 2)]).edges, "none back"),
        (nx.DiGraph([(1, 2)]).in_edges(data=True), "none back"),
        ({1: [2, 3], 2: [1], 3: []}, "from 1 to 3 and none back"),
        (np.triu(np.ones((4, 4))), "none back"),
        ({1: {2: 5}, 2: {1: 6}}, "another weight on the way back"),
        (nx.MultiGraph([(1, 2)]).edges, "pass the graph itself"),
        (nx.MultiGraph([(1, 2)]).adj, "pass the graph itself"),
        (nx.to_pandas_edgelist(nx.path_graph(3)), "from_pandas_edgelist"),
        (nx.laplacian_matrix(nx.path_graph(4)), "both -1 and 0"),
        ([(1, 2), (2, 3, 4)], "pairs and triples"),
        ([(1, 2), (2, np.nan)], "nan for a node"),
        ([("a", "b", "c")], "not an edge"),
        (["12"], "not an edge"),
        ({1: "23"}, "neighbours of 1"),
        (7, "a graph is"),
    ],
)
def test_a_graph_that_would_be_misread_is_refused(graph, cause):
    with pytest.raises(gs.Refusal, match=cause):
        gs.route(graph=graph, start=1, goal=2)


def test_three_rows_are_a_matrix_or_triples():
    assert gs.route(graph=[[0, 4, 9], [4, 0, 3], [9, 3, 0]], start=0, goal=2).length == 7
    assert gs.route(graph=[[0, 1, 4], [1, 2, 3], [0, 2, 9]], start=0, goal=2).length == 7


def test_a_node_without_edges_is_kept_in_each_form():
    graph = nx.cycle_graph(4)
    graph.add_node(4)
    for form in graph, nx.to_dict_of_lists(graph), nx.to_numpy_array(graph):
        assert gs.count(graph=form, question="closed-tours", start="any") == 0
        assert gs.route(graph=form, start=0, goal=4) is None


def test_no_node_is_taken_for_another():
    nodes = ["all", "any", "last-row", (0, 1), "(0, 1)", "0,1", (1, 2), 1, "1", 0, "", "vertex:1"]
    nodes += ["\u00e9", "e\u0301", 2.5]
    path = nx.path_graph(nodes)
    for index, node in enumerate(nodes[1:], start=1):
        assert gs.route(path, "all", node).squares == nodes[: index + 1]
        assert gs.route(path, node, "all").length == index


def test_a_vertex_of_a_file_is_not_renumbered():
    nx.write_edgelist(nx.grid_2d_graph(3, 3), "grid.csv", delimiter=";", data=False)
    assert gs.route(graph="grid.csv", start=(0, 0), goal="0,1").squares == ["(0, 0)", "(0, 1)"]
    both = gs.count("3x3", graphs="grid.csv", moves=4, question="cycles", start=(0, 0))
    assert list(both.values()) == [7, 7]


WRITERS = {
    "edgelist": nx.write_edgelist,
    "weighted edgelist": nx.write_weighted_edgelist,
    "edgelist with commas": lambda graph, path: nx.write_weighted_edgelist(
        graph, path, delimiter=","
    ),
    "frame": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path, index=False),
    "frame with index": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
    "frame with tabs": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(
        path, sep="\t", index=False
    ),
    "frame for Excel": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(
        path, sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n"
    ),
    "adjacency frame": lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("names", [range(7), "Aix Bonn Cork Derry Évry Faro Graz".split()])
def test_a_file_of_networkx_or_pandas_is_read(writer, names):
    path = Path("graph.txt")
    for seed in range(3):
        graph = nx.relabel_nodes(random_graph(seed), dict(enumerate(names)))
        WRITERS[writer](graph, path)
        reading = {}
        # With unnamed columns, pandas writes this very file for the graph less its first edge.
        if path.read_bytes().startswith(b"0,1,2\n"):
            reading = {"skip": 0}
            with pytest.raises(gs.Refusal) as refused:
                gs.count(graph=path, **CYCLES)
            assert reading in refused.value.remedies
        assert gs.count(graph=path, **reading, **CYCLES) == cycles_of(graph)
        length = nx.dijkstra_path_length(graph, names[0], names[6])
        assert gs.route(graph=path, start=names[0], goal=names[6], **reading).length == length


@pytest.mark.parametrize("write", [nx.write_adjlist, nx.write_graph6])
def test_a_file_without_weights_is_read(write):
    for graph in map(random_graph, range(3)):
        write(graph, "graph.txt")
        assert gs.count(graph="graph.txt", **CYCLES) == cycles_of(graph)
