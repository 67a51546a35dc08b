import subprocess
from pathlib import Path

import ctk_cli
import numpy as np
import pytest
import SimpleITK as sitk
import slicer
import vtk
from lxml import etree
from vtk.util.numpy_support import vtk_to_numpy

FOLDER = Path(__file__).resolve().parents[2] / "build/slicer"
NAMES = [
    "TransportMap",
    "TransportPushforward",
    "TransportFitModel",
    "TransportClassifyScan",
    "TransportSynthesizeScan",
]
LPS_TO_RAS = np.array([-1, -1, 1])
CENTRE = np.array([10.0, -20.0, 30.0])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def write_blob(path, centre, width=5.0):
    """On an oblique grid with unequal spacing. The centre is in ITK's LPS."""
    size, spacing = np.array([30, 26, 22]), np.array([1.6, 1.8, 2.2])
    direction = np.reshape(sitk.Euler3DTransform((0, 0, 0), 0.3, -0.2, 0.8).GetMatrix(), (3, 3))
    origin = CENTRE - direction @ (spacing * (size - 1) / 2)
    points = sitk.PhysicalPointSource(sitk.sitkVectorFloat64, size.tolist(), origin, spacing, direction.ravel())
    distances = np.linalg.norm(sitk.GetArrayFromImage(points) - centre, axis=-1)
    image = sitk.GetImageFromArray(np.exp(-((distances / width) ** 2) / 2).astype(np.float32))
    image.CopyInformation(points)
    sitk.WriteImage(image, path)


def load(path, kind, storage_kind):
    scene = slicer.vtkMRMLScene()
    node, storage = (
        scene.AddNode(getattr(slicer, f"vtkMRML{each}Node")()) for each in (kind, storage_kind + "Storage")
    )
    node.scene, node.storage = scene, storage
    storage.SetFileName(str(Path(path).resolve()))
    assert storage.ReadData(node)
    return node


def load_volume(path):
    """Its values, and their places in RAS."""
    node, matrix = load(path, "ScalarVolume", "VolumeArchetype"), vtk.vtkMatrix4x4()
    node.GetIJKToRASMatrix(matrix)
    indices = np.ndindex(node.GetImageData().GetDimensions()[::-1])
    points = np.array([matrix.MultiplyPoint((*index[::-1], 1))[:3] for index in indices])
    return vtk_to_numpy(node.GetImageData().GetPointData().GetScalars()), points


@pytest.mark.parametrize("name", NAMES)
def test_the_description_is_the_same_both_ways(name):
    printed = subprocess.run([FOLDER / name, "--xml"], capture_output=True, check=True).stdout
    assert printed == (FOLDER / f"{name}.xml").read_bytes()
    assert not any("-" in flag for flag in etree.fromstring(printed).xpath("//longflag/text()"))
    assert "ITK" not in subprocess.run(["ldd", FOLDER / name], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("name", NAMES)
def test_the_description_follows_the_schema(name, request):
    schema = request.config.getoption("--schema") or pytest.skip("no package has the schema; give it with --schema")
    description = etree.parse(FOLDER / f"{name}.xml")
    # The schema lacks Slicer's transforms and tables, which are files, and its returned values, which have no flag.
    for element in description.xpath("//transform | //table"):
        element.tag = "file"
        element.attrib.pop("type", None)
    for element in description.xpath("//parameters/*[channel='output' and not(longflag)]"):
        element.find("name").addnext(etree.XML("<longflag>returned</longflag>"))
    # One of its patterns has groups in Qt's syntax, which XML Schema lacks.
    etree.XMLSchema(etree.XML(Path(schema).read_bytes().replace(b"(?:", b"("))).assertValid(description)


def test_the_transform_takes_a_landmark_to_where_the_mass_went():
    shift = np.array([3.0, -2.0, 4.0])
    write_blob("from.nrrd", CENTRE - shift / 2)
    write_blob("to.nrrd", CENTRE + shift / 2)
    returned = run("TransportMap", baseline="from.nrrd", followUp="to.nrrd", transform="map.nrrd")
    assert float(returned["distance"]) == pytest.approx(np.linalg.norm(shift), abs=0.02)
    assert "<filter-progress>" in returned["output"]

    transform = load("map.nrrd", "Transform", "Transform")
    moved = transform.GetTransformToParent().TransformPoint((CENTRE - shift / 2) * LPS_TO_RAS)
    assert moved == pytest.approx((CENTRE + shift / 2) * LPS_TO_RAS, abs=0.05)

    # Slicer writes the transform afresh for the next module.
    transform.storage.SetFileName(str(Path("again.nrrd").resolve()))
    assert transform.storage.WriteData(transform)
    run("TransportPushforward", volume="from.nrrd", transform="again.nrrd", time=0.5, output="half.nrrd")
    values, points = load_volume("half.nrrd")
    assert np.average(points, 0, values) == pytest.approx(CENTRE * LPS_TO_RAS, abs=0.05)


def test_fit_synthesize_and_classify():
    random = np.random.default_rng(0)
    for number in range(16):
        label, width = [("small", 4), ("large", 6)][number % 2]
        Path("cohort", label).mkdir(parents=True, exist_ok=True)
        write_blob(f"cohort/{label}/{number}.nrrd", random.normal(CENTRE), random.normal(width, 0.2))
    run("TransportFitModel", folder="cohort", model="model.h5")
    assert "Templates" in Path("model.html").read_text()
    run("TransportSynthesizeScan", model="model.h5", label="large", seed=1, spread=0.5, output="drawn.nrrd")
    returned = run(
        "TransportClassifyScan", model="model.h5", volume="drawn.nrrd", posteriors="table.csv", explanation="why.nrrd"
    )
    assert returned["predicted"] == "large"

    table = load("table.csv", "Table", "Table")
    assert table.GetCellText(0, 0) == "large"
    assert float(table.GetCellText(0, 1)) > 0.8
    values, points = load_volume("why.nrrd")
    assert np.linalg.norm(points[values.argmax()] - CENTRE * LPS_TO_RAS) < 4


def test_a_failure_says_why_and_leaves_nothing():
    finished = start("TransportMap", baseline="none.nrrd", followUp="none.nrrd", transform="map.nrrd")
    assert (finished.returncode, finished.stderr) == (1, "none.nrrd: there is no such file\n")
    assert list(Path().iterdir()) == []
