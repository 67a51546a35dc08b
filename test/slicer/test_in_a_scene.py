"""Each module, run by Slicer's own logic on the nodes of a scene."""

from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
import slicer
from support import CENTRE, FOLDER, LPS_TO_RAS, SHIFT, describe, list_voxels, load, write_blob, write_cohort, write_pair


class Application:
    def __init__(self):
        self.scene = slicer.vtkMRMLScene()
        self.scene.SetCacheManager(slicer.vtkCacheManager())
        self.scene.RegisterNodeClass(slicer.vtkMRMLCommandLineModuleNode())
        self.logic = slicer.vtkSlicerApplicationLogic()
        self.logic.SetMRMLScene(self.scene)
        self.logic.SetTemporaryPath(str(Path.cwd()))
        self.logic.CreateProcessingThread()

    def create(self, kind):
        return self.scene.AddNewNodeByClass(f"vtkMRML{kind}Node")

    def blob(self, centre):
        return load(self.scene, write_blob("blob.nrrd", centre), "ScalarVolume", "VolumeArchetype")

    def apply(self, name, **values):
        node = self.scene.AddNode(describe((FOLDER / f"{name}.xml").read_text(), FOLDER / name))
        for key, value in values.items():
            assert node.SetParameterAsString(key, value.GetID() if hasattr(value, "GetID") else str(value))
        logic = slicer.vtkSlicerCLIModuleLogic()
        logic.SetMRMLApplicationLogic(self.logic)
        logic.SetMRMLScene(self.scene)
        logic.ApplyAndWait(node, False)
        return node

    def run(self, name, **values):
        node = self.apply(name, **values)
        assert (node.GetStatusString(), node.GetErrorText()) == ("Completed", "")
        return node.GetParameterAsString


@pytest.fixture
def application():
    made = Application()
    yield made
    made.logic.TerminateProcessingThread()


def test_the_transform_takes_a_landmark_to_where_the_mass_went(application):
    start, end = CENTRE - SHIFT / 2, CENTRE + SHIFT / 2
    baseline, transform = application.blob(start), application.create("Transform")
    returned = application.run("TransportMap", baseline=baseline, followUp=application.blob(end), transform=transform)
    assert float(returned("distance")) == pytest.approx(np.linalg.norm(SHIFT), abs=0.02)
    moved = transform.GetTransformToParent().TransformPoint(start * LPS_TO_RAS)
    assert moved == pytest.approx(end * LPS_TO_RAS, abs=0.05)

    half = application.create("ScalarVolume")
    application.run("TransportPushforward", volume=baseline, transform=transform, time=0.5, output=half)
    values, points = list_voxels(half)
    assert np.average(points, 0, values) == pytest.approx(CENTRE * LPS_TO_RAS, abs=0.05)


def test_fit_synthesize_and_classify(application):
    drawn, why, table = (application.create(kind) for kind in ("ScalarVolume", "ScalarVolume", "Table"))
    application.run("TransportFitModel", folder=write_cohort("cohort"), model="model.h5")
    application.run("TransportSynthesizeScan", model="model.h5", label="large", seed=1, spread=0.5, output=drawn)
    returned = application.run(
        "TransportClassifyScan", model="model.h5", volume=drawn, posteriors=table, explanation=why
    )
    assert returned("predicted") == table.GetCellText(0, 0) == "large"
    assert float(table.GetCellText(0, 1)) > 0.8
    values, points = list_voxels(why)
    assert np.linalg.norm(points[values.argmax()] - CENTRE * LPS_TO_RAS) < 4


def test_a_scan_is_varied_with_its_label_map(application):
    application.run("TransportFitModel", folder=write_pair("cohort"), model="model.h5")
    # Growth can hardly move the centre of a small ball.
    inside = sitk.ReadImage(write_blob("blob.nrrd", CENTRE)) > 0.7
    sitk.WriteImage(inside, "labels.nrrd")
    sitk.WriteImage(sitk.Cast(inside, sitk.sitkFloat32), "ball.nrrd")
    volume = load(application.scene, "ball.nrrd", "ScalarVolume", "VolumeArchetype")
    inputs = {
        "volume": volume,
        "segmentation": load(application.scene, "labels.nrrd", "LabelMapVolume", "VolumeArchetype"),
    }
    outputs = {"output": application.create("ScalarVolume"), "variedSegmentation": application.create("LabelMapVolume")}
    application.run("TransportVaryScan", model="model.h5", spread=2, **inputs, **outputs)
    scan, labels = (np.average(points, 0, values) for values, points in map(list_voxels, outputs.values()))
    assert np.linalg.norm(scan - labels) < 0.5 * np.linalg.norm(scan - CENTRE * LPS_TO_RAS)


def test_a_comparison_fills_a_table_and_a_volume(application):
    table, statistic = application.create("Table"), application.create("ScalarVolume")
    cohort = {"folder": write_cohort("cohort"), "contrast": "small, large"}
    application.run("TransportCompareGroups", **cohort, clusters=table, statistic=statistic)
    assert float(table.GetCellText(0, table.GetColumnIndex("p_fwe"))) < 0.05
    values, points = list_voxels(statistic)
    assert np.linalg.norm(points[np.nanargmax(values)] - CENTRE * LPS_TO_RAS) < 8


def test_an_empty_field_is_named_by_its_label(application):
    node = application.apply(
        "TransportMap", baseline=application.blob(CENTRE), transform=application.create("Transform")
    )
    assert node.GetStatusString() == "Completed with errors"
    assert 'Choose something for "To" first.' in node.GetErrorText()


def test_a_lesions_change_fills_a_table(application):
    table, growth = application.create("Table"), application.create("ScalarVolume")
    scans = {"before": application.blob(CENTRE), "after": application.blob(CENTRE + SHIFT / 2)}
    returned = application.run("TransportChange", **scans, scale="same unit", lesions=table, growth=growth)
    assert "1 persistent" in returned("summary")
    shift = float(table.GetCellText(0, table.GetColumnIndex("shift")))
    assert shift == pytest.approx(np.linalg.norm(SHIFT / 2), abs=0.2)
    assert growth.GetImageData().GetDimensions() == scans["before"].GetImageData().GetDimensions()
