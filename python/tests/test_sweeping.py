import csv
import os
import signal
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
    [(False, "not a length"), (float("nan"), "not a length"), ([0, 0, 1], "not a route")],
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


def test_rows_are_those_of_the_file():
    Path("ring.txt").write_text("a b 2\nb c 3\nc a 4\n")
    settings = {"question": ["cycles", "route"], "goal": None, "samples": 1, "solver": "auto"}
    results = gs.sweep(board="3x4", graphs="ring.txt", pairs=2, **settings)
    with open(results.folder / "results.csv", newline="") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) == len(results.rows) > 12
    for line, row in zip(lines, results.rows, strict=True):
        assert list(row) == [*line, "start"]
        for column, text in line.items():
            if isinstance(row[column], float):
                assert float(text) == pytest.approx(row[column], abs=1e-6)
            else:
                assert text == (
                    "" if row[column] in (None, "") or row[column] is False else str(row[column])
                ), column


@pytest.mark.parametrize("cols", [34, 1100])
def test_a_large_count_stays_exact_beside_a_row_that_has_none(cols):
    ends = {"start": (0, 0), "goal": ("last", "last"), "question": "routes", "moves": 4}
    results = gs.sweep(f"3x{cols}", solver=["bfs", "frontier"], samples=1, **ends)
    exact = gs.count(f"3x{cols}", **ends)
    assert exact > 2**53
    for frame in pd.DataFrame(results.rows), results.table():
        assert list(frame["count"]) == [None, exact]
    assert type(results.table()["count"][1]) is int


def test_the_other_tables_and_the_figures():
    results = gs.sweep("4x4", moves=4, start=(0, 0), by_length=True, solver="bitboard", samples=2)
    assert list(results.table("summary")["solver"]) == ["bitboard"]
    assert len(results.table("samples")) == 2
    assert results.table("lengths")["count"].sum() == results.rows[0]["count"]
    assert "Ours" in results.report("latex", table="matrix", rename={"bitboard": "Ours"})
    figures = results.figures("figures")
    assert figures and all(figure.read_text().count("<svg") for figure in figures)
    with pytest.raises(gs.Refusal, match="summary"):
        results.table("sumary")


def test_a_small_program_is_measured_as_small():
    Path("small.c").write_text('#include <stdio.h>\nint main() { puts("1508"); }\n')
    subprocess.run(["cc", "small.c", "-o", "small"], check=True)
    settings = {"start": (0, 0), "samples": 1, "solver": "none", "memory": "3M"}
    results = gs.sweep("4x5", program={"small": "./small"}, **settings)
    assert [row["status"] for row in results.rows] == ["ok"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("locale", [{}, {"LC_CTYPE": "C"}, {"LC_CTYPE": "C.UTF-8"}])
def test_a_program_inherits_nothing_from_the_interpreter(locale):
    Path("look.sh").write_text('(grep SigIgn /proc/$$/status; echo "$LC_CTYPE") > seen; echo 1508')
    words = ["sweep", "--board", "4x5", "--start", "1,1", "--samples", "1", "--solver", "auto"]
    environment = {"PATH": os.environ["PATH"], **locale}
    subprocess.run([COMMAND, *words, "--program", "look=sh look.sh"], env=environment, check=True)
    ignored, seen_locale = Path("seen").read_text().split("\n")[:2]
    assert not int(ignored.split()[1], 16) & (1 << signal.SIGPIPE - 1 | 1 << signal.SIGXFSZ - 1)
    assert seen_locale == locale.get("LC_CTYPE", "")
