"""Passes a nibabel image through the reader that its file would go through."""

from collections.abc import Iterator
from typing import Any

import itk
import numpy as np

MEANINGFUL_FIELDS = (
    "pixdim",
    "xyzt_units",
    "intent_code",
    "qform_code",
    "sform_code",
    *(f"quatern_{letter}" for letter in "bcd"),
    *(f"{part}_{axis}" for part in ("qoffset", "srow") for axis in "xyz"),
)


def _get_voxels(image: Any, masked: float) -> Any:
    import nibabel

    # nibabel has applied the scale factor to these.
    voxels = np.asanyarray(image.dataobj)
    if np.ma.isMaskedArray(voxels) or voxels.dtype in (np.bool_, np.float16):
        voxels = np.ma.asarray(voxels, np.float64).filled(masked)
    if isinstance(image, nibabel.Minc1Image) and voxels.ndim == 4:
        # MINC alone has its frames first.
        voxels = np.moveaxis(voxels, 0, -1)
    return voxels


def _parse(image: Any, voxels: Any, name: str) -> Any:
    import nibabel

    header = nibabel.Nifti1Header()
    if isinstance(image.header, nibabel.Nifti1Header):
        for field in MEANINGFUL_FIELDS:
            header[field] = image.header[field]
    content = nibabel.Nifti1Image(voxels, image.affine, header, dtype=voxels.dtype).to_bytes()
    file = itk.TransportImageFile.New()
    file.ParseNifti(itk.image_view_from_array(np.frombuffer(bytearray(content), np.uint8)[np.newaxis]), name)
    return file


def read_nibabel(image: Any, name: str, masked: float) -> Any:
    """A TransportImageFile of the image as it is in memory. Masked voxels take the value given."""
    return _parse(image, _get_voxels(image, masked), name)


def read_volumes(image: Any) -> Iterator[Any]:
    """A TransportImageFile for each volume of a 4D image."""
    for number, volume in enumerate(np.moveaxis(_get_voxels(image, np.nan), -1, 0)):
        yield _parse(image, volume, f"image {number}")
