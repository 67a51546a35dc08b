"""The embedding, as a scikit-learn transformer."""

from typing import Any, Self

import itk
import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ._images import Array, Image, Spacing, to_itk
from ._options import with_options_of
from ._running import plain_errors
from .transport import embed

_PLANE = itk.Image[itk.F, 2]


@with_options_of(itk.LOTEmbeddingFilter[_PLANE, _PLANE].New(), itk.TransportCohort.New())
class LOTEmbedding(TransformerMixin, BaseEstimator):
    """Turns each image into a vector, so that Euclidean distances between them are LOT distances.

    The vector is the image's map from the template, times the root of the template's mass. Images are taken as they
    lie, so that a vector does not depend on the others in its batch.

    X is a sequence of images or paths, an array with an image in each row, or the path of a cohort.

    Parameters
    ----------
    template : The default is the barycenter of the images given to ``fit``.
    spacing : The voxel size of arrays, in the order of their axes.
    solver, blur, reach, memory, cache, ... : The options of ``itk-lot embed``, other than those of its preparation.

    Attributes
    ----------
    template_ : The template, as an ITK image.
    """

    template: Image = None
    spacing: Spacing = None

    def _embed(self, X: Any, template: Any, client: Any) -> Any:
        options = self.get_params(deep=False)
        del options["template"], options["spacing"]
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
