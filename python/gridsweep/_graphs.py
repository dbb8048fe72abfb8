"""A graph of Python objects, as the names and the indices that the library takes."""

from collections.abc import Hashable
from typing import Any

import numpy as np


class Graph:
    """Pairs of nodes, or anything with `.edges`, such as a graph of NetworkX."""

    def __init__(self, source: Any) -> None:
        if hasattr(source, "is_directed") and source.is_directed():
            raise ValueError("only undirected graphs are counted: pass graph.to_undirected()")
        self.nodes: dict[str, Hashable] = {}
        self.edges: list[tuple[int, int]] = []
        self._indices: dict[Hashable, int] = {}
        self._names: list[str] = []
        try:
            for node in _member(source, "nodes", []):
                self._index(node)
            for edge in _member(source, "edges", source):
                one, other = edge if isinstance(edge, tuple | list) else _pair(edge)
                self.edges.append((self._index(one), self._index(other)))
        except (TypeError, ValueError) as error:
            message = f"a graph is pairs of nodes without weights, or has `.edges`: {error}"
            raise ValueError(message) from error

    def name_of(self, node: Any) -> str | None:
        try:
            return self._names[self._indices[node]]
        except (KeyError, TypeError):
            return None

    def _index(self, node: Hashable) -> int:
        if node not in self._indices:
            # The library sorts vertices by name, so walks come in the nodes' natural order.
            name = repr(node.item() if isinstance(node, np.generic) else node)
            if name in self.nodes:
                name += f" #{len(self.nodes)}"
            self._indices[node] = len(self.nodes)
            self._names.append(name)
            self.nodes[name] = node
        return self._indices[node]


def _member(source: Any, name: str, default: Any) -> Any:
    member = getattr(source, name, default)
    return member() if callable(member) else member


def _pair(edge: Any) -> list[Hashable]:
    if isinstance(edge, str):
        raise TypeError(f"{edge!r} is not a pair")
    return edge.tolist() if isinstance(edge, np.ndarray) else list(edge)
