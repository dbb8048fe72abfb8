"""A keyword's value as the text of its flag, and that text as a value again."""

import operator
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

import numpy as np

from ._refusal import Refusal, Remedy

# The keywords whose flags may be repeated. Any other flag keeps only its last value.
_REPEATABLE = """
    allow batch board columns goal_mark graphs mazes param pipe program program_answer
    program_header program_no_route program_output program_param program_pattern program_stdin
    programs programs_param question solver start_mark suboptimal threads wall
""".split()


def texts_of(key: str, value: Any) -> list[str]:
    """The values of a keyword's flag, one for each time that it would be given."""
    if key == "length":
        return [_length(value)]
    if key == "memory" and isinstance(value, int | float):
        return [f"{value:.0f}B"]
    if key == "costs" and isinstance(value, Mapping):
        return [",".join(f"{symbol}={cost}" for symbol, cost in value.items())]
    if not is_collection(value):
        return [_text(value)]
    if key == "pairs":
        raise Refusal('`pairs` is a number, "all" or a path: for a list, use `Router.lengths`')
    if isinstance(value, Mapping):
        items = [f"{name}={_joined(key, item)}" for name, item in value.items()]
    else:
        items = not_empty(key, value)
    if key == "moves":
        return ["+".join(map(_text, items))]
    if key not in _REPEATABLE and len(items) > 1:
        raise Refusal(f"`{key}` takes one value, not {len(items)}: make a call for each")
    return [_text(item) for item in items]


def value_of(key: str, text: str) -> Any:
    if key == "columns" and re.fullmatch(r"\d+(,\d+)+", text):
        return [int(column) for column in text.split(",")]
    if re.fullmatch(r"0|[1-9][0-9]*", text):
        return int(text)
    return True if text == "true" else text


def whole_number(key: str, value: Any, below: int = 2**64) -> int:
    if not hasattr(value, "__index__") or np.ndim(value) or not 0 <= value < below:
        raise Refusal(f"`{key}` must be a whole number from 0 to {below - 1}, not {value!r}")
    return operator.index(value)


def is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def not_empty(key: str, values: Iterable[Any]) -> list[Any]:
    items = list(values)
    if not items:
        raise Refusal(f"`{key}` is empty: give a value, or leave it out")
    return items


def _length(value: Any) -> str:
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, tuple) and len(value) == 2:
        return "..".join("" if bound is None else str(bound) for bound in value)
    if isinstance(value, list) and len(value) == 2:
        raise Refusal(
            f"`length={value}` could be two lengths or a range",
            Remedy("for the range", {"length": tuple(value)}),
            Remedy("for a count of each length", {"length": tuple(value), "by_length": True}),
        )
    return str(value)


def _joined(key: str, value: Any) -> str:
    """The words of a command, or the values of a parameter."""
    if not is_collection(value):
        return _text(value)
    texts = [_text(item) for item in value]
    return ",".join(texts) if key == "param" else shlex.join(texts)


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
