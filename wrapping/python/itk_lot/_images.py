"""Conversions between ITK's images and the other kinds that scripts hold."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import itk
import numpy as np
import numpy.typing as npt

from ._nibabel import read_nibabel
from ._options import Options, set_options
from ._running import TransportError

Array = npt.NDArray[Any]
Image = Any
"""An ITK, SimpleITK or nibabel image, a NumPy array, or the path of a file or a DICOM folder."""
Spacing = float | Sequence[float] | None

IMAGE_TYPES = ("itk", "SimpleITK", "nibabel", "numpy")
# This stands for arrays whose axes are in nibabel's order, which is the reverse of ITK's.
REVERSED_ARRAY = "reversed"
RAS_TO_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])
FIELD_TYPE_KEY = "displacement field type"


def is_path(image: Image) -> bool:
    return isinstance(image, str | os.PathLike)


def get_type(image: Image) -> str:
    """Returns one of IMAGE_TYPES. A path stands for an ITK image, and anything unknown for an array."""
    if is_path(image):
        return "itk"
    libraries = (each.__module__.partition(".")[0] for each in type(image).__mro__)
    return next((library for library in libraries if library in IMAGE_TYPES), "numpy")


def choose_type(options: Options, image: Image) -> str:
    """Returns the type that results take: the one that was asked for, or else this image's."""
    image_type = options.get("image_type") or get_type(image)
    if image_type not in IMAGE_TYPES:
        raise TransportError(f"image_type must be one of {', '.join(IMAGE_TYPES)}, not {image_type}")
    return str(image_type)


class Grid(NamedTuple):
    """Where voxels lie. All but the shape, which is that of ITK's arrays, is in the order of ITK's axes."""

    shape: tuple[int, ...]
    spacing: Array
    origin: Array
    direction: Array

    @classmethod
    def of(cls, image: Any) -> Self:
        """Takes an ITK or SimpleITK image."""
        if get_type(image) == "SimpleITK":
            size, origin, direction = image.GetSize(), image.GetOrigin(), image.GetDirection()
        else:
            region, direction = image.GetBufferedRegion(), itk.array_from_matrix(image.GetDirection())
            size, origin = region.GetSize(), image.TransformIndexToPhysicalPoint(region.GetIndex())
        shape = tuple(size)[::-1]
        return cls(shape, np.array(image.GetSpacing()), np.array(origin), np.reshape(direction, (len(shape), -1)))

    @property
    def affine(self) -> Array:
        """The matrix from ITK's indices to RAS, as nibabel has it."""
        dimension = len(self.shape)
        affine = np.eye(4)
        affine[:dimension, :dimension] = self.direction * self.spacing
        affine[:dimension, 3] = self.origin
        return RAS_TO_LPS @ affine

    def fill(self, voxels: Array, scalar: Any = itk.F, is_field: bool = False) -> Any:
        """Returns an ITK image of these voxels."""
        dimension = len(self.shape)
        if dimension not in (2, 3) or voxels.shape[dimension:] != ((dimension,) if is_field else ()):
            kind = "field with a component for each axis" if is_field else "image of scalars"
            raise TransportError(f"an array of shape {voxels.shape} is not a 2D or 3D {kind}")
        image_type = itk.Image[itk.Vector[scalar, dimension] if is_field else scalar, dimension]
        image = itk.image_from_array(np.ascontiguousarray(voxels, scalar.dtype), ttype=image_type)
        image.SetSpacing(self.spacing.tolist())
        image.SetOrigin(self.origin.tolist())
        # ITK crashes on an array that is read-only, as joblib's are, so it gets a copy.
        image.SetDirection(itk.matrix_from_array(np.array(self.direction, float, order="C")))
        return image


def to_voxels(array: Any, dtype: Any = np.float32, masked: float = np.nan) -> Array:
    """Returns a plain array of real numbers. Masked voxels take the value given."""
    if hasattr(array, "toarray"):
        raise TypeError("sparse input is not supported, since an image is dense; convert it with toarray()")
    voxels = np.asanyarray(array)
    if np.iscomplexobj(voxels):
        raise TransportError("Complex data not supported, since an image is a density; give its magnitude")
    return np.asarray(np.ma.filled(voxels.astype(dtype, copy=False), masked))


def view_voxels(image: Any) -> Array:
    """Takes an ITK or SimpleITK image."""
    if get_type(image) == "SimpleITK":
        import SimpleITK as sitk

        return np.asarray(sitk.GetArrayViewFromImage(image))
    image.Update()
    return np.asarray(itk.array_view_from_image(image))


def _convert(image: Image, spacing: Spacing, scalar: Any, is_field: bool = False, masked: float = np.nan) -> Any:
    """Converts an ITK or SimpleITK image or an array to the scalar type."""
    if get_type(image) != "numpy":
        voxels = to_voxels(view_voxels(image), scalar.dtype)
        return Grid.of(image).fill(voxels, scalar, is_field)
    voxels = to_voxels(image, scalar.dtype, masked)
    if voxels.size == 0:
        raise TransportError(f"an array of shape {voxels.shape} has no voxels")
    dimension = voxels.ndim - is_field
    lengths = np.broadcast_to(np.asarray(1 if spacing is None else spacing, float), dimension)[::-1]
    grid = Grid(voxels.shape[:dimension], lengths, np.zeros(dimension), np.eye(dimension))
    return grid.fill(voxels[..., ::-1] if is_field else voxels, scalar, is_field)


def has_header(image: Image) -> bool:
    """Only the command line's reader may interpret such an image."""
    return is_path(image) or get_type(image) == "nibabel"


def _read(image: Image, name: str, masked: float, options: Options) -> Any:
    if not is_path(image):
        return set_options(read_nibabel(image, name, masked), options)
    file = set_options(itk.TransportImageFile.New(), options)
    file.Read(os.fspath(image))
    return file


def fetch(owner: Any, getter: str, dimension: int, *arguments: Any) -> Any:
    """Calls the getter that ends in 2D or in 3D, since the wrapping cannot call a member template."""
    return getattr(owner, f"{getter}{dimension}D")(*arguments)


def to_itk(image: Image, spacing: Spacing = None, masked: float = np.nan, **read_options: Any) -> Any:
    """Returns an ITK image of floats, with its geometry. The spacing, in the array's order, is for arrays alone."""
    if has_header(image):
        file = _read(image, "the image", masked, read_options)
        return fetch(file, "GetImage", file.GetImageDimension())
    if type(image).__name__ in ("itkImageF2", "itkImageF3"):
        return image
    return _convert(image, spacing, itk.F, masked=masked)


def to_labels(image: Image, spacing: Spacing = None, **read_options: Any) -> Any:
    """Converts as to_itk does, but to doubles if floats would merge labels. Masked voxels are background."""
    if has_header(image):
        file = _read(image, "the image", 0, read_options)
        labels = fetch(file, "GetLabels", file.GetImageDimension())
    else:
        labels = _convert(image, spacing, itk.D, masked=0)
    voxels = itk.array_view_from_image(labels)
    return to_itk(labels) if np.array_equal(voxels.astype(np.float32), voxels) else labels


def to_field(image: Image, spacing: Spacing = None) -> Any:
    """Returns an ITK image of vectors, with whatever says which way they go."""
    if has_header(image):
        file = _read(image, "the field", np.nan, {})
        return fetch(file, "GetField", file.GetImageDimension())
    field = _convert(image, spacing, itk.F, is_field=True)
    if get_type(image) == "itk":
        field.SetMetaDataDictionary(image.GetMetaDataDictionary())
    elif get_type(image) == "SimpleITK" and image.HasMetaDataKey(FIELD_TYPE_KEY):
        field[FIELD_TYPE_KEY] = image.GetMetaData(FIELD_TYPE_KEY)
    return field


def from_itk(image: Any, image_type: str) -> Image:
    """Returns the image as one of IMAGE_TYPES, or as a REVERSED_ARRAY."""
    image.DisconnectPipeline()
    if image_type == "itk":
        return image
    voxels, dimension = itk.array_from_image(image), image.GetImageDimension()
    is_field = voxels.ndim > dimension
    if image_type == "numpy":
        return voxels[..., ::-1] if is_field else voxels
    if image_type == REVERSED_ARRAY:
        return voxels.T
    grid = Grid.of(image)
    if image_type == "SimpleITK":
        import SimpleITK as sitk

        converted = sitk.GetImageFromArray(voxels, isVector=is_field)
        converted.SetSpacing(grid.spacing.tolist())
        converted.SetOrigin(grid.origin.tolist())
        converted.SetDirection(grid.direction.ravel().tolist())
        return converted
    import nibabel

    if is_field:
        voxels = np.moveaxis(voxels, -1, 0).reshape(dimension, 1, -1, *voxels.shape[-3:-1])
    nifti = nibabel.Nifti1Image(voxels.T, grid.affine)
    nifti.header.set_intent("vector" if is_field else "none")
    nifti.header.set_xyzt_units("mm")
    return nifti


def unpack(cohort: Any, image_type: str) -> list[Image]:
    """Returns the images of an ``itk.TransportCohort`` that the library has made."""
    rows = range(cohort.GetNumberOfRows())
    dimension = cohort.GetSubset([0]).GetImageDimension() if rows else 0
    return [from_itk(fetch(cohort, "LoadImage", dimension, row), image_type) for row in rows]


def stack(images: list[Image], image_type: str) -> Any:
    """Arrays of one shape become one array, and other images stay a list."""
    return np.stack(images) if image_type in ("numpy", REVERSED_ARRAY) and images else images
