"""Where single scans deviate from a model's controls."""

import csv
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

import numpy as np

from ._images import Image, from_itk, is_path, load_row

TEXT_COLUMNS = ("path", "measure", "unit", "contrast", "regions", "space")


@dataclass(frozen=True, eq=False)
class Deviation:
    """What an estimator's ``deviation`` finds in one scan. The images lie in the model's common space."""

    p: float
    """The family-wise chance that a new control would deviate at least as much somewhere."""
    peak: tuple[float, ...]
    """The place of the strongest deviation, in RAS millimetres."""
    threshold: float
    """Voxels whose absolute z is above this form the clusters."""
    clusters: list[dict[str, Any]]
    """The scan's rows of ``clusters.csv``, with NaN for empty numbers."""
    summary: list[str]
    """The finding in plain sentences, and then the notes."""
    flags: list[str]
    """Reasons not to trust the result."""
    error: str = ""
    """Why there is no result, if ``keep_going`` was set. The numbers are then NaN, and the images None."""
    z: Image = field(default=None, repr=False)
    percent_change: Image = field(default=None, repr=False)


def _find_first_image(X: Any) -> Image:
    """Returns the image whose kind the results take. That of a cohort's path or a data frame is a path."""
    return "" if is_path(X) or hasattr(X, "columns") else next(iter(X), "")


def _read_row(test: Any, row: int, like: Image) -> Deviation:
    if error := test.GetError(row):
        return Deviation(np.nan, (np.nan,) * 3, test.GetThreshold(), [], [], [], error)
    images = test.GetImages(row)
    return Deviation(
        p=test.GetPValue(row),
        peak=tuple(test.GetPeak(row)),
        threshold=test.GetThreshold(),
        clusters=[
            {name: cell if name in TEXT_COLUMNS else float(cell or "nan") for name, cell in cluster.items()}
            for cluster in csv.DictReader(StringIO(test.GetClusterTable(row)))
        ],
        summary=[test.GetSummary(row), *test.GetNotes()],
        flags=list(test.GetFlags(row)),
        z=from_itk(load_row(images, 0), like),
        percent_change=from_itk(load_row(images, 1), like),
    )


def read_deviations(test: Any, X: Any) -> list[Deviation]:
    """Takes an updated ``itk.TransportDeviation``, and the images that it was given."""
    like = _find_first_image(X)
    return [_read_row(test, row, like) for row in range(test.GetNumberOfResults())]
