"""Runs the commands and the code that the manual shows, and compares their output."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs/guides").glob("*.md"))]

# These build or test gridsweep itself, which .ci/run does around this test.
BUILD_COMMANDS = ("cargo test", "cargo install", "pip install")
MAIN_JOB = "cargo run --release --"
ELISION = "..."
TIME = re.compile(r"\d (ns|µs|ms|s)\b|\(µs\)|\(ms\)|\bns=")
TIMING_WARNING = re.compile(r"^warning: (this is a debug build|too noisy).*\n", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    """Each command of the page, in order, with the output that it shows, or `None`."""
    pattern = r"^```(sh|console)\n(.*?)^```"
    for language, block in re.findall(pattern, page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "sh":
            yield from ((line, None) for line in block.splitlines())
        else:
            for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, shown = part.partition("\n")
                yield command, shown


def without_timings(text):
    """The lines of the text. In a paragraph with times, the order of rows and columns may vary."""
    lines = []
    for paragraph in text.split("\n\n"):
        if TIME.search(paragraph):
            paragraph = re.sub(
                r"\d+(\.\d+)?( (ns|µs|ms|s|B|KiB|MiB)\b)?|\((µs|ms)\)", "", paragraph
            )
            lines += sorted(" ".join(sorted(line.split())) for line in paragraph.splitlines())
        else:
            lines += paragraph.splitlines()
    return [line for line in lines if line]


def shows(shown, printed):
    if ELISION not in shown.splitlines():
        return without_timings(shown) == without_timings(printed)
    parts = shown.replace(f"{ELISION}\n", "\n\n")
    return Counter(without_timings(parts)) <= Counter(
        without_timings(printed) + printed.split("\n")
    )


@pytest.fixture
def checkout(tmp_path):
    for folder in "data", "examples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, checkout):
    folder = checkout
    steps = [step for step in commands(page) if not step[0].startswith(BUILD_COMMANDS)]
    assert len(steps) >= 5
    for command, shown in steps:
        if command.startswith("cd "):
            folder /= command.removeprefix("cd ")
            continue
        done = subprocess.run(
            ["bash", "-c", command.replace(MAIN_JOB, "gridsweep")],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        printed = TIMING_WARNING.sub("", done.stdout)
        # Status 1 is also how a command reports a wrong answer or a slow solver.
        assert done.returncode in ([0, 1] if shown else [0]), f"{command}\n{printed}"
        assert "error:" not in printed, f"{command}\n{printed}"
        assert shown is None or shows(shown, printed), f"{command}\n{printed}"


def test_a_changed_answer_is_noticed_and_a_changed_time_is_not():
    assert not shows("3 8\n", "3 9\n")
    assert not shows("...\nAnswers: 3 wrong\n", "Programs\nAnswers: 2 wrong\n")
    assert shows("a 1.5 ms\nb 2 ms\n", "b 90 µs\na 3 s\n")
    assert not shows("a 1.5 ms agreed\n", "a 1.5 ms wrong\n")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_python_of_a_page_runs(name, checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    names = {}
    exec("".join(blocks(ROOT / name, "python")), names)
    assert "gs" in names


def test_links_lead_to_files_and_headings():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "results/reference/README.md"]
    for page in pages:
        for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", page.read_text()):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), f"{page}: {link}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [
                    re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings
                ]
                assert anchor in anchors, f"{page}: {link}"
