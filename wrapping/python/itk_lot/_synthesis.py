"""What a model gives back: samples, codes, and the images that codes stand for."""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import itk
import numpy as np
import pandas as pd

from ._base import ImageEstimator, get_fitted_options
from ._cohort import Cohort, listed
from ._images import Array, Image, from_itk, is_path, stack, unpack
from ._options import IMAGE_OPTIONS, TABLE_OPTIONS, Options, get_options, only, set_options, without
from ._running import FilePath, TransportError, command, log_notes, update, watch
from ._tables import index_like, read_folder, read_table, to_series

WRITER_OPTIONS = get_options(itk.TransportMFASampleWriter.New()) | only(IMAGE_OPTIONS, ["image_type"])
FILE_OPTIONS = ("format", "fields")
FOLDER_OPTIONS = only(WRITER_OPTIONS, [*FILE_OPTIONS, "image_type"])
WALK_OPTIONS = only(WRITER_OPTIONS, ["plane", "component", "steps", "reach"])


def _get_walk_options(estimator: Any) -> Options:
    """A walk's reach is not the model's."""
    return without(get_fitted_options(estimator), WALK_OPTIONS)


class Synthesizer(ImageEstimator):
    """Images are like the training images: one array, or else a list. They are in those images' units.

    With an ``output`` folder they are written as the command writes them, and their paths are returned instead.
    """

    model_: Any
    classes_: Array

    def _to_classes(self, labels: Any) -> Array:
        """Returns the classes that the library's texts stand for, and None for no label."""
        classes = {str(each): each for each in self.classes_}
        return np.array([classes.get(label) for label in labels])

    def _synthesize(self, writer: Any, output: FilePath | None, options: Options) -> pd.DataFrame:
        """Returns a cohort, with the images or their paths."""
        image_type = self._choose_type(options)
        set_options(writer, options).SetModel(self.model_)
        if output is not None:
            writer.SetFolderName(os.fspath(output))
            update(writer, "Synthesizing")
            table = read_folder(output, "field", "template", "growth", "new")
            return table.assign(label=self._to_classes(table["label"]))
        if given := [name for name in FILE_OPTIONS if options.get(name)]:
            raise TransportError(f"{given[0]} applies to the files of an output folder, so give one")
        images = watch(writer, "Synthesizing", writer.ComputeImages)
        table = read_table(writer.GetTable())
        return table.assign(path=to_series(unpack(images, image_type)), label=self._to_classes(table["label"]))

    def _list_images(self, table: Any, output: FilePath | None, options: Options) -> Any:
        return stack(list(table["path"]), self._choose_type(options)) if output is None else list(table["path"])

    @command(without(WRITER_OPTIONS, WALK_OPTIONS), get_fitted_options)
    def sample(
        self,
        n_samples: int = 1,
        label: Any = None,
        spread: float = 1.0,
        random_state: Any = None,
        *,
        output: FilePath | None = None,
        as_frame: bool = False,
        **options: Any,
    ) -> Any:
        """Synthesized images, and their classes. The default seed is the estimator's.

        ``given`` maps columns that the fit named to their values. With ``as_frame`` the result is a cohort, which also
        has each image's value of every such column, and marks it as synthetic.
        """
        if n_samples < 1:
            raise TransportError(f"n_samples must be at least 1, not {n_samples}")
        writer = itk.TransportMFASampleWriter.New()
        writer.UseRandomSamples(int(n_samples), "" if label is None else str(label))
        seed = self.random_state if random_state is None else random_state
        table = self._synthesize(writer, output, options | {"spread": spread, "random_state": seed})
        return table if as_frame else (self._list_images(table, output, options), np.array(list(table["label"])))

    def _make_source(self, label: Any, options: Options) -> Any:
        source = itk.TransportMFASampleSource[itk.Image[itk.F, self.model_.GetImageDimension()]].New(model=self.model_)
        source.SetLabel("" if label is None else str(label))
        return set_options(source, options)

    def sample_images(
        self,
        n_samples: int = 1,
        label: Any = None,
        spread: float = 1.0,
        random_state: Any = None,
        *,
        given: Any = None,
        draw: str | None = None,
    ) -> Iterator[tuple[Image, Any]]:
        """The images of ``sample`` one at a time, each with its class or None."""
        options = get_fitted_options(self) | {"spread": spread, "given": given, "draw": draw}
        if random_state is not None:
            options["random_state"] = random_state
        with self._running():
            source, image_type = self._make_source(label, options), self._choose_type(options)
        for number in range(n_samples):
            source.SetSampleNumber(number)
            with self._running():
                source.Update()
            yield from_itk(source.GetOutput(), image_type), self._to_classes([source.GetSampleLabel()])[0]

    @command(FOLDER_OPTIONS | WALK_OPTIONS, _get_walk_options)
    def walk(self, *, output: FilePath | None = None, **options: Any) -> Any:
        """Images along one component of one plane, to ``reach`` standard deviations on each side of its mean."""
        writer = itk.TransportMFASampleWriter.New()
        writer.UseWalk()
        return self._list_images(self._synthesize(writer, output, options), output, options)

    @command(TABLE_OPTIONS | only(IMAGE_OPTIONS, ["spacing"]), get_fitted_options)
    def encode(self, X: Cohort, label: Any = None, **options: Any) -> pd.DataFrame:
        """Each image's ``plane``, ``total`` and coordinates ``z_1`` and so on. A label limits the planes to its own."""
        X = listed(X)
        cohort = self._make_cohort(X, options)
        codes = read_table(self.model_.EncodeAsTable(cohort, "" if label is None else str(label)))
        log_notes(self.model_.ReviewCohort(cohort))
        return index_like(codes.assign(plane_label=self._to_classes(codes["plane_label"])), X)

    @command(FOLDER_OPTIONS, get_fitted_options)
    def decode(self, codes: Any, *, output: FilePath | None = None, **options: Any) -> Any:
        """The image of each row of a table like that of ``encode``: a data frame, a mapping of columns, or a file."""
        writer = itk.TransportMFASampleWriter.New()
        if is_path(codes):
            writer.UseCodeTable(os.fspath(codes))
        else:
            with TemporaryDirectory() as folder:
                pd.DataFrame(codes).to_csv(path := Path(folder, "codes.csv"), index=False)
                writer.UseCodeTable(os.fspath(path))
        return self._list_images(self._synthesize(writer, output, options), output, options)

    def get_templates(self) -> list[Image]:
        """An image for each plane."""
        image_type = self._choose_type(get_fitted_options(self))
        return unpack(self.model_.GetTemplates(), image_type)
