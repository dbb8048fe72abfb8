from pathlib import Path

import pytest


@pytest.fixture
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
