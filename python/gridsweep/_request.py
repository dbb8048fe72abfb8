"""Turns Python's keywords into the flags of the command line, and a refusal's flags back."""

import math
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _core
from ._arrays import ArrayGrid
from ._edges import as_number, is_plainly_a_graph
from ._ends import Ends, NamedEnds, NodeEnds, SquareEnds, texts_of_ends
from ._graphs import Graph
from ._keywords import Instance
from ._refusal import FlagChange, LibraryRefusal, Refusal, Remedy
from ._values import is_collection, not_empty, texts_of, value_of

_ENDS = ("start", "goal", "via")
_SOURCES_OF_GRIDS = ("board", "mazes", "plan", "resume")
# The name of an array that was given none.
_GRID = "grid"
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
                # `for_` stands for `for`, which Python has taken.
                self._request.set(key.removesuffix("_").replace("_", "-"), text)

    @contextmanager
    def asking(self, *, needs_instance: bool = True) -> Iterator[_core.Request]:
        """Gives the request, and rewrites its refusals with Python's keywords and values."""
        if needs_instance and not self._has_instance:
            raise Refusal('give an instance, such as "4x5", a path or an array, or a `graph`')
        try:
            yield self._request
        except LibraryRefusal as refusal:
            raise self.rewritten(refusal) from None

    def rewritten(self, refusal: LibraryRefusal) -> Refusal:
        if self._has_plan:
            # The remedies may be changes to the plan, which has a numbering of its own.
            return Refusal(str(refusal))
        remedies = []
        for reading, changes in refusal.flag_remedies:
            if keywords := self._keywords(changes):
                remedies.append(Remedy(reading, keywords))
        return Refusal(refusal.cause, *remedies)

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
        if isinstance(settings.get("mazes"), Mapping):
            self._add_named_grids(settings.pop("mazes"), settings)
            has_grid = True
        elif isinstance(settings.get("mazes"), np.ndarray | list | tuple):
            if not all(isinstance(path, str | os.PathLike) for path in settings["mazes"]):
                raise Refusal('`mazes` is paths, or arrays by name, as in {"cave": walls}')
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
            self._request.add_grid(_GRID, ArrayGrid(instance, settings.pop("costs")).part())
            self._has_instance = True
        elif instance is not None:
            if "costs" in settings:
                raise Refusal("pass an array of costs as `costs=`, not as the instance")
            self._request.add_grid(_GRID, ArrayGrid(instance, None).part())
        else:
            return False
        _check_reads_no_file(settings)
        return True

    def _add_named_grids(self, arrays: Mapping[Any, Any], settings: dict[str, Any]) -> None:
        def other_readings(_: Any) -> list[Remedy]:
            as_walls = {"mazes": {name: np.asarray(array) != 0 for name, array in arrays.items()}}
            return [
                Remedy("if they are costs", {"costs": "numbers"}),
                Remedy("if all but 0 are walls", as_walls, "pass `array != 0`"),
            ]

        costs = settings.get("costs")
        if costs not in (None, "numbers"):
            raise Refusal('arrays have no symbols: give `costs="numbers"` if they are costs')
        for name, array in not_empty("mazes", arrays.items()):
            try:
                grid = ArrayGrid(None, array) if costs else ArrayGrid(array, None, other_readings)
                self._request.add_grid(str(name), grid.part())
            except Refusal as refusal:
                refusal.args = (f"{name}: {refusal}",)
                raise
        _check_reads_no_file(settings)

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
