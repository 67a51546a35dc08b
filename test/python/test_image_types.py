"""A cohort may come in many forms, and what goes in comes out."""

import pickle

import itk
import itk_lot
import nibabel
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from itk_lot import LOTEmbedding, SyntheticDataset, TransportClassifier, TransportError, TransportMFA

pytestmark = pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")
AFFINE = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(0.2) * [-2, 3, 4], [50, -60, 70])
SHAPE = (16, 14, 12)
LABELS = np.tile([0, 1], 6)


@pytest.fixture
def paths(blob):
    """Blobs that are long along the first axis or the last. They are also the volumes of all.nii."""
    random = np.random.default_rng(0)
    names = [f"{number}.nii" for number in range(len(LABELS))]
    for name, label in zip(names, LABELS, strict=True):
        voxels = blob(SHAPE, random.normal((8, 7, 6), 0.3), [(2.5, 1.5, 1.2), (1.2, 1.5, 2)][label])
        nibabel.save(nibabel.Nifti1Image(voxels, AFFINE), name)
    nibabel.save(nibabel.concat_images(names), "all.nii")
    return names


@pytest.mark.parametrize(
    ("read", "write"),
    [(str, itk.imwrite), (itk.imread, itk.imwrite), (sitk.ReadImage, sitk.WriteImage), (nibabel.load, nibabel.save)],
)
def test_any_form_of_cohort_gives_one_model_and_its_own_type(paths, read, write):
    images = [read(path) for path in paths]
    expected = TransportClassifier().fit(paths, LABELS).predict_proba(paths)
    for cohort in (iter(images), read("all.nii"), pd.DataFrame({"path": pd.Series(images, dtype=object), "age": 1})):
        model = pickle.loads(pickle.dumps(TransportClassifier().fit(cohort, LABELS)))
        np.testing.assert_allclose(model.predict_proba(read("all.nii")), expected, atol=1e-3)
        np.testing.assert_allclose(model.predict_proba(images[1]), expected[1:2], atol=1e-3)
        samples, labels = model.sample(4)
        np.testing.assert_array_equal(model.predict(samples), labels)
        assert model.typicality(samples).min() > 0.1

    embedding = LOTEmbedding().fit(images)
    (restored,) = embedding.inverse_transform(embedding.transform(images[0]))
    for made in (samples[0], model.get_templates()[0], next(model.sample_images())[0], embedding.template_, restored):
        write(made, "made.nii")
        assert nibabel.load("made.nii").shape == SHAPE
        np.testing.assert_allclose(nibabel.load("made.nii").affine, AFFINE, atol=1e-4)


def test_a_data_frame_finds_its_scans_as_a_table_does(paths):
    frame = pd.DataFrame({"number": range(12), "label": LABELS}, index=list("abcdefghijkl"))
    expected = itk_lot.embed(paths).distances.to_numpy()
    for options in ({"path_column": "{number}.nii"}, {"images": "all.nii"}, {"images": nibabel.load("all.nii")}):
        found = itk_lot.embed(frame, **options)
        np.testing.assert_allclose(found.distances, expected, atol=1e-3)
        assert found.table.label["b"] == "1"
    assert isinstance(found.template, nibabel.Nifti1Image)
    with pytest.raises(TransportError, match="path_column"):
        itk_lot.embed(frame)
    with pytest.raises(TransportError, match="one value for each of the 12"):
        itk_lot.embed(frame[:5], images=nibabel.load("all.nii"))


def test_with_frames_a_4d_image_is_one_dynamic_scan(paths):
    model = TransportClassifier(frames="2").fit(paths, LABELS)
    assert model.predict(nibabel.load("all.nii")).tolist() == model.predict("all.nii").tolist() == [1]


@pytest.mark.parametrize("options", [{}, {"spacing": 2}, {"spacing": (1, 1.5), "working_spacing": 2}])
def test_arrays_come_back_in_from_any_working_grid(bars, options):
    model = TransportClassifier(**options).fit(*bars)
    samples, labels = model.sample(6)
    assert isinstance(samples, np.ndarray)
    on_grid = model.sample(6, image_type="itk")[0]
    np.testing.assert_allclose(model.score_samples(samples), model.score_samples(on_grid))
    np.testing.assert_array_equal(model.predict(samples), labels)
    assert model.predict(bars[0][1]).tolist() == [10]


def test_a_dataset_has_the_axes_of_the_training_images(paths):
    model = TransportClassifier().fit([nibabel.load(path) for path in paths], LABELS)
    model.save("model.h5")
    dataset = SyntheticDataset(model, 4)
    assert dataset[0][0].shape == (1, *SHAPE)
    np.testing.assert_allclose(dataset.affine, AFFINE, atol=1e-4)
    for image, label in dataset:
        assert model.score_samples(image[0]) == pytest.approx(
            model.score_samples(nibabel.Nifti1Image(image[0], AFFINE)), rel=1e-3
        )
        assert model.predict(image[0]) == label

    arrays, labels = model.sample(4, image_type="numpy")
    assert arrays.shape == (4, *SHAPE)
    np.testing.assert_array_equal(model.predict(arrays), labels)

    from_file = SyntheticDataset("model.h5", 4)
    np.testing.assert_allclose(from_file.affine, AFFINE[:, [2, 1, 0, 3]], atol=1e-4)
    np.testing.assert_array_equal(from_file[0][0][0].T, SyntheticDataset("model.h5", 4, image_type="nibabel")[0][0][0])
    assert TransportMFA.load("model.h5", image_type="nibabel").sample()[0][0].shape == SHAPE
    with pytest.raises(TransportError, match="image_type must be one of"):
        model.sample(image_type="nifti")
