"""The keywords of each function, for editors and type checkers. Each is a flag of the command."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray

Square: TypeAlias = tuple[int, int]
Path: TypeAlias = str | os.PathLike[str]
Instance: TypeAlias = Path | ArrayLike
Search: TypeAlias = Callable[[Square, Square], Any]
Prepare: TypeAlias = Callable[[NDArray[Any]], Search]

Question: TypeAlias = Literal[
    "round-trips",
    "cycles",
    "tours",
    "closed-tours",
    "paths",
    "routes",
    "full-routes",
    "shortest-routes",
    "route",
]
Format: TypeAlias = Literal["text", "markdown", "latex", "csv", "html", "json"]
Time: TypeAlias = float | str | timedelta | None
Names: TypeAlias = str | Sequence[str]
Paths: TypeAlias = Path | Sequence[Path]
Symbols: TypeAlias = str | int | Sequence[str | int]
ByProgram: TypeAlias = Names | Mapping[str, str]
Commands: TypeAlias = Names | Mapping[str, str | Sequence[Path]]
Parameters: TypeAlias = Names | Mapping[str, Any]


class ReadKeywords(TypedDict, total=False):
    wall: Symbols
    start_mark: Symbols
    goal_mark: Symbols
    cell: int | str
    read_as: str
    skip: int
    columns: Symbols
    costs: ArrayLike | Mapping[Any, float] | None
    timeout: Time
    memory: float | str | None


class GridKeywords(ReadKeywords, total=False):
    moves: int | Names
    wrap: Literal["none", "rows", "cols", "both"]
    cost_rule: Literal["enter", "mean", "sum"]
    solver: Names
    param: Parameters
    threads: int | Sequence[int]


class RouteKeywords(GridKeywords, total=False):
    graph: Any
    weight: Any


class WalkKeywords(RouteKeywords, total=False):
    question: Question | Sequence[Question]
    start: Any
    goal: Any
    length: int | str | range | tuple[int | None, int | None]
    distinct: bool
    via: Any


class CountKeywords(WalkKeywords, total=False):
    by_length: bool
    undirected: bool
    pairs: int | Path
    seed: int
    queries: int
    spill: Path
    board: Names
    mazes: Paths | Mapping[str, ArrayLike]
    graphs: Paths
    plan: Path


class _ProgramKeywords(CountKeywords, total=False):
    """What `sweep` and `stress` share."""

    out: Path
    with_routes: bool
    symmetry: bool
    samples: int
    precision: str
    jobs: int
    suboptimal: Names | Mapping[str, float]
    program: Commands
    pipe: Commands
    batch: Names
    program_stdin: ByProgram
    program_pattern: ByProgram
    program_header: ByProgram
    program_answer: ByProgram
    program_output: ByProgram
    program_timeout: Time
    no_route: str
    programs: Paths
    programs_args: str
    programs_files: str
    programs_build: str
    programs_run: str
    programs_stdin: str
    programs_pattern: str
    allow: Paths
    unconfined: bool


class SweepKeywords(_ProgramKeywords, total=False):
    block: int
    shard: str
    resume: bool


class StressKeywords(_ProgramKeywords, total=False):
    for_: Time
    tries: int


class ReportKeywords(TypedDict, total=False):
    baseline: str | None
    measure: str | None
    solvers: Names
    rename: Mapping[str, str]
    group_by: Literal["folder"]
