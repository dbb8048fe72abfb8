"""Looking for the smallest maze on which a solver fails."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from ._functions import functions_of
from ._keywords import Path, Prepare, Square, StressKeywords
from ._refusal import Refusal
from ._request import RequestBuilder
from ._results import Results

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class StressFailure:
    """The smallest input on which one solver was seen to fail."""

    solver: str
    grid: NDArray[Any]
    """The walls or the costs, as `prepare` got them."""
    queries: list[tuple[Square | None, Square | None]]
    """The start and the goal of each query, up to the one that failed."""
    cause: str
    """Why the answer is wrong, or why there is none. Its squares count from 1."""
    is_intermittent: bool
    """Whether the solver fails on this input only sometimes. Such a failure is not shrunk."""


@dataclass(frozen=True, eq=False, repr=False)
class StressResults:
    """The outcome of `stress`. It is true if every solver passed."""

    passed: bool
    failures: list[StressFailure]
    text: str
    """What `gridsweep stress` prints. Its squares count from 1."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def stress(
    run: Results | Path | None = None,
    *,
    solvers: Mapping[str, Prepare] | None = None,
    **settings: Unpack[StressKeywords],
) -> StressResults:
    """Tests functions and programs on generated mazes, and shrinks the first failure of each.

        outcome = stress(solvers={"mine": prepare}, moves=8, tries=500)

    `solvers` are as for `sweep`. It looks for 30 seconds, unless `for_` or `tries` is given. With
    a `run`, it shrinks that run's failures instead, and needs the same functions again.
    """
    keywords = dict(settings)
    functions = functions_of(solvers, keywords)
    folder = run.folder if isinstance(run, Results) else run
    with RequestBuilder(None, keywords).asking(needs_instance=False) as request:
        found, interrupt = request.stress(functions, folder)
    failures = [StressFailure(**fields) for fields in found["failures"]]
    results = StressResults(found["passed"], failures, found["text"])
    if interrupt is not None:
        vars(interrupt)["results"] = results
        raise interrupt
    if not results.passed and not failures:
        raise Refusal(results.text.strip())
    return results
