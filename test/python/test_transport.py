import json
from pathlib import Path

import itk
import itk_lot
import nibabel
import numpy as np
import pytest
import SimpleITK as sitk


def test_arrays_use_their_own_axes(blob):
    first, second = blob((30, 40), (13, 18), 3), blob((30, 40), (15, 22), 3)
    field = itk_lot.transport_map(first, second, spacing=(1.5, 1))
    assert field[13, 18] == pytest.approx([3, 4], abs=0.02)
    assert itk_lot.distance(first, second, spacing=(1.5, 1), solver="exact") == pytest.approx(5, abs=0.01)
    assert itk_lot.pushforward(first, field, 0.5, spacing=(1.5, 1)) == pytest.approx(
        blob((30, 40), (14, 20), 3), abs=0.01
    )
    assert itk_lot.barycenter([first, second]) == pytest.approx(blob((30, 40), (14, 20), 3), abs=0.04)


@pytest.mark.parametrize(
    ("read", "write"),
    [(str, itk.imwrite), (itk.imread, itk.imwrite), (sitk.ReadImage, sitk.WriteImage), (nibabel.load, nibabel.save)],
)
def test_every_kind_of_image_keeps_its_geometry(blob, command, read, write):
    for name, centre in (("a.nii", (8, 9, 10)), ("b.nii", (9, 9, 12))):
        image = sitk.GetImageFromArray((1000 * blob((18, 20, 22), centre, 2.5)).astype(np.int16))
        image.SetSpacing((1, 1.5, 2))
        image.SetOrigin((5, -7, 11))
        image.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0.3, 0.2, 1).GetMatrix())
        sitk.WriteImage(image, name)
    summary = json.loads(command("map", "a.nii", "b.nii", "-o", "expected.nii", "--json"))
    command("push", "a.nii", "expected.nii", "-o", "expected-push.nii")

    field = itk_lot.transport_map(read("a.nii"), read("b.nii"))
    write(field, "ours.nii")
    write(itk_lot.pushforward(read("a.nii"), field), "ours-push.nii")
    assert itk_lot.distance(read("a.nii"), read("b.nii")) == pytest.approx(summary["distance"], rel=1e-5)
    for ending, tolerance in ((".nii", 1e-3), ("-push.nii", 0.1)):
        ours, expected = nibabel.load("ours" + ending), nibabel.load("expected" + ending)
        np.testing.assert_allclose(ours.get_fdata(), expected.get_fdata(), atol=tolerance)
        np.testing.assert_allclose(ours.affine, expected.affine, atol=1e-4)


def test_a_geodesic_and_a_summary_are_the_commands(folder, command):
    pair = f"{folder}/0.nrrd", f"{folder}/1.nrrd"
    command("geodesic", *pair, "-o", "theirs", "--steps", 3)
    steps = itk_lot.geodesic(*pair, "ours", steps=3, image_type="numpy")
    for made in (steps[1], itk.imread("ours/step-0001.nrrd")):
        np.testing.assert_array_equal(made, itk.imread("theirs/step-0001.nrrd"))
    theirs = json.loads(command("map", *pair, "-o", "theirs.nrrd", "--json"))
    assert itk_lot.map_summary(*pair) | {"solve_seconds": 0} == theirs | {"solve_seconds": 0}
    itk_lot.transport_map(*pair, "ours.nrrd")
    assert Path("ours.nrrd").read_bytes() == Path("theirs.nrrd").read_bytes()


def test_a_push_chooses_frames_and_takes_another_grid(blob, command):
    first, second = save_pair(blob, ".nii", TILTED)
    nibabel.save(nibabel.concat_images([second, first]), "frames.nii")
    nibabel.save(nibabel.load(first).slicer[::2, ::2, ::2], "coarse.nii")
    field = itk_lot.transport_map(first, second, "field.nrrd")
    command("push", "frames.nii", "field.nrrd", "-o", "theirs.nii", "--frames", 2, "--like", "coarse.nii")
    pushed = itk_lot.pushforward(nibabel.load("frames.nii"), field, frames=2, like="coarse.nii")
    np.testing.assert_allclose(pushed.get_fdata(), nibabel.load("theirs.nii").get_fdata(), atol=1e-5)


def test_errors_name_their_cause(blob):
    image = blob((9, 9), (4, 4), 2)
    with pytest.raises(itk_lot.TransportError, match="^image 1: the image has no positive mass"):
        itk_lot.distance(image, 0 * image)
    with pytest.raises(itk_lot.TransportError, match="there is no option blurr"):
        itk_lot.distance(image, image, blurr=2)
    with pytest.raises(ValueError, match="not a 2D or 3D"):
        itk_lot.distance(image[0], image[0])


def save_pair(blob, name, affine, shape=(18, 20, 22), kind=nibabel.Nifti1Image, unit=None):
    """Two files of blobs that lie apart along each axis with room for it."""
    names = [f"{number}{name}" for number in range(2)]
    for number, each in enumerate(names):
        image = kind(blob(shape, np.array(shape) // 2 + number * (np.array(shape) > 9), 2.5), affine)
        if unit:
            image.header.set_xyzt_units(unit)
        nibabel.save(image, each)
    return names


TILTED = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(0.2, 0.3, 0.6) * [1, 2, 3], [5, 6, 7])
CORONAL = np.diag([1.0, 2, 3, 1])[:, [0, 2, 1, 3]]


@pytest.mark.parametrize(
    ("name", "affine", "settings", "options", "expected"),
    [
        (".nii", np.diag([1e3, 1e3, 1e3, 1]) @ TILTED, {"unit": "micron"}, {}, 14**0.5),
        (".nii", TILTED, {"shape": (18, 20, 1)}, {}, 5**0.5),
        (".nii", TILTED, {"shape": (18, 1, 22)}, {}, 10**0.5),
        (".nii", CORONAL, {"shape": (18, 20)}, {}, 10**0.5),
        (".nii", TILTED, {"shape": (18, 20, 22, 3)}, {"frames": "2-3"}, 14**0.5),
        (".nii", None, {}, {}, 3**0.5),
        (".img", TILTED, {"kind": nibabel.Spm2AnalyzeImage}, {}, 14**0.5),
    ],
)
def test_a_nibabel_image_is_read_as_its_path(blob, name, affine, settings, options, expected):
    first, second = save_pair(blob, name, affine, **settings)
    by_path = itk_lot.distance(first, second, **options)
    assert by_path == pytest.approx(expected, rel=0.02)
    assert itk_lot.distance(nibabel.load(first), second, **options) == pytest.approx(by_path, rel=1e-5)
    if not options:
        image = nibabel.load(first)
        moved = itk_lot.pushforward(image, itk_lot.transport_map(image, second))
        assert itk_lot.distance(moved, second) < 0.1 * expected


def test_a_nibabel_image_is_read_as_it_is_in_memory(blob):
    first, _ = save_pair(blob, ".nii", np.eye(4))
    image = nibabel.load(first)
    image.affine[0, 3] = 2
    assert itk_lot.distance(image, first, coverage="all") == pytest.approx(2, abs=0.02)
    with pytest.raises(itk_lot.TransportError, match="image 1: the image has 2 frames"):
        itk_lot.distance(first, nibabel.concat_images([first, first]))


def test_masked_voxels_are_missing(blob):
    plain = blob((24, 24), (12, 12), 3)
    hot = plain.copy()
    hot[3, 3] = 100
    masked = np.ma.masked_greater(hot, 50)
    assert itk_lot.distance(plain, hot) > 5
    assert itk_lot.distance(plain, masked) == itk_lot.distance(plain, masked.filled(np.nan)) < 0.05
    assert itk_lot.distance(*(nibabel.Nifti1Image(each, np.eye(4)) for each in (plain, masked))) < 0.05
    assert itk_lot.distance(plain, hot, mask=np.ma.array(np.ones((24, 24), int), mask=masked.mask)) < 0.05
    for stack in (np.ma.stack([masked, masked]), [masked, masked]):
        assert itk_lot.barycenter(stack) == pytest.approx(plain, abs=0.04)


@pytest.mark.parametrize("read", [str, itk.imread, sitk.ReadImage])
def test_a_field_that_resamples_moves_mass_back(blob, read):
    field = sitk.GetImageFromArray(np.full((24, 24, 2), [2, 0], np.float32), isVector=True)
    field.SetMetaData("displacement field type", "resampling")
    sitk.WriteImage(field, "field.nrrd")
    moved = itk_lot.pushforward(blob((24, 24), (12, 12), 2), read("field.nrrd"))
    assert moved == pytest.approx(blob((24, 24), (12, 10), 2), abs=1e-3)


def test_large_labels_stay_apart():
    labels = np.repeat(np.int32([312782546, 312782550, 484682470, 484682475]), 36).reshape(12, 12)
    still = np.zeros((12, 12, 2))
    np.testing.assert_array_equal(itk_lot.pushforward(labels, still, labels=True), labels)
    assert itk_lot.pushforward(labels % 7, still, labels=True).dtype == np.float32
    sitk.WriteImage(sitk.GetImageFromArray(labels), "atlas.nii")
    for read, to_array in (
        (str, itk.array_from_image),
        (itk.imread, itk.array_from_image),
        (sitk.ReadImage, sitk.GetArrayFromImage),
        (nibabel.load, lambda image: image.get_fdata().T),
    ):
        np.testing.assert_array_equal(to_array(itk_lot.pushforward(read("atlas.nii"), still, labels=True)), labels)
