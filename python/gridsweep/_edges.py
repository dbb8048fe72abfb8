"""Reads the forms in which Python programs hold a graph, each as a list of edges."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from ._refusal import Refusal, Remedy

WEIGHT = "weight"
EDGES, ADJACENCY_LIST, ADJACENCY_MATRIX = "edges", "adjacency-list", "adjacency-matrix"

# An edge is its two ends, and then perhaps its weight.
_MOST_ITEMS_OF_AN_EDGE = 3
_NO_EDGE = (0, -1, math.inf)
_TO_UNDIRECTED = ": pass graph.to_undirected() if directions do not matter"
_OF_A_MULTIGRAPH = "these are the edges of a multigraph: pass the graph itself"


class Edge(NamedTuple):
    one: Hashable
    other: Hashable
    attributes: Mapping[Any, Any]


@dataclass
class EdgeList:
    edges: list[Edge]
    nodes: list[Hashable] = field(default_factory=list)
    """The nodes that are listed apart from the edges. They may have no edge."""
    is_multigraph: bool = False
    weights_may_be_keys: bool = False
    """Whether the weights look like the keys in `list(multigraph.edges)`."""


def is_plainly_a_graph(source: Any) -> bool:
    return hasattr(source, "edges") or isinstance(source, Mapping)


def read_edges(source: Any, read_as: str | None) -> EdgeList:
    """Raises `TypeError` for a node that is not hashable."""
    if read_as not in (None, EDGES, ADJACENCY_LIST, ADJACENCY_MATRIX):
        raise Refusal(f"`read_as` must be {EDGES!r}, {ADJACENCY_LIST!r} or {ADJACENCY_MATRIX!r}")
    if hasattr(source, "columns"):
        raise Refusal(
            "a data frame may hold edges or a matrix: pass networkx.from_pandas_edgelist(frame)"
            " or networkx.from_pandas_adjacency(frame)"
        )
    if hasattr(source, "edges"):
        return _of_object(source)
    if hasattr(source, "toarray"):
        return _of_matrix(source.toarray())
    if type(source).__module__.startswith("networkx.") and "Edge" in type(source).__name__:
        return _of_view(source)
    if isinstance(source, Mapping):
        if read_as != ADJACENCY_LIST and _is_keyed_by_edges(source):
            return EdgeList([_edge([*ends, data]) for ends, data in source.items()])
        return _of_neighbours(source, read_as)
    return _of_rows(source if isinstance(source, np.ndarray) else list(source), read_as)


def _of_object(graph: Any) -> EdgeList:
    rows = graph.edges(data=True) if hasattr(graph, "adj") else _member(graph, "edges", [])
    edges = [_edge(row) for row in rows]
    if _member(graph, "is_directed", False):
        _check_both_ways(edges, _TO_UNDIRECTED)
    listed = EdgeList(edges, list(_member(graph, "nodes", [])))
    listed.is_multigraph = _member(graph, "is_multigraph", False)
    return listed


def _member(source: Any, name: str, default: Any) -> Any:
    member = getattr(source, name, default)
    return member() if callable(member) else member


def _of_view(view: Any) -> EdgeList:
    """Reads `graph.edges`. Only the name of its class tells what kind of graph it is of."""
    kind = type(view).__name__
    if "Multi" in kind:
        raise Refusal(_OF_A_MULTIGRAPH)
    edges = [_edge(row) for row in (view(data=True) if callable(view) else view)]
    if kind.startswith(("In", "Out")):
        _check_both_ways(edges, _TO_UNDIRECTED)
    return EdgeList(edges)


def _is_keyed_by_edges(source: Mapping[Any, Any]) -> bool:
    """Whether this is `{(a, b): 7}` or `{(a, b): {"weight": 7}}`."""
    for ends, data in source.items():
        has_attributes = isinstance(data, Mapping) and all(isinstance(key, str) for key in data)
        if not (_is_pair(ends) and (has_attributes or isinstance(data, Real))):
            return False
    return True


def _of_neighbours(source: Mapping[Any, Any], read_as: str | None = None) -> EdgeList:
    has_pairs_for_nodes = any(_is_pair(node) for node in source)

    def has_weight(item: Any) -> bool:
        if not _is_pair(item) or isinstance(item, tuple) and item in source:
            return False
        return item[0] in source or not has_pairs_for_nodes

    edges = []
    for node, neighbours in source.items():
        if not _is_row(neighbours):
            raise Refusal(f"the neighbours of {node!r} must be a list, a set or a dict")
        if isinstance(neighbours, Mapping):
            edges += [_edge([node, *item]) for item in neighbours.items()]
        else:
            edges += [_edge([node, *it] if has_weight(it) else [node, it]) for it in neighbours]

    ends = {(edge.one, edge.other) for edge in edges}
    if any(one != other and (other, one) in ends for one, other in ends):
        _check_both_ways(edges)
    elif read_as != ADJACENCY_LIST:
        remedy = Remedy("if every edge leads both ways", {"read_as": ADJACENCY_LIST})
        _check_both_ways(edges, "", remedy)
    return EdgeList(edges, list(source))


def _of_rows(rows: Any, read_as: str | None) -> EdgeList:
    """Reads a list or an array in the one way that fits it."""
    readers: dict[str, Callable[[], EdgeList]] = {
        EDGES: lambda: _of_edges(rows),
        ADJACENCY_MATRIX: lambda: _of_matrix(rows),
        ADJACENCY_LIST: lambda: _of_neighbours(dict(enumerate(rows)), read_as),
    }
    if read_as:
        return readers[read_as]()
    if isinstance(rows, np.ndarray):
        rows = rows.view(np.ndarray) if isinstance(rows, np.matrix) else rows
    if not all(_is_row(row) and isinstance(row, Collection) for row in rows):
        return _of_edges(rows)
    if len(rows) == _MOST_ITEMS_OF_AN_EDGE and _is_plainly_a_matrix(rows):
        return _of_matrix(rows)
    fits = {
        EDGES: {len(row) for row in rows} in ({2}, {3}),
        ADJACENCY_MATRIX: _looks_like_a_matrix(rows),
        ADJACENCY_LIST: _looks_like_neighbours(rows),
    }
    forms = [form for form in fits if fits[form]]
    if len(forms) > 1:
        remedies = [
            Remedy(f"for the {form.replace('-', ' ')}", {"read_as": form}) for form in forms
        ]
        raise Refusal("the rows of the graph can be read in more than one way", *remedies)
    return readers[forms[0] if forms else EDGES]()


def _is_plainly_a_matrix(rows: Any) -> bool:
    """As triples, these rows would list one edge twice and give another the weight 0."""
    if not _looks_like_a_matrix(rows):
        return False
    matrix = np.array(rows, dtype=float)
    return bool((matrix == matrix.T).all() and not matrix.diagonal().any())


def _looks_like_a_matrix(rows: Any) -> bool:
    size = len(rows)
    if size == 0 or any(len(row) != size or isinstance(row, set | frozenset) for row in rows):
        return False
    if size > _MOST_ITEMS_OF_AN_EDGE:
        return True
    if not all(isinstance(item, Real | np.bool_) for row in rows for item in row):
        return False
    matrix = np.array(rows, dtype=float)
    is_symmetric = size == _MOST_ITEMS_OF_AN_EDGE and (matrix == matrix.T).all()
    has_no_loops = np.isin(matrix.diagonal(), _NO_EDGE).all()
    return bool(is_symmetric or has_no_loops or np.isin(matrix, (0, 1)).all())


def _looks_like_neighbours(rows: Any) -> bool:
    """Whether row `i` could list the neighbours of node `i`, with each edge listed both ways."""
    ends = set()
    for node, row in enumerate(rows):
        for item in row:
            neighbour = item[0] if _is_pair(item) else item
            if not isinstance(neighbour, Integral) or neighbour == node:
                return False
            if (node, int(neighbour)) in ends:
                return False
            ends.add((node, int(neighbour)))
    return bool(ends) and all((other, one) in ends for one, other in ends)


def _of_matrix(rows: Any) -> EdgeList:
    try:
        matrix = np.asarray(np.ma.filled(rows, 0), dtype=float)
    except (TypeError, ValueError) as error:
        raise Refusal("an adjacency matrix must be rows of numbers, all equally long") from error
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or np.isnan(matrix).any():
        raise Refusal("an adjacency matrix must be square, and have 0 for no edge")
    is_off_diagonal = ~np.eye(len(matrix), dtype=bool)
    is_edge = is_off_diagonal & ~np.isin(matrix, _NO_EDGE)
    gaps = np.unique(matrix[is_off_diagonal & ~is_edge])
    if len(gaps) > 1:
        raise Refusal(
            f"both {gaps[0]:g} and {gaps[1]:g} could mean no edge in the adjacency matrix:"
            " use one of them, or pass a list of (node, node, weight)"
        )
    edges = [_edge([row, col, matrix[row, col]]) for row, col in np.argwhere(is_edge).tolist()]
    _check_both_ways(edges)
    return EdgeList(edges, list(range(len(matrix))))


def _of_edges(rows: Iterable[Any]) -> EdgeList:
    items = [_items(row) for row in rows]
    edges = [_edge(row) for row in items]
    if len({len(row) for row in items if not isinstance(row[-1], Mapping)}) > 1:
        raise Refusal(
            "the graph has both pairs and triples: give every edge a weight or none,"
            " or pass a dict of neighbours"
        )
    return EdgeList(edges, weights_may_be_keys=_has_keys_for_weights(edges))


def _has_keys_for_weights(edges: list[Edge]) -> bool:
    """NetworkX numbers the parallel edges between two nodes from 0."""
    seen: Counter[tuple[Hashable, Hashable]] = Counter()
    for one, other, attributes in edges:
        if attributes.get(WEIGHT) != seen[one, other]:
            return False
        seen[one, other] += 1
    return bool(edges)


def _edge(row: Any) -> Edge:
    items = _items(row)
    if len(items) == 2:
        return Edge(items[0], items[1], {})
    if len(items) == _MOST_ITEMS_OF_AN_EDGE and not isinstance(row, set | frozenset):
        one, other, data = items
        if isinstance(data, Mapping) and any(isinstance(key, int) for key in data):
            raise Refusal(_OF_A_MULTIGRAPH)
        if isinstance(data, Mapping):
            return Edge(one, other, data)
        if data is None:
            return Edge(one, other, {})
        if as_number(data) is not None:
            return Edge(one, other, {WEIGHT: data})
    raise Refusal(f"{row!r} is not an edge: a graph is pairs of nodes, each perhaps with a weight")


def _items(row: Any) -> list[Any]:
    if not _is_row(row) or isinstance(row, Mapping):
        raise Refusal(f"{row!r} is not an edge: a graph is pairs of nodes")
    return row.ravel().tolist() if isinstance(row, np.ndarray) else list(row)


def as_number(value: Any) -> float | None:
    """Takes text such as "7" too, which is how the `csv` module gives a number."""
    if isinstance(value, bool | np.bool_):
        return None
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return None


def _check_both_ways(edges: list[Edge], advice: str = "", *remedies: Remedy) -> None:
    ends = {(edge.one, edge.other) for edge in edges}
    for one, other, _ in edges:
        if (other, one) not in ends:
            raise Refusal(
                f"the graph has an edge from {one!r} to {other!r} and none back,"
                f" and only undirected graphs are read{advice}",
                *remedies,
            )


def _is_row(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2
