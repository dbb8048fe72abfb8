"""Turns Python's keywords and values into the flags of the command line."""

import operator
import os
import shlex
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import costs_of, walls_of
from ._graphs import Graph

Square: TypeAlias = tuple[int, int]
Path: TypeAlias = str | os.PathLike[str]
Instance: TypeAlias = Path | ArrayLike

_LAST = "last"
_NOT_SQUARES = ("all", "any", "last-row", "border")


class RequestBuilder:
    def __init__(self, instance: Instance | None, settings: Mapping[str, Any]) -> None:
        self.request = _core.Request()
        self.has_instance = instance is not None
        self.has_list_of_starts = False
        self._graph: Graph | None = None
        self._has_named_vertices = False
        settings = {key: value for key, value in settings.items() if value is not None}
        if "zero_based" in settings:
            raise ValueError("squares always count from 0 in Python: leave `zero_based` out")
        self._add_grid(instance, settings)
        if "graph" in settings:
            self._add_graph(settings.pop("graph"))
        self.has_instance |= any(key in settings for key in ("board", "mazes", "graphs", "plan"))
        self._has_named_vertices |= "graphs" in settings
        for key, value in settings.items():
            for text in self._texts(key, value):
                self.request.set(key.replace("_", "-"), text)

    def with_instance(self) -> _core.Request:
        """The request, unless it would fall back on the default instances of a sweep."""
        if not self.has_instance:
            raise ValueError('give an instance, such as "4x5", a path or an array, or a `graph`')
        return self.request

    def _add_grid(self, instance: Instance | None, settings: dict[str, Any]) -> None:
        has_cost_array = not isinstance(settings.get("costs", ""), str | Mapping)
        if isinstance(instance, str | os.PathLike):
            if has_cost_array:
                raise ValueError("an array of costs is a grid by itself: leave the instance out")
            self.request.add_instance(instance)
        elif has_cost_array:
            self.request.add_costs(costs_of(settings.pop("costs"), walls=instance))
            self.has_instance = True
        elif instance is not None:
            if "costs" in settings:
                raise ValueError("pass an array of costs as `costs`, not as the instance")
            self.request.add_walls(walls_of(instance))

    def _add_graph(self, source: Any) -> None:
        if self.has_instance:
            raise ValueError("give an instance or a `graph`, not both")
        self.has_instance = True
        if isinstance(source, str | os.PathLike):
            self.request.set("graph", os.fspath(source))
            self._has_named_vertices = True
        else:
            self._graph = Graph(source)
            self.request.add_graph(self._graph.nodes, self._graph.edges)

    def _texts(self, key: str, value: Any) -> list[str]:
        """The values of a keyword's flag, one for each time that it would be given."""
        if key == "start":
            self.has_list_of_starts = not self._is_one_place(value)
            starts = value if self.has_list_of_starts else [value]
            return [self._place(key, start) for start in _not_empty(key, starts)]
        if key == "goal":
            return [self._place(key, value)]
        if key == "length":
            return [_length(value)]
        if key == "memory" and isinstance(value, int | float):
            return [f"{value:.0f}B"]
        if key == "costs" and isinstance(value, Mapping):
            return [",".join(f"{symbol}={cost}" for symbol, cost in value.items())]
        if key == "pairs" and value != "all" and isinstance(value, str | os.PathLike):
            self.request.set("zero-based", "true")
        if isinstance(value, Mapping):
            return [f"{name}={_joined(key, item)}" for name, item in value.items()]
        if _is_collection(value):
            return [_text(item) for item in _not_empty(key, value)]
        return [_text(value)]

    def _is_one_place(self, value: Any) -> bool:
        if not _is_collection(value):
            return True
        if self._graph:
            return isinstance(value, tuple) or self._graph.name_of(value) is not None
        if self._has_named_vertices:
            return isinstance(value, tuple)
        is_sequence = isinstance(value, tuple | list | np.ndarray)
        return is_sequence and any(_is_coordinate(item) for item in value)

    def _place(self, end: str, value: Any) -> str:
        if self._graph and (name := self._graph.name_of(value)):
            return name
        if isinstance(value, str) and value in _NOT_SQUARES:
            return value
        if self._graph:
            raise ValueError(f"the {end} {value!r} is not a node of the graph")
        if self._has_named_vertices:
            return str(value)
        self.request.set("zero-based", "true")
        return value if isinstance(value, str) else _square(end, value)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_coordinate(value: Any) -> bool:
    return value == _LAST if isinstance(value, str) else not _is_collection(value)


def _not_empty(key: str, values: Iterable[Any]) -> list[Any]:
    items = list(values)
    if not items:
        raise ValueError(f"`{key}` is empty: give a value, or leave it out")
    return items


def _square(end: str, value: Any) -> str:
    try:
        row, col = (item if item == _LAST else operator.index(item) for item in value)
    except (TypeError, ValueError) as error:
        message = f"the {end} {value!r} is not a square: give two whole numbers, (row, col)"
        raise ValueError(message) from error
    if any(item != _LAST and item < 0 for item in (row, col)):
        raise ValueError(f'the {end} {row},{col} is negative: count from 0, or write "{_LAST}"')
    return f"{row},{col}"


def _length(value: Any) -> str:
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, tuple | list) and len(value) == 2:
        return "..".join("" if bound is None else str(bound) for bound in value)
    return str(value)


def _joined(key: str, value: Any) -> str:
    """The words of a command, or the values of a parameter."""
    if not _is_collection(value):
        return _text(value)
    texts = [_text(item) for item in value]
    return ",".join(texts) if key == "param" else shlex.join(texts)


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
