import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="the folder of public images, with the checking tools in ../tools")


@pytest.fixture
def data(request, tmp_path, monkeypatch):
    folder = request.config.getoption("--data") or pytest.skip("needs --data")
    folder = folder.resolve()
    monkeypatch.chdir(tmp_path)
    return folder


def output_of(*words):
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


@pytest.fixture
def command():
    return lambda *words: output_of(ROOT / "build/bin/itk-lot", *words)


@pytest.fixture
def tool(data):
    return lambda name, *words: output_of(sys.executable, "-B", data.parent / "tools" / name, *words)


@pytest.fixture
def summary_of_map(command):
    return lambda *words: json.loads(command("map", *words, "-o", "field.nrrd", "--json"))
