"""Times each feature through C++, the command line and Python, and the solvers beside their peers."""

import argparse
import os
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import itk_lot
from interfaces import time_interfaces
from limits import time_limits
from peers import time_peers


def main() -> None:
    parts = {"peers": time_peers, "interfaces": time_interfaces, "limits": time_limits}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public images, with the tools in ../tools")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    if arguments.data is None:
        print("Skipped: give the folder of public images.")
        return
    data = arguments.data.resolve()
    warnings.simplefilter("ignore", itk_lot.AtypicalImageWarning)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in [arguments.only] if arguments.only else parts:
            parts[name](data)


if __name__ == "__main__":
    main()
