"""The mixture of factor analysers, as scikit-learn estimators."""

import os
from typing import Any, NamedTuple

import itk
import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin, DensityMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from ._base import get_fitted_options
from ._cohort import Cohort, listed
from ._estimator import COVARIATES, ModelEstimator, warn_of_flags
from ._images import Array, Image, is_path, unpack
from ._options import IMAGE_OPTIONS, TABLE_OPTIONS, Options, get_options, only, to_words, with_parameters, without
from ._running import FilePath, TransportError, check_folder, command, log_notes, watch
from ._tables import index_like, read_table

INFERENCE_OPTIONS = get_options(itk.TransportPredictor.New())
PRIORS: Options = {"priors": None}
TABULATING_OPTIONS = INFERENCE_OPTIONS | TABLE_OPTIONS | only(IMAGE_OPTIONS, ["spacing"]) | {"keep_going": False}


class Explanation(NamedTuple):
    """A prepared scan, the same as it would look in its next most probable class, and the second minus the first."""

    predicted: Any
    moved_to: Any
    scan: Image
    moved: Image
    difference: Image


class TransportMFA(DensityMixin, ModelEstimator):
    """A generative model of images: a mixture of factor analysers in the tangent planes of templates.

    X is a sequence of images or paths, an array with an image in each row, a 4D image, one image, a data frame, or the
    path of a cohort. The parameters are those of ``itk-lot fit``, except that ``random_state`` is ``--seed`` and
    ``working_spacing`` is ``--spacing``. ``spacing`` is the voxel size of arrays, in the order of their axes. Images
    come out as the type that went in, unless ``image_type`` is "itk", "SimpleITK", "nibabel" or "numpy".

    Attributes
    ----------
    model_ : The ``itk.TransportMFAModel``.
    classes_ : The labels, sorted.
    notes_ : What the fit has to tell, such as how much of the field of view it kept.
    report_ : The report, if ``fit`` was asked for one.
    """

    def score(self, X: Cohort, y: Any = None, covariates: Any = None) -> float:
        """The mean log-likelihood."""
        return float(self.score_samples(X, covariates).mean())


def as_estimator(model: Any, **parameters: Any) -> Any:
    """Takes a fitted estimator, or the path of a model file, which is loaded with these parameters."""
    return TransportMFA.load(model, **parameters) if is_path(model) else model


@with_parameters(INFERENCE_OPTIONS)
class _Predictor(ModelEstimator):
    __metadata_request__predict = COVARIATES

    def _require_target(self) -> None:
        """Refuses a model that was fitted to predict something else."""
        raise NotImplementedError

    def _predict(self, X: Cohort, covariates: Any, options: Options | None = None) -> tuple[Any, range]:
        check_is_fitted(self)
        self._require_target()
        inference, rows = self._infer(X, covariates, options)
        warn_of_flags(inference)
        return inference, rows

    def _tabulate(self, X: Cohort, covariates: Any, options: Options, *text_columns: str) -> Any:
        inference, _ = self._predict(X, covariates, options)
        log_notes(inference.GetNotes())
        return index_like(read_table(inference.GetTable(), *text_columns), X)


@with_parameters(PRIORS)
class TransportClassifier(ClassifierMixin, _Predictor):
    """Classifies images by Bayes' rule, with calibrated posteriors. It takes and keeps what TransportMFA does.

    ``priors`` is "equal", a mapping from each class to its share, or shares in the order of ``classes_``. The default
    is the shares in training. Neither it nor ``false_alarm_rate`` needs a new fit.
    """

    __metadata_request__predict_proba = COVARIATES

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # A cohort can bring its own labels.
        tags.target_tags.required = False
        return tags

    def _check_target(self, y: Any) -> None:
        if self.outcome:
            raise TransportError(f"the outcome {self.outcome} is a number, which is for TransportRegressor to predict")
        if y is not None and type_of_target(y, input_name="y") == "continuous":
            raise TransportError("y is continuous, which is for TransportRegressor to predict")

    def _require_target(self) -> None:
        if len(self.classes_) == 0:
            raise TransportError(
                "the model was fitted without labels, so it cannot classify; for numbers, use TransportRegressor"
            )

    def _make_inference(self, options: Options) -> Any:
        classifier, priors = super()._make_inference(options), options.get("priors")
        if priors is None:
            return classifier
        if not (isinstance(priors, str) or hasattr(priors, "items")):
            if len(priors) != len(self.classes_):
                raise TransportError(f"priors must have a share for each of the {len(self.classes_)} classes")
            priors = dict(zip(self.classes_, priors, strict=True))
        classifier.SetPriors(self.model_.ParsePriors(to_words(priors)))
        return classifier

    def predict_proba(self, X: Cohort, covariates: Any = None) -> Array:
        """With a column for each of ``classes_``. Warns of images that are unlike the training images."""
        classifier, rows = self._predict(X, covariates)
        columns = [self.model_.GetLabels().index(str(each)) for each in self.classes_]
        return np.array([classifier.GetPosteriors(row) for row in rows]).reshape(-1, len(columns))[:, columns]

    def predict(self, X: Cohort, covariates: Any = None) -> Array:
        best = self.predict_proba(X, covariates).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def score(self, X: Cohort, y: Any, sample_weight: Any = None, covariates: Any = None) -> float:
        """The accuracy."""
        return float(accuracy_score(y, self.predict(X, covariates), sample_weight=sample_weight))

    @command(PRIORS | TABULATING_OPTIONS, get_fitted_options)
    def classify(self, X: Cohort, covariates: Any = None, **options: Any) -> pd.DataFrame:
        """The table of ``itk-lot classify``: each image's class, posteriors, typicality and flags.

        With ``keep_going``, an image that fails gets an ``error``, and does not stop the others.
        """
        table = self._tabulate(X, covariates, options, "predicted")
        return table.assign(predicted=self._to_classes(table["predicted"]), calibrated=table["calibrated"] == "yes")

    @command(PRIORS | without(TABULATING_OPTIONS, ["keep_going"]) | IMAGE_OPTIONS, get_fitted_options)
    def explain(
        self, X: Cohort, covariates: Any = None, output: FilePath | None = None, **options: Any
    ) -> list[Explanation]:
        """What each image would look like in its next most probable class. An output folder gets the images too."""
        X = listed(X)
        image_type = self._choose_type(options, X)
        check_folder(output)
        classifier, rows = self._predict(X, covariates, options)
        if output is not None:
            watch(classifier, "Explaining", lambda: classifier.WriteExplanations(os.fspath(output)))
        return [
            Explanation(*self._to_classes(map(images.GetLabel, (0, 1))), *unpack(images, image_type))
            for images in map(classifier.GetExplanationImages, rows)
        ]


class TransportRegressor(RegressorMixin, _Predictor):
    """Predicts a number for each image, with a 95% interval. It takes and keeps what TransportMFA does.

    The numbers are y, or else the column of X that ``outcome`` names.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = not self.outcome
        return tags

    def _check_target(self, y: Any) -> str:
        if y is None and not self.outcome:
            raise TransportError(
                "TransportRegressor requires y to be passed, but the target y is None; pass y, or name a column of X "
                "with outcome"
            )
        return self.outcome or "outcome"

    def _require_target(self) -> None:
        if not self.model_.GetOutcome():
            raise TransportError("the model was fitted without an outcome; for labels, use TransportClassifier")

    def predict(self, X: Cohort, covariates: Any = None) -> Array:
        """Warns of images that are unlike the training images."""
        predictor, rows = self._predict(X, covariates)
        return np.array([predictor.GetPrediction(row) for row in rows])

    def predict_interval(self, X: Cohort, covariates: Any = None) -> Array:
        """A row for each image, with the low and the high end of its 95% interval."""
        predictor, rows = self._predict(X, covariates)
        return np.array([predictor.GetInterval(row) for row in rows]).reshape(-1, 2)

    def score(self, X: Cohort, y: Any, sample_weight: Any = None, covariates: Any = None) -> float:
        """The coefficient of determination."""
        return float(r2_score(y, self.predict(X, covariates), sample_weight=sample_weight))

    @command(TABULATING_OPTIONS, get_fitted_options)
    def predict_table(self, X: Cohort, covariates: Any = None, **options: Any) -> pd.DataFrame:
        """The table of ``itk-lot predict``: each image's number, interval, typicality and flags.

        With ``keep_going``, an image that fails gets an ``error``, and does not stop the others.
        """
        return self._tabulate(X, covariates, options)
