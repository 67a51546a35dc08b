"""Where single scans deviate from a model's controls."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ._images import Image, unpack
from ._tables import read_table
from .reports import Report, Reported


@dataclass(frozen=True, eq=False)
class Deviation(Reported):
    """What an estimator's ``deviation`` finds in one scan. The images lie in the model's common space."""

    p: float
    """The family-wise chance that a new control would deviate at least as much somewhere."""
    peak: tuple[float, ...]
    """The place of the strongest deviation, in RAS millimetres."""
    threshold: float
    """Voxels whose absolute z is above this form the clusters."""
    summary: list[str]
    """The finding in plain sentences, and then the notes."""
    flags: list[str]
    """Reasons not to trust the result."""
    error: str = ""
    """Why there is no result, if ``keep_going`` was set. The numbers are then NaN, and what follows is None."""
    clusters: pd.DataFrame | None = field(default=None, repr=False)
    """The scan's rows of ``clusters.csv``."""
    z: Image = field(default=None, repr=False)
    percent_change: Image = field(default=None, repr=False)
    report: Report | None = field(default=None, repr=False)


class Deviations(list[Deviation]):
    """A ``Deviation`` for each scan, which a notebook shows as their table."""

    table: pd.DataFrame
    """The rows of ``deviations.csv``."""

    def _repr_html_(self) -> Any:
        return self.table._repr_html_()


def read_deviation(test: Any, row: int, image_type: str) -> Deviation:
    """Takes an updated ``itk.TransportDeviation``."""
    if error := test.GetError(row):
        return Deviation(np.nan, (np.nan,) * 3, test.GetThreshold(), [], [], error)
    z, percent_change = unpack(test.GetImages(row), image_type)
    return Deviation(
        p=test.GetPValue(row),
        peak=tuple(test.GetPeak(row)),
        threshold=test.GetThreshold(),
        summary=[test.GetSummary(row), *test.GetNotes()],
        flags=list(test.GetFlags(row)),
        clusters=read_table(test.GetClusterTable(row)),
        z=z,
        percent_change=percent_change,
        report=Report(partial(test.ComputeReport, row)),
    )
