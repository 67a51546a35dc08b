"""Scans written in one space, and the way back to a scan's own."""

import os
import warnings
from typing import Any

import itk

from ._images import Image, Spacing, from_itk, is_path, make_cohort, to_itk, to_labels
from ._options import get_options
from ._running import AtypicalImageWarning, TransportError, plain_errors, take_preparation, update

FilePath = str | os.PathLike[str]


def _get_model(model: Any) -> Any:
    """Takes a file, a fitted estimator or an ``itk.TransportMFAModel``."""
    if not is_path(model):
        return getattr(model, "model_", model)
    reader = itk.TransportMFAModelReader.New(file_name=os.fspath(model))
    update(reader, "Reading")
    return reader.GetOutput()


def _refuse_others(options: dict[str, Any], *owners: Any, hint: str = "") -> None:
    if options:
        known = ", ".join(get_options(*owners))
        raise TransportError(f"there is no option {next(iter(options))}{hint}; the options are {known}")


def prepare(
    cohort: Any,
    output: FilePath,
    *,
    model: Any = None,
    atlas: FilePath | None = None,
    spacing: Spacing = None,
    **options: Any,
) -> list[str]:
    """Writes the folder that ``itk-lot prepare`` does, and returns the notes.

    The cohort is whatever an estimator's ``X`` may be. A model, as a file or a fitted estimator, takes the place of the
    preparation's options.
    """
    with plain_errors():
        scans = make_cohort(cohort, spacing, options)
        writer = itk.TransportCohortWriter.New(cohort=scans, folder_name=os.fspath(output))
        if model is None:
            writer.SetPreparation(take_preparation(options, spacing))
            _refuse_others(options, writer.GetPreparation(), scans)
        else:
            _refuse_others(options, scans, hint=" with a model, which prepares scans as it was fitted to")
            writer.SetModel(_get_model(model))
        if atlas is not None:
            writer.SetAtlasFileName(os.fspath(atlas))
    update(writer, "Preparing")
    return list(writer.GetNotes())


def to_native(
    image: Image,
    scan: Image,
    *,
    transform: FilePath | None = None,
    model: Any = None,
    labels: bool = False,
    spacing: Spacing = None,
    **options: Any,
) -> Image:
    """An image of the common space on one scan's own grid, by the transform that ``prepare`` wrote or by a model.

    The result holds doubles. It is NaN where the image does not reach, or zero with ``labels``.
    """
    with plain_errors():
        row = make_cohort(scan if is_path(scan) else [scan], spacing, options)
        _refuse_others(options, row)
        resampler = itk.TransportNativeResampler.New(scan=row, move_labels=labels)
        resampler.SetImage((to_labels if labels else to_itk)(image, spacing))
        if transform is not None:
            resampler.SetTransformFileName(os.fspath(transform))
        if model is not None:
            resampler.SetModel(_get_model(model))
    update(resampler, "Resampling")
    for note in resampler.GetNotes():
        warnings.warn(note, AtypicalImageWarning, stacklevel=2)
    return from_itk(resampler.GetResult2D() if resampler.GetImageDimension() == 2 else resampler.GetResult3D(), image)
