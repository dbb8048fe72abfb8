"""Timing and checking solvers, and reading the results."""

from __future__ import annotations

import csv
import html
import pathlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core
from ._keywords import Instance, Path, SweepKeywords
from ._request import RequestBuilder

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WHOLE_COLUMNS = "rows cols start_row start_col threads nodes query bucket vertices edges"
_COLUMN_TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(_WHOLE_COLUMNS.split(), int),
    **dict.fromkeys(["length", "time_s", "shared_s", "optimal"], float),
    # `int` alone refuses over 4,300 digits.
    "count": lambda digits: int(Decimal(digits)),
}


class Results:
    """The results of a sweep. `Results(folder)` opens an earlier run."""

    def __init__(self, folder: Path | _core.Results) -> None:
        self._results = folder if isinstance(folder, _core.Results) else _core.Results(folder)
        self.folder: pathlib.Path = self._results.folder().absolute()
        """The run folder, with results.csv and report.html."""

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The rows of results.csv, with numbers as numbers and `None` for an empty one.

        `start_row` and `start_col` count from 1, as in the file. `start` is that square from 0.
        """
        with open(self.folder / "results.csv", newline="", encoding="utf-8") as file:
            return [_typed(row) for row in csv.DictReader(file)]

    @property
    def has_faults(self) -> bool:
        """Whether there is a wrong answer, an error, or an input that could not be read."""
        return self._results.has_faults()

    def agreed(self, solver: str) -> bool:
        """Whether this solver answered every start, and was confirmed on each."""
        return self._results.agreed(solver)

    def report(
        self,
        format: str = "text",
        *,
        table: str | Sequence[str] = (),
        baseline: str | None = None,
        measure: str | None = None,
    ) -> str:
        """What `gridsweep report` prints, as text, markdown, latex, csv or html."""
        tables = [table] if isinstance(table, str) else table
        return self._results.report(format, tables, baseline, measure)

    def __str__(self) -> str:
        return self._results.summary()

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles away from the notebook's.
        page = html.escape(self.report("html"))
        return f'<iframe srcdoc="{page}" style="width: 100%; height: 40em; border: 0"></iframe>'


def _typed(row: dict[str, Any]) -> dict[str, Any]:
    for column, convert in _COLUMN_TYPES.items():
        row[column] = convert(row[column]) if row.get(column) else None
    has_square = row["start_row"] and row["start_col"]
    row["start"] = (row["start_row"] - 1, row["start_col"] - 1) if has_square else None
    return row


def sweep(instance: Instance | None = None, **settings: Unpack[SweepKeywords]) -> Results:
    """Times the solvers, checks their answers and writes a run folder, as `gridsweep sweep` does.

        results = sweep(mazes="maps", pipe={"mine": "python3 mine.py {map}"})

    A flag that takes `NAME=VALUE` takes a dict, and one that may be repeated takes a list. Wrong
    answers are results, not errors: see `Results.has_faults`.
    """
    with RequestBuilder(instance, settings).asking(needs_instance=False) as request:
        return Results(request.sweep())
