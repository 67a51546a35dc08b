"""Random variations of real scans, as a table."""

import os
from collections.abc import Iterable
from tempfile import TemporaryDirectory
from typing import Any

import itk
import pandas as pd

from ._base import ImageEstimator, get_fitted_options
from ._cohort import Cohort, is_frame, is_missing, listed
from ._images import from_itk, to_itk, to_labels
from ._inputs import ImageFiles
from ._options import IMAGE_OPTIONS, TABLE_OPTIONS, Options, get_options, set_options, to_words
from ._running import FilePath, TransportError, command, log_notes, update
from ._tables import read_folder, to_series


def _find_columns(table: Any, names: Iterable[str]) -> list[Any]:
    """The library ignores the case of headers."""
    wanted = {name.lower() for name in names}
    return [column for column in table.columns if str(column).lower() in wanted]


class Varier(ImageEstimator):
    model_: Any

    def _name_images(self, frame: Any, columns: Iterable[str], files: ImageFiles, options: Options) -> Any:
        """The library reads the segmentations of a table from files."""
        frame = frame.copy()
        for column in _find_columns(frame, columns):
            cells = (None if is_missing(cell) else self._space.place(cell, options) for cell in frame[column])
            frame[column] = [files.name(cell, "segmentation", labels=True) for cell in cells]
        return frame

    @command(get_options(itk.TransportVariationWriter.New()) | TABLE_OPTIONS | IMAGE_OPTIONS, get_fitted_options)
    def vary(self, X: Cohort, n_samples: int = 1, *, output: FilePath | None = None, **options: Any) -> pd.DataFrame:
        """A cohort with ``n_samples`` random variations of each scan in turn, and all of X's columns.

        The columns ``mask`` and ``segmentation``, and those that ``segmentations`` names, move along. They and ``path``
        hold images like X's, or the paths of those in an ``output`` folder, which gets what the command writes.
        """
        if n_samples < 1:
            raise TransportError(f"n_samples must be at least 1, not {n_samples}")
        if output is None and options.get("format"):
            raise TransportError("format applies to the files of an output folder, so give one")
        X, files = listed(X), ImageFiles(options["spacing"])
        image_type = self._choose_type(options, X)
        carried = ["segmentation", *to_words(options.get("segmentations") or [])]
        cohort = self._make_cohort(self._name_images(X, carried, files, options) if is_frame(X) else X, options)
        writer = set_options(itk.TransportVariationWriter.New(model=self.model_, cohort=cohort), options)
        writer.SetCount(int(n_samples))
        with TemporaryDirectory() as scratch:
            folder = scratch if output is None else os.fspath(output)
            if output is None:
                # NIfTI would round the geometry.
                writer.SetOption("format", "nrrd")
            writer.SetFolderName(folder)
            update(writer, "Varying")
            table = read_folder(folder, "mask", *carried)
            for column in _find_columns(table, ["path", "mask", *carried]) if output is None else ():
                read = to_itk if column == "path" else to_labels
                images = (None if is_missing(path) else from_itk(read(path), image_type) for path in table[column])
                table[column] = to_series(images)
        log_notes(self.model_.ReviewCohort(cohort))
        if not is_frame(X):
            return table
        if (labels := options.get("label_column") or "label") in X.columns:
            table["label"] = X[labels].repeat(n_samples).to_numpy()
        spent = _find_columns(table, (f"source_{column}" for column in carried))
        headers = {own: given for given in _find_columns(X, carried) for own in _find_columns(table, [given])}
        return table.drop(columns=spent).rename(columns=headers).set_axis(X.index.repeat(n_samples))
