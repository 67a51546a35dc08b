"""Scans written in one space, and the way back to a scan's own."""

import os
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import itk
import pandas as pd

from ._cohort import Cohort, Space, is_frame, listed, make_cohort
from ._images import Image, choose_type, fetch, from_itk, is_path, to_itk, to_labels
from ._inputs import ImageFiles, get_model, make_preparation
from ._options import COHORT_OPTIONS, IMAGE_OPTIONS, PREPARATION_OPTIONS, TABLE_OPTIONS, only, set_options, without
from ._running import AtypicalImageWarning, FilePath, TransportError, command, update
from ._tables import index_like, read_folder, read_table, read_text
from .reports import Report, Reported


@dataclass(frozen=True, eq=False)
class Prepared(Reported):
    """What ``prepare`` wrote."""

    summary: list[str]
    """The notes."""
    cohort: pd.DataFrame = field(repr=False)
    """The rows of ``cohort.csv``, with whole paths, so that it is itself a cohort."""
    regions: pd.DataFrame | None = field(repr=False)
    """Each scan's means in the atlas, if there was one."""
    report: Report = field(repr=False)


def _get_space(model: Any) -> Space | None:
    """Only a fitted estimator knows what its arrays mean."""
    return getattr(model, "_space", None)


@command(without(COHORT_OPTIONS, ["image_type"]))
def prepare(cohort: Cohort, output: FilePath, *, model: Any = None, atlas: Image = None, **options: Any) -> Prepared:
    """Writes the folder that ``itk-lot prepare`` does.

    A model, as a file or a fitted estimator, takes the place of the preparation's options.
    """
    cohort, files = listed(cohort), ImageFiles(options.get("spacing"))
    writer = itk.TransportCohortWriter.New(folder_name=os.fspath(output))
    if model is None:
        writer.SetPreparation(make_preparation(options))
    elif given := only(options, PREPARATION_OPTIONS):
        raise TransportError(f"there is no option {next(iter(given))} with a model, which prepares as it was fitted to")
    else:
        writer.SetModel(get_model(model))
        options["frames"] = writer.GetModel().GetOption("frames")
    writer.SetCohort(make_cohort(cohort, options, space=_get_space(model)))
    writer.SetAtlasFileName(files.name(atlas, "atlas", labels=True))
    update(writer, "Preparing")
    regions = Path(output, "regions.csv")
    return Prepared(
        summary=list(writer.GetNotes()),
        cohort=index_like(read_folder(output), cohort),
        regions=read_table(read_text(regions)) if regions.exists() else None,
        report=Report(read_text(Path(output, "report.html"))),
    )


@command(TABLE_OPTIONS | IMAGE_OPTIONS)
def to_native(
    image: Image,
    scan: Image,
    *,
    transform: FilePath | None = None,
    model: Any = None,
    labels: bool = False,
    **options: Any,
) -> Image:
    """An image of the common space on one scan's own grid, by the transform that ``prepare`` wrote or by a model.

    The result holds doubles. It is NaN where the image does not reach, or zero with ``labels``.
    """
    image_type = choose_type(options, image)
    if is_path(scan):
        row = set_options(itk.TransportCohort.New(), options)
        row.Read(os.fspath(scan))
    else:
        row = make_cohort(scan if is_frame(scan) else [scan], options)
    resampler = itk.TransportNativeResampler.New(scan=row, move_labels=bool(labels))
    if space := _get_space(model):
        image_type, image = space.choose_type(options, image), space.place(image, options)
    resampler.SetImage((to_labels if labels else to_itk)(image, options.get("spacing")))
    if transform is not None:
        resampler.SetTransformFileName(os.fspath(transform))
    if model is not None:
        resampler.SetModel(get_model(model))
    update(resampler, "Resampling")
    for note in resampler.GetNotes():
        warnings.warn(note, AtypicalImageWarning, stacklevel=3)
    return from_itk(fetch(resampler, "GetResult", resampler.GetImageDimension()), image_type)
