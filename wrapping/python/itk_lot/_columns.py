"""Fills a cohort's columns from what scripts hold: sequences, mappings and data frames."""

from typing import Any

import numpy as np

from ._running import TransportError


def to_cell(value: Any) -> str:
    """None and each library's missing value, which is never plainly equal to itself, give an empty cell."""
    is_itself = value == value
    return str(value) if value is not None and isinstance(is_itself, bool | np.bool_) and is_itself else ""


def to_cells(cohort: Any, name: str, values: Any) -> list[str]:
    if np.shape(values) != (cohort.GetNumberOfRows(),):
        raise TransportError(f"{name} must have one value for each of the {cohort.GetNumberOfRows()} images")
    return [to_cell(value) for value in np.asarray(values, None if hasattr(values, "dtype") else object)]


def set_columns(cohort: Any, columns: Any) -> None:
    """Takes a data frame, or a mapping from names to sequences."""
    if not hasattr(columns, "items"):
        raise TransportError("covariates must be a data frame, or a mapping from each name to its values")
    for name, values in columns.items():
        for row, cell in enumerate(to_cells(cohort, name, values)):
            cohort.SetCovariate(row, str(name), cell)


def set_targets(cohort: Any, y: Any, groups: Any, outcome: str | None) -> None:
    """Sets the labels, or else the outcome's column, to y, and the subjects to the groups. Either may be None."""
    set_target = (lambda row, cell: cohort.SetCovariate(row, str(outcome), cell)) if outcome else cohort.SetLabel
    for name, values, setter in (("y", y, set_target), ("groups", groups, cohort.SetSubject)):
        for row, cell in enumerate(() if values is None else to_cells(cohort, name, np.asarray(values))):
            setter(row, cell)
