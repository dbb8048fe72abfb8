"""The results of a sweep: its rows, tables and figures, and how two runs compare."""

from __future__ import annotations

import html
import io
import pathlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._keywords import Format, Path, ReportKeywords
from ._refusal import Refusal

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack

_LARGEST_EXACT_FLOAT = 2**53
_TEXT_COLUMNS = dict.fromkeys(["instance", "solver", "moves", "start_vertex", "count"], str)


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

        Beside a `None`, pandas turns integers into floats. So if some row has no count, a count
        above 2**53 is a `Fraction`, which equals the integer and stays exact.
        """
        rows = self._results.rows()
        if any(row["count"] is None for row in rows):
            for row in rows:
                if (row["count"] or 0) > _LARGEST_EXACT_FLOAT:
                    row["count"] = Fraction(row["count"])
        return rows

    def table(
        self, name: Literal["results", "summary", "samples", "metrics", "lengths"] = "results"
    ) -> pandas.DataFrame:
        """The CSV file of this name as a data frame. Its counts are Python's exact integers."""
        try:
            import pandas
        except ImportError as error:
            raise ImportError("`table` needs pandas: install it, or use `rows`") from error
        if name == "results":
            frame = pandas.DataFrame(self.rows)
            counts = [row["count"] for row in self.rows]
        else:
            text = io.StringIO(self._results.csv(name))
            frame = pandas.read_csv(text, dtype=_TEXT_COLUMNS, keep_default_na=False, na_values="")
            # `int` alone refuses over 4,300 digits.
            counts = [Decimal(digits) for digits in frame.get("count", [])]
        if "count" in frame:
            exact = [None if count is None else int(count) for count in counts]
            frame["count"] = pandas.Series(exact, dtype=object)
        return frame

    @property
    def has_faults(self) -> bool:
        """Whether there is a wrong answer, an error, or an input that could not be read."""
        return self._results.has_faults()

    @property
    def is_finished(self) -> bool:
        """Whether all that was asked has been run. `resume=True` runs the rest."""
        return self._results.is_finished()

    def agreed(self, solver: str) -> bool:
        """Whether this solver answered every start, and was confirmed on each."""
        return self._results.agreed(solver)

    def report(
        self,
        format: Format = "text",
        *,
        table: str | Sequence[str] = (),
        program: str | None = None,
        **shown: Unpack[ReportKeywords],
    ) -> str:
        """What `gridsweep report` prints. `table="list"` names the tables."""
        return self._results.report(format, _options(_names(table), program, False, **shown))

    def figures(
        self, folder: Path, *, with_mazes: bool = False, **shown: Unpack[ReportKeywords]
    ) -> list[pathlib.Path]:
        """Writes each chart as SVG, with its numbers as CSV, and returns the SVG files."""
        return self._results.figures(folder, _options([], None, with_mazes, **shown))

    def __reduce__(self) -> tuple[type[Results], tuple[pathlib.Path]]:
        return Results, (self.folder,)

    def __str__(self) -> str:
        return self._results.summary()

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles away from the notebook's.
        page = html.escape(self.report("html"))
        return f'<iframe srcdoc="{page}" style="width: 100%; height: 40em; border: 0"></iframe>'


def _options(
    tables: list[str],
    program: str | None,
    with_mazes: bool,
    *,
    baseline: str | None = None,
    measure: str | None = None,
    solvers: str | Sequence[str] = (),
    rename: Mapping[str, str] | None = None,
    group_by: str | None = None,
) -> dict[str, Any]:
    if group_by not in (None, "folder"):
        raise Refusal(f'`group_by` can only be "folder", not {group_by!r}')
    return {
        "tables": tables,
        "solvers": _names(solvers),
        "renames": list(dict(rename or {}).items()),
        "baseline": baseline,
        "measure": measure,
        "program": program,
        "groups_by_folder": group_by is not None,
        "with_mazes": with_mazes,
    }


def _names(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


@dataclass(frozen=True, repr=False)
class Comparison:
    """The outcome of `compare`. It is true unless it has failed."""

    text: str
    """What `gridsweep compare` prints."""
    verdict: str
    """The verdict in one line."""
    has_failed: bool
    """Whether an answer changed or was lost, or the limit was passed or could not be tested."""

    def __bool__(self) -> bool:
        return not self.has_failed

    def __repr__(self) -> str:
        return self.text


def compare(
    old: Results | Path,
    new: Results | Path | None = None,
    *,
    solvers: Sequence[str] = (),
    fail_slower: str | None = None,
    measure: str | None = None,
    format: Format = "text",
) -> Comparison:
    """Compares two runs, or two `solvers` of one run: first their answers, then their times.

    assert compare(old, new, fail_slower="10%")
    compare(results, solvers=["before", "after"])
    """
    names = _names(solvers)
    rival: _core.Results | tuple[str, str]
    if new is not None and not names:
        rival = _opened(new)
    elif new is None and len(names) == 2 and names[0] != names[1]:
        rival = names[0], names[1]
    else:
        raise Refusal("give two runs, or one run and two different `solvers`")
    limit = None if fail_slower is None else str(fail_slower)
    return Comparison(*_opened(old).compare(rival, format, measure, limit))


def _opened(run: Results | Path) -> _core.Results:
    return run._results if isinstance(run, Results) else _core.Results(run)
