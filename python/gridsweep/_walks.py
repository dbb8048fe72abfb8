"""An iterator of walks that threads can share, and that goes on after a fork."""

import os
import threading
from collections import deque
from itertools import islice
from typing import Any

from . import _core
from ._refusal import LibraryRefusal
from ._request import RequestBuilder


class Walks:
    def __init__(self, builder: RequestBuilder, draw: tuple[int, int] | None) -> None:
        self._builder = builder
        self._draw = draw
        self._taken = 0
        # Both are by process: a fork leaves behind the search's thread, and whoever held the lock.
        self._locks: dict[int, threading.Lock] = {}
        self._searches = {os.getpid(): self._search()}

    def __iter__(self) -> "Walks":
        return self

    def __next__(self) -> list[Any]:
        process = os.getpid()
        with self._locks.setdefault(process, threading.Lock()):
            if process not in self._searches:
                self._searches = {process: self._search()}
            try:
                walk = next(self._searches[process])
            except LibraryRefusal as refusal:
                # Some refusals come only with the first walk.
                raise self._builder.rewritten(refusal) from None
            self._taken += 1
            return walk

    def _search(self) -> _core.Walks:
        """A search that has come as far as this iterator. Each gives the same walks."""
        with self._builder.asking() as request:
            search = request.walks(self._draw)
            deque(islice(search, self._taken), maxlen=0)
        return search
