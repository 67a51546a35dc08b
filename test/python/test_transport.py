import json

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


def test_errors_name_their_cause(blob):
    image = blob((9, 9), (4, 4), 2)
    with pytest.raises(itk_lot.TransportError, match="^image 1: the image has no positive mass"):
        itk_lot.distance(image, 0 * image)
    with pytest.raises(itk_lot.TransportError, match="there is no option blurr"):
        itk_lot.distance(image, image, blurr=2)
    with pytest.raises(ValueError, match="not a 2D or 3D"):
        itk_lot.distance(image[0], image[0])
