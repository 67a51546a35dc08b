import pytest
import vtk


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def quiet():
    """Slicer logs each run, and the tests read its errors from the nodes."""
    vtk.vtkOutputWindow.GetInstance().SetDisplayModeToNever()
