"""Conversions between ITK's images and the other kinds that scripts hold."""

import os
from collections.abc import Sequence
from typing import Any

import itk
import numpy as np
import numpy.typing as npt

from ._columns import set_columns, to_cell
from ._nibabel import read_nibabel
from ._options import take_options

Array = npt.NDArray[Any]
Image = Any
"""An ITK, SimpleITK or nibabel image, a NumPy array, or the path of a file or a DICOM folder."""
Spacing = float | Sequence[float] | None

RAS_TO_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])
FIELD_TYPE_KEY = "displacement field type"


def is_path(image: Image) -> bool:
    return isinstance(image, str | os.PathLike)


def _library(image: Image) -> str:
    return "itk" if is_path(image) else type(image).__module__.partition(".")[0]


def _make(voxels: Array, is_field: bool, spacing: Array, origin: Array, direction: Array, scalar: Any) -> Any:
    dimension = len(spacing)
    if dimension not in (2, 3) or voxels.shape[dimension:] != ((dimension,) if is_field else ()):
        kind = "field with a component for each axis" if is_field else "image of scalars"
        raise ValueError(f"an array of shape {voxels.shape} is not a 2D or 3D {kind}")
    image_type = itk.Image[itk.Vector[scalar, dimension] if is_field else scalar, dimension]
    image = itk.image_from_array(np.ascontiguousarray(voxels, scalar.dtype), ttype=image_type)
    image.SetSpacing(spacing.tolist())
    image.SetOrigin(origin.tolist())
    image.SetDirection(itk.matrix_from_array(np.ascontiguousarray(direction, float)))
    return image


def _convert(image: Image, spacing: Spacing, scalar: Any, is_field: bool = False, masked: float = np.nan) -> Any:
    """Converts an ITK or SimpleITK image or an array to the scalar type. Masked voxels take the value given."""
    library = _library(image)
    if library == "itk":
        image.Update()
        voxels, direction = itk.array_view_from_image(image), itk.array_from_matrix(image.GetDirection())
        origin = image.TransformIndexToPhysicalPoint(image.GetBufferedRegion().GetIndex())
        lengths = np.array(image.GetSpacing())
    elif library == "SimpleITK":
        import SimpleITK as sitk

        voxels, origin, lengths = sitk.GetArrayViewFromImage(image), image.GetOrigin(), np.array(image.GetSpacing())
        direction = np.reshape(image.GetDirection(), (len(origin), -1))
    else:
        voxels = np.ma.asarray(image, scalar.dtype).filled(masked)
        dimension = voxels.ndim - is_field
        voxels, origin, direction = voxels[..., ::-1] if is_field else voxels, np.zeros(dimension), np.eye(dimension)
        lengths = np.broadcast_to(np.asarray(1 if spacing is None else spacing, float), dimension)[::-1]
    return _make(voxels, is_field, lengths, np.array(origin), direction, scalar)


def _is_file(image: Image) -> bool:
    """Returns whether the image has a header, which only the command line's reader may interpret."""
    return is_path(image) or _library(image) == "nibabel"


def _read(image: Image, name: str, masked: float = np.nan) -> Any:
    if not is_path(image):
        return read_nibabel(image, name, masked)
    file = itk.TransportImageFile.New()
    file.Read(os.fspath(image))
    return file


def to_itk(image: Image, spacing: Spacing = None, masked: float = np.nan) -> Any:
    """Returns an ITK image of floats, with its geometry. The spacing, in the array's order, is for arrays alone."""
    if _is_file(image):
        cohort = itk.TransportCohort.New()
        _read(image, "the image", masked).AddTo(cohort)
        return load_row(cohort, 0)
    if type(image).__name__ in ("itkImageF2", "itkImageF3"):
        return image
    return _convert(image, spacing, itk.F, masked=masked)


def to_labels(image: Image, spacing: Spacing = None) -> Any:
    """Converts as to_itk does, but to doubles if floats would merge labels. Masked voxels are background."""
    if _is_file(image):
        file = _read(image, "the image", masked=0)
        labels = file.GetLabels2D() if file.GetImageDimension() == 2 else file.GetLabels3D()
    else:
        labels = _convert(image, spacing, itk.D, masked=0)
    voxels = itk.array_view_from_image(labels)
    return to_itk(labels) if np.array_equal(voxels.astype(np.float32), voxels) else labels


def to_field(image: Image, spacing: Spacing = None) -> Any:
    """Returns an ITK image of vectors, with whatever says which way they go."""
    if _is_file(image):
        file = _read(image, "the field")
        return file.GetField2D() if file.GetImageDimension() == 2 else file.GetField3D()
    field = _convert(image, spacing, itk.F, is_field=True)
    if _library(image) == "itk":
        field.SetMetaDataDictionary(image.GetMetaDataDictionary())
    elif _library(image) == "SimpleITK" and image.HasMetaDataKey(FIELD_TYPE_KEY):
        field[FIELD_TYPE_KEY] = image.GetMetaData(FIELD_TYPE_KEY)
    return field


def from_itk(image: Any, like: Image) -> Image:
    """Returns the image as the same kind of thing as another. A path gives an ITK image."""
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
        nifti.header.set_xyzt_units("mm")
        return nifti
    return voxels[..., ::-1] if is_field else voxels


def _add_images(cohort: Any, images: Any, spacing: Spacing) -> None:
    for image in images:
        if is_path(image):
            cohort.AddFile(os.fspath(image))
        elif _is_file(image):
            _read(image, f"image {cohort.GetNumberOfRows()}").AddTo(cohort)
        else:
            cohort.AddImage(to_itk(image, spacing))


def _add_frame(cohort: Any, frame: Any, spacing: Spacing) -> None:
    columns, path_column = dict(frame.items()), cohort.GetOption("path-column")
    if path_column not in columns:
        raise ValueError(f"the data frame has no column {path_column}; name that of its images with path_column")
    _add_images(cohort, columns.pop(path_column), spacing)
    for row, mask in enumerate(columns.pop("mask", ())):
        is_image = not (mask is None or np.isscalar(mask) or _library(mask) == "pandas")
        if is_image or to_cell(mask):
            cohort.SetMask(row, to_itk(mask, spacing, masked=0))
    set_columns(cohort, columns)


def make_cohort(images: Any, spacing: Spacing, options: dict[str, Any], *, to_fit: bool = False) -> Any:
    """Takes a sequence of images, an array with an image in each row, a data frame, or the path of a table or a folder.

    The options that are the cohort's own are removed.
    """
    cohort = itk.TransportCohort.New()
    take_options(cohort, options)
    if is_path(images):
        read = cohort.ReadToFit if to_fit else cohort.Read
        read(os.fspath(images))
    elif _library(images) == "pandas" and images.ndim == 2:
        _add_frame(cohort, images, spacing)
    elif isinstance(images, np.ndarray) and images.ndim == 3:
        cohort.AddSlices(to_itk(images, None if spacing is None else (1, *np.broadcast_to(spacing, 2))))
    else:
        _add_images(cohort, images, spacing)
    return cohort


def load_row(cohort: Any, row: int) -> Any:
    return cohort.LoadImage2D(row) if cohort.GetImageDimension() == 2 else cohort.LoadImage3D(row)
