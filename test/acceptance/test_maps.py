import csv
import itertools
import json
import subprocess

import numpy as np
import pytest
import SimpleITK as sitk

RECEPTORS = ("pet/receptors/5HT2a_alt_hc19_savli.nii.gz", "pet/receptors/GABAa_flumazenil_hc6_dukart.nii.gz")
RECEPTOR_SLICES = ("pet/slices/5HT2a.nrrd", "pet/slices/GABAa.nrrd")


@pytest.mark.parametrize(
    ("pair", "round_trip", "energy"),
    [
        (("pet/slices/FBP_neg.nrrd", "pet/slices/FBP_pos.nrrd"), 0.0095, 4.117),
        (RECEPTOR_SLICES, 0.0277, 27.05),
        (("faces/s01/01.png", "faces/s02/01.png"), 0.0427, 10.37),
        (("dotmark/ClassicImages/512_1001.nrrd", "dotmark/ClassicImages/512_1002.nrrd"), 0.0302, 1536.9),
        (("pet/amyloid/FBP_neg.nii.gz", "pet/amyloid/FBP_pos.nii.gz"), 0.0173, 8.732),
        (RECEPTORS, 0.0971, 99.61),
    ],
)
def test_smooth_maps_match_the_reference(data, summary_of_map, tool, pair, round_trip, energy):
    paths = [data / name for name in pair]
    summary_of_map(*paths)
    verdict = json.loads(tool("check_map.py", *paths, "field.nrrd"))
    assert verdict["round_trip"] <= 1.1 * round_trip
    assert verdict["energy"] == pytest.approx(energy, rel=0.01)


@pytest.mark.parametrize(
    ("pair", "reach", "round_trip", "energy"),
    [
        (("pet/slices/FBP_neg.nrrd", "pet/slices/FBP_pos.nrrd"), 16, 0.0057, 0.3865),
        (RECEPTOR_SLICES, 16, 0.0176, 2.010),
        (("faces/s01/01.png", "faces/s02/01.png"), 8, 0.0413, 0.3051),
        (("pet/amyloid/FBP_neg.nii.gz", "pet/amyloid/FBP_pos.nii.gz"), 16, 0.0095, 0.3891),
        (RECEPTORS, 16, 0.0861, 3.727),
    ],
)
def test_unbalanced_maps_match_the_reference(data, summary_of_map, tool, pair, reach, round_trip, energy):
    paths = [data / name for name in pair]
    summary_of_map(*paths, "--reach", reach, "--use-total", "--growth", "growth.nrrd", "--new", "new.nrrd")
    verdict = json.loads(tool("check_map.py", *paths, "field.nrrd", "growth.nrrd", "new.nrrd"))
    assert verdict["round_trip"] <= 1.1 * round_trip
    assert verdict["energy"] == pytest.approx(energy, rel=0.03)


def test_unmasked_sarcoma_pairs_need_few_evaluations(data, summary_of_map):
    scans = sorted((data / "pet/sarcoma").glob("STS_???.nii.gz"))
    assert max(summary_of_map(*pair, "--coverage", "all")["evaluations"] for pair in itertools.pairwise(scans)) <= 30


def test_exact_costs(data, summary_of_map):
    rows = csv.DictReader((data / "dotmark/costs.csv").read_text().splitlines())
    costs = {(f"dotmark/{r['template']}", f"dotmark/{r['target']}"): float(r["squared_distance"]) for r in rows}
    for pair, cost in (costs | {RECEPTOR_SLICES: 27.363021, RECEPTORS: 9 * 11.490437}).items():
        summary = summary_of_map(*(data / name for name in pair), "--solver", "exact")
        assert summary["squared_distance"] == pytest.approx(cost, rel=1e-7), pair
        assert summary["duality_gap"] < 1e-9 * cost


def test_dicom_gives_the_same_map_as_its_nifti(data, summary_of_map):
    fields = []
    for scan in ("files/dicom_STS_001", "pet/sarcoma/STS_001.nii.gz"):
        summary_of_map(data / scan, data / "pet/sarcoma/STS_002.nii.gz", "--align", "centre")
        fields.append(sitk.GetArrayFromImage(sitk.ReadImage("field.nrrd")))
    assert np.quantile(np.abs(fields[0] - fields[1]), 0.99) < 0.05


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("example4d.nii.gz", "--frames"),
        ("dynamic_pet_ALL_ZERO.nii.gz", "--frames"),
        ("example_nifti2.nii.gz", "NIfTI-2"),
        ("tinypet.v", "ECAT"),
    ],
)
def test_awkward_files_get_advice(data, summary_of_map, name, advice):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        summary_of_map(data / "files" / name, data / "files" / name)
    assert advice in failure.value.stderr


def test_templates_on_different_grids_map_as_they_are(data, summary_of_map):
    assert summary_of_map(data / "pet/fdg/chinese.nii.gz", data / "pet/fdg/dellarosa.nii.gz")["round_trip"] < 0.05
