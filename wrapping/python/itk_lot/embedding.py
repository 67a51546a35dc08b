"""The embedding, as a scikit-learn transformer."""

from typing import Any, Self

import itk
import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from ._base import ImageEstimator, get_fitted_options
from ._cohort import Cohort, Space, listed, make_training_cohort
from ._images import Array, Image, from_itk, stack, to_itk, to_voxels, unpack
from ._options import COHORT_OPTIONS, COMMON_OPTIONS, Options, with_parameters, without
from ._running import TransportError, watch
from .cohorts import SOLVER_OPTIONS, make_embedder, run_embedder

# Any other values would make an image's vector depend on the others in its batch.
AS_THEY_LIE = {"align": "none", "coverage": "all"}


@with_parameters(SOLVER_OPTIONS | without(COHORT_OPTIONS, AS_THEY_LIE) | COMMON_OPTIONS)
class LOTEmbedding(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ImageEstimator):
    """Turns each image into a vector, so that Euclidean distances between them are LOT distances.

    The vector is the image's map from the template, times the root of the template's mass. Images are taken as they
    lie, or registered to a ``space``, so that a vector does not depend on the others in its batch.

    X is whatever it may be for ``TransportMFA``.

    Parameters
    ----------
    template : The default is the barycenter of the images given to ``fit``. One that is given is not prepared.
    mask : An image in the common space. Only what lies in it is embedded.
    reference_region : A mask by whose mean each image is divided. With a ``reach``, growth is then that of SUVR.
    spacing : The voxel size of arrays, in the order of their axes.
    solver, blur, reach, smooth, ... : The options of ``itk-lot embed``, other than ``align`` and ``coverage``.

    Attributes
    ----------
    template_ : The template, as the same type of image as those given to ``fit``.
    notes_ : What the fit has to tell.
    """

    template: Image = None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def fit(self, X: Cohort, y: Any = None, client: Any = None) -> Self:
        """A Dask client shares the maps among its workers."""
        X, options = listed(X), self.get_params(deep=False) | AS_THEY_LIE
        with self._running():
            if self.template is None:
                embedder = run_embedder(make_training_cohort(X, options), options, None, client)
                template, notes = from_itk(embedder.GetOutput(), "itk"), embedder.GetNotes()
            else:
                template, notes = to_itk(self.template, self.spacing), ()
            self._n_features_out = make_embedder(template.GetImageDimension(), options, template).GetEmbeddingLength()
            self._space = Space.of(template, X, options)
            self._voxels = itk.array_from_image(template)
            self.template_ = from_itk(self._get_template(), self._choose_type(options))
        self.notes_ = list(notes)
        return self

    def _get_template(self) -> Any:
        return self._space.grid.fill(self._voxels)

    def fit_transform(self, X: Cohort, y: Any = None, client: Any = None) -> Array:
        X = listed(X)
        return self.fit(X, y, client)._transform(X, client, self.get_params(deep=False))

    def transform(self, X: Cohort, client: Any = None) -> Array:
        return self._transform(listed(X), client, get_fitted_options(self))

    def _transform(self, X: Cohort, client: Any, options: Options) -> Array:
        with self._running():
            embedder = run_embedder(self._make_cohort(X, options), options | AS_THEY_LIE, self._get_template(), client)
            return np.asarray(itk.array_from_image(embedder.GetEmbeddingMatrix()))

    def inverse_transform(self, X: Any) -> Any:
        """The image that each row stands for, on the template's grid. Those of arrays are stacked in one.

        Each has the template's total, unless the growth holds totals, as with a ``reach`` and ``use_total``.
        """
        options, vectors = get_fitted_options(self), to_voxels(X)
        if vectors.ndim != 2:
            raise TransportError(f"X must have a vector in each row, but its shape is {vectors.shape}")
        with self._running():
            template, image_type = self._get_template(), self._choose_type(options)
            embedder = make_embedder(template.GetImageDimension(), options, template)
            images = watch(embedder, "Pushing", lambda: embedder.ComputeImages(to_itk(vectors)))
            return stack(unpack(images, image_type), image_type)
