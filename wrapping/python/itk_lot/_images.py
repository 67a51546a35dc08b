"""Conversions between ITK's images and the other kinds that scripts hold."""

import os
from collections.abc import Sequence
from typing import Any

import itk
import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]
Image = Any
"""An ITK, SimpleITK or nibabel image, a NumPy array, or the path of a file or a DICOM folder."""
Spacing = float | Sequence[float] | None

RAS_TO_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])


def is_path(image: Image) -> bool:
    return isinstance(image, str | os.PathLike)


def _library(image: Image) -> str:
    return "itk" if is_path(image) else type(image).__module__.partition(".")[0]


def _make(voxels: Array, is_field: bool, spacing: Array, origin: Array, direction: Array) -> Any:
    dimension = len(spacing)
    if dimension not in (2, 3) or voxels.shape[dimension:] != ((dimension,) if is_field else ()):
        kind = "field with a component for each axis" if is_field else "image of scalars"
        raise ValueError(f"an array of shape {voxels.shape} is not a 2D or 3D {kind}")
    image_type = itk.Image[itk.Vector[itk.F, dimension] if is_field else itk.F, dimension]
    image = itk.image_from_array(np.ascontiguousarray(voxels, np.float32), ttype=image_type)
    image.SetSpacing(spacing.tolist())
    image.SetOrigin(origin.tolist())
    image.SetDirection(itk.matrix_from_array(np.ascontiguousarray(direction, float)))
    return image


def to_itk(image: Image, spacing: Spacing = None, is_field: bool = False) -> Any:
    """As an ITK image of floats, with its geometry. The spacing, in the array's order, is for arrays alone."""
    library = _library(image)
    if library == "itk" and not is_field and type(image).__name__ in ("itkImageF2", "itkImageF3"):
        return image
    if library in ("itk", "SimpleITK"):
        if library == "itk":
            image.Update()
            voxels, direction = itk.array_view_from_image(image), itk.array_from_matrix(image.GetDirection())
            origin = image.TransformIndexToPhysicalPoint(image.GetBufferedRegion().GetIndex())
        else:
            import SimpleITK as sitk

            voxels, origin = sitk.GetArrayViewFromImage(image), image.GetOrigin()
            direction = np.reshape(image.GetDirection(), (len(origin), -1))
        return _make(voxels, is_field, np.array(image.GetSpacing()), np.array(origin), direction)
    if library == "nibabel":
        # nibabel puts x first, and a field's components on a fifth axis.
        voxels = image.get_fdata(caching="unchanged", dtype=np.float32).T
        if is_field:
            is_ras = image.header.get_intent()[0] == "displacement vector"
            voxels = np.moveaxis(voxels[:, 0], 0, -1) * (RAS_TO_LPS.diagonal()[: len(voxels)] if is_ras else 1)
        while voxels.ndim > 2 + is_field and len(voxels) == 1:
            voxels = voxels[0]
        dimension = voxels.ndim - is_field
        affine = (RAS_TO_LPS @ image.affine)[:dimension]
        lengths = np.linalg.norm(affine[:, :dimension], axis=0)
        return _make(voxels, is_field, lengths, affine[:, 3], affine[:, :dimension] / lengths)
    voxels = np.asarray(image)
    dimension = voxels.ndim - is_field
    lengths = np.broadcast_to(np.asarray(1 if spacing is None else spacing, float), dimension)[::-1]
    return _make(voxels[..., ::-1] if is_field else voxels, is_field, lengths, np.zeros(dimension), np.eye(dimension))


def from_itk(image: Any, like: Image) -> Image:
    """As the same kind of thing as another image. A path gives an ITK image."""
    image.DisconnectPipeline()
    library = _library(like)
    if library == "itk":
        return image
    voxels, dimension = itk.array_from_image(image), image.GetImageDimension()
    is_field = voxels.ndim > dimension
    direction = itk.array_from_matrix(image.GetDirection())
    if library == "SimpleITK":
        import SimpleITK as sitk

        converted = sitk.GetImageFromArray(voxels, isVector=is_field)
        converted.SetSpacing(tuple(image.GetSpacing()))
        converted.SetOrigin(tuple(image.GetOrigin()))
        converted.SetDirection(direction.ravel().tolist())
        return converted
    if library == "nibabel":
        import nibabel

        affine = np.eye(4)
        affine[:dimension, :dimension] = direction * np.array(image.GetSpacing())
        affine[:dimension, 3] = image.GetOrigin()
        if is_field:
            voxels = np.moveaxis(voxels, -1, 0).reshape(dimension, 1, -1, *voxels.shape[-3:-1])
        nifti = nibabel.Nifti1Image(voxels.T, RAS_TO_LPS @ affine)
        nifti.header.set_intent("vector" if is_field else "none")
        return nifti
    return voxels[..., ::-1] if is_field else voxels


def make_cohort(images: Any, spacing: Spacing = None, *, to_fit: bool = False) -> Any:
    """From a sequence of images, an array with an image in each row, or the path of a table or a folder."""
    cohort = itk.TransportCohort.New()
    if is_path(images):
        read = cohort.ReadToFit if to_fit else cohort.Read
        read(os.fspath(images))
    elif isinstance(images, np.ndarray) and images.ndim == 3:
        cohort.AddSlices(to_itk(images, None if spacing is None else (1, *np.broadcast_to(spacing, 2))))
    else:
        for image in images:
            if is_path(image):
                cohort.AddFile(os.fspath(image))
            else:
                cohort.AddImage(to_itk(image, spacing))
    return cohort


def load_row(cohort: Any, row: int) -> Any:
    return cohort.LoadImage2D(row) if cohort.GetImageDimension() == 2 else cohort.LoadImage3D(row)


def load(image: Image, spacing: Spacing = None) -> Any:
    """As to_itk, for a path too. That is read as the command line reads it."""
    return load_row(make_cohort([image]), 0) if is_path(image) else to_itk(image, spacing)
