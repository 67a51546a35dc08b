"""Augmentation for a PyTorch or MONAI data loader. Neither is imported."""

import multiprocessing
from collections import Counter
from collections.abc import Callable
from ctypes import c_int64
from multiprocessing.context import get_spawning_popen
from typing import Any

import itk
import numpy as np

from ._base import get_fitted_options
from ._images import REVERSED_ARRAY, Array
from ._running import TransportError, running
from ._workers import get_worker_seed
from .models import as_estimator

NO_EPOCH = -1


class _SharedNumber:
    """A number whose changes reach a loader's persistent workers. Any other copy gets one of its own."""

    def __init__(self, value: int) -> None:
        self.cell = multiprocessing.RawValue(c_int64, value)

    def __reduce__(self) -> tuple[Any, ...]:
        # Shared memory can be pickled only for a process that is being started.
        return type(self), (self.cell.value,), {"cell": self.cell} if get_spawning_popen() else None


class SyntheticDataset:
    """Images drawn from a model, which is a fitted estimator or the path of a model file.

    An item is ``(image, class index)``, where the image is a float32 array with a channel axis first, or a dictionary
    of the two if ``keys`` is given. Its axes are in the order of the training images' own arrays. For paths and model
    files that is ITK's order, unless ``image_type`` is "nibabel". ``spread``, ``given`` and ``draw`` are those of
    ``sample``.

    The seed, the epoch and the index fix an item, so the ranks of a distributed run draw different images. Until
    ``set_epoch`` is called, asking for an index again starts that index's next epoch, so no image is repeated.
    """

    def __init__(
        self,
        model: Any,
        length: int,
        *,
        label: Any = None,
        spread: float = 1.0,
        given: Any = None,
        draw: str | None = None,
        seed: int = 0,
        keys: tuple[str, str] | None = None,
        transform: Callable[[Any], Any] | None = None,
        image_type: str | None = None,
    ) -> None:
        self.model = as_estimator(model, image_type=image_type)
        self.length, self.label, self.spread, self.seed = length, label, spread, seed
        self.given, self.draw, self.keys, self.transform = given, draw, keys, transform
        options = get_fitted_options(self.model) | ({"image_type": image_type} if image_type else {})
        self._is_reversed = self.model._choose_type(options) in ("nibabel", REVERSED_ARRAY)
        self._epoch = _SharedNumber(NO_EPOCH)
        self._visits: Counter[int] = Counter()

    @property
    def affine(self) -> Array:
        """The matrix from an image's indices, after its channel, to RAS millimetres."""
        grid = self.model._space.grid
        affine: Array = grid.affine
        if not self._is_reversed:
            affine[:, : len(grid.shape)] = np.fliplr(affine[:, : len(grid.shape)]).copy()
        return affine

    def set_epoch(self, epoch: int) -> None:
        """Call this before each epoch, as for a ``DistributedSampler``, to make a run repeatable with any workers."""
        if epoch < 0:
            raise TransportError(f"the epoch cannot be negative, as {epoch} is")
        self._epoch.cell.value = epoch

    def __len__(self) -> int:
        return self.length

    def _number_sample(self, index: int) -> int:
        epoch, stream = self._epoch.cell.value, 0
        if epoch == NO_EPOCH:
            # A worker that starts anew has forgotten its visits, but has a new seed.
            epoch, stream = self._visits[index], get_worker_seed()
            self._visits[index] += 1
        return int(np.random.SeedSequence(stream, spawn_key=(epoch, index)).generate_state(1, np.uint64)[0])

    def __getitem__(self, index: int) -> Any:
        number = self._number_sample(range(self.length)[index])
        # A forked worker has no thread pool, and the loader is parallel already.
        with running(threads=1):
            options = {"spread": self.spread, "given": self.given, "draw": self.draw, "random_state": self.seed}
            source = self.model._make_source(self.label, options)
            source.SetSampleNumber(number)
            source.Update()
        voxels = itk.array_from_image(source.GetOutput())
        image = np.ascontiguousarray(voxels.T if self._is_reversed else voxels)[np.newaxis]
        classes = [str(each) for each in self.model.classes_]
        target = classes.index(source.GetSampleLabel()) if classes else 0
        if self.keys:
            item = dict(zip(self.keys, (image, target), strict=True))
            return self.transform(item) if self.transform else item
        return self.transform(image) if self.transform else image, target
