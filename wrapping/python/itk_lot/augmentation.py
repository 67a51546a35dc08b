"""A transform for MONAI, TorchIO and plain PyTorch. None of them is imported."""

import copy
import threading
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import itk
import numpy as np

from ._base import get_fitted_options
from ._images import Array, Spacing, get_type, to_itk, to_voxels
from ._options import set_options
from ._running import TransportError, running
from ._workers import Rank, get_worker_seed
from .models import as_estimator

Keys = Hashable | Iterable[Hashable]
LARGEST_FLOAT_LABEL = 2**24

_counting = threading.Lock()


def _list_keys(keys: Keys) -> list[Hashable]:
    return list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]


def _is_tensor(image: Any) -> bool:
    return hasattr(image, "new_tensor")


def _is_torchio(item: Any, name: str) -> bool:
    return any(each.__module__.startswith("torchio.") and each.__name__ == name for each in type(item).__mro__)


def _to_array(image: Any) -> Array:
    if _is_tensor(image):
        return np.asarray(image.detach().cpu().numpy())
    if get_type(image) != "numpy":
        raise TransportError("RandomTransport takes arrays and tensors; for other images, use the model's vary")
    array: Array = np.asanyarray(image)
    return array


def _like(image: Any, voxels: Array, is_segmentation: bool) -> Any:
    """Keeps the image's class, device and type of number, except that a scan's whole numbers become floats."""
    if _is_tensor(image):
        return (image if is_segmentation or image.is_floating_point() else image.float()).new_tensor(voxels)
    dtype = np.asarray(image).dtype
    return voxels.astype(dtype, copy=False) if is_segmentation or dtype.kind == "f" else voxels


class RandomTransport:
    """Deforms and grows a real scan at random, as a model's scans vary, and moves its segmentations along.

    It takes an array or a tensor and then any segmentations, or a dictionary, or a TorchIO subject. An image may have
    channels first, which share one draw. Each call, each worker of a loader and each distributed rank draws anew.

    Parameters
    ----------
    model : A fitted estimator, or the path of a model file.
    keys : The scans in a dictionary.
    segmentation_keys : Its segmentations. The default is every other array or tensor with the scans' voxels.
    spread : A factor on the model's standard deviations.
    probability : The share of calls that vary their images.
    spacing : The voxel size, in the order of the axes. The default is that of the image's affine, or of the training
        images if it is like them.
    threads : One is the default, since a loader is parallel already.
    """

    def __init__(
        self,
        model: Any,
        keys: Keys = "image",
        segmentation_keys: Keys | None = None,
        *,
        spread: float = 1.0,
        probability: float = 1.0,
        spacing: Spacing = None,
        seed: int = 0,
        threads: int | str = 1,
    ) -> None:
        if not 0 <= probability <= 1:
            raise TransportError(f"probability must be from 0 to 1, not {probability}")
        self.model, self.keys = as_estimator(model), _list_keys(keys)
        self.segmentation_keys = None if segmentation_keys is None else _list_keys(segmentation_keys)
        self.spread, self.probability, self.spacing, self.seed = spread, probability, spacing, seed
        self.threads = threads
        self._options = get_fitted_options(self.model)
        self._dimension = self.model.model_.GetImageDimension()
        self._rank, self._calls = Rank(), 0
        # A setting or a model that cannot serve is refused here, rather than in a worker.
        with running(threads):
            self._vary(self._make_filter(0), np.zeros((1, *[2] * self._dimension)), 1, is_segmentation=False)

    def __call__(self, item: Any, *segmentations: Any) -> Any:
        if _is_torchio(item, "Subject") or _is_torchio(item, "Image"):
            return self._vary_torchio(item)
        if isinstance(item, Mapping):
            return self._vary_dictionary(item)
        varied = self._vary_together([item], segmentations, getattr(item, "affine", None))
        return tuple(varied) if segmentations else varied[0]

    def _vary_dictionary(self, item: Mapping[Hashable, Any]) -> dict[Hashable, Any]:
        carried = self.segmentation_keys
        if missing := [key for key in self.keys + (carried or []) if key not in item]:
            raise TransportError(f"the item has no key {missing[0]!r}; its keys are {', '.join(map(repr, item))}")
        scans = [item[key] for key in self.keys]
        if carried is None:
            shape = self._find_grid_shape(np.shape(_to_array(scans[0])))
            others = {key: each for key, each in item.items() if key not in self.keys and hasattr(each, "shape")}
            carried = [key for key, each in others.items() if self._find_grid_shape(each.shape) == shape]
        varied = self._vary_together(scans, [item[key] for key in carried], getattr(scans[0], "affine", None))
        return dict(item) | dict(zip(self.keys + carried, varied, strict=True))

    def _vary_torchio(self, item: Any) -> Any:
        item = copy.deepcopy(item)
        images = [item] if _is_torchio(item, "Image") else item.get_images(intensity_only=False)
        scans = [each for each in images if each["type"] == "intensity"]
        segmentations = [each for each in images if each["type"] != "intensity"]
        if not all(np.allclose(each.affine, images[0].affine, atol=1e-3) for each in images):
            raise TransportError("the subject's images lie on different grids; resample them to one first")
        tensors = [each.data for each in scans + segmentations]
        varied = self._vary_together(tensors[: len(scans)], tensors[len(scans) :], images[0].affine)
        for image, tensor in zip(scans + segmentations, varied, strict=True):
            image.set_data(tensor)
        return item

    def _find_grid_shape(self, shape: Sequence[int]) -> tuple[int, ...] | None:
        """Leaves out the channels, and the third axis that TorchIO gives a 2D image."""
        if self._dimension == 2 and len(shape) == 4 and shape[-1] == 1:
            shape = shape[:-1]
        return tuple(shape[-self._dimension :]) if len(shape) - self._dimension in (0, 1) else None

    def _find_spacing(self, shape: tuple[int, ...], affine: Any) -> Spacing:
        if self.spacing is not None:
            return self.spacing
        matrix = None if affine is None else _to_array(affine)
        # MONAI and TorchIO give the identity to an array that had no affine.
        if matrix is not None and not np.array_equal(matrix, np.eye(len(matrix))):
            return [float(length) for length in np.linalg.norm(matrix[:-1, : self._dimension], axis=0)]
        known: Spacing = self.model._space.find_spacing(shape, self._options)
        if known is None and matrix is None:
            raise TransportError(f"an array of shape {shape} is unlike the model's grid, so give its spacing")
        return known

    def _vary_together(self, scans: Sequence[Any], segmentations: Sequence[Any], affine: Any) -> list[Any]:
        images = [*scans, *segmentations]
        arrays = [_to_array(image) for image in images]
        shape = self._find_grid_shape(arrays[0].shape)
        if shape is None:
            raise TransportError(
                f"the model is {self._dimension}D, so an array of shape {arrays[0].shape} is not one image, with or "
                "without channels first"
            )
        if unlike := [array.shape for array in arrays if self._find_grid_shape(array.shape) != shape]:
            raise TransportError(f"images of shapes {arrays[0].shape} and {unlike[0]} cannot be varied together")
        spacing, (chance, number) = self._find_spacing(shape, affine), self._draw()
        results = []
        with running(self.threads):
            varier = self._make_filter(number) if chance < self.probability else None
            for index, (image, array) in enumerate(zip(images, arrays, strict=True)):
                is_segmentation, channels = index >= len(scans), array.reshape(-1, *shape)
                if varier is not None:
                    channels = self._vary(varier, channels, spacing, is_segmentation)
                elif not is_segmentation and channels.dtype.kind != "f":
                    channels = to_voxels(channels)
                results.append(_like(image, channels.reshape(array.shape), is_segmentation))
        return results

    def _draw(self) -> tuple[float, int]:
        """Returns a uniform number that decides whether to vary, and the number of the variation."""
        with _counting:
            call, self._calls = self._calls, self._calls + 1
        # A worker that starts anew has forgotten its calls, but has a new seed.
        stream = np.random.SeedSequence(get_worker_seed(), spawn_key=(self.seed, self._rank.get(), call))
        chance, number = map(int, stream.generate_state(2, np.uint64))
        return chance % 2**53 / 2**53, number

    def _make_filter(self, number: int) -> Any:
        varier = itk.TransportVariationImageFilter[itk.Image[itk.F, self._dimension]].New()
        varier.SetModel(self.model.model_)
        varier.SetVariationNumber(number)
        return set_options(varier, {"spread": self.spread, "random_state": self.seed})

    def _vary(self, varier: Any, channels: Array, spacing: Spacing, is_segmentation: bool) -> Array:
        if is_segmentation and max(int(np.nanmax(channels)), -int(np.nanmin(channels))) > LARGEST_FLOAT_LABEL:
            # Floats would merge these labels, so their ranks move in their place.
            labels, ranks = np.unique(channels, return_inverse=True)
            return np.asarray(labels[self._vary(varier, ranks.reshape(channels.shape), spacing, True).astype(int)])
        varier.SetMoveLabels(is_segmentation)
        varied = np.empty(channels.shape, np.float32)
        for channel, result in zip(channels, varied, strict=True):
            varier.SetInput(to_itk(channel, spacing, masked=0 if is_segmentation else np.nan))
            varier.Update()
            result[...] = itk.array_view_from_image(varier.GetOutput())
        return varied
