"""Turns the library's tables into data frames."""

from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._cohort import Cohort, is_frame
from ._running import FilePath

TEXT_COLUMNS = ("path", "label", "subject", "site", "plane_label", "flag", "error", "name", "contrast", "regions")
PATH_COLUMNS = ("path", "transform")
# The library puts this apostrophe before text that a spreadsheet would run, such as the label "+".
FORMULA_GUARD = r"^'(?='*[-=+@\t\r])"


def read_table(text: str, *more_text_columns: str) -> Any:
    """Names and labels stay text, even if they look like numbers. An empty cell is missing."""
    types = dict.fromkeys((*TEXT_COLUMNS, *more_text_columns), "str")
    table = pd.read_csv(StringIO(text), dtype=types, keep_default_na=False, na_values=[""], encoding_errors="replace")
    return table.replace(FORMULA_GUARD, "", regex=True) if "'" in text else table


def read_text(path: Path) -> str:
    """Reads a file that the library wrote. It may hold the names of files, which can be any bytes."""
    return path.read_text("utf-8", "surrogateescape")


def read_folder(folder: FilePath, *more_path_columns: str) -> Any:
    """Returns the ``cohort.csv`` that the library wrote there, with its paths made whole."""
    table = read_table(read_text(Path(folder, "cohort.csv")))
    paths = [*PATH_COLUMNS, *map(str.lower, more_path_columns)]
    for column in table.columns[table.columns.str.lower().isin(paths)]:
        table[column] = table[column].map(lambda path: str(Path(folder, path).absolute()), na_action="ignore")
    return table


def to_series(images: Iterable[Any]) -> Any:
    """Returns a column with an image in each cell. Given a list, pandas would look inside the images."""
    return pd.Series(np.fromiter(images, object), dtype=object)


def index_like(table: Any, cohort: Cohort) -> Any:
    """Gives a table with a row for each image the index of the data frame that held those, so that the two join."""
    return table.set_axis(cohort.index) if is_frame(cohort) else table
