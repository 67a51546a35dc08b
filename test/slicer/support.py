import ctypes
from pathlib import Path

import numpy as np
import SimpleITK as sitk
import slicer
import slicer_core
import vtk
from vtk.util.numpy_support import vtk_to_numpy

FOLDER = Path(__file__).resolve().parents[2] / "build/slicer"
NAMES = [
    "TransportMap",
    "TransportChange",
    "TransportPushforward",
    "TransportFitModel",
    "TransportClassifyScan",
    "TransportPredictNumber",
    "TransportDeviation",
    "TransportCompareGroups",
    "TransportSynthesizeScan",
    "TransportVaryScan",
]
LPS_TO_RAS = np.array([-1, -1, 1])
CENTRE = np.array([10.0, -20.0, 30.0])
SHIFT = np.array([3.0, -2.0, 4.0])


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
    return path


def write_cohort(folder):
    random = np.random.default_rng(0)
    for number in range(16):
        label, width = [("small", 4), ("large", 6)][number % 2]
        Path(folder, label).mkdir(parents=True, exist_ok=True)
        write_blob(f"{folder}/{label}/{number}.nrrd", random.normal(CENTRE), random.normal(width, 0.2))
    return folder


def write_pair(folder):
    """Two scans span nothing of each other, so their model's noise term is large."""
    Path(folder).mkdir()
    for side in (-1, 1):
        write_blob(f"{folder}/{side + 1}.nrrd", CENTRE + 2 * side)
    return folder


def load(scene, path, kind, storage_kind):
    node, storage = (scene.AddNewNodeByClass(f"vtkMRML{each}Node") for each in (kind, storage_kind + "Storage"))
    storage.SetFileName(str(Path(path).resolve()))
    assert storage.ReadData(node)
    return node


def list_voxels(volume):
    """Its values, and their places in RAS."""
    matrix = vtk.vtkMatrix4x4()
    volume.GetIJKToRASMatrix(matrix)
    indices = np.ndindex(volume.GetImageData().GetDimensions()[::-1])
    points = np.array([matrix.MultiplyPoint((*index[::-1], 1))[:3] for index in indices])
    return vtk_to_numpy(volume.GetImageData().GetPointData().GetScalars()), points


def describe(xml, program):
    """A module's node, as Slicer's own parser fills it in, or None if that refuses the XML.

    Python has no wrapper for the parser, so it is called by its C++ names.
    """
    folder = Path(slicer_core.__file__).parent
    parser = ctypes.CDLL(folder / "third_party.libs/libModuleDescriptionParser.so")
    get_description = ctypes.CDLL(folder / "libMRMLCLI.so")["_ZN28vtkMRMLCommandLineModuleNode20GetModuleDescriptionEv"]
    get_description.restype = ctypes.c_void_p

    def string(text):
        made = ctypes.pointer(ctypes.c_void_p())
        ctypes.CDLL("libstdc++.so.6")["_ZNSsC1EPKcRKSaIcE"](made, str(text).encode(), None)
        return made

    node = slicer.vtkMRMLCommandLineModuleNode()
    description = ctypes.c_void_p(get_description(ctypes.c_void_p(int(node.__this__.split("_")[1], 16))))
    if parser["_ZN23ModuleDescriptionParser5ParseERKSsR17ModuleDescription"](None, string(xml), description) != 0:
        return None
    parser["_ZN17ModuleDescription7SetTypeERKSs"](description, string("CommandLineModule"))
    parser["_ZN17ModuleDescription9SetTargetERKSs"](description, string(program))
    return node
