"""Runs and times the three interfaces, and prints Markdown tables."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import SimpleITK as sitk

Array = npt.NDArray[Any]
BUILD = Path(__file__).resolve().parents[2] / "build"


def best_time(work: Callable[[], object]) -> float:
    """The best of the runs that fit in a second."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def output_of(*words: object, threads: int = 0) -> str:
    environment = os.environ | ({"ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": str(threads)} if threads else {})
    return subprocess.run([str(w) for w in words], check=True, capture_output=True, text=True, env=environment).stdout


def tool(data: Path, name: str, *words: object) -> str:
    return output_of(sys.executable, "-B", data.parent / "tools" / name, *words)


def native(*words: object, threads: int = 0) -> dict[str, float]:
    """The seconds that Benchmark.cxx gives each feature."""
    lines = output_of(BUILD / "test/Benchmark", *words, threads=threads).splitlines()
    return {name: float(seconds) for name, seconds in map(str.split, lines)}


@dataclass
class Usage:
    seconds: float
    peak_bytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.peak_bytes / 1e6:.0f} MB"


def command(*words: object) -> Usage:
    def run() -> None:
        shutil.rmtree("out", ignore_errors=True)
        output_of("/usr/bin/time", "-f", "%M", "-o", "peak", BUILD / "bin/itk-lot", *words)

    return Usage(best_time(run), 1024 * int(Path("peak").read_text()))


def solve(*words: object, runs: int = 5) -> Any:
    """The summary of the quickest run of `itk-lot map`, which leaves field.nrrd."""
    texts = [output_of(BUILD / "bin/itk-lot", "map", *words, "-o", "field.nrrd", "--json") for _ in range(runs)]
    return min(map(json.loads, texts), key=lambda summary: summary["solve_seconds"])


def show(*cells: object) -> None:
    texts = (f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def head(*cells: str) -> None:
    print()
    show(*cells)
    show(*["---"] * len(cells))


def voxels(path: Path) -> Array:
    return np.asarray(sitk.GetArrayFromImage(sitk.ReadImage(path)), np.float32).clip(0)


def write_like(values: Array, like: Path, name: str) -> Path:
    grid = sitk.ReadImage(like)
    image = sitk.GetImageFromArray(values.astype(np.float32), isVector=values.ndim > grid.GetDimension())
    image.CopyInformation(grid)
    sitk.WriteImage(image, name)
    return Path(name)


def amyloid_pair(data: Path, tracer: str, spacing: int = 2) -> list[Path]:
    """The negative and positive templates, which have 2 mm voxels, resampled."""
    pair = []
    for kind in ("neg", "pos"):
        image = sitk.ReadImage(data / f"pet/amyloid/{tracer}_{kind}.nii.gz", sitk.sitkFloat32)
        size = [2 * side // spacing for side in image.GetSize()]
        geometry = (image.GetOrigin(), [spacing] * 3, image.GetDirection())
        pair.append(Path(f"{tracer}-{kind}-{spacing}.nrrd"))
        sitk.WriteImage(sitk.Resample(image, size, sitk.Transform(), sitk.sitkLinear, *geometry), pair[-1])
    return pair
