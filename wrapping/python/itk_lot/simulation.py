"""The whole method on simulated scans."""

import os
from pathlib import Path
from typing import Any

import itk

from ._options import get_options, set_options
from ._running import FilePath, command, update


@command(get_options(itk.TransportDemo.New()))
def demo(output: FilePath = "", **options: Any) -> Path:
    """Writes what ``itk-lot demo`` does, by default to a new ``itk-lot-demo``, and returns the folder."""
    run = set_options(itk.TransportDemo.New(folder_name=os.fspath(output)), options)
    return Path(update(run, "Simulating").GetFolderName())
