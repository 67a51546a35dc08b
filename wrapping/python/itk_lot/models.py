"""The mixture of factor analysers, as scikit-learn estimators."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import itk
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, DensityMixin
from sklearn.utils.validation import check_is_fitted

from ._cluster import update_on
from ._images import Array, Image, Spacing, load_row, make_cohort
from ._options import get_options, take_options, with_options_of
from ._running import TransportError, plain_errors, take_last_options, take_preparation, update

FilePath = str | os.PathLike[str]


class AtypicalImageWarning(UserWarning):
    """Some images are unlike the training images, so their posteriors should not be trusted."""


def _read_model(path: FilePath) -> Any:
    reader = itk.TransportMFAModelReader.New(file_name=os.fspath(path))
    update(reader, "Reading")
    return reader.GetOutput()


@with_options_of(itk.TransportMFAEstimator.New(), itk.TransportScanPreparation.New(), itk.TransportCohort.New())
class _ModelEstimator(BaseEstimator):
    mask: Image = None
    reference_region: Image = None
    spacing: Spacing = None

    def fit(self, X: Any, y: Any = None, groups: Any = None, client: Any = None) -> Self:
        """Groups tell which images are of one subject. A Dask client shares the maps among its workers."""
        options = self.get_params()
        spacing = options.pop("spacing")
        with plain_errors():
            cohort = make_cohort(X, spacing, options, to_fit=True)
            for name, values, setter in (("y", y, cohort.SetLabel), ("groups", groups, cohort.SetSubject)):
                if values is not None and np.shape(values) != (cohort.GetNumberOfRows(),):
                    raise ValueError(f"{name} must have one value for each of the {cohort.GetNumberOfRows()} images")
                for row, value in enumerate(() if values is None else np.asarray(values)):
                    setter(row, "" if value is None or value != value else str(value))
            estimator = itk.TransportMFAEstimator.New(cohort=cohort, preparation=take_preparation(options, spacing))
            take_last_options(estimator, options)
        update_on(client, estimator, "Fitting")
        model = estimator.GetOutput()
        classes = np.array(model.GetLabels()) if y is None else np.unique(y)
        if sorted(map(str, classes)) != sorted(model.GetLabels()):
            raise TransportError("some labels differ only in case or spacing, or as 1 and 1.0 do; spell them alike")
        self.model_, self.classes_, self.notes_ = model, classes, list(estimator.GetNotes())
        return self

    def _source(self, label: Any, spread: float, seed: int) -> Any:
        check_is_fitted(self)
        source = itk.TransportMFASampleSource[itk.Image[itk.F, self.model_.GetImageDimension()]].New(model=self.model_)
        take_options(source, {"spread": spread, "random_state": seed})
        source.SetLabel("" if label is None else str(label))
        return source

    def sample_images(
        self, n_samples: int = 1, label: Any = None, spread: float = 1.0, random_state: int | None = None
    ) -> Iterator[tuple[Any, Any]]:
        """Synthesized ITK images, one at a time, each with its class or None."""
        with plain_errors():
            source = self._source(label, spread, self.random_state if random_state is None else random_state)
            classes = {str(each): each for each in self.classes_}
            for number in range(n_samples):
                source.SetSampleNumber(number)
                source.Update()
                image = source.GetOutput()
                image.DisconnectPipeline()
                yield image, classes.get(source.GetSampleLabel())

    def sample(
        self, n_samples: int = 1, label: Any = None, spread: float = 1.0, random_state: int | None = None
    ) -> tuple[Array, Array]:
        """An array of synthesized images, in the training images' units, and their classes."""
        drawn = [
            (itk.array_from_image(image), kind)
            for image, kind in self.sample_images(n_samples, label, spread, random_state)
        ]
        return np.stack([voxels for voxels, _ in drawn]), np.array([kind for _, kind in drawn])

    def _classify(self, X: Any) -> Any:
        check_is_fitted(self)
        options = self.get_params(deep=False)
        with plain_errors():
            classifier = itk.TransportBayesianClassifier.New(model=self.model_)
            classifier.SetInput(make_cohort(X, self.spacing, options))
            take_options(classifier, options)
        update(classifier, "Classifying")
        return classifier

    def score_samples(self, X: Any) -> Array:
        """Each image's log-likelihood, in the tangent plane that all classes share."""
        classifier = self._classify(X)
        return np.array([classifier.GetLogLikelihood(row) for row in range(classifier.GetNumberOfResults())])

    def typicality(self, X: Any) -> Array:
        """For each image, the chance that a new one of the training kind would be at least as strange."""
        classifier = self._classify(X)
        return np.array([classifier.GetTypicality(row) for row in range(classifier.GetNumberOfResults())])

    def get_templates(self) -> list[Any]:
        """An ITK image for each plane."""
        check_is_fitted(self)
        templates = self.model_.GetTemplates()
        return [load_row(templates, row) for row in range(templates.GetNumberOfRows())]

    def save(self, path: FilePath) -> None:
        """Writes the model file that the command line reads."""
        check_is_fitted(self)
        update(itk.TransportMFAModelWriter.New(model=self.model_, file_name=os.fspath(path)), "Writing")

    @classmethod
    def load(cls, path: FilePath, spacing: Spacing = None) -> Self:
        """Reads a model file. Its classes are text. The spacing is that of the arrays that it will be given."""
        model = _read_model(path)
        estimator = cls(spacing=spacing, **get_options(model))
        estimator.model_, estimator.classes_, estimator.notes_ = model, np.array(model.GetLabels()), []
        return estimator

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "model_" in state:
            with TemporaryDirectory() as folder:
                self.save(Path(folder, "model.h5"))
                state["model_"] = Path(folder, "model.h5").read_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "model_" in state:
            with TemporaryDirectory() as folder:
                Path(folder, "model.h5").write_bytes(state["model_"])
                self.model_ = _read_model(Path(folder, "model.h5"))


class TransportMFA(DensityMixin, _ModelEstimator):
    """A generative model of images: a mixture of factor analysers in the tangent planes of templates.

    X is a sequence of images or paths, an array with an image in each row, or the path of a cohort. The parameters
    are those of ``itk-lot fit``, except that ``random_state`` is ``--seed`` and ``working_spacing`` is ``--spacing``.
    ``spacing`` is the voxel size of arrays, in the order of their axes.

    Attributes
    ----------
    model_ : The ``itk.TransportMFAModel``.
    classes_ : The labels, sorted.
    notes_ : What the fit has to tell, such as how much of the field of view it kept.
    """

    def score(self, X: Any, y: Any = None) -> float:
        """The mean log-likelihood."""
        return float(self.score_samples(X).mean())


class TransportClassifier(ClassifierMixin, _ModelEstimator):
    """Classifies images by Bayes' rule, with calibrated posteriors. It takes and keeps what TransportMFA does."""

    def predict_proba(self, X: Any) -> Array:
        """With a column for each of ``classes_``. Warns of images that are unlike the training images."""
        classifier = self._classify(X)
        if len(self.classes_) == 0:
            raise TransportError("the model was fitted without labels, so it cannot classify")
        rows = range(classifier.GetNumberOfResults())
        if flagged := [f"{row} ({', '.join(flags)})" for row in rows if (flags := classifier.GetFlags(row))]:
            warnings.warn(
                f"do not trust the results for images {', '.join(flagged)}", AtypicalImageWarning, stacklevel=2
            )
        columns = [self.model_.GetLabels().index(str(each)) for each in self.classes_]
        return np.array([classifier.GetPosteriors(row) for row in rows]).reshape(-1, len(columns))[:, columns]

    def predict(self, X: Any) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])
