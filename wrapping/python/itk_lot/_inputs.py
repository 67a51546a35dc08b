"""Makes the library's other inputs from what scripts hold: preparations, models and single images."""

import os
import shutil
import weakref
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import itk

from ._images import Image, Spacing, is_path, to_itk, to_labels
from ._options import Options, set_options
from ._running import TransportError, update

MASK_SETTERS = {"mask": "SetMask", "reference_region": "SetReferenceRegion"}


def make_preparation(options: Options) -> Any:
    preparation, spacing = set_options(itk.TransportScanPreparation.New(), options), options.get("spacing")
    for name, setter in MASK_SETTERS.items():
        image: Image = options.get(name)
        if is_path(image):
            getattr(preparation, setter + "FileName")(os.fspath(image))
        elif image is not None:
            getattr(preparation, setter)(to_itk(image, spacing, masked=0))
    space: Any = options.get("space")
    for template in space if isinstance(space, list | tuple) else [space]:
        if is_path(template):
            preparation.AddSpaceTemplateFileName(os.fspath(template))
        elif template is not None:
            preparation.AddSpaceTemplate(to_itk(template, spacing))
    return preparation


def make_study(kind: Any, cohort: Any, options: Options) -> Any:
    """Returns a filter of this class, with the TransportCohort, and the preparation and settings of the options."""
    return set_options(kind.New(cohort=cohort, preparation=make_preparation(options)), options)


def get_model(model: Any) -> Any:
    """Takes a file, a fitted estimator or an ``itk.TransportMFAModel``."""
    if is_path(model):
        return update(itk.TransportMFAModelReader.New(file_name=os.fspath(model)), "Reading").GetOutput()
    if hasattr(model, "fit") and not hasattr(model, "model_"):
        raise TransportError("the model has not been fitted; call its fit first")
    return getattr(model, "model_", model)


class ImageFiles:
    """Gives a path to each image that the library reads only from a file. The files last as long as this does."""

    def __init__(self, spacing: Spacing) -> None:
        self._spacing = spacing

    def name(self, image: Image, role: str, *, labels: bool = False) -> str:
        """No image gives an empty path. Messages about the file show the role."""
        if image is None or is_path(image):
            return os.fspath(image or "")
        folder = mkdtemp()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        path = os.fspath(Path(folder, f"{role}.nrrd"))
        itk.TransportImageFile.Write((to_labels if labels else to_itk)(image, self._spacing), path)
        return path
