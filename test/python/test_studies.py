"""Python's tables, images and reports are those that the commands write."""

import html
import json
import pickle
import re
from pathlib import Path

import itk
import itk_lot
import numpy as np
import pandas as pd
import pytest
from itk_lot import TransportClassifier, TransportError, TransportRegressor

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")


def assert_same_numbers(table, path):
    expected = pd.read_csv(path)
    assert list(table.columns) == list(expected.columns)
    numbers = table.select_dtypes("number").columns
    assert len(numbers) > 0
    np.testing.assert_allclose(table[numbers], expected[numbers], atol=1e-6)


def test_evaluate(bars, folder, command):
    command("evaluate", folder, "-o", "theirs", "--folds", 3, "--positive", 10)
    found = itk_lot.evaluate(bars[0], "ours", y=bars[1], folds=3, positive=10)
    assert found.metrics == json.loads(Path("theirs/metrics.json").read_text())
    assert_same_numbers(found.predictions, "theirs/predictions.csv")
    assert found.scores.value.xs("accuracy", level="metric").iloc[0] == found.metrics["accuracy"]
    assert found.report.html == Path("ours/report.html").read_text()
    assert html.unescape(re.search('srcdoc="(.*?)"', found._repr_html_(), re.DOTALL)[1]) == found.report.html
    assert str(found).splitlines() == found.summary
    with pytest.raises(TransportError, match="ours"):
        itk_lot.evaluate(folder, "ours")


def test_evaluate_takes_a_test_cohort_or_a_model(bars):
    frame = pd.DataFrame({"path": list(bars[0]), "label": np.where(bars[1] == 2, "-", "+"), "age": range(24)})
    held_out = itk_lot.evaluate(frame[:16], test=frame[16:], covariates=["age"], target_region=bars[0][0] > 0.5)
    assert list(held_out.predictions.predicted) == list(frame.label[16:])
    model = TransportClassifier(smooth=1).fit(frame[:16])
    assert itk_lot.evaluate(frame[16:], model=model).metrics["accuracy"] == 1
    with pytest.raises(TransportError, match="smooth cannot be 0"):
        itk_lot.evaluate(frame[16:], model=model, smooth=0)


def test_compare(bars, folder, command):
    atlas = 1 + (np.indices((24, 20))[0] > 14)
    itk.imwrite(itk.image_from_array(atlas.astype(np.int16)), "atlas.nrrd")
    command("compare", folder, "-o", "theirs", "--by", "label", "--contrast", 2, 10, "--atlas", "atlas.nrrd")
    found = itk_lot.compare(bars[0], y=bars[1], contrast=[2, 10], atlas=atlas, underlay=bars[0][0])
    found = pickle.loads(pickle.dumps(found))
    assert found.metrics == json.loads(Path("theirs/comparison.json").read_text())
    for name in ("clusters", "regions", "scores"):
        assert_same_numbers(getattr(found, name), f"theirs/{name}.csv")
    images = {name: getattr(found, name) for name in ("mean", "change", "percent_change", "t", "p_fwe")}
    images |= {"p_fwe_voxelwise": found.p_fwe_voxelwise, "direction": found.direction[..., ::-1]}
    images |= {"direction-growth": found.direction_growth, "image-minus-1sd": found.steps[-1]}
    for name, image in images.items():
        np.testing.assert_array_equal(image, itk.imread(f"theirs/{name}.nrrd"))
    assert "<svg" in found.report.html or "<img" in found.report.html


def test_embed(bars, folder, command):
    command("embed", folder, "-o", "theirs", "--reach", 4)
    found = itk_lot.embed(folder, "ours", reach=4)
    assert Path("ours/embedding.csv").read_text() == Path("theirs/embedding.csv").read_text()
    numbers = found.table.drop(columns=["path", "label"])
    np.testing.assert_allclose(numbers, pd.read_csv("theirs/embedding.csv")[numbers.columns], atol=1e-5)
    np.testing.assert_array_equal(found.get_map(3).growth, itk.imread("theirs/growth/0003.nrrd"))
    assert np.linalg.norm(np.subtract(*found.get_vectors()[:2])) == pytest.approx(found.distances[0][1], rel=1e-4)


@pytest.fixture
def model(bars):
    fitted = TransportClassifier(components=3).fit(*bars, report="fit.html")
    fitted.save("model.h5")
    return fitted


def test_classify_with_priors_and_explain(model, bars, folder, command):
    assert model.report_.html == Path("fit.html").read_text()
    command("classify", "model.h5", folder, "-o", "theirs.csv", "--priors", "2=1", "10=999", "--explain", "why")
    frame = pd.DataFrame({"path": list(bars[0])}, index=range(100, 124))
    table = model.classify(frame, priors={2: 1, 10: 999})
    assert_same_numbers(table, "theirs.csv")
    assert list(table.index) == list(frame.index)
    before = model.predict_proba(frame)
    after = model.set_params(priors=[1, 999]).predict_proba(frame)
    np.testing.assert_allclose(after, table[["p_2", "p_10"]], atol=1e-6)
    assert (after[:, 1] > before[:, 1]).all()

    (why,) = model.explain(bars[0][1])
    assert (why.predicted, why.moved_to) == (10, 2)
    np.testing.assert_array_equal(why.difference, itk.imread("why/0001-difference.nrrd"))
    kept = model.classify([bars[0][1], "none.nrrd"], keep_going=True)
    assert (kept.predicted[0], list(kept.error.notna())) == (10, [False, True])


def test_predict(bars, folder, command):
    regressor = TransportRegressor().fit(bars[0], bars[1] + np.arange(24) / 10)
    regressor.save("model.h5")
    command("predict", "model.h5", folder, "-o", "theirs.csv")
    assert_same_numbers(regressor.predict_table(bars[0]), "theirs.csv")


def test_encode_decode_and_walk(model, bars, folder, command):
    command("encode", "model.h5", folder, "-o", "codes.csv")
    command("decode", "model.h5", "codes.csv", "-o", "decoded")
    command("walk", "model.h5", "-o", "walked", "--plane", 1, "--steps", 3)
    codes = model.encode(bars[0])
    assert_same_numbers(codes, "codes.csv")
    assert list(codes.plane_label) == list(bars[1])
    for given in (codes, "codes.csv"):
        np.testing.assert_array_equal(model.decode(given)[5], itk.imread("decoded/sample-0005.nrrd"))
    np.testing.assert_array_equal(model.walk(plane=1, steps=3)[2], itk.imread("walked/sample-0002.nrrd"))


def test_samples_can_go_to_a_folder(model):
    images, labels = model.sample(3, random_state=4)
    paths, written_labels = model.sample(3, random_state=4, output="drawn", format="mha", fields=True)
    np.testing.assert_array_equal([itk.imread(path) for path in paths], images)
    np.testing.assert_array_equal(written_labels, labels)
    assert Path("drawn/fields/sample-0002.nrrd").exists()
    with pytest.raises(TransportError, match="fields applies to the files of an output folder"):
        model.sample(fields=True)


def test_the_demo_is_the_commands(command):
    command("demo", "-o", "theirs", "--seed", 2)
    assert itk_lot.demo(random_state=2) == Path("itk-lot-demo")
    assert Path("itk-lot-demo/model.h5").read_bytes() == Path("theirs/model.h5").read_bytes()
