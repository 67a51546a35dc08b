from pathlib import Path

import itk
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from itk_lot import AtypicalImageWarning, TransportClassifier, TransportError, TransportMFA


@pytest.fixture
def scans(blob):
    """Noisy blobs. The last has lost half its uptake round the row 14 and the column 20."""
    images = blob((32, 32), (16, 16), 8) * np.random.default_rng(0).normal(1, 0.05, (26, 32, 32))
    images[-1] *= 1 - 0.5 * blob((32, 32), (14, 20), 2)
    return images.astype(np.float32)


def test_arrays_give_arrays_and_the_deficits_place(scans):
    healthy, patient = TransportMFA().fit(scans[:24]).deviation(scans[24:])
    assert (healthy.p > 0.05, len(healthy.clusters)) == (True, 0)
    assert patient.p == pytest.approx(1 / 25)
    assert patient.peak == pytest.approx((-20, -14, 0), abs=1)
    assert patient.z[14, 20] < -patient.threshold
    assert patient.percent_change[14, 20] == pytest.approx(-45, abs=7)
    assert patient.clusters.volume.sum() == np.sum(np.abs(patient.z) > patient.threshold)


def test_python_and_the_command_line_agree(scans, command):
    table = pd.DataFrame({"path": [f"{row}.nrrd" for row in range(26)], "age": 60 + np.arange(26) % 7})
    for path, scan in zip(table.path, scans, strict=True):
        sitk.WriteImage(sitk.GetImageFromArray(scan), path)
    table[:24].to_csv("controls.csv", index=False)
    table[24:].to_csv("new.csv", index=False)
    command("fit", "controls.csv", "-o", "model.h5", "--adjust", "age")
    command("deviation", "model.h5", "new.csv", "-o", "theirs")

    model = TransportMFA(adjust=["age"]).fit(table[:24])
    found = model.deviation("new.csv", output="ours")
    assert Path("ours/deviations.csv").read_text() == Path("theirs/deviations.csv").read_text()
    assert list(found.table.p) == list(pd.read_csv("theirs/deviations.csv").p)
    assert found[1].report.html == Path("theirs/scan-0001/report.html").read_text()
    np.testing.assert_array_equal(found[1].z, itk.imread("theirs/scan-0001/z.nrrd"))
    with pytest.warns(AtypicalImageWarning, match="age is unlike"):
        model.deviation(scans[24:25], {"age": [20]})


def test_controls_are_named_and_failures_kept_apart(scans):
    model = TransportClassifier().fit(scans[:24], [3, 4] * 12)
    with pytest.raises(TransportError, match="name one of 3, 4 with controls"):
        model.deviation(scans[25:])
    with pytest.raises(TransportError, match="no such file"):
        model.deviation(["none.nrrd"], controls=3)
    patient, lost = model.deviation([scans[25], "none.nrrd"], controls=3, keep_going=True)
    assert (patient.p, "at least 19 controls" in patient.summary[1]) == (pytest.approx(1 / 13), True)
    assert (np.isnan(lost.p), "no such file" in lost.error, lost.z) == (True, True, None)
