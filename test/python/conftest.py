import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def executable():
    return Path(sysconfig.get_path("scripts")) / "itk-lot"


@pytest.fixture
def command(executable):
    """Runs the wheel's own itk-lot, and returns what it prints."""
    return lambda *words: (
        subprocess.run([executable, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout
    )


@pytest.fixture
def blob():
    def make(shape, centre, widths):
        offsets = (np.indices(shape).T - centre) / widths
        return np.exp(-(offsets**2).sum(-1) / 2).T.astype(np.float32)

    return make


@pytest.fixture
def bars(blob):
    """Images of two classes whose numbers sort differently as text."""
    random = np.random.default_rng(0)
    labels = np.tile([2, 10], 12)
    widths = np.where(labels[:, None] == 2, [3, 1.6], [1.6, 3]) + 0.1 * random.normal(size=(24, 2))
    return np.stack([blob((24, 20), random.normal([12, 10]), each) for each in widths]), labels


@pytest.fixture
def folder(bars):
    """The same, as files."""
    rows = ["path,label"]
    Path("bars").mkdir()
    for number, (image, label) in enumerate(zip(*bars, strict=True)):
        sitk.WriteImage(sitk.GetImageFromArray(image), f"bars/{number}.nrrd")
        rows.append(f"{number}.nrrd,{label}")
    Path("bars/cohort.csv").write_text("\n".join(rows))
    return "bars"
