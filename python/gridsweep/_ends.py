"""Starts and goals as the text of their flags, and that text as squares and nodes again."""

import operator
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._graphs import Graph
from ._refusal import Refusal, Remedy
from ._values import is_collection, not_empty

_LAST = "last"
_START_KEYWORDS = ("all", "any")
_VERTEX, _KEYWORD = "vertex:", "keyword:"
# What the library reads as a square.
_SQUARE = re.compile(r"[, \t]*(\+?[0-9]+|last)[, \t]+(\+?[0-9]+|last)[, \t]*")


@dataclass
class SquareEnds:
    """The ends on boards and mazes. Beside those, a request may have files of graphs."""

    has_graphs: bool = False

    def is_one(self, value: Any) -> bool:
        if not is_collection(value):
            return True
        is_sequence = isinstance(value, tuple | list | np.ndarray)
        return is_sequence and any(_is_coordinate(item) for item in value)

    def text_of(self, end: str, value: Any) -> str:
        is_name = isinstance(value, str) or self.has_graphs and not is_collection(value)
        return str(value) if is_name else _square(end, value)

    def value_of(self, text: str) -> Any:
        square = _SQUARE.fullmatch(text)
        if not square:
            return text
        return tuple(word if word == _LAST else int(word) for word in square.groups())


class NamedEnds:
    """The ends on graphs that are in files."""

    def is_one(self, value: Any) -> bool:
        return isinstance(value, tuple) or not is_collection(value)

    def text_of(self, end: str, value: Any) -> str:
        return str(value)

    def value_of(self, text: str) -> Any:
        return text


@dataclass
class NodeEnds:
    """The ends on a graph of Python objects."""

    graph: Graph

    def is_one(self, value: Any) -> bool:
        is_node = self.graph.name_of(value) is not None
        return is_node or isinstance(value, tuple) or not is_collection(value)

    def check_is_clear(self, start: Any) -> None:
        if isinstance(start, str) and start in _START_KEYWORDS and self.graph.name_of(start):
            raise Refusal(
                f"the start {start!r} is both a keyword and a node of the graph",
                Remedy("for the node", {"start": _VERTEX + start}),
                Remedy("for the keyword", {"start": _KEYWORD + start}),
            )

    def text_of(self, end: str, value: Any) -> str:
        name = self.graph.name_of(value)
        if name is None and isinstance(value, str):
            if end == "start" and value.removeprefix(_KEYWORD) in _START_KEYWORDS:
                return _KEYWORD + value.removeprefix(_KEYWORD)
            name = self.graph.name_of(value.removeprefix(_VERTEX))
        if name is None:
            raise Refusal(f"the {end} {value!r} is not a node of the graph")
        return _VERTEX + name

    def value_of(self, text: str) -> Any:
        return self.graph.nodes.get(text.removeprefix(_VERTEX), text)


Ends = SquareEnds | NamedEnds | NodeEnds


def texts_of_ends(ends: Ends, end: str, value: Any) -> list[str]:
    if isinstance(ends, SquareEnds):
        check_is_not_by_axis(end, value)
    values = [value] if ends.is_one(value) else not_empty(end, value)
    return [ends.text_of(end, item) for item in values]


def check_is_not_by_axis(end: str, value: Any) -> None:
    """`np.where` gives an array of rows and one of columns, which could pass for two squares."""
    if not isinstance(value, tuple) or len(value) != 2:
        return
    if not all(isinstance(item, np.ndarray) and item.ndim == 1 for item in value):
        return
    one, other = (item.tolist() for item in value)
    by_axis = {end: list(zip(one, other, strict=False))}
    remedies = [Remedy("if they are rows and columns", by_axis, "use `np.argwhere`")]
    if len(one) == len(other) == 2:
        remedies.append(Remedy("if each is a square", {end: [tuple(one), tuple(other)]}))
    raise Refusal(f"`{end}` is a tuple of two arrays, as from `np.where`", *remedies)


def _is_coordinate(value: Any) -> bool:
    return value == _LAST if isinstance(value, str) else not is_collection(value)


def _square(end: str, value: Any) -> str:
    try:
        row, col = (item if item == _LAST else operator.index(item) for item in value)
    except (TypeError, ValueError) as error:
        message = f"the {end} {value!r} is not a square: give two whole numbers, (row, col)"
        raise Refusal(message) from error
    if any(item != _LAST and item < 0 for item in (row, col)):
        raise Refusal(f'the {end} {row},{col} is negative: count from 0, or write "{_LAST}"')
    return f"{row},{col}"
