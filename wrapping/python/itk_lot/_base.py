"""What all estimators share: their tags, and how they take and give images."""

from contextlib import AbstractContextManager
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ._cohort import Cohort, Space, find_first_image, make_cohort
from ._images import is_path
from ._options import Options, without
from ._running import running


def get_fitted_options(estimator: Any) -> Options:
    """Returns the parameters that apply to new images, for which the training scans' 4D file must not stand in."""
    check_is_fitted(estimator)
    return without(estimator.get_params(deep=False), ["images"])


class ImageEstimator(BaseEstimator):
    _space: Space

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # A row is an image or its path, never a vector. NaN voxels are missing, and negative ones are empty.
        tags.input_tags.two_d_array = False
        tags.input_tags.one_d_array = tags.input_tags.three_d_array = tags.input_tags.string = True
        tags.input_tags.allow_nan = True
        return tags

    def _running(self) -> AbstractContextManager[None]:
        return running(self.threads, self.quiet)

    def _make_cohort(self, X: Cohort, options: Options) -> Any:
        """Takes new images, which have been ``listed``."""
        return make_cohort(X, get_fitted_options(self) | options, space=self._space)

    def _choose_type(self, options: Options, X: Cohort = "") -> str:
        """Results are like X, unless that is paths or there is none. They are then like the training images."""
        first = find_first_image(X, options)
        if is_path(first):
            options = options | {"image_type": options.get("image_type") or self._space.image_type}
        return self._space.choose_type(options, first)
