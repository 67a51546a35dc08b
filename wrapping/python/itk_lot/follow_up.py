"""The change between two scans of one patient."""

import os
from dataclasses import dataclass, field
from typing import Any

import itk
import pandas as pd

from ._cohort import make_cohort
from ._images import Image, choose_type, fetch, from_itk, is_path, to_labels, unpack
from ._inputs import make_study
from ._options import PAIR_OPTIONS, get_options
from ._running import FilePath, check_folder, command, update
from ._tables import read_table
from .reports import Report, Reported


@dataclass(frozen=True, eq=False)
class Change(Reported):
    """What ``change`` finds. The images are the same type of thing as the first scan, and lie on its grid."""

    summary: list[str]
    """The findings in plain sentences, and then the notes."""
    round_trip: float
    lesions: pd.DataFrame = field(repr=False)
    """The rows of ``lesions.csv``. Coordinates are RAS millimetres."""
    growth: Image = field(repr=False)
    """In percent."""
    displacement: Image = field(repr=False)
    new_uptake: Image = field(repr=False)
    labels: Image = field(repr=False)
    report: Report = field(repr=False)


@command(get_options(itk.TransportChange.New()) | PAIR_OPTIONS)
def change(
    before: Image, after: Image, output: FilePath | None = None, *, regions: Image = None, **options: Any
) -> Change:
    """How each lesion grew, shrank, moved, appeared or went. An output folder gets what the command writes.

    Only DICOM declares a unit, so other scans need ``suv``, ``use_total``, ``reference_region`` or ``relative``.
    """
    image_type = choose_type(options, before)
    check_folder(output)
    study = make_study(itk.TransportChange, make_cohort([before, after], options), options)
    if is_path(regions):
        study.SetRegionsFileName(os.fspath(regions))
    elif regions is not None:
        study.SetRegions(to_labels(regions, options.get("spacing")))
    update(study, "Following")
    if output is not None:
        study.Write(os.fspath(output), "")
    images = study.GetImages()
    growth, new_uptake = unpack(images, image_type)
    return Change(
        summary=list(study.GetSummary()),
        round_trip=study.GetRoundTripError(),
        lesions=read_table(study.GetLesionTable()),
        growth=growth,
        displacement=from_itk(fetch(study, "GetField", images.GetImageDimension()), image_type),
        new_uptake=new_uptake,
        labels=from_itk(fetch(study, "GetLabels", images.GetImageDimension()), image_type),
        report=Report(study.ComputeReport),
    )
