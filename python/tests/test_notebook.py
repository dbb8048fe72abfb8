"""The example that compares libraries, as a script and in a Jupyter kernel."""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LIBRARIES = ["networkx", "pathfinding", "pyastar2d", "tcod", "scikit_image", "astar"]


def test_the_example_runs_in_40_lines(checkout):
    example = checkout / "examples/libraries.py"
    assert len(example.read_text().splitlines()) <= 40
    table = subprocess.check_output([sys.executable, example], text=True)
    assert set(LIBRARIES) <= set(table.split())
    assert list(Path("figures").glob("*.svg"))


def test_the_example_runs_in_a_kernel_and_shows_its_results(checkout):
    sources = [(checkout / "examples/libraries.py").read_text(), "results", "results.table()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text) for text in sources])
    NotebookClient(notebook, kernel_name="python3").execute()
    example, page, frame = (cell.outputs for cell in notebook.cells)
    assert "pyastar2d" in "".join(output.get("text", "") for output in example)
    assert "<iframe" in page[0].data["text/html"] and "<table" in frame[0].data["text/html"]
