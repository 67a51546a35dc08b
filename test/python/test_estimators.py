import csv
import os
import pickle
import signal
import threading
from pathlib import Path

import itk
import numpy as np
import pytest
from itk_lot import AtypicalImageWarning, LOTEmbedding, TransportClassifier, TransportMFA
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")


def test_python_and_the_command_line_agree(bars, folder, command):
    command("fit", folder, "-o", "theirs.h5", "--components", 4)
    command("classify", "theirs.h5", folder, "-o", "theirs.csv")
    command("sample", "theirs.h5", "-n", 2, "--seed", 3, "-o", "drawn")
    ours = TransportClassifier(components=4).fit(*bars)
    ours.save("ours.h5")
    assert command("info", "ours.h5") == command("info", "theirs.h5")

    rows = csv.DictReader(Path("theirs.csv").read_text().splitlines())
    expected = np.array([[float(row["p_2"]), float(row["p_10"])] for row in rows])
    np.testing.assert_allclose(ours.predict_proba(bars[0]), expected, atol=1e-6)
    loaded = TransportClassifier.load("theirs.h5")
    assert loaded.components == 4
    assert loaded.describe() == command("info", "theirs.h5")
    np.testing.assert_allclose(loaded.predict_proba(folder), expected[:, ::-1], atol=1e-6)
    np.testing.assert_array_equal(loaded.sample(2, random_state=3)[0][1], itk.imread("drawn/sample-0001.nrrd"))


def test_estimators_work_with_scikit_learn(bars):
    search = GridSearchCV(TransportClassifier(), {"rule": ["shared", "image"]}, cv=2, error_score="raise").fit(*bars)
    assert search.best_score_ == 1
    pipeline = make_pipeline(LOTEmbedding(), LogisticRegression()).fit(*bars)
    for fitted in (search.best_estimator_, pipeline):
        assert clone(fitted).get_params().keys() == fitted.get_params().keys()
        np.testing.assert_array_equal(
            pickle.loads(pickle.dumps(fitted)).predict_proba(bars[0]), fitted.predict_proba(bars[0])
        )
        np.testing.assert_array_equal(fitted.predict(bars[0]), bars[1])


def test_embedding_keeps_distances(blob):
    vectors = LOTEmbedding(spacing=2).fit_transform([blob((30, 30), (15, x), 3) for x in (12, 15, 17)])
    assert np.linalg.norm(vectors[0] - vectors[2]) == pytest.approx(10, abs=0.05)


def test_strange_images_score_low_and_warn(bars):
    noise = np.random.default_rng(0).random((1, 24, 20))
    model = TransportMFA(templates=2).fit(bars[0])
    assert model.score_samples(noise)[0] < model.score_samples(bars[0]).min()
    assert len(model.get_templates()) == 2
    with pytest.warns(AtypicalImageWarning, match="unlike the training images"):
        TransportClassifier().fit(*bars).predict(noise)


def test_ctrl_c_stops_a_fit():
    images = np.random.default_rng(0).random((400, 96, 96))
    finished = threading.Event()

    def interrupt_once_it_runs():
        while not finished.wait(0.001):
            if any(Path("cache").glob("*.map")):
                os.kill(os.getpid(), signal.SIGINT)
                return

    threading.Thread(target=interrupt_once_it_runs).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            TransportMFA(cache="cache").fit(images)
    finally:
        finished.set()
    assert len(list(Path("cache").glob("*.map"))) < 2 * len(images)
