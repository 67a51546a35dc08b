"""Makes a TransportCohort from whatever holds a script's images."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import itk
import numpy as np

from ._columns import set_columns, to_cell
from ._images import (
    REVERSED_ARRAY,
    Array,
    Grid,
    Image,
    Spacing,
    choose_type,
    get_type,
    is_path,
    to_itk,
    to_voxels,
    view_voxels,
)
from ._nibabel import read_nibabel, read_volumes
from ._options import Options, set_options, without
from ._running import TransportError

Cohort = Any
"""Images or paths in a sequence, an array with an image in each row, a 4D image, one image, a data frame, or the path
of a table or a folder."""

NIFTI_ENDINGS = (".nii", ".nii.gz")


def is_frame(cohort: Cohort) -> bool:
    return hasattr(cohort, "columns") and hasattr(cohort, "items")


def _is_array(cohort: Cohort) -> bool:
    """An array of paths or of images is a sequence like any other."""
    is_sequence = isinstance(cohort, Iterable) and getattr(cohort, "ndim", 1) == 1
    return hasattr(cohort, "toarray") or (hasattr(cohort, "__array__") and not is_sequence)


def _refuse_shape(array: Array) -> TransportError:
    return TransportError(f"an array of shape {array.shape} is no cohort. Reshape your data to (images, height, width)")


def listed(cohort: Cohort) -> Cohort:
    """Returns a cohort that can be gone through more than once, which a generator cannot."""
    if is_frame(cohort) or get_type(cohort) != "numpy":
        return cohort
    if isinstance(cohort, np.ndarray) and cohort.ndim < 2 and cohort.dtype.kind in "iuf":
        raise _refuse_shape(cohort)
    return to_voxels(cohort) if _is_array(cohort) else list(cohort)


def find_first_image(cohort: Cohort, options: Options) -> Image:
    """Returns an image of the cohort's type, which is a path if the library finds the scans. Arrays may be stacked."""
    if is_frame(cohort):
        column = cohort.get(options.get("path_column") or "path")
        cohort = options.get("images") if column is None else list(column)
    if isinstance(cohort, list):
        return cohort[0] if cohort else ""
    return "" if cohort is None else cohort


def find_type(cohort: Cohort, options: Options) -> str:
    """Returns the type of image that the cohort's results take."""
    return choose_type(options, find_first_image(cohort, options))


@dataclass(frozen=True, eq=False)
class Space:
    """What a fitted estimator knows of its images, so that its results are like them, and can come back in."""

    grid: Grid
    image_type: str = "itk"
    array_shape: tuple[int, ...] | None = None
    """The shape of the training images, if they were arrays."""

    @classmethod
    def of(cls, template: Any, cohort: Cohort = "", options: Options | None = None) -> Self:
        grid, first = Grid.of(template), find_first_image(cohort, options or {})
        array_shape = np.shape(first)[-len(grid.shape) :] if get_type(first) == "numpy" else None
        is_nibabel = array_shape is None and (options or {}).get("image_type") == "nibabel"
        return cls(grid, "nibabel" if is_nibabel else get_type(first), array_shape)

    def _is_reversed(self, options: Options) -> bool:
        """Arrays have the order of axes of the training images' own."""
        return self.array_shape is None and "nibabel" in (self.image_type, options.get("image_type"))

    def _find_order(self, shape: tuple[int, ...], options: Options) -> int | None:
        """Returns 1 for an array that lies on the grid, -1 if it does so in nibabel's order, and otherwise None.

        An array of the grid's shape lies on it, unless the training arrays or a spacing say otherwise.
        """
        if shape == self.array_shape or (self.array_shape is None and options.get("spacing") is not None):
            return None
        order = -1 if self._is_reversed(options) else 1
        return order if shape[::order] == self.grid.shape else None

    def place(self, image: Image, options: Options) -> Image:
        """Gives the grid's geometry to an array that lies on it."""
        order = self._find_order(np.shape(image), options) if get_type(image) == "numpy" else None
        if order is None:
            return image
        voxels = to_voxels(image, np.float64)
        return self.grid.fill(voxels if order == 1 else voxels.T, itk.D)

    def choose_type(self, options: Options, image: Image) -> str:
        """Returns the type of the results for this image, or these stacked arrays, which keep their order of axes."""
        image_type = choose_type(options, image)
        is_off_grid = get_type(image) == "numpy" and not self._find_order(
            np.shape(image)[-len(self.grid.shape) :], options
        )
        return (
            REVERSED_ARRAY if image_type == "numpy" and self._is_reversed(options) and not is_off_grid else image_type
        )

    def find_spacing(self, shape: tuple[int, ...], options: Options) -> Spacing:
        """Returns the voxel size of an array, in the order of its axes, or None if nothing tells it."""
        if order := self._find_order(shape, options):
            return [float(length) for length in self.grid.spacing[::-order]]
        given: Spacing = options.get("spacing")
        return 1 if given is None and self.array_shape is not None else given


def is_missing(cell: Any) -> bool:
    is_scalar = is_path(cell) or (get_type(cell) == "numpy" and np.ndim(cell) == 0)
    return is_scalar and not to_cell(cell)


class _Rows:
    """Adds images to a TransportCohort, whatever holds them."""

    def __init__(self, options: Options, space: Space | None) -> None:
        self.options, self.space, self.spacing = options, space, options.get("spacing")
        self.is_dynamic = options.get("frames") not in (None, "none")
        # The library takes only a file for the volumes of a table.
        table_options = options if is_path(options.get("images")) else without(options, ["images"])
        self.cohort = set_options(itk.TransportCohort.New(), table_options)

    def _to_itk(self, image: Image, masked: float = np.nan) -> Any:
        if np.ma.isMaskedArray(image):
            image = to_voxels(image, masked=masked)
        return to_itk(self.space.place(image, self.options) if self.space else image, self.spacing, masked)

    def add_image(self, image: Image) -> None:
        if is_path(image):
            self.cohort.AddFile(os.fspath(image))
        elif get_type(image) == "nibabel":
            read_nibabel(image, f"image {self.cohort.GetNumberOfRows()}", np.nan).AddTo(self.cohort)
        else:
            self.cohort.AddImage(self._to_itk(image))

    def add_images(self, images: Cohort) -> None:
        if isinstance(images, list):
            for image in images:
                self.add_image(image)
        elif get_type(images) == "numpy":
            self._add_array(images)
        elif get_type(images) == "nibabel":
            self._add_nibabel(images)
        else:
            self._add_volumes(images)

    def _add_array(self, array: Any) -> None:
        if array.ndim <= (len(self.space.grid.shape) if self.space else 2):
            self.add_image(array)
        elif array.ndim == 3 and array.size and (self.space is None or array.shape[1:] == self.space.array_shape):
            spacing = None if self.spacing is None else (1, *np.broadcast_to(self.spacing, 2))
            self.cohort.AddSlices(to_itk(array, spacing))
        else:
            self.add_images(list(array))

    def _add_nibabel(self, image: Any) -> None:
        if image.ndim != 4 or self.is_dynamic:
            self.add_image(image)
            return
        for volume in read_volumes(image):
            volume.AddTo(self.cohort)

    def _add_volumes(self, image: Any) -> None:
        voxels, whole = view_voxels(image), Grid.of(image)
        if len(whole.shape) != 4:
            self.add_image(image)
            return
        if self.is_dynamic:
            raise TransportError("frames are chosen from a file or a nibabel image, so give the dynamic scan as one")
        grid = Grid(whole.shape[1:], whole.spacing[:3], whole.origin[:3], whole.direction[:3, :3])
        self.add_images([grid.fill(to_voxels(volume)) for volume in voxels])

    def add_frame(self, frame: Any) -> None:
        columns, volumes = dict(frame.items()), self.options.get("images")
        masks = columns.pop("mask", ())
        paths = columns.pop(self.cohort.GetOption("path-column"), None)
        if paths is not None and volumes is not None:
            raise TransportError("the data frame has its own images, so leave out their column, or the option images")
        if paths is None and (volumes is None or is_path(volumes)):
            self.cohort.AddTable(frame.drop(columns="mask", errors="ignore").to_csv(index=False))
        else:
            self.add_images(listed(volumes if paths is None else paths))
            set_columns(self.cohort, columns)
        for row, mask in enumerate(masks):
            if not is_missing(mask):
                self.cohort.SetMask(row, self._to_itk(mask, masked=0))


def make_cohort(cohort: Cohort, options: Options, reader: str = "Read", space: Space | None = None) -> Any:
    """Takes a cohort that has been ``listed``. The reader is the method of TransportCohort that takes a path."""
    rows = _Rows(options, space)
    if is_frame(cohort):
        rows.add_frame(cohort)
    elif options.get("images") is not None and not (is_path(cohort) and is_path(options["images"])):
        raise TransportError("images gives the scans of a data frame, or is the path of those of a table")
    elif is_path(cohort):
        # A 4D file means what the same image does in memory.
        is_volumes = os.fspath(cohort).endswith(NIFTI_ENDINGS) and not rows.is_dynamic
        getattr(rows.cohort, "ReadToFit" if is_volumes else reader)(os.fspath(cohort))
    else:
        rows.add_images(cohort)
    return rows.cohort


def make_training_cohort(cohort: Cohort, options: Options, reader: str = "ReadToFit") -> Any:
    """One image is too few for this, so a 2D array is most likely a table of flattened images."""
    if isinstance(cohort, np.ndarray) and cohort.ndim == 2:
        raise _refuse_shape(cohort)
    return make_cohort(cohort, options, reader)
