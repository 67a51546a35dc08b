"""Whether groups can be told apart, and where they differ."""

import json
import os
from dataclasses import dataclass, field
from typing import Any

import itk
import pandas as pd

from ._cohort import Cohort, find_type, listed, make_training_cohort
from ._columns import set_targets
from ._images import Image, fetch, from_itk, unpack
from ._inputs import ImageFiles, get_model, make_study
from ._options import COHORT_OPTIONS, get_options, python_name, without
from ._running import FilePath, check_folder, command, update
from ._tables import read_table
from .reports import Report, Reported

DIRECTION_STEPS = (-2, -1, 0, 1, 2)


@dataclass(frozen=True, eq=False)
class Evaluation(Reported):
    """What ``evaluate`` finds."""

    summary: list[str]
    """The findings in plain sentences, and then the notes."""
    scores: pd.DataFrame = field(repr=False)
    """Each metric's ``value``, ``low`` and ``high``, by ``method`` and ``metric``. Baselines follow the model."""
    predictions: pd.DataFrame = field(repr=False)
    """The rows of ``predictions.csv``."""
    metrics: dict[str, Any] = field(repr=False)
    """The contents of ``metrics.json``."""
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Comparison(Reported):
    """What ``compare`` finds. The images lie in the common space, and coordinates are RAS millimetres."""

    summary: list[str]
    """The findings in plain sentences, and then the notes."""
    global_p: float
    threshold: float
    """Voxels whose absolute ``t`` is above this form the clusters."""
    clusters: pd.DataFrame = field(repr=False)
    regions: pd.DataFrame = field(repr=False)
    """It has no rows without an atlas."""
    scores: pd.DataFrame = field(repr=False)
    """Where each scan lies along the direction of the difference."""
    metrics: dict[str, Any] = field(repr=False)
    """The contents of ``comparison.json``."""
    mean: Image = field(repr=False)
    change: Image = field(repr=False)
    percent_change: Image = field(repr=False)
    t: Image = field(repr=False)
    """Welch's t, or an F for three or more groups."""
    p_fwe: Image = field(repr=False)
    """The family-wise p-value of each voxel's cluster."""
    p_fwe_voxelwise: Image = field(repr=False)
    direction: Image = field(repr=False)
    """The displacement over one step: half of the groups' difference, or one standard deviation of a number."""
    direction_growth: Image = field(repr=False)
    """The rise in the logarithm of the growth over that step, or None without a reach."""
    steps: dict[int, Image] = field(repr=False)
    """The mean image, moved by -2 to 2 steps."""
    report: Report = field(repr=False)


def _run(study: Any, title: str, output: FilePath | None) -> None:
    check_folder(output)
    update(study, title)
    if output is not None:
        study.Write(os.fspath(output), "")


@command(get_options(itk.TransportCrossValidator.New()) | without(COHORT_OPTIONS, ["image_type"]))
def evaluate(
    cohort: Cohort,
    output: FilePath | None = None,
    *,
    y: Any = None,
    groups: Any = None,
    test: Cohort = None,
    model: Any = None,
    target_region: Image = None,
    **options: Any,
) -> Evaluation:
    """Measures held-out accuracy beside baselines. An output folder gets what the command writes.

    If the cohort has no such columns, ``y`` gives its labels, or the numbers that ``outcome`` names, and ``groups`` its
    subjects. A ``test`` cohort takes the place of folds. A ``model``, fitted or in a file, is scored without refitting.
    """
    rows = make_training_cohort(listed(cohort), options)
    validator, files = make_study(itk.TransportCrossValidator, rows, options), ImageFiles(options.get("spacing"))
    validator.SetTargetRegionFileName(files.name(target_region, "target_region"))
    outcome = options.get("outcome")
    if test is not None:
        validator.SetTestCohort(make_training_cohort(listed(test), options))
    if model is not None:
        frozen = get_model(model)
        validator.SetModel(frozen)
        outcome = frozen.GetOutcome()
        for name in frozen.GetOptionNames():
            if options.get(python_name(name)) is not None:
                validator.RequireAgreementWithModel(name)
    set_targets(rows, y, groups, outcome)
    _run(validator, "Evaluating", output)
    metrics, predictions = json.loads(validator.GetJsonSummary()), validator.GetPredictionTable()
    label_columns = ["predicted", *(f"predicted by {name}" for name in metrics["baselines"])]
    return Evaluation(
        summary=list(validator.GetSummary()),
        scores=read_table(validator.GetMetricTable()).set_index(["method", "metric"]),
        predictions=read_table(predictions, *(label_columns if "labels" in metrics else ())),
        metrics=metrics,
        report=Report(validator.ComputeReport),
    )


@command(get_options(itk.TransportGroupComparison.New()) | COHORT_OPTIONS)
def compare(
    cohort: Cohort,
    output: FilePath | None = None,
    *,
    by: str = "label",
    y: Any = None,
    groups: Any = None,
    atlas: Image = None,
    underlay: Image = None,
    **options: Any,
) -> Comparison:
    """Finds whether and where groups differ, or images follow a number. An output folder gets what the command writes.

    ``by`` names the column. If the cohort has no such columns, ``y`` gives its values, and ``groups`` the subjects.
    """
    cohort = listed(cohort)
    image_type, files = find_type(cohort, options), ImageFiles(options.get("spacing"))
    rows = make_training_cohort(cohort, options, "ReadToCompare")
    set_targets(rows, y, groups, by)
    comparison = make_study(itk.TransportGroupComparison, rows, options | {"by": by})
    comparison.SetAtlasFileName(files.name(atlas, "atlas", labels=True))
    comparison.SetUnderlayFileName(files.name(underlay, "underlay"))
    _run(comparison, "Comparing", output)
    metrics, images = json.loads(comparison.GetJsonSummary()), comparison.GetImages()
    mean, change, t, p_fwe, p_fwe_voxelwise, percent_change = unpack(images, image_type)
    along = unpack(comparison.GetDirectionImages(), image_type)
    return Comparison(
        summary=list(comparison.GetSummary()),
        global_p=metrics["global_p"],
        threshold=metrics["cluster_threshold"],
        clusters=read_table(comparison.GetClusterTable()),
        regions=read_table(comparison.GetRegionTable()),
        scores=read_table(comparison.GetScoreTable(), *(["variable"] if metrics["groups"] else ())),
        metrics=metrics,
        mean=mean,
        change=change,
        percent_change=percent_change,
        t=t,
        p_fwe=p_fwe,
        p_fwe_voxelwise=p_fwe_voxelwise,
        direction=from_itk(fetch(comparison, "GetField", images.GetImageDimension()), image_type),
        direction_growth=along[-1] if len(along) > len(DIRECTION_STEPS) else None,
        steps=dict(zip(DIRECTION_STEPS, along, strict=False)),
        report=Report(comparison.ComputeReport, files),
    )
