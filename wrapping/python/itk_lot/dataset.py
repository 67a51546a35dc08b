"""Augmentation for a PyTorch or MONAI data loader. Neither is imported."""

import os
import sys
from collections.abc import Callable
from typing import Any

import itk
import numpy as np

from ._images import is_path
from ._running import plain_errors
from .models import TransportMFA


def _stream() -> int | None:
    """PyTorch's seed for this worker, which is new in each worker and each epoch."""
    data = sys.modules.get("torch.utils.data")
    worker = data.get_worker_info() if data else None
    return None if worker is None else int(worker.seed)


class SyntheticDataset:
    """Draws a fresh image from a model each time that an item is asked for. Each worker has its own stream.

    An item is ``(image, class index)``, where the image is a float32 array with a channel axis first, or a dictionary
    of the two if ``keys`` is given. The model is a fitted estimator or the path of a model file.
    """

    def __init__(
        self,
        model: Any,
        length: int,
        *,
        label: Any = None,
        spread: float = 1.0,
        seed: int = 0,
        keys: tuple[str, str] | None = None,
        transform: Callable[[Any], Any] | None = None,
    ) -> None:
        self.model = TransportMFA.load(model) if is_path(model) else model
        self.length, self.label, self.spread, self.seed = length, label, spread, seed
        self.keys, self.transform = keys, transform
        self._creator = os.getpid()
        self._generators: dict[int, np.random.Generator] = {}

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Any:
        if not -self.length <= index < self.length:
            raise IndexError(index)
        stream = _stream()
        if stream is None:
            stream = 0 if os.getpid() == self._creator else os.getpid()
        generator = self._generators.setdefault(stream, np.random.default_rng([self.seed, stream]))
        with plain_errors():
            source = self.model._source(self.label, self.spread, self.seed)
            source.SetSampleNumber(int(generator.integers(2**63)))
            # A forked worker has no thread pool, and the loader is parallel already.
            source.SetNumberOfWorkUnits(1)
            source.Update()
        image = itk.array_from_image(source.GetOutput())[np.newaxis]
        classes = [str(each) for each in self.model.classes_]
        number = classes.index(source.GetSampleLabel()) if classes else 0
        if self.keys:
            item = dict(zip(self.keys, (image, number), strict=True))
            return self.transform(item) if self.transform else item
        return self.transform(image) if self.transform else image, number
