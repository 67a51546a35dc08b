import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]


def test_the_snippets_run(command):
    command("demo", "-o", "demo")
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(snippets) >= 4
    exec("\n".join(snippets), {})


@pytest.mark.parametrize("name", ["tour", "study"])
def test_the_notebook_runs(name):
    notebook = NotebookClient(nbformat.read(ROOT / f"examples/{name}.ipynb", 4), timeout=300).execute()
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
