"""Turns Python's keywords into the flags of the command line, and a refusal's flags back."""

import math
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _core
from ._arrays import costs_of, walls_of
from ._edges import as_number, is_plainly_a_graph
from ._ends import Ends, NamedEnds, NodeEnds, SquareEnds, texts_of_ends
from ._graphs import Graph
from ._keywords import Instance
from ._refusal import FlagChange, LibraryRefusal, Refusal, Remedy
from ._values import is_collection, texts_of, value_of

_ENDS = ("start", "goal", "via")
_SOURCES_OF_GRIDS = ("board", "mazes", "plan", "resume")
_FOR_FILES = ("wall", "start_mark", "goal_mark", "cell", "read_as", "skip", "columns")


class RequestBuilder:
    def __init__(
        self,
        instance: Instance | None,
        settings: Mapping[str, Any],
        *,
        fixed: Collection[str] = (),
        has_one_start: bool = False,
    ) -> None:
        """`fixed` are the keywords that the calling function does not let its user change."""
        self._request = _core.Request()
        self._fixed = {*fixed, "zero_based"}
        settings = {key: value for key, value in settings.items() if value is not None}
        if "zero_based" in settings:
            remedy = Remedy("as nothing needs it", {"zero_based": None})
            raise Refusal("squares always count from 0 in Python", remedy)
        if "graph" not in settings and is_plainly_a_graph(instance):
            instance, settings["graph"] = None, instance
        if "graph" in settings and instance is not None:
            raise Refusal("give an instance or a `graph`, not both")
        if "graph" in fixed and settings.keys() & {"graph", "graphs"}:
            raise Refusal("this is for a grid: on a graph, use `route` or `count`")
        self._has_plan = "plan" in settings
        self._has_instance = instance is not None or any(
            key in settings for key in ("board", "mazes", "graph", "graphs", "plan")
        )

        self._ends = self._add_instance(instance, settings)
        start = settings.get("start")
        self.has_list_of_starts = not self._ends.is_one(start)
        if isinstance(self._ends, NodeEnds) and not has_one_start:
            self._ends.check_is_clear(start)
        for key, value in settings.items():
            texts = texts_of_ends(self._ends, key, value) if key in _ENDS else texts_of(key, value)
            for text in texts:
                self._request.set(key.replace("_", "-"), text)
                if key == "pairs" and isinstance(self._ends, SquareEnds):
                    self._ends.is_zero_based |= _names_a_file(text)
        if isinstance(self._ends, SquareEnds) and self._ends.is_zero_based:
            self._request.set("zero-based", "true")

    @contextmanager
    def asking(self, *, needs_instance: bool = True) -> Iterator[_core.Request]:
        """Gives the request, and rewrites its refusals with Python's keywords and values."""
        if needs_instance and not self._has_instance:
            raise Refusal('give an instance, such as "4x5", a path or an array, or a `graph`')
        try:
            yield self._request
        except LibraryRefusal as refusal:
            if self._has_plan:
                # The remedies may be changes to the plan, which has a numbering of its own.
                raise Refusal(str(refusal)) from None
            remedies = []
            for reading, changes in refusal.flag_remedies:
                if keywords := self._keywords(changes):
                    remedies.append(Remedy(reading, keywords))
            raise Refusal(refusal.cause, *remedies) from None

    def _keywords(self, changes: list[FlagChange]) -> dict[str, Any]:
        keywords = {}
        for flag, texts in changes:
            key = flag.replace("-", "_")
            values = [self._ends.value_of(t) if key in _ENDS else value_of(key, t) for t in texts]
            if key not in self._fixed:
                keywords[key] = values[0] if len(values) == 1 else values or None
        return keywords

    def _add_instance(self, instance: Instance | None, settings: dict[str, Any]) -> Ends:
        """Adds the grid or the graph, and takes the keywords that it uses out of `settings`."""
        graph = settings.pop("graph", None)
        if isinstance(graph, str | os.PathLike):
            self._request.set("graph", os.fspath(graph))
        elif graph is not None:
            return NodeEnds(self._add_graph(graph, settings))
        if "weight" in settings:
            raise Refusal("`weight` is for a graph of Python objects: for a file, give `columns`")
        has_grid = self._add_grid(instance, settings)
        has_graphs = graph is not None or "graphs" in settings
        if has_graphs and not has_grid and not settings.keys() & _SOURCES_OF_GRIDS:
            return NamedEnds()
        return SquareEnds(has_graphs=has_graphs)

    def _add_grid(self, instance: Instance | None, settings: dict[str, Any]) -> bool:
        has_cost_array = not isinstance(settings.get("costs", ""), str | Mapping)
        if isinstance(instance, str | os.PathLike):
            if has_cost_array:
                remedy = Remedy("to route over it", {"instance": None})
                raise Refusal("an array of costs is a grid by itself", remedy)
            self._request.add_instance(instance)
            return True
        if has_cost_array:
            self._request.add_costs(costs_of(settings.pop("costs"), walls=instance))
            self._has_instance = True
        elif instance is not None:
            if "costs" in settings:
                raise Refusal("pass an array of costs as `costs=`, not as the instance")
            self._request.add_walls(walls_of(instance))
        else:
            return False
        _check_reads_no_file(settings)
        return True

    def _add_graph(self, source: Any, settings: dict[str, Any]) -> Graph:
        graph = Graph(source, settings.pop("read_as", None))
        _check_reads_no_file(settings)
        if is_collection(settings.get("question")):
            settings["question"] = ",".join(texts_of("question", settings["question"]))
        asks_for_route = settings.get("question", "route" if "pairs" in settings else "") == "route"
        if not asks_for_route:
            graph.check_no_parallel_edges()
        try:
            weights = graph.weights(settings.pop("weight", None))
        except Refusal:
            if asks_for_route:
                raise
            # Counts have no use for weights. If a plan asks for a route, the library refuses NaN.
            weights = [math.nan] * len(graph.edges)
        self._request.add_graph(graph.nodes, graph.edges, weights)
        return graph


def _check_reads_no_file(settings: Mapping[str, Any]) -> None:
    """Refuses a keyword for reading files, which would leave an array or a graph as it is."""
    if settings.keys() & {"mazes", "graphs", "plan"}:
        return
    has_table = _names_a_file(str(settings.get("pairs", "all")))
    for key in _FOR_FILES:
        if key in settings and not (has_table and key in ("skip", "columns")):
            remedy = Remedy("to take the data as it is", {key: None})
            raise Refusal(f"`{key}` is for reading a file, and none is read", remedy)


def _names_a_file(pairs: str) -> bool:
    return pairs != "all" and as_number(pairs) is None
