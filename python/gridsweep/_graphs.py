"""A graph of Python objects, as the names, indices and weights that the library takes."""

import math
from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from ._edges import WEIGHT, as_number, read_edges
from ._refusal import Refusal, Remedy

_WITHOUT_WEIGHTS = Remedy("for the fewest edges", {"weight": False})


class Graph:
    def __init__(self, source: Any, read_as: str | None) -> None:
        self.nodes: dict[str, Hashable] = {}
        self._indices: dict[Hashable, int] = {}
        self._names: list[str] = []
        try:
            self._listed = read_edges(source, read_as)
            for node in self._listed.nodes:
                self._index(node)
            self.edges = [(self._index(a), self._index(b)) for a, b, _ in self._listed.edges]
        except TypeError as error:
            forms = "pairs of nodes, a dict of neighbours or an adjacency matrix, or has `.edges`"
            raise Refusal(f"a graph is {forms}: {error}") from error

    def name_of(self, node: Any) -> str | None:
        try:
            return self._names[self._indices[node]]
        except (KeyError, TypeError):
            return None

    def check_no_parallel_edges(self) -> None:
        """A walk is a list of nodes, so a count cannot tell parallel edges apart."""
        if not self._listed.is_multigraph:
            return
        for (one, other), count in Counter(edge[:2] for edge in self._listed.edges).items():
            if count > 1 and one != other:
                raise Refusal(
                    f"the graph has {count} edges between {one!r} and {other!r}, and counts do not"
                    " tell them apart: pass networkx.Graph(graph) to count them as one"
                )

    def weights(self, attribute: Any) -> list[float] | None:
        """The weight of each edge, if they have any. `attribute` is the keyword `weight`."""
        if attribute is False:
            return None
        if attribute is None and not self._has_plain_weights():
            return None
        attribute = WEIGHT if attribute is None else attribute
        weights = []
        for one, other, attributes in self._listed.edges:
            # No route takes a loop.
            weight = 0.0 if one == other else as_number(attributes.get(attribute))
            if weight is None or not 0 <= weight < math.inf:
                edge = f"the edge from {one!r} to {other!r}"
                cause = f"{edge} needs a number of 0 or more as its {attribute!r}"
                raise Refusal(cause, _WITHOUT_WEIGHTS)
            weights.append(weight)
        return weights

    def _has_plain_weights(self) -> bool:
        """Refuses a graph whose edges have numbers that may or may not be weights."""
        if self._listed.weights_may_be_keys:
            raise Refusal(
                "the third item of each edge could be its key in a multigraph",
                _WITHOUT_WEIGHTS,
                Remedy("if it is the weight", {"weight": WEIGHT}),
            )
        if any(WEIGHT in edge.attributes for edge in self._listed.edges):
            return True
        remedies = {}
        for edge in self._listed.edges:
            for key, value in edge.attributes.items():
                if key not in remedies and as_number(value) is not None:
                    remedies[key] = Remedy(f"if {key!r} is the cost", {"weight": key})
        if remedies:
            cause = f"the edges have numbers, and none is named {WEIGHT!r}"
            raise Refusal(cause, *remedies.values(), _WITHOUT_WEIGHTS)
        return False

    def _index(self, node: Hashable) -> int:
        if node not in self._indices:
            if node is None or isinstance(node, float | np.floating) and math.isnan(node):
                raise Refusal(f"an edge of the graph has {node} for a node: leave that edge out")
            node = node.item() if isinstance(node, np.number | np.str_) else node
            # The library sorts vertices by name, so walks come in the nodes' natural order.
            name = repr(node)
            if name in self.nodes:
                name += f" #{len(self.nodes)}"
            self._indices[node] = len(self.nodes)
            self._names.append(name)
            self.nodes[name] = node
        return self._indices[node]
