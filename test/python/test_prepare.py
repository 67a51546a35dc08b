import csv
from pathlib import Path

import itk_lot
import numpy as np
import pytest
import SimpleITK as sitk


def read_rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def correlate(first, second):
    return np.corrcoef(*(np.nan_to_num(sitk.GetArrayFromImage(each)).ravel() for each in (first, second)))[0, 1]


@pytest.fixture
def template(blob):
    """The scan in turned.nii is this head, turned and shifted."""
    shape = (32, 36, 30)
    voxels = blob(shape, (16, 18, 15), (5, 6, 4)) + blob(shape, (19, 12, 18), 2) + blob(shape, (11, 21, 11), 2)
    head = sitk.GetImageFromArray(voxels)
    head.SetSpacing((4, 4, 4))
    sitk.WriteImage(head, "template.nii")
    turned = sitk.Image(head)
    turned.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0.1, -0.15, 0.2).GetMatrix())
    turned.SetOrigin((30, -12, 21))
    sitk.WriteImage(turned, "turned.nii")
    return head


def test_itk_applies_a_transform_to_the_original_scan(template):
    itk_lot.prepare(["turned.nii"], "ready", space=["template.nii"], align="rigid")
    (row,) = read_rows("ready/cohort.csv")
    assert row["path"] == "turned.nii"
    scan, transform = sitk.ReadImage("turned.nii"), sitk.ReadTransform(f"ready/{row['transform']}")
    assert correlate(sitk.Resample(scan, template, transform), sitk.ReadImage("ready/turned.nii")) > 0.99
    assert correlate(sitk.Resample(scan, template, transform.GetInverse()), template) < 0.5

    back = itk_lot.to_native(template, "turned.nii", transform=f"ready/{row['transform']}")
    assert back.GetOrigin() == pytest.approx(scan.GetOrigin())
    assert correlate(back, scan) > 0.99


def test_prepare_writes_what_the_command_does(command, folder):
    sitk.WriteImage(sitk.GetImageFromArray(np.ones((24, 20), np.uint8)), "atlas.nrrd")
    command("prepare", folder, "-o", "theirs", "--align", "centre", "--smooth", 2, "--atlas", "atlas.nrrd")
    prepared = itk_lot.prepare(folder, "ours", align="centre", smooth=2, atlas=np.ones((24, 20), int))
    assert len(prepared.regions) == len(itk_lot.embed(prepared.cohort).table) == 24
    assert "Prepared scans" in prepared._repr_html_()
    for name in ("cohort.csv", "regions.csv", "3.nrrd", "transforms/3.tfm"):
        assert Path("ours", name).read_bytes() == Path("theirs", name).read_bytes()


def test_a_model_prepares_and_finds_the_way_back(bars):
    images, _ = bars
    model = itk_lot.TransportMFA(align="centre").fit(images[:6])
    with pytest.raises(itk_lot.TransportError, match="no option smooth with a model"):
        itk_lot.prepare(images[:1], "never", model=model, smooth=2)
    itk_lot.prepare(images[:1], "ready", model=model)
    prepared = sitk.ReadImage("ready/scan-0000.nrrd")
    assert correlate(itk_lot.to_native(prepared, images[0], model=model), sitk.GetImageFromArray(images[0])) > 0.99
    labels = itk_lot.to_native(7 * (prepared > 0.5), images[0], model=model, labels=True)
    assert set(np.unique(sitk.GetArrayFromImage(labels))) == {0, 7}
