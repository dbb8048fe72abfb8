"""Functions as solvers, on arrays: in a sweep, under `serve`, and under `stress`."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import gridsweep as gs

pytestmark = pytest.mark.filterwarnings("ignore:.*(debug build|noisy|side by side)")
CAVE = gs.generate("rooms", 19, seed=1)
HILL = gs.generate("terrain", 9, seed=1) / 3


def answering(form, **rules):
    """A right solver, whose answer is `form(route)`."""

    def prepare(grid):
        given = {"instance": grid} if grid.dtype == bool else {"costs": grid}
        return lambda start, goal: form(gs.route(start=start, goal=goal, **given, **rules))

    return prepare


def sweep(prepare, mazes=None, **settings):
    usual = {"pairs": 6, "samples": 1, "solver": "astar"}
    return gs.sweep(mazes=mazes or {"cave": CAVE}, solvers={"mine": prepare}, **usual | settings)


def rows_of(results):
    return [row for row in results.rows if row["solver"] == "mine"]


def command(*words, **options):
    words = [sys.executable, "-m", "gridsweep", *words]
    return subprocess.run(words, text=True, capture_output=True, check=True, **options).stdout


@pytest.mark.parametrize(
    "form, check",
    [
        (lambda route: route, "agreed"),
        (lambda route: np.float32(route.length), "agreed"),
        (lambda route: route.squares, "agreed"),
        (lambda route: np.array(route.squares, np.uint8), "agreed"),
        (lambda route: reversed(route.squares[::-1]), "agreed"),
        (lambda route: (route.length, route.squares), "agreed"),
        (lambda route: (route.squares, route.length), "agreed"),
        (lambda route: {"route": route.squares}, "agreed"),
        (lambda route: route.length + 1, "wrong"),
        (lambda route: (route.length + 1, route.squares), "wrong"),
        (lambda route: route.squares[::-1], "wrong"),
        (lambda route: [*route.squares, (-7, 2**70 / 1)], "wrong"),
        (lambda route: None, "wrong"),
        (lambda route: ([], np.inf), "wrong"),
    ],
)
def test_each_form_of_an_answer(form, check):
    assert {row["check"] for row in rows_of(sweep(answering(form, moves=8), moves=8))} == {check}


@pytest.mark.parametrize(
    "answer, cause",
    [
        (True, "True is not a length"),
        (np.nan, "nan is not a length"),
        ((3, 4), "(3, 4) is not a route"),
        ("RRD", "'RRD' is not a route"),
        ({(0, 0), (0, 1)}, "is not a route"),
        ([(0.5, 1), (1, 1)], "is not a route"),
        ((np.inf, [(1, 1)]), "no route, and it came with one"),
        ({"cost": 3}, "needs a `length`"),
        ({"length": 3, "nodes": -1}, "not a number of nodes"),
        ({"length": 3, "seen": [1]}, "cannot be the metric seen"),
    ],
)
def test_an_unclear_answer_is_an_error_row(answer, cause):
    row = rows_of(sweep(lambda walls: lambda start, goal: answer))[0]
    assert row["status"] == "error" and cause in row["note"]


RULES = [
    {"moves": "king"},
    {"moves": "knight", "question": "route"},
    {"wrap": "both"},
    {"costs": "numbers"},
    {"costs": "numbers", "moves": "8-cut", "cost_rule": "mean"},
    {"costs": "numbers", "moves": 8, "cost_rule": "sum"},
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_route_is_measured_by_the_rules_of_the_problem(rules):
    own = {key: value for key, value in rules.items() if key != "costs"}
    grid = HILL if "costs" in rules else np.zeros((7, 9))
    results = sweep(answering(lambda route: route.squares, **own), {"field": grid}, **rules)
    assert results.agreed("mine") and not results.has_faults


@pytest.mark.parametrize("rules", [RULES[0], RULES[-2]], ids=str)
def test_a_served_route_is_measured_so_too_and_has_its_nodes(rules):
    has_costs = "costs" in rules
    own = {key: value for key, value in rules.items() if key != "costs"}
    Path("mine.py").write_text(
        "import gridsweep as gs\n"
        "def prepare(grid):\n"
        f"    router = gs.Router({'costs=' * has_costs}grid, **{own})\n"
        "    return lambda *ends: {'route': router.route(*ends).squares, 'nodes': 7, 'hits': 2}\n"
        f"gs.serve(prepare, costs={rules.get('costs')!r})\n"
    )
    pipe = {"mine": [sys.executable, "mine.py", "{costs}" if has_costs else "{map}"]}
    mazes = {"field": HILL if has_costs else CAVE}
    results = gs.sweep(mazes=mazes, pairs=10, pipe=pipe, samples=1, **rules)
    assert results.agreed("mine") and {row["nodes"] for row in rows_of(results)} == {7}
    assert list(results.table("metrics")["value"]) == [2] * 10


def test_nodes_and_metrics_reach_the_tables():
    results = sweep(answering(lambda route: {"length": route.length, "nodes": 7, "pushes": 1.5}))
    assert {row["nodes"] for row in rows_of(results)} == {7}
    assert list(results.table("metrics")["value"]) == [1.5] * 6
    assert "1.5" in results.report(table="matrix", measure="pushes")


def test_the_time_is_that_of_the_call():
    slow = answering(lambda route: time.sleep(0.01) or route)
    assert min(row["time_s"] for row in rows_of(sweep(slow))) >= 0.01


def test_a_function_runs_on_the_callers_thread_with_an_array_of_its_own():
    threads = set()

    def prepare(walls):
        assert (walls == CAVE).all()
        threads.add(threading.current_thread())
        router = gs.Router(walls)
        walls[:] = True
        return router.route

    assert sweep(prepare, {"a": CAVE, "b": CAVE}, samples=3, jobs=2).agreed("mine")
    assert threads == {threading.current_thread()}


def test_sys_exit_is_an_error_row_and_the_sweep_goes_on():
    results = sweep(answering(lambda route: sys.exit(2)))
    assert rows_of(results)[0]["status"] == "error"
    assert "SystemExit: 2" in rows_of(results)[0]["note"]


def test_an_exception_is_one_error_row_with_its_traceback():
    calls = []

    def fragile(route):
        calls.append(route)
        return {}["missing"] if len(calls) == 2 else route

    results = sweep(answering(fragile))
    [failed] = [row for row in rows_of(results) if row["status"] != "ok"]
    assert failed["status"] == "error" and results.has_faults
    for part in "Traceback", "in fragile", "KeyError: 'missing'":
        assert part in failed["note"]
    assert "_replies.py" not in failed["note"] and "KeyError" in str(results)
    assert "Traceback" not in str(results)


@pytest.mark.parametrize(
    "prepare, cause", [(lambda walls: 1 / 0, "ZeroDivisionError"), (len, "is not a function")]
)
def test_a_failure_to_prepare_is_an_error_in_each_row(prepare, cause):
    rows = rows_of(sweep(prepare))
    assert len(rows) == 6 and all(cause in row["note"] for row in rows)


def test_an_endless_function_times_out():
    def endless(*_):
        while True:
            try:
                sum(range(1000))
            except Exception:
                pass

    for prepare in endless, lambda walls: endless:
        results = sweep(prepare, timeout=1)
        assert {row["status"] for row in rows_of(results)} == {"timeout"}
        assert {row["status"] for row in results.rows if row["solver"] == "astar"} == {"ok"}


def test_ctrl_c_stops_the_sweep_and_keeps_its_results():
    right = answering(lambda route: route)

    def prepare(walls):
        if walls.shape == CAVE.shape:
            return right(walls)
        return lambda start, goal: os.kill(os.getpid(), signal.SIGINT) or time.sleep(600)

    mazes = {"cave": CAVE, "room": np.zeros((3, 3))}
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt, match="Results.*run") as caught:
        sweep(prepare, mazes, out="run")
    signal.signal(signal.SIGINT, previous)
    results = caught.value.results
    assert not results.is_finished and Path("run/results.csv").exists()
    assert [(row["instance"], row["check"]) for row in rows_of(results)] == [("cave", "agreed")] * 6
    assert sweep(right, mazes, out="run", resume=True).agreed("mine")


def test_the_run_opens_and_goes_on_from_another_folder():
    sweep(answering(lambda route: route), {"hill": HILL}, costs="numbers", out="run")
    Path("elsewhere").mkdir()
    shutil.move("run", "elsewhere/moved")
    report = command("report", "moved", cwd="elsewhere")
    assert "hill" in report and "mine" in report
    [saved] = Path("elsewhere/moved/grids").iterdir()
    assert (gs.read(saved, costs="numbers").costs == HILL).all()
    command("sweep", "--resume", "--out", "moved", "--solver", "dijkstra", cwd="elsewhere")
    assert gs.Results("elsewhere/moved").agreed("dijkstra")


def test_a_resumed_run_refuses_another_array_of_the_same_name():
    sweep(answering(lambda route: route), out="run")
    with pytest.raises(gs.Refusal, match="cave have changed"):
        sweep(len, {"cave": gs.generate("rooms", 19, seed=2)}, out="run", resume=True)


def test_a_function_that_fits_no_problem_is_not_passed_over_in_silence():
    with pytest.warns(UserWarning, match="mine was not run"):
        gs.sweep("3x3", solvers={"mine": len}, samples=1)
    results = gs.sweep("3x3", solvers={"mine": len}, solver="bitboard", samples=1)
    assert "only the question route" in rows_of(results)[0]["note"]


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"solvers": ["astar"]}, "name ours with `solver`"),
        ({"solvers": {"mine": 3}}, "not a function"),
        ({"solvers": {"astar": len}}, "is taken"),
        ({"mazes": [CAVE]}, "arrays by name"),
        ({"mazes": {}}, "`mazes` is empty"),
        ({"mazes": {"hill": HILL}}, "hill: walls are 0 and 1.*costs='numbers'"),
        ({"mazes": {"cave": "cave.txt"}}, "cave: the walls must be"),
    ],
)
def test_a_mistake_is_refused_before_a_folder_is_made(settings, cause):
    with pytest.raises(gs.Refusal, match=cause):
        gs.sweep(**{"mazes": {"cave": CAVE}, "pairs": 1} | settings)
    assert not os.listdir()


def test_stress_shrinks_a_failure_to_arrays():
    cuts_corners = answering(lambda route: route and route.squares, moves="8-cut")
    outcome = gs.stress(solvers={"mine": cuts_corners}, moves=8, tries=200, out="failures")
    [failure] = outcome.failures
    assert not outcome and failure.grid.shape == (2, 2) and "corner" in failure.cause
    start, goal = failure.queries[-1]
    assert cuts_corners(failure.grid)(start, goal) == [start, goal]
    assert Path("failures/mine/maze.txt").exists()


def test_stress_passes_a_right_function_and_shrinks_the_failures_of_a_run():
    assert gs.stress(solvers={"mine": answering(lambda route: route)}, costs="numbers", for_=0.5)
    long = answering(lambda route: route and route.length + (route.length > 2))
    [failure] = gs.stress(sweep(long), solvers={"mine": long}).failures
    assert failure.grid.size == 4


def test_stress_refuses_what_it_cannot_test():
    with pytest.raises(gs.Refusal, match="only the question route"):
        gs.stress(solvers={"mine": len}, question="tours", tries=3)


def test_compare_sees_a_slower_function_and_a_changed_answer():
    fast = sweep(answering(lambda route: route), samples=8)
    slow = sweep(answering(lambda route: time.sleep(0.02) or route), samples=8)
    assert gs.compare(fast, slow.folder) and not gs.compare(fast, slow, fail_slower="10%")
    changed = gs.compare(fast, sweep(answering(lambda route: route.length + 1)))
    assert changed.has_failed and changed.verdict in changed.text
    assert "astar" in gs.compare(fast, solvers=["astar", "mine"], format="markdown").text
    with pytest.raises(gs.Refusal, match="not a percentage"):
        gs.compare(fast, slow, fail_slower=0.1)


@pytest.mark.parametrize("kind", ["perfect", "braided", "rooms", "obstacles", "terrain"])
def test_generate_makes_what_the_command_does(kind):
    command("generate", "--kind", kind, "--size", "11x21", "--seed", "5", "--out", ".")
    maze = gs.read(f"{kind}-11x21-seed5.txt", costs="numbers" if kind == "terrain" else None)
    expected = maze.walls if maze.costs is None else maze.costs
    assert np.array_equal(gs.generate(kind, (11, 21), seed=5), expected)


@pytest.mark.parametrize(
    "settings", [{"kind": "cave"}, {"size": 2}, {"size": -1}, {"seed": 0.5}, {"walls": 10}]
)
def test_generate_refuses_a_mistake(settings):
    with pytest.raises(gs.Refusal):
        gs.generate(**settings)
