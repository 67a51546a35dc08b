import csv
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from scipy.spatial.distance import cdist


def read_rows(folder):
    return list(csv.DictReader(Path(folder, "cohort.csv").read_text().splitlines()))


def read_folder(folder, like=None):
    images = (sitk.ReadImage(Path(folder, row["path"]), sitk.sitkFloat32) for row in read_rows(folder))
    return np.stack([sitk.GetArrayFromImage(sitk.Resample(each, like) if like else each).ravel() for each in images])


@pytest.mark.parametrize("reach", ["auto", "none"])
def test_sampled_sarcomas_have_the_real_peak_and_volume(data, command, reach):
    cohort = data / "pet/sarcoma/cohort.csv"
    command("fit", cohort, "-o", "model.h5", "--align", "centre", "--reach", reach)
    command("prepare", "model.h5", cohort, "-o", "real")
    command("sample", "model.h5", "-n", 200, "-o", "drawn")

    def measure(images):
        peaks = images.max(1)
        return np.median(peaks), np.median((images > 0.4 * peaks[:, None]).sum(1))

    (real_peak, real_volume), (peak, volume) = (measure(read_folder(folder)) for folder in ("real", "drawn"))
    assert peak == pytest.approx(real_peak, rel=0.2)
    assert volume == pytest.approx(real_volume, rel=0.3)


@pytest.mark.parametrize("step", [1, 20])
def test_sampled_faces_are_no_copies(data, command, step):
    faces = sorted(data.glob("faces/*/*.png"))[::step]
    Path("cohort.csv").write_text("\n".join(["path", *map(str, faces)]))
    command("fit", "cohort.csv", "-o", "model.h5")
    command("sample", "model.h5", "-n", 100, "-o", "drawn")
    real = read_folder(".")
    typical = np.median(np.sort(cdist(real, real))[:, 1])
    assert cdist(read_folder("drawn"), real).min() > typical / 2


def test_samples_have_the_suvr_of_their_given_load(data, command, tool):
    tool("make_cohort.py", "cohort", "--count", 60, "--voxel-mm", 3)
    command("fit", "cohort", "-o", "model.h5", "--condition-on", "load")
    grid = sitk.ReadImage("cohort/sub-0000.nii.gz")
    negative, positive = (
        sitk.GetArrayFromImage(sitk.Resample(sitk.ReadImage(data / f"pet/amyloid/FBP_{name}.nii.gz"), grid))
        for name in ("neg", "pos")
    )
    brain = negative > 0.4 * negative.max()
    # The top slices lie outside the common field of view.
    brain[-5:] = False
    gain = positive / np.maximum(negative, 1e-6)
    low, high = np.quantile(gain[brain], [0.1, 0.75])
    cortex, reference = (brain & (gain > high)).ravel(), (brain & (gain < low)).ravel()

    def measure(folder):
        images = read_folder(folder, grid)
        return images[:, cortex].mean(1) / images[:, reference].mean(1)

    line = np.polyfit([float(row["load"]) for row in read_rows("cohort")], measure("cohort"), 1)
    for load in (0, 0.25, 0.5, 0.75, 1):
        command("sample", "model.h5", "-n", 50, "--given", f"load={load}", "--format", "nrrd", "-o", f"drawn-{load}")
        assert measure(f"drawn-{load}").mean() == pytest.approx(np.polyval(line, load), rel=0.03)
