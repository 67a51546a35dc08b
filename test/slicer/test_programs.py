"""Each module as a program, with the arguments that ctk-cli finds in its description."""

import csv
import subprocess
from pathlib import Path

import ctk_cli
import numpy as np
import pytest
import SimpleITK as sitk
from support import CENTRE, FOLDER, LPS_TO_RAS, SHIFT, write_blob, write_cohort, write_pair


def start(name, **values):
    """As Slicer does: with every parameter that has a value or a default, and a file for the simple outputs."""
    _, options, _ = ctk_cli.CLIModule(str(FOLDER / name)).classifyParameters()
    assert values.keys() <= {option.name for option in options}
    words = [FOLDER / name, "--returnparameterfile", "returned.params"]
    for option in options:
        if (value := values.get(option.name, option.default)) is not None:
            words += [option.longflag, str(value)]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def run(name, **values):
    finished = start(name, **values)
    assert (finished.returncode, finished.stderr) == (0, "")
    returned = dict(line.split(" = ", 1) for line in Path("returned.params").read_text().splitlines())
    assert returned.keys() == {each.name for each in ctk_cli.CLIModule(str(FOLDER / name)).classifyParameters()[2]}
    return returned | {"output": finished.stdout}


def test_map_and_push():
    baseline, follow_up = write_blob("from.nrrd", CENTRE), write_blob("to.nrrd", CENTRE + SHIFT)
    returned = run("TransportMap", baseline=baseline, followUp=follow_up, transform="map.nrrd")
    assert "<filter-progress>" in returned["output"]
    run("TransportPushforward", volume=baseline, transform="map.nrrd", output="moved.nrrd")
    assert abs(sitk.GetArrayFromImage(sitk.ReadImage("moved.nrrd") - sitk.ReadImage(follow_up))).max() < 0.05


def test_map_and_push_with_growth():
    baseline = write_blob("from.nrrd", CENTRE)
    sitk.WriteImage(3 * sitk.ReadImage(write_blob("to.nrrd", CENTRE + SHIFT)), "to.nrrd")
    images = {"transform": "map.nrrd", "growth": "growth.nrrd", "newMass": "new.nrrd"}
    run("TransportMap", baseline=baseline, followUp="to.nrrd", reach=12, useTotal="yes", **images)
    run("TransportPushforward", volume=baseline, output="moved.nrrd", **images)
    assert abs(sitk.GetArrayFromImage(sitk.ReadImage("moved.nrrd") - sitk.ReadImage("to.nrrd"))).max() < 3 * 0.05


def test_change():
    before, after = write_blob("before.nrrd", CENTRE, 3), write_blob("after.nrrd", CENTRE + SHIFT, 3)
    sitk.WriteImage(sitk.ReadImage(after) * 2, after)
    scans = {"before": before, "after": after, "lesions": "lesions.csv"}
    assert 'Set "Scale" first' in start("TransportChange", **scans).stderr
    assert "Reference region" in start("TransportChange", **scans, scale="reference region").stderr

    outputs = {name: f"{name}.nrrd" for name in ("growth", "newUptake", "labels", "transform")}
    returned = run("TransportChange", **scans, **outputs, scale="same unit", report="report.html")
    assert "1 persistent" in returned["summary"]
    (row,) = csv.DictReader(Path("lesions.csv").read_text().splitlines())
    assert float(row["ratio"]) == pytest.approx(2, abs=0.05)
    assert [float(row[f"shift_{axis}"]) for axis in "xyz"] == pytest.approx(SHIFT * LPS_TO_RAS, abs=0.1)
    assert all(Path(name).exists() for name in (*outputs.values(), "report.html"))


def test_fit_synthesize_and_classify():
    run("TransportFitModel", folder=write_cohort("cohort"), model="model.h5")
    assert "Templates" in Path("model.html").read_text()
    run("TransportSynthesizeScan", model="model.h5", label="small", seed=1, spread=0.5, output="drawn.nrrd")
    assert run("TransportClassifyScan", model="model.h5", volume="drawn.nrrd")["predicted"] == "small"
    assert "Classify scan" in start("TransportPredictNumber", model="model.h5", volume="drawn.nrrd").stderr


def test_a_model_in_suv_needs_the_original_scan():
    for scan in Path(write_cohort("cohort")).glob("*/*.nrrd"):
        scan.with_suffix(".json").write_text('{"Units": "g/mL"}')
    run("TransportFitModel", folder="cohort", model="model.h5", suv="yes", frames="mean")
    assert "Original scan" in start("TransportClassifyScan", model="model.h5", volume="cohort/small/0.nrrd").stderr
    assert run("TransportClassifyScan", model="model.h5", source="cohort/small/0.nrrd")["predicted"] == "small"


def test_fit_and_predict_a_number():
    random = np.random.default_rng(0)
    rows = ["path,width,age,site"]
    for number in range(20):
        width = 4 + number / 10
        path = write_blob(f"{number}.nrrd", random.normal(CENTRE, 0.5), width)
        rows.append(f"{path},{width},{60 + 7 * number % 11},{'AB'[number % 2]}")
    Path("cohort.csv").write_text("\n".join(rows))
    run("TransportFitModel", table="cohort.csv", outcome="width", adjust="age, site", model="model.h5")
    scan = {"model": "model.h5", "volume": write_blob("new.nrrd", CENTRE, 5.45)}
    returned = run("TransportPredictNumber", **scan, covariates="age = 65, site=B")
    assert returned["outcome"] == "width"
    assert float(returned["low"]) < float(returned["predicted"]) < float(returned["high"])
    assert float(returned["predicted"]) == pytest.approx(5.45, abs=0.2)
    assert "add site=VALUE" in start("TransportPredictNumber", **scan, covariates="age=65").stderr
    assert "must be like" in start("TransportPredictNumber", **scan, covariates="age=65,5, site=B").stderr
    assert "Predict number" in start("TransportClassifyScan", **scan).stderr


def test_a_synthesized_scan_has_what_it_is_given():
    random = np.random.default_rng(0)
    rows = ["path,shift,site"]
    for number, shift in enumerate(np.linspace(-4, 4, 16)):
        path = write_blob(f"{number}.nrrd", random.normal(CENTRE + [shift, 0, 0], 0.2), 4)
        rows.append(f"{path},{shift},{'AB'[number % 2]}")
    Path("cohort.csv").write_text("\n".join(rows))
    run("TransportFitModel", table="cohort.csv", conditionOn="shift, site", model="model.h5")
    drawn = {"model": "model.h5", "output": "drawn.nrrd"}
    images = set()
    for draw in ("natural", "gaussian"):
        assert (
            run("TransportSynthesizeScan", **drawn, given="shift = 3, site=B", draw=draw)["values"] == "shift=3, site=B"
        )
        image = sitk.ReadImage("drawn.nrrd")
        shapes = sitk.LabelIntensityStatisticsImageFilter()
        shapes.Execute(image > -1, image)
        assert shapes.GetCenterOfGravity(1)[0] == pytest.approx(CENTRE[0] + 3, abs=0.7)
        images.add(Path("drawn.nrrd").read_bytes())
    assert len(images) == 2
    assert '"Given" must be like' in start("TransportSynthesizeScan", **drawn, given="shift").stderr


def test_a_segmentation_on_any_grid_follows_the_varied_scan():
    run("TransportFitModel", folder=write_pair("cohort"), model="model.h5")
    scan = {"model": "model.h5", "volume": write_blob("scan.nrrd", CENTRE), "output": "varied.nrrd", "spread": 2}
    # No growth can move the edge of a flat ball.
    inside = sitk.ReadImage("scan.nrrd") > 0.5
    sitk.WriteImage(sitk.Cast(inside, sitk.sitkFloat32), "scan.nrrd")
    sitk.WriteImage(7 * inside[3:-3, 3:-3, 3:-3], "labels.nrrd")
    assert '"Varied segmentation"' in start("TransportVaryScan", **scan, segmentation="labels.nrrd").stderr
    run("TransportVaryScan", **scan, segmentation="labels.nrrd", variedSegmentation="moved.nrrd")
    varied, moved = (sitk.GetArrayFromImage(sitk.ReadImage(name)) for name in ("varied.nrrd", "moved.nrrd"))
    assert set(np.unique(moved)) == {0, 7}
    assert varied[moved > 0].sum() > 0.75 * varied.sum() > 2 * varied[sitk.GetArrayFromImage(inside) > 0].sum()


def test_deviation_finds_a_hot_spot():
    run("TransportFitModel", folder=write_cohort("cohort"), model="model.h5")
    spot = CENTRE + 3 * SHIFT
    body = sitk.ReadImage(write_blob("body.nrrd", CENTRE, 4))
    sitk.WriteImage(body + sitk.ReadImage(write_blob("spot.nrrd", spot, 2.5)), "scan.nrrd")
    scan = {"model": "model.h5", "volume": "scan.nrrd"}
    assert 'with "Controls"' in start("TransportDeviation", **scan).stderr

    outputs = {"zMap": "z.nrrd", "percentChange": "change.nrrd", "clusters": "clusters.csv", "report": "scan.html"}
    returned = run("TransportDeviation", **scan, **outputs, controls="small")
    assert float(returned["pValue"]) == pytest.approx(1 / 9, abs=1e-5)
    assert "at least 19 controls" in returned["summary"]
    row = next(csv.DictReader(Path("clusters.csv").read_text().splitlines()))
    assert [float(row[axis]) for axis in "xyz"] == pytest.approx(spot * LPS_TO_RAS, abs=3)
    z = sitk.ReadImage("z.nrrd")
    assert z[z.TransformPhysicalPointToIndex(spot)] > float(returned["threshold"])
    assert all(Path(name).exists() for name in outputs.values())


def test_groups_are_compared():
    cohort = {"folder": write_cohort("cohort")}
    outputs = {name: f"{name}.nrrd" for name in ("statistic", "clusterPValues", "percentChange", "mean")}
    outputs |= {"clusters": "clusters.csv", "regions": "regions.csv", "report": "report.html"}
    assert '"Atlas"' in start("TransportCompareGroups", **cohort, **outputs).stderr
    sitk.WriteImage(sitk.ReadImage("cohort/small/0.nrrd") > 0.5, "atlas.nrrd")
    returned = run("TransportCompareGroups", **cohort, **outputs, contrast="small, large", atlas="atlas.nrrd")
    assert float(returned["globalP"]) <= 0.002
    assert all(Path(name).exists() for name in outputs.values())
    statistic, p_values = sitk.ReadImage("statistic.nrrd"), sitk.ReadImage("clusterPValues.nrrd")
    centre = statistic.TransformPhysicalPointToIndex(CENTRE)
    assert (statistic[centre] > float(returned["threshold"]), p_values[centre] < 0.05) == (True, True)
    (region,) = csv.DictReader(Path("regions.csv").read_text().splitlines())
    assert float(region["change"]) > 0
    assert "cohort/small/0.nrrd" in start("TransportCompareGroups", **cohort, mean="cohort/small/0.nrrd").stderr


def test_a_failure_says_why_and_leaves_nothing():
    finished = start("TransportMap", baseline="none.nrrd", followUp="none.nrrd", transform="map.nrrd")
    assert (finished.returncode, finished.stderr) == (1, "none.nrrd: there is no such file\n")
    assert list(Path().iterdir()) == []


def test_a_failure_names_a_setting_by_its_label():
    scan = write_blob("scan.nrrd", CENTRE)
    finished = start("TransportMap", baseline=scan, followUp=scan, transform="map.nrrd", smooth=-1)
    assert finished.stderr.startswith('"Smoothing (mm)" must be')


def test_an_output_never_replaces_an_input_or_another_output():
    volume = write_blob("scan.mhd", CENTRE)
    voxels = Path("scan.raw").read_bytes()
    finished = start("TransportClassifyScan", model="model.h5", volume=volume, posteriors="scan.raw")
    assert finished.returncode == 1
    assert "as part of scan.mhd" in finished.stderr
    assert Path("scan.raw").read_bytes() == voxels
    finished = start("TransportFitModel", folder=write_cohort("cohort"), model="model.html")
    assert finished.returncode == 1
    assert "overwrite each other" in finished.stderr
