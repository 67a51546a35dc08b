import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]


def test_the_snippets_run(command):
    command("demo", "-o", "demo")
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(snippets) >= 4
    exec("\n".join(snippets), {})


def test_the_notebook_runs():
    notebook = NotebookClient(nbformat.read(ROOT / "examples/tour.ipynb", 4), timeout=300).execute()
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
