"""What the estimators share: fitting, sampling, applying and saving a model."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import itk
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ._cluster import update_on
from ._columns import set_columns, to_cells
from ._images import Array, Image, Spacing, load_row, make_cohort
from ._options import get_options, take_options, with_options_of
from ._running import AtypicalImageWarning, TransportError, plain_errors, take_last_options, take_preparation, update
from .deviation import Deviation, read_deviations

FilePath = str | os.PathLike[str]

# With metadata routing on, scikit-learn passes these without being asked.
COVARIATES = {"covariates": True}


def _read_model(path: FilePath) -> Any:
    reader = itk.TransportMFAModelReader.New(file_name=os.fspath(path))
    update(reader, "Reading")
    return reader.GetOutput()


def _warn_of_flags(inference: Any, stacklevel: int) -> None:
    rows = range(inference.GetNumberOfResults())
    if flagged := [f"{row} ({', '.join(flags)})" for row in rows if (flags := inference.GetFlags(row))]:
        message = f"do not trust the results for images {', '.join(flagged)}"
        warnings.warn(message, AtypicalImageWarning, stacklevel=stacklevel)


@with_options_of(itk.TransportMFAEstimator.New(), itk.TransportScanPreparation.New(), itk.TransportCohort.New())
class ModelEstimator(BaseEstimator):
    mask: Image = None
    reference_region: Image = None
    space: Image | list[Image] = None
    spacing: Spacing = None

    __metadata_request__fit = COVARIATES | {"groups": True}
    __metadata_request__score = COVARIATES

    def _name_outcome(self, outcome: str | None, y: Any) -> str | None:
        """Returns the column of numbers to predict, if there is one."""
        return outcome

    def _make_cohort(self, X: Any, covariates: Any, options: dict[str, Any], *, to_fit: bool = False) -> Any:
        if not to_fit:
            # The 4D file holds the training scans, which must not stand in for those of another table.
            options.pop("images", None)
        cohort = make_cohort(X, self.spacing, options, to_fit=to_fit)
        if covariates is not None:
            set_columns(cohort, covariates)
        return cohort

    def fit(self, X: Any, y: Any = None, groups: Any = None, client: Any = None, covariates: Any = None) -> Self:
        """Groups tell which images are of one subject. A Dask client shares the maps among its workers.

        The covariates are a data frame or a mapping, with the columns that ``adjust`` names if X lacks them.
        """
        options = self.get_params()
        spacing = options.pop("spacing")
        outcome = options["outcome"] = self._name_outcome(options["outcome"], y)
        with plain_errors():
            cohort = self._make_cohort(X, covariates, options, to_fit=True)
            set_target = (
                (lambda row, cell: cohort.SetCovariate(row, str(outcome), cell)) if outcome else cohort.SetLabel
            )
            for name, values, setter in (("y", y, set_target), ("groups", groups, cohort.SetSubject)):
                for row, cell in enumerate(() if values is None else to_cells(cohort, name, np.asarray(values))):
                    setter(row, cell)
            estimator = itk.TransportMFAEstimator.New(cohort=cohort, preparation=take_preparation(options, spacing))
            take_last_options(estimator, options)
        update_on(client, estimator, "Fitting")
        model = estimator.GetOutput()
        classes = np.array(model.GetLabels()) if y is None or outcome else np.unique(y)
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

    def _infer(self, X: Any, covariates: Any) -> tuple[Any, range]:
        """Returns the updated classifier or predictor, and its rows."""
        check_is_fitted(self)
        options = self.get_params(deep=False)
        kind = itk.TransportPredictor if self.model_.GetOutcome() else itk.TransportBayesianClassifier
        with plain_errors():
            inference = kind.New(model=self.model_)
            inference.SetInput(self._make_cohort(X, covariates, options))
            take_options(inference, options)
        update(inference, "Predicting")
        return inference, range(inference.GetNumberOfResults())

    def _infer_and_warn(self, X: Any, covariates: Any) -> tuple[Any, range]:
        inference, rows = self._infer(X, covariates)
        _warn_of_flags(inference, stacklevel=4)
        return inference, rows

    def score_samples(self, X: Any, covariates: Any = None) -> Array:
        """Each image's log-likelihood, in the tangent plane that all classes share."""
        inference, rows = self._infer(X, covariates)
        return np.array([inference.GetLogLikelihood(row) for row in rows])

    def typicality(self, X: Any, covariates: Any = None) -> Array:
        """For each image, the chance that a new one of the training kind would be at least as strange."""
        inference, rows = self._infer(X, covariates)
        return np.array([inference.GetTypicality(row) for row in rows])

    def deviation(
        self,
        X: Any,
        covariates: Any = None,
        output: FilePath | None = None,
        *,
        controls: Any = None,
        atlas: FilePath = "",
        underlay: FilePath = "",
        keep_going: bool = False,
    ) -> list[Deviation]:
        """Where each image differs from the controls. With an output folder, it writes what the command does.

        ``controls`` is their label, if there are several and none is plainly negative. With ``keep_going``, an image
        that fails gets an ``error``, and does not stop the others.
        """
        check_is_fitted(self)
        options = self.get_params(deep=False) | {"controls": None if controls is None else str(controls)}
        with plain_errors():
            test = itk.TransportDeviation.New(model=self.model_, keep_going=keep_going)
            test.SetInput(self._make_cohort(X, covariates, options))
            test.SetAtlasFileName(os.fspath(atlas))
            test.SetUnderlayFileName(os.fspath(underlay))
            take_options(test, options)
        update(test, "Comparing")
        _warn_of_flags(test, stacklevel=3)
        with plain_errors():
            if output is not None:
                test.Write(os.fspath(output))
            return read_deviations(test, X)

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
