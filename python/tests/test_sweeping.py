import subprocess
import sys
import sysconfig
from pathlib import Path

import pandas as pd
import pytest

import gridsweep as gs

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
COMMAND = Path(sysconfig.get_path("scripts"), "gridsweep")


def test_rows_make_a_data_frame():
    results = gs.sweep(board="4x5", solver=["frontier", "bitboard"], samples=1, out="run")
    rows = pd.DataFrame(results.rows)
    assert set(rows[rows["start"] == (1, 1)]["count"]) == {4596}
    assert rows["time_s"].sum() > 0
    assert "| frontier" in results.report("markdown")
    assert "<iframe" in results._repr_html_() and "4x5" in str(results)
    assert gs.Results("run").rows == results.rows


def test_a_served_solver_is_timed_and_checked(checkout):
    command = [sys.executable, checkout / "examples/serve.py", "{map}"]
    maze = checkout / "data/mazes/loops.txt"
    results = gs.sweep(mazes=maze, pairs=20, pipe={"mine": command}, samples=1)
    assert results.agreed("mine") and not results.has_faults


@pytest.mark.parametrize(
    "answer, is_right",
    [
        ("route", True),
        ("route.squares", True),
        ("route.length, route.squares", True),
        ("print('noise') or route.length", True),
        ("route.length + 1", False),
        ("None", False),
    ],
)
def test_each_form_of_a_served_answer(checkout, answer, is_right):
    Path("mine.py").write_text(
        "import gridsweep as gs\n"
        f"def answer(route): return {answer}\n"
        "gs.serve(lambda walls: lambda a, b: answer(gs.route(walls, a, b, moves=8)))\n"
    )
    pipe = {"mine": [sys.executable, "mine.py", "{map}"]}
    maze = checkout / "data/mazes/open-room.txt"
    results = gs.sweep(mazes=maze, moves=8, pairs=5, pipe=pipe, samples=1)
    assert (results.agreed("mine"), results.has_faults) == (is_right, not is_right)


@pytest.mark.parametrize(
    "answer, cause",
    [(False, "not a length"), (float("nan"), "not a length"), ([(0, 0), (0, 1)], "route's cost")],
)
def test_an_unclear_served_answer_is_an_error(monkeypatch, answer, cause):
    Path("hill.txt").write_text("3 9\n1 1\n")
    monkeypatch.setattr(sys, "stdin", ["1 1 1 2"])
    with pytest.raises(ValueError, match=cause):
        gs.serve(lambda costs: lambda start, goal: answer, "hill.txt", costs="numbers")


def test_the_command_runs_outside_programs():
    words = ["sweep", "--board", "4x5", "--start", "1,1", "--samples", "1", "--out", "run"]
    programs = ["--program", "right=echo 1508", "--program", "slow=sleep 60"]
    outcome = subprocess.run([COMMAND, *words, *programs, "--program-timeout", "1"])
    assert outcome.returncode == 1, "a named program answered nothing"
    statuses = {row["solver"]: row["status"] for row in gs.Results("run").rows}
    assert (statuses["right"], statuses["slow"]) == ("ok", "timeout")


def test_the_command_has_its_exit_status():
    outcome = subprocess.run([COMMAND, "count", "4x"], capture_output=True, text=True)
    assert outcome.returncode == 2 and outcome.stderr.startswith("error:")


def test_slurm_scripts_start_the_command_and_not_python():
    Path("plan.toml").write_text("boards = '3..4x4'")
    words = ["slurm", "--plan", "plan.toml", "--shards", "2", "--out", "job"]
    subprocess.run([COMMAND, *words], check=True)
    assert any(str(COMMAND) in file.read_text() for file in Path("job").glob("*.sbatch"))
