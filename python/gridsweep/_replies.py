"""Times one call of a user's search, and reads what it returned."""

import math
import reprlib
import time
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from numbers import Integral, Number
from typing import Any

import numpy as np

from ._core import Route
from ._keywords import Search, Square

_ROUTE_KEYS = ("route", "path")
_FORMS = "return a length, a list of (row, col), both, a dict with `length` or `route`, or None"
# A square that is further off the grid than this is as wrong, and would not fit the library's type.
_FAR_OFF = 2**30


class UnclearAnswer(ValueError):
    def __init__(self, value: Any, problem: str) -> None:
        super().__init__(f"{reprlib.repr(value)} {problem}")


@dataclass
class Reply:
    """With neither a length nor a route, it says that there is no route."""

    nanoseconds: int
    length: float | None = None
    route: list[list[int]] = field(default_factory=list)
    """Rows and columns count from 1, as in the library."""
    nodes: int | None = None
    metrics: list[tuple[str, str]] = field(default_factory=list)


def ask(search: Search, start: Square, goal: Square) -> Reply:
    began = time.perf_counter_ns()
    answer = search(start, goal)
    ended = time.perf_counter_ns()
    if isinstance(answer, Iterator):
        # A generator does its work only now.
        resumed = time.perf_counter_ns()
        answer = list(answer)
        ended += time.perf_counter_ns() - resumed

    reply = Reply(ended - began)
    length, route = _read_dict(answer, reply) if isinstance(answer, Mapping) else _split(answer)
    reply.length, reply.route = _length(length), _route(route)
    if reply.route and reply.length is None and length is not None:
        raise UnclearAnswer(length, "says that there is no route, and it came with one")
    return reply


def _split(answer: Any) -> tuple[Any, Any]:
    """The length and the route. Either may be `None`."""
    if isinstance(answer, Route):
        return answer.length, answer.squares
    if _is_scalar(answer):
        return answer, None
    if isinstance(answer, tuple | list) and len(answer) == 2:
        for length, route in answer, answer[::-1]:
            if _is_scalar(length) and (route is None or not _is_scalar(route)):
                return length, route
    return None, answer


def _is_scalar(value: Any) -> bool:
    return value is None or isinstance(value, Number | np.generic)


def _read_dict(answer: Mapping[Any, Any], reply: Reply) -> tuple[Any, Any]:
    """Gives the length and the route, and puts all else in `reply`."""
    rest = dict(answer)
    routes = [rest.pop(key) for key in _ROUTE_KEYS if key in rest]
    if len(routes) > 1 or not routes and "length" not in rest:
        raise UnclearAnswer(answer, "needs a `length`, or one `route`")
    length, nodes = rest.pop("length", None), rest.pop("nodes", None)
    if nodes is not None:
        if not isinstance(nodes, Integral) or not 0 <= int(nodes) < 2**64:
            raise UnclearAnswer(nodes, "is not a number of nodes: give a whole one, of 0 or more")
        reply.nodes = int(nodes)
    if isinstance(rest.get("metrics"), Mapping):
        rest |= rest.pop("metrics")
    reply.metrics = [_metric(name, value) for name, value in rest.items() if value is not None]
    return length, routes[0] if routes else None


def _metric(name: Any, value: Any) -> tuple[str, str]:
    """A metric must be one word of a piped program's line."""
    if not isinstance(name, str) or name.split() != [name] or "=" in name or name == "ns":
        raise UnclearAnswer(name, "cannot name a metric: give one word, other than ns")
    text = str(int(value) if isinstance(value, bool | np.bool_) else value)
    if not (_is_scalar(value) or isinstance(value, str)) or text.split() != [text]:
        raise UnclearAnswer(value, f"cannot be the metric {name}: give a number, or one word")
    return name, text


def _length(value: Any) -> float | None:
    if value is None:
        return None
    is_number = _is_scalar(value) and not isinstance(value, bool | np.bool_ | complex | str)
    if not is_number or math.isnan(value):
        raise UnclearAnswer(value, "is not a length: return a number, or None for no route")
    return float(value) if 0 <= value < math.inf else None


def _route(route: Any) -> list[list[int]]:
    if route is None:
        return []
    not_a_route = UnclearAnswer(route, f"is not a route: {_FORMS}")
    if isinstance(route, Set | Mapping | str):
        raise not_a_route
    try:
        squares = np.asarray(route if isinstance(route, np.ndarray) else list(map(tuple, route)))
    except (TypeError, ValueError):
        raise not_a_route from None
    if squares.shape in [(0,), (0, 2)]:
        return []
    if squares.shape[1:] != (2,) or squares.dtype.kind not in "iuf":
        raise not_a_route
    numbers = squares.astype(np.float64)
    if (numbers != numbers.round()).any():
        raise not_a_route
    from_one: list[list[int]] = (numbers + 1).clip(0, _FAR_OFF).astype(np.int64).tolist()
    return from_one
