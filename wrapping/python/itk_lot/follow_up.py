"""The change between two scans of one patient."""

import csv
import os
from dataclasses import dataclass, field
from typing import Any

import itk

from ._images import Image, Spacing, from_itk, is_path, load_row, make_cohort, to_labels
from ._running import plain_errors, take_last_options, take_preparation, update

TEXT_COLUMNS = ("status", "unit", "space")


@dataclass(frozen=True, eq=False)
class Change:
    """What ``change`` finds. The images are the same kind of thing as the first scan, and lie on its grid."""

    lesions: list[dict[str, Any]]
    """The rows of ``lesions.csv``, with NaN for empty cells. Coordinates are RAS millimetres."""
    summary: list[str]
    """The findings in plain sentences, and then the notes."""
    round_trip: float
    growth: Image = field(repr=False)
    """In percent."""
    displacement: Image = field(repr=False)
    new_uptake: Image = field(repr=False)
    labels: Image = field(repr=False)


def _parse(row: dict[str, str]) -> dict[str, Any]:
    parsed = {name: cell if name in TEXT_COLUMNS else float(cell or "nan") for name, cell in row.items()}
    return parsed | {"lesion": int(row["lesion"])}


def change(
    before: Image,
    after: Image,
    output: str | os.PathLike[str] | None = None,
    *,
    regions: Image = None,
    spacing: Spacing = None,
    **options: Any,
) -> Change:
    """How each lesion grew, shrank, moved, appeared or went. With an output folder, it writes what the command does.

    Only DICOM declares a unit, so other scans need ``suv``, ``use_total``, ``reference_region`` or ``relative``.
    """
    with plain_errors():
        pair = make_cohort([before, after], spacing, options)
        study = itk.TransportChange.New(cohort=pair, preparation=take_preparation(options, spacing))
        if is_path(regions):
            study.SetRegionsFileName(os.fspath(regions))
        elif regions is not None:
            study.SetRegions(to_labels(regions, spacing))
        take_last_options(study, options)
    update(study, "Following")
    with plain_errors():
        if output is not None:
            study.Write(os.fspath(output), "")
        images = study.GetImages()
        is_plane = images.GetImageDimension() == 2
        return Change(
            lesions=[_parse(row) for row in csv.DictReader(study.GetLesionTable().splitlines())],
            summary=list(study.GetSummary()),
            round_trip=study.GetRoundTripError(),
            growth=from_itk(load_row(images, 0), before),
            displacement=from_itk(study.GetField2D() if is_plane else study.GetField3D(), before),
            new_uptake=from_itk(load_row(images, 1), before),
            labels=from_itk(study.GetLabels2D() if is_plane else study.GetLabels3D(), before),
        )
