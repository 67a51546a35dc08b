"""Samples with given values, and variations of real scans."""

import os
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import itk
import nibabel
import numpy as np
import pandas as pd
import pytest
from itk_lot import RandomTransport, SyntheticDataset, TransportClassifier, TransportError, TransportMFA

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")


@pytest.fixture
def model(bars):
    return TransportClassifier().fit(*bars)


def find_centre(image):
    return np.array([np.average(index, weights=image) for index in np.indices(image.shape)])


def measure_overlap(first, second):
    return 2 * (first & second).sum() / (first.sum() + second.sum())


def test_samples_follow_what_they_are_given(blob, command):
    random = np.random.default_rng(0)
    cohort = pd.DataFrame({"place": np.linspace(8, 16, 24), "site": ["A", "B"] * 12})
    cohort["path"] = [blob((24, 20), (place, random.normal(10)), 2) for place in cohort.place]
    model = TransportMFA(condition_on=["place", "site"]).fit(cohort)
    given = {"place": 14, "site": "B"}
    images, _ = model.sample(20, given=given)
    # The noise term shifts each a little.
    places = np.array([find_centre(image)[0] for image in images])
    assert (places.mean(), places.std()) == pytest.approx((14, 0), abs=0.5)
    np.testing.assert_array_equal([image for image, _ in model.sample_images(4, given=given)], images[:4])
    assert find_centre(SyntheticDataset(model, 1, given={"place": 10})[0][0][0])[0] == pytest.approx(10, abs=1)

    drawn = model.sample(20, as_frame=True)
    assert np.std([find_centre(image)[0] for image in drawn.path] - drawn.place) < 0.3 * drawn.place.std()
    assert (set(drawn.site) <= {"A", "B"}, set(drawn.synthetic)) == (True, {"yes"})

    model.save("model.h5")
    assert TransportMFA.load("model.h5").condition_on == ["place", "site"]
    command("sample", "model.h5", "-n", 1, "--given", "place=14", "site=B", "--draw", "gaussian", "-o", "theirs")
    plain = model.sample(given=given, draw="gaussian")[0][0]
    np.testing.assert_array_equal(plain, itk.imread("theirs/sample-0000.nrrd"))
    assert not np.array_equal(plain, images[0])
    with pytest.raises(TransportError, match="fit it with condition_on age"):
        model.sample(given={"age": 75})


def test_the_samples_of_an_adjusted_model_are_valid_input(bars):
    model = TransportClassifier(adjust=["age"]).fit(*bars, covariates={"age": np.arange(24) + 50})
    drawn = model.sample(4, as_frame=True)
    assert list(model.predict(drawn)) == list(drawn.label)


def test_vary_is_the_commands(model, bars, folder, command):
    model.save("model.h5")
    command("vary", "model.h5", folder, "-n", 2, "--seed", 3, "-o", "theirs")
    theirs = pd.read_csv("theirs/cohort.csv")
    written = model.vary(folder, 2, output="ours", random_state=3)
    assert Path("ours/cohort.csv").read_text() == Path("theirs/cohort.csv").read_text()
    for image in (itk.imread(written.path[5]), model.vary(bars[0], 2, random_state=3).path[5]):
        np.testing.assert_array_equal(image, itk.imread(Path("theirs", theirs.path[5])))


def test_vary_carries_the_segmentations_of_a_frame(model, bars):
    cohort = pd.DataFrame({"path": list(bars[0][:2]), "label": bars[1][:2], "age": [60, 70]}, index=["a", "b"])
    cohort["Segmentation"] = [(2**24 + 1) * (image > 0.5) for image in cohort.path]
    cohort["core"] = [cohort.path["a"] > 0.8, None]
    varied = model.vary(cohort, 2, segmentations=["core"])
    assert (list(varied.index), list(varied.label), list(varied.age)) == (
        list("aabb"),
        [2, 2, 10, 10],
        [60, 60, 70, 70],
    )
    assert [each is None for each in varied.core] == [False, False, True, True]
    for row in varied.itertuples():
        assert set(np.unique(row.Segmentation)) == {0, 2**24 + 1}
        assert measure_overlap(row.Segmentation > 0, row.path > 0.5 * row.path.max()) > 0.8
    assert list(model.predict(varied)) == list(varied.label)


def test_arrays_keep_nibabels_order_of_axes(bars):
    model = TransportClassifier().fit([nibabel.Nifti1Image(image, np.diag([2, 3, 1, 1])) for image in bars[0]], bars[1])
    image = bars[0][0]
    np.testing.assert_allclose(model.vary(image, spread=0).path[0], image, atol=1e-5)
    assert model.explain(image)[0].scan.shape == image.shape
    np.testing.assert_array_equal(RandomTransport(model)(image), RandomTransport(model, spacing=(2, 3))(image))
    with pytest.raises(TransportError, match="give its spacing"):
        RandomTransport(model)(image[1:])


def test_segmentations_and_channels_follow_the_scan(model, bars):
    image, transform = bars[0][0], RandomTransport(model, spread=10)
    inside, overlaps = image > 0.5, []
    for _ in range(8):
        # The last channel shows the growth alone.
        channels = np.stack([image, 3 * image, np.ones_like(image)])
        item = {"image": channels, "label": 1, "large": inside * (2**24 + 1), "small": inside[None]}
        varied = transform(item)
        np.testing.assert_allclose(varied["image"][1], 3 * varied["image"][0], atol=1e-5)
        np.testing.assert_array_equal(varied["large"], varied["small"][0] * (2**24 + 1))
        assert (varied["label"], varied["small"].dtype, varied["large"].dtype) == (1, bool, np.int64)
        bright = varied["image"][0] > 0.5 * varied["image"][2]
        overlaps.append([measure_overlap(bright, each) for each in (varied["small"][0], inside)])
    moved, left = np.mean(overlaps, axis=0)
    assert moved > 0.85 > left
    scan, labels = transform((255 * image).astype(np.uint8), inside.astype(np.uint8))
    assert (scan.dtype, labels.dtype) == (np.float32, np.uint8)


def test_the_spread_and_the_probability(model, bars):
    image = bars[0][0]
    np.testing.assert_allclose(RandomTransport(model, spread=0)(image), image, atol=1e-5)
    sometimes = RandomTransport(model, probability=0.25)
    assert sum(not np.array_equal(sometimes(image), image) for _ in range(200)) == pytest.approx(50, abs=20)


def test_each_call_seed_worker_and_rank_draws_anew(model, bars, monkeypatch):
    def draw(transform):
        return [transform(bars[0][0]).tobytes() for _ in range(2)]

    pickled = pickle.dumps(RandomTransport(model))
    drawn = draw(RandomTransport(model))
    assert draw(pickle.loads(pickled)) == drawn
    drawn += draw(RandomTransport(model, seed=1))
    for rank in (0, 1):
        monkeypatch.setitem(os.environ, "RANK", str(rank))
        for seed in (1, 2):
            worker = SimpleNamespace(seed=seed)
            monkeypatch.setitem(sys.modules, "torch.utils.data", SimpleNamespace(get_worker_info=lambda w=worker: w))
            drawn += draw(pickle.loads(pickled))
    # A spawned worker knows its rank only from the pickle.
    group = SimpleNamespace(is_available=lambda: True, is_initialized=lambda: True, get_rank=lambda: 2)
    with monkeypatch.context() as parent:
        parent.setitem(sys.modules, "torch.distributed", group)
        pickled = pickle.dumps(RandomTransport(model))
    drawn += draw(pickle.loads(pickled))
    assert len(set(drawn)) == len(drawn) == 14


def test_bad_input_is_refused(model, bars):
    image, transform = bars[0][0], RandomTransport(model)
    for call, message in (
        (lambda: RandomTransport(model, spread=-1), "^spread must be"),
        (lambda: RandomTransport(model, probability=2), "^probability must be"),
        (lambda: transform({"scan": image}), "no key 'image'; its keys are 'scan'"),
        (lambda: transform(bars[0][:, None]), "is not one image"),
        (lambda: transform(image, image.T), "cannot be varied together"),
        (lambda: transform(itk.image_from_array(image)), "use the model's vary"),
        (lambda: model.vary(image, format="nii"), "output folder"),
    ):
        with pytest.raises(TransportError, match=message):
            call()
