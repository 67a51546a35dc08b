"""Runs itk-lot on images that are held in memory."""

import csv
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np
import numpy.typing as npt
import SimpleITK as sitk

Array = npt.NDArray[Any]


def read_image(path: Path) -> Array:
    return np.asarray(sitk.GetArrayFromImage(sitk.ReadImage(path)), np.float32)


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))


@dataclass
class Images:
    """Images of one size, with their labels and their files."""

    pixels: Array
    labels: Array
    paths: Array

    @classmethod
    def from_files(cls, paths: list[Path], labels: list[str]) -> "Images":
        return cls(np.stack([read_image(path) for path in paths]), np.array(labels), np.array(paths))

    @classmethod
    def from_folder(cls, folder: Path) -> "Images":
        rows = read_rows(folder / "cohort.csv")
        return cls.from_files([folder / row["path"] for row in rows], [row["label"] for row in rows])

    def __getitem__(self, rows: Array) -> "Images":
        return Images(self.pixels[rows], self.labels[rows], self.paths[rows])


@dataclass
class Command:
    executable: Path
    scratch: Path

    def run(self, *arguments: object, name: str = "output") -> Path:
        """Returns the path of the output."""
        output = Path(mkdtemp(dir=self.scratch)) / name
        words = [self.executable, *arguments, "-o", output, "--quiet"]
        subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)
        return output

    def table(self, images: Images) -> Path:
        path = Path(mkdtemp(dir=self.scratch)) / "cohort.csv"
        with path.open("w", newline="", encoding="utf-8") as table:
            csv.writer(table).writerows([("path", "label"), *zip(images.paths, images.labels, strict=True)])
        return path

    def fit(self, images: Images, *options: object) -> Path:
        return self.run("fit", self.table(images), *options)

    def fit_balanced(self, images: Images, *options: object) -> Path:
        """The paper's transport has no growth."""
        return self.fit(images, "--reach", "none", *options)

    def classify(self, model: Path, images: Images) -> tuple[Array, Array]:
        """The predicted labels, and their posteriors."""
        rows = read_rows(self.run("classify", model, self.table(images)))
        return np.array([row["predicted"] for row in rows]), np.array([float(r["p_" + r["predicted"]]) for r in rows])

    def prepare(self, model: Path, images: Images) -> Images:
        return Images.from_folder(self.run("prepare", model, self.table(images)))

    def sample(self, model: Path, count: int, *options: object) -> Images:
        return Images.from_folder(self.run("sample", model, "-n", count, *options))

    def vary(self, model: Path, images: Images, count: int, *options: object) -> Images:
        """This many variations of each."""
        return Images.from_folder(self.run("vary", model, self.table(images), "-n", count, *options))
