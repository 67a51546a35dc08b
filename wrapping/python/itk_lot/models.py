"""The mixture of factor analysers, as scikit-learn estimators."""

from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin, DensityMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.validation import check_is_fitted

from ._estimator import COVARIATES, ModelEstimator
from ._images import Array
from ._running import TransportError


class TransportMFA(DensityMixin, ModelEstimator):
    """A generative model of images: a mixture of factor analysers in the tangent planes of templates.

    X is a sequence of images or paths, an array with an image in each row, a data frame, or the path of a cohort. The
    parameters are those of ``itk-lot fit``, except that ``random_state`` is ``--seed`` and ``working_spacing`` is
    ``--spacing``. ``spacing`` is the voxel size of arrays, in the order of their axes.

    Attributes
    ----------
    model_ : The ``itk.TransportMFAModel``.
    classes_ : The labels, sorted.
    notes_ : What the fit has to tell, such as how much of the field of view it kept.
    """

    def score(self, X: Any, y: Any = None, covariates: Any = None) -> float:
        """The mean log-likelihood."""
        return float(self.score_samples(X, covariates).mean())


class TransportClassifier(ClassifierMixin, ModelEstimator):
    """Classifies images by Bayes' rule, with calibrated posteriors. It takes and keeps what TransportMFA does."""

    __metadata_request__predict = __metadata_request__predict_proba = COVARIATES

    def _name_outcome(self, outcome: str | None, y: Any) -> None:
        if outcome:
            raise TransportError(f"the outcome {outcome} is a number, which is for TransportRegressor to predict")

    def predict_proba(self, X: Any, covariates: Any = None) -> Array:
        """With a column for each of ``classes_``. Warns of images that are unlike the training images."""
        check_is_fitted(self)
        if len(self.classes_) == 0:
            raise TransportError(
                "the model was fitted without labels, so it cannot classify; for numbers, use TransportRegressor"
            )
        classifier, rows = self._infer_and_warn(X, covariates)
        columns = [self.model_.GetLabels().index(str(each)) for each in self.classes_]
        return np.array([classifier.GetPosteriors(row) for row in rows]).reshape(-1, len(columns))[:, columns]

    def predict(self, X: Any, covariates: Any = None) -> Array:
        best = self.predict_proba(X, covariates).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def score(self, X: Any, y: Any, sample_weight: Any = None, covariates: Any = None) -> float:
        """The accuracy."""
        return float(accuracy_score(y, self.predict(X, covariates), sample_weight=sample_weight))


class TransportRegressor(RegressorMixin, ModelEstimator):
    """Predicts a number for each image, with a 95% interval. It takes and keeps what TransportMFA does.

    The numbers are y, or else the column of X that ``outcome`` names.
    """

    __metadata_request__predict = COVARIATES

    def _name_outcome(self, outcome: str | None, y: Any) -> str:
        if y is None and not outcome:
            raise TransportError("there is nothing to predict; pass y, or name a column of X with outcome")
        return outcome or "outcome"

    def _predict(self, X: Any, covariates: Any) -> Array:
        check_is_fitted(self)
        if not self.model_.GetOutcome():
            raise TransportError("the model was fitted without an outcome; for labels, use TransportClassifier")
        predictor, rows = self._infer_and_warn(X, covariates)
        return np.array([(predictor.GetPrediction(row), *predictor.GetInterval(row)) for row in rows]).reshape(-1, 3)

    def predict(self, X: Any, covariates: Any = None) -> Array:
        """Warns of images that are unlike the training images."""
        return self._predict(X, covariates)[:, 0]

    def predict_interval(self, X: Any, covariates: Any = None) -> Array:
        """A row for each image, with the low and the high end of its 95% interval."""
        return self._predict(X, covariates)[:, 1:]

    def score(self, X: Any, y: Any, sample_weight: Any = None, covariates: Any = None) -> float:
        """The coefficient of determination."""
        return float(r2_score(y, self.predict(X, covariates), sample_weight=sample_weight))
