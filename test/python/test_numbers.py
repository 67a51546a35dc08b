import csv
import pickle

import itk
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
import sklearn
from itk_lot import TransportClassifier, TransportError, TransportRegressor
from sklearn.base import clone, is_regressor
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")

NO_SUBJECTS = "There is no subject column"


@pytest.fixture
def table(blob):
    """Blobs whose width is the sum of their score and an effect of their site."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"score": random.uniform(0, 10, 40), "site": ["A", "B"] * 20})
    frame["path"] = [f"{row}.nrrd" for row in frame.index]
    for row in frame.itertuples():
        image = blob((24, 24), (12, 12), (2, 1.5 + 0.1 * row.score + 0.8 * (row.site == "B")))
        sitk.WriteImage(sitk.GetImageFromArray(image), row.path)
    frame.to_csv("cohort.csv", index=False)
    return frame


def test_python_and_the_command_line_agree(table, command):
    command("fit", "cohort.csv", "-o", "theirs.h5", "--outcome", "score", "--adjust", "site")
    command("predict", "theirs.h5", "cohort.csv", "-o", "theirs.csv")
    expected = pd.read_csv("theirs.csv")
    paths, sites = list(table.path), {"site": list(table.site)}
    ours = TransportRegressor(adjust=["site"]).fit(paths, table.score, covariates=sites)
    loaded = TransportRegressor.load("theirs.h5")
    assert (loaded.outcome, loaded.adjust) == ("score", ["site"])
    assert list(loaded.model_.GetAdjustedColumns()) == ["site"]
    for fitted in (ours, pickle.loads(pickle.dumps(ours)), loaded, clone(loaded).fit(table)):
        np.testing.assert_allclose(fitted.predict(paths, sites), expected.predicted, atol=1e-4)
        np.testing.assert_allclose(fitted.predict_interval("cohort.csv"), expected[["low", "high"]], atol=1e-4)
    assert is_regressor(ours)
    assert ours.score(table, table.score) > 0.8
    with pytest.raises(TransportError, match="adjusted for site"):
        ours.predict(paths)


def test_itks_classes_need_no_table(table):
    cohort = itk.TransportCohort.New()
    for path in table.path:
        cohort.AddFile(path)
    cohort.SetNumbers("score", list(table.score))
    estimator = itk.TransportMFAEstimator.New(cohort=cohort)
    estimator.SetOption("outcome", "score")
    predictor = itk.TransportPredictor.New(model=estimator.GetOutput())
    predictor.SetInput(cohort)
    predictor.Update()
    low, high = predictor.GetInterval(3)
    assert low < predictor.GetPrediction(3) < high
    assert len(list(csv.DictReader(predictor.GetTable().splitlines()))) == len(table)


def test_each_estimator_refuses_the_others_work(table, bars):
    TransportRegressor(outcome="score").fit(table).save("numbers.h5")
    TransportClassifier().fit(*bars).save("classes.h5")
    with pytest.raises(TransportError, match="TransportRegressor"):
        TransportClassifier.load("numbers.h5").predict(table)
    with pytest.raises(TransportError, match="TransportRegressor"):
        TransportClassifier(outcome="score").fit(table)
    with pytest.raises(TransportError, match="TransportClassifier"):
        TransportRegressor.load("classes.h5").predict(bars[0])
    with pytest.raises(TransportError, match="pass y"):
        TransportRegressor().fit(table)


def test_missing_numbers_are_left_out(table):
    table["score"] = table.score.astype("Float64").mask(table.index < 3)
    assert "3 scans have no score" in " ".join(TransportRegressor(outcome="score").fit(table).notes_)


def test_views_are_a_list(bars):
    TransportClassifier(views=["transport"]).fit(*bars).save("model.h5")
    assert TransportClassifier.load("model.h5").views == ["transport"]
    with pytest.raises(TransportError, match="nonsense"):
        TransportClassifier(views=["transport", "nonsense"]).fit(*bars)


def search(estimator, **options):
    return GridSearchCV(estimator, {"smooth": [0]}, cv=GroupKFold(2), error_score="raise", **options)


def test_a_search_routes_groups_and_covariates(table):
    groups = np.arange(len(table)) // 2
    with sklearn.config_context(enable_metadata_routing=True):
        found = search(TransportRegressor(adjust="site"))
        found.fit(list(table.path), table.score, groups=groups, covariates=table[["site"]])
    assert NO_SUBJECTS not in " ".join(found.best_estimator_.notes_)
    assert found.best_score_ > 0.5


def test_a_data_frame_carries_its_subjects_without_routing(table):
    table["subject"] = np.arange(len(table)) // 2
    found = search(TransportRegressor(adjust="site")).fit(table, table.score, groups=table.subject)
    assert NO_SUBJECTS not in " ".join(found.best_estimator_.notes_)
    assert NO_SUBJECTS in " ".join(found.best_estimator_.fit(table[["path", "site"]], table.score).notes_)


def test_a_search_that_keeps_its_groups_still_runs_and_says_so(bars):
    groups = np.arange(len(bars[1])) // 2
    assert NO_SUBJECTS in " ".join(search(TransportClassifier()).fit(*bars, groups=groups).best_estimator_.notes_)
    options = {"groups": groups, "cv": GroupKFold(2), "error_score": "raise"}
    assert cross_val_score(TransportClassifier(), *bars, params={"groups": groups}, **options).min() > 0.9
