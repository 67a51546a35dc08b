"""The embedding, as a scikit-learn transformer."""

from dataclasses import dataclass
from typing import Any, Self

import itk
import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ._images import Array, Image, Spacing, to_itk
from ._running import plain_errors
from .transport import embed


@dataclass(eq=False, repr=False, kw_only=True)
class LOTEmbedding(TransformerMixin, BaseEstimator):
    """Turns each image into a vector, so that Euclidean distances between them are LOT distances.

    The vector is the image's map from the template, times the root of the template's mass. Images are taken as they
    lie, so that a vector does not depend on the others in its batch.

    X is a sequence of images or paths, an array with an image in each row, or the path of a cohort.

    Parameters
    ----------
    template : The default is the barycenter of the images given to ``fit``.
    spacing : The voxel size of arrays, in the order of their axes.
    solver, blur, memory, cache : As on the command line.

    Attributes
    ----------
    template_ : The template, as an ITK image.
    """

    template: Image = None
    spacing: Spacing = None
    solver: str = "smooth"
    blur: float = 1.0
    memory: str | float = 2
    cache: Any = None

    def _embed(self, X: Any, template: Any, client: Any) -> Any:
        options = {name: getattr(self, name) for name in ("solver", "blur", "memory", "cache")}
        return embed(X, template, self.spacing, client, options | {"coverage": "all"})

    def fit(self, X: Any, y: Any = None, client: Any = None) -> Self:
        """A Dask client shares the maps among its workers."""
        if self.template is None:
            self.template_ = self._embed(X, None, client).GetOutput()
            self.template_.DisconnectPipeline()
        else:
            with plain_errors():
                self.template_ = to_itk(self.template, self.spacing)
        return self

    def transform(self, X: Any, client: Any = None) -> Array:
        check_is_fitted(self)
        embedder = self._embed(X, to_itk(self.template_), client)
        return np.asarray(itk.array_from_image(embedder.GetEmbeddingMatrix()))
