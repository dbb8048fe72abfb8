"""Counting walks, and listing them."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._keywords import CountKeywords, Instance, WalkKeywords
from ._refusal import Refusal
from ._request import RequestBuilder
from ._values import whole_number
from ._walks import Walks

if TYPE_CHECKING:
    from typing_extensions import Unpack

_ALL = ("all", "keyword:all")


def count(instance: Instance | None = None, **settings: Unpack[CountKeywords]) -> Any:
    """Counts walks exactly, as `gridsweep count` does.

    >>> count("4x5", start=(0, 0))
    1508
    >>> count(graph=[(1, 2), (2, 3), (3, 1)], question="cycles", start="any")
    1

    One start gives an `int`. Several starts give a dict by square, and `pairs` a dict by
    `(start, goal)`. Several instances, as in `"3x4..20"`, give a dict of these by instance.
    With `by_length=True`, each count is a dict by length. For `question="route"` the answer is
    the route's length, or `None`.

    `graph` is pairs of nodes, a graph of NetworkX, a dict of neighbours, an adjacency matrix, or
    the path of a file.
    """
    builder = RequestBuilder(instance, settings)
    with builder.asking() as request:
        cases = request.count()
    if len({name for name, _ in cases}) < len(cases):
        raise Refusal("`count` answers one question at a time: give one `question`")
    start = settings.get("start")
    has_pairs = settings.get("pairs") is not None
    asks_for_many = builder.has_list_of_starts or isinstance(start, str) and start in _ALL

    answers = {}
    for name, queries in cases:
        # A board is asked from every square by default, even if it has only one.
        is_every_square = start is None and name == "1x1" and queries[0][0] != "any"
        if has_pairs or start is None and len({goal for _, goal, _ in queries}) > 1:
            answers[name] = {(start, goal): answer for start, goal, answer in queries}
        elif asks_for_many or is_every_square or len(queries) != 1:
            answers[name] = {start: answer for start, _, answer in queries}
        else:
            answers[name] = queries[0][2]
    return answers if len(answers) != 1 else answers.popitem()[1]


def walks(
    instance: Instance | None = None,
    *,
    random: int | None = None,
    seed: int | None = None,
    **settings: Unpack[WalkKeywords],
) -> Iterator[list[Any]]:
    """The walks from one start, each as a list of squares. They are found as they are needed.

    >>> len(list(walks("5x5", question="tours")))
    304

    `random=N` draws N walks instead, each as likely as any other. A `seed` repeats a draw.
    """
    if random is None and seed is not None:
        raise Refusal("`seed` is for random walks: add `random`")
    draw = None
    if random is not None:
        seed = secrets.randbits(64) if seed is None else seed
        draw = (whole_number("random", random), whole_number("seed", seed))
    return Walks(RequestBuilder(instance, settings, has_one_start=True), draw)
