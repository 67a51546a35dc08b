"""What the models share: fitting, applying and saving."""

import os
import warnings
from inspect import currentframe
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import walk_stack
from typing import Any, Self

import itk
import numpy as np
from sklearn.utils.validation import check_is_fitted, column_or_1d

from ._base import get_fitted_options
from ._cluster import update_on
from ._cohort import Cohort, Space, listed, make_training_cohort
from ._columns import set_columns, set_targets
from ._images import Array, Image, Spacing, unpack
from ._inputs import ImageFiles, get_model, make_study
from ._options import (
    COHORT_OPTIONS,
    COMMON_OPTIONS,
    IMAGE_OPTIONS,
    TABLE_OPTIONS,
    Options,
    get_options,
    only,
    set_options,
    with_parameters,
)
from ._running import (
    AtypicalImageWarning,
    FilePath,
    TransportError,
    check_folder,
    command,
    log_notes,
    running,
    update,
    watch,
)
from ._synthesis import Synthesizer
from ._tables import index_like, read_table, read_text
from ._variation import Varier
from .deviation import Deviations, read_deviation
from .reports import Report

# With metadata routing on, scikit-learn passes these without being asked.
COVARIATES = {"covariates": True}


def warn_of_flags(inference: Any) -> None:
    """The warning points at the first caller outside this package."""
    rows = range(inference.GetNumberOfResults())
    if flagged := [f"{row} ({', '.join(flags)})" for row in rows if (flags := inference.GetFlags(row))]:
        folder = Path(__file__).parent
        is_inside = (Path(frame.f_code.co_filename).parent == folder for frame, _ in walk_stack(currentframe()))
        message = f"do not trust the results for images {', '.join(flagged)}"
        warnings.warn(message, AtypicalImageWarning, stacklevel=1 + sum(takewhile(bool, is_inside)))


def make_report(estimator: Any, report: bool | FilePath | None) -> Report | None:
    """Takes an updated TransportMFAEstimator. The report measures samples, so it is made only once."""
    if not isinstance(report, str | os.PathLike):
        return Report(estimator.ComputeReport()) if report else None
    estimator.WriteReport(os.fspath(path := Path(report)), "")
    return Report(read_text(path / "report.html" if path.is_dir() else path))


@with_parameters(get_options(itk.TransportMFAEstimator.New()) | COHORT_OPTIONS | COMMON_OPTIONS)
class ModelEstimator(Synthesizer, Varier):
    __metadata_request__fit = COVARIATES | {"groups": True}
    __metadata_request__score = COVARIATES

    def _check_target(self, y: Any) -> str | None:
        """Refuses a y that does not suit this estimator. Returns the column of numbers to predict, if there is one."""
        return self.outcome or None

    def fit(
        self,
        X: Cohort,
        y: Any = None,
        groups: Any = None,
        client: Any = None,
        covariates: Any = None,
        report: bool | FilePath = False,
    ) -> Self:
        """Groups tell which images are of one subject. A Dask client shares the maps among its workers.

        The covariates are a data frame or a mapping, with the columns that ``adjust`` names if X lacks them. With
        ``report``, the fit leaves one in ``report_``, and also writes it if that is a path.
        """
        X, y = listed(X), None if y is None else column_or_1d(y, warn=True)
        options = self.get_params(deep=False) | {"outcome": self._check_target(y)}
        with self._running():
            cohort = make_training_cohort(X, options)
            if cohort.GetNumberOfRows() == 1:
                raise TransportError("a model needs at least two images, but X holds one sample")
            if covariates is not None:
                set_columns(cohort, covariates)
            set_targets(cohort, y, groups, options["outcome"])
            estimator = update_on(client, make_study(itk.TransportMFAEstimator, cohort, options), "Fitting")
            model = estimator.GetOutput()
            classes = np.array(model.GetLabels()) if y is None or options["outcome"] else np.unique(y)
            if sorted(map(str, classes)) != sorted(model.GetLabels()):
                raise TransportError("some labels differ only in case or spacing, or as 1 and 1.0 do; spell them alike")
            self._keep(model, classes, X)
            self.notes_ = list(estimator.GetNotes())
            self.report_ = make_report(estimator, report)
        return self

    def _keep(self, model: Any, classes: Array, X: Cohort = "") -> None:
        self.model_, self.classes_ = model, classes
        self._space = self._find_space(X)

    def _find_space(self, X: Cohort = "") -> Space:
        (template,) = unpack(self.model_.GetTemplates().GetSubset([0]), "itk")
        return Space.of(template, X, self.get_params(deep=False))

    def _make_rows(self, X: Cohort, covariates: Any, options: Options) -> Any:
        cohort = self._make_cohort(X, options)
        if covariates is not None:
            set_columns(cohort, covariates)
        return cohort

    def _make_inference(self, options: Options) -> Any:
        kind = itk.TransportPredictor if self.model_.GetOutcome() else itk.TransportBayesianClassifier
        return set_options(kind.New(model=self.model_, keep_going=bool(options.get("keep_going"))), options)

    def _infer(self, X: Cohort, covariates: Any, options: Options | None = None) -> tuple[Any, range]:
        """Returns the updated classifier or predictor, and its rows."""
        options = get_fitted_options(self) if options is None else options
        with running(**only(options, COMMON_OPTIONS)):
            inference = self._make_inference(options)
            inference.SetInput(self._make_rows(listed(X), covariates, options))
            return update(inference, "Predicting"), range(inference.GetNumberOfResults())

    def score_samples(self, X: Cohort, covariates: Any = None) -> Array:
        """Each image's log-likelihood, in the tangent plane that all classes share."""
        inference, rows = self._infer(X, covariates)
        return np.array([inference.GetLogLikelihood(row) for row in rows])

    def typicality(self, X: Cohort, covariates: Any = None) -> Array:
        """For each image, the chance that a new one of the training kind would be at least as strange."""
        inference, rows = self._infer(X, covariates)
        return np.array([inference.GetTypicality(row) for row in rows])

    @command(get_options(itk.TransportDeviation.New()) | TABLE_OPTIONS | IMAGE_OPTIONS, get_fitted_options)
    def deviation(
        self,
        X: Cohort,
        covariates: Any = None,
        output: FilePath | None = None,
        *,
        atlas: Image = None,
        underlay: Image = None,
        keep_going: bool = False,
        **options: Any,
    ) -> Deviations:
        """Where each image differs from the controls. An output folder gets what the command writes.

        ``controls`` is their label, if there are several and none is plainly negative. With ``keep_going``, an image
        that fails gets an ``error``, and does not stop the others.
        """
        X, files = listed(X), ImageFiles(options["spacing"])
        image_type, cohort = self._choose_type(options, X), self._make_rows(X, covariates, options)
        check_folder(output)
        if options.get("controls") is not None:
            options["controls"] = str(options["controls"])
        test = set_options(itk.TransportDeviation.New(model=self.model_, keep_going=keep_going), options)
        test.SetInput(cohort)
        test.SetAtlasFileName(files.name(self._space.place(atlas, options), "atlas", labels=True))
        test.SetUnderlayFileName(files.name(self._space.place(underlay, options), "underlay"))
        warn_of_flags(update(test, "Comparing"))
        log_notes(self.model_.ReviewCohort(cohort))
        if output is not None:
            watch(test, "Writing", lambda: test.Write(os.fspath(output)))
        found = Deviations(read_deviation(test, row, image_type) for row in range(test.GetNumberOfResults()))
        found.table = index_like(read_table(test.GetTable()), X)
        return found

    @command({}, get_fitted_options)
    def describe(self) -> str:
        """What was fitted and chosen, as ``itk-lot info`` prints it."""
        return str(self.model_.GetDescription())

    def save(self, path: FilePath) -> None:
        """Writes the model file that the command line reads."""
        check_is_fitted(self)
        with self._running():
            update(itk.TransportMFAModelWriter.New(model=self.model_, file_name=os.fspath(path)), "Writing")

    @classmethod
    def load(cls, path: FilePath, spacing: Spacing = None, **parameters: Any) -> Self:
        """Reads a model file. Its classes are text. The spacing is that of the arrays that it will be given.

        The file does not say what held the training images, so results are ITK images unless ``image_type`` is given.
        """
        with running(**only(parameters, COMMON_OPTIONS)):
            model = get_model(path)
            if fixed := only(parameters, get_options(model)):
                raise TransportError(f"the file fixes {', '.join(fixed)}; for another value, fit another model")
            estimator = cls(spacing=spacing, **get_options(model), **parameters)
            estimator._keep(model, np.array(model.GetLabels()))
        estimator.notes_, estimator.report_ = [], None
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
            with TemporaryDirectory() as folder, running():
                Path(folder, "model.h5").write_bytes(state["model_"])
                self.model_ = get_model(Path(folder, "model.h5"))
                self._space = state.get("_space") or self._find_space()
