import csv
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk


def read_rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_unregistered_scans_need_aligning(data, command):
    cohort = data / "pet/sarcoma/cohort.csv"
    with pytest.raises(subprocess.CalledProcessError) as failure:
        command("fit", cohort, "-o", "model.h5")
    assert "--align centre" in failure.value.stderr
    command("fit", cohort, "-o", "model.h5", "--align", "centre")
    command("embed", cohort, "-o", "embedded", "--align", "centre")
    command("sample", "model.h5", "-n", 3, "-o", "drawn")
    assert (len(read_rows("embedded/embedding.csv")), len(read_rows("drawn/cohort.csv"))) == (51, 3)


def test_storage_and_units_do_not_matter_but_strange_scans_are_flagged(data, command, tool):
    tool("make_cohort.py", "cohort", "--count", 41, "--voxel-mm", 4)
    table = Path("cohort/cohort.csv")
    table.write_text("\n".join(table.read_text().splitlines()[:-1]))
    command("fit", table, "-o", "model.h5")

    scan = sitk.ReadImage("cohort/sub-0040.nii.gz")
    upside_down = sitk.GetImageFromArray(sitk.GetArrayFromImage(scan)[::-1])
    upside_down.CopyInformation(scan)
    unregistered = sitk.Resample(scan, sitk.TranslationTransform(3, (12, 0, 0)))
    variants = [scan, scan[::-1, :, ::-1], 1000 * scan, upside_down, unregistered]
    for number, image in enumerate(variants):
        sitk.WriteImage(image, f"{number}.nii")
    command("classify", "model.h5", *(f"{n}.nii" for n in range(5)), data / "pet/fdg/chinese.nii.gz", "-o", "out.csv")
    rows = read_rows("out.csv")
    assert [float(row["p_positive"]) for row in rows[1:3]] == pytest.approx(
        [float(rows[0]["p_positive"])] * 2, abs=1e-3
    )
    assert ["unlike" in row["flag"] for row in rows] == [False] * 3 + [True] * 3


def test_a_reference_region_keeps_white_matter_still(data, command, tool):
    tool("make_cohort.py", "cohort", "--count", 80, "--voxel-mm", 4)
    negative = sitk.ReadImage(data / "pet/amyloid/FBP_neg.nii.gz")
    x, y, z = sitk.GetArrayFromImage(
        sitk.PhysicalPointSource(
            sitk.sitkVectorFloat32,
            negative.GetSize(),
            negative.GetOrigin(),
            negative.GetSpacing(),
            negative.GetDirection(),
        )
    ).T
    cerebellum = (((np.abs(x) - 25) / 18) ** 2 + ((y - 65) / 16) ** 2 + ((z + 38) / 10) ** 2 < 1).T
    white = (sitk.GetArrayFromImage(negative) > 2) & (z.T > 0)
    for name, voxels in (("cerebellum.nii", cerebellum), ("white.nii", white)):
        mask = sitk.GetImageFromArray(voxels.astype(np.uint8))
        mask.CopyInformation(negative)
        sitk.WriteImage(mask, name)

    command("compare", "cohort", "-o", "shares", "--by", "label", "--atlas", "white.nii")
    command(
        "compare",
        "cohort",
        "-o",
        "suvr",
        "--by",
        "label",
        "--atlas",
        "white.nii",
        "--reference-region",
        "cerebellum.nii",
    )
    shares, suvr = (float(read_rows(f"{name}/regions.csv")[0]["percent_change"]) for name in ("shares", "suvr"))
    print(f"White matter changes by {shares:.1f}% of its share, and by {suvr:.1f}% in SUVR.")
    assert shares < -5
    assert abs(suvr) < 3
