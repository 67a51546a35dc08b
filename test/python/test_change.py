from pathlib import Path

import itk_lot
import numpy as np
import pytest
import SimpleITK as sitk


@pytest.fixture(params=[(), (12,)], ids=["2D", "3D"])
def scans(request, blob):
    """The first lesion doubles and moves 4 voxels along the last axis, and the second is new."""
    depth = request.param

    def lesion(*centre):
        return blob((*(2 * half for half in depth), 40, 64), (*depth, *centre), 2.5)

    return 0.1 + lesion(20, 14), 0.1 + 2 * lesion(20, 18) + lesion(20, 48), (*depth, 20, 14)


def test_arrays_give_arrays_and_a_table(scans):
    before, after, centre = scans
    found = itk_lot.change(before, after, spacing=2, use_total=True)
    grown, new = found.lesions.to_dict("records")
    assert (grown["lesion"], grown["status"], new["status"]) == (1, "persistent", "new")
    assert (grown["ratio"], grown["shift"]) == pytest.approx((2, 8), rel=0.03)
    assert np.isnan(new["ratio"])
    assert found.growth[centre] == pytest.approx(100, abs=20)
    assert found.displacement[centre][-1] == pytest.approx(8, abs=1)
    assert found.new_uptake.max() == pytest.approx(1, abs=0.1)
    assert found.labels[centre] == 1
    assert found.round_trip < 0.05

    named = itk_lot.change(before, after, spacing=2, use_total=True, regions=5 * (before > 0.3))
    assert [(row.lesion, round(row.ratio, 1)) for row in named.lesions.itertuples()] == [(5, 2)]


def test_the_folder_is_the_commands(scans, command):
    for name, scan in zip(("a.nrrd", "b.nrrd"), scans[:2], strict=True):
        sitk.WriteImage(sitk.GetImageFromArray(scan), name)
    itk_lot.change("a.nrrd", Path("b.nrrd"), "ours", relative=True)
    command("change", "a.nrrd", "b.nrrd", "-o", "theirs", "--relative")
    assert Path("ours/lesions.csv").read_text() == Path("theirs/lesions.csv").read_text()
    assert Path("ours/report.html").exists()


def test_scans_without_a_unit_are_refused_in_pythons_words(scans):
    with pytest.raises(itk_lot.TransportError, match="declares no unit.* use_total .* reference_region"):
        itk_lot.change(*scans[:2])
