"""A cohort's barycenter, and its images' maps from one template."""

import os
from dataclasses import dataclass, field
from typing import Any

import itk
import numpy as np
import pandas as pd

from ._cluster import update_on
from ._cohort import Cohort, find_type, listed, make_cohort, make_training_cohort
from ._images import Array, Image, from_itk, to_itk
from ._inputs import make_preparation
from ._options import COHORT_OPTIONS, Options, get_options, set_options, without
from ._running import FilePath, TransportError, check_folder, command, log_notes, running, watch
from ._tables import index_like
from .transport import UnbalancedMap


def make_embedder(dimension: int, options: Options, template: Any = None, preparation: Any = None) -> Any:
    """Returns a LOTEmbeddingFilter with no images. The template is an ITK image, or None for their barycenter."""
    image_type = itk.Image[itk.F, dimension]
    embedder = itk.LOTEmbeddingFilter[image_type, image_type].New(preparation=preparation or make_preparation(options))
    if template is not None:
        embedder.SetTemplateImage(template)
    return set_options(embedder, options)


def run_embedder(rows: Any, options: Options, template: Any, client: Any) -> Any:
    """Takes a TransportCohort, and returns an updated LOTEmbeddingFilter."""
    preparation = make_preparation(options)
    dimension = preparation.GetImageDimension(rows)
    if template is not None and template.GetImageDimension() != dimension:
        raise TransportError(f"the template is {template.GetImageDimension()}D, but the images are {dimension}D")
    embedder = make_embedder(dimension, options, template, preparation)
    embedder.SetCohort(rows)
    return update_on(client, embedder, "Embedding")


SOLVER_OPTIONS = get_options(make_embedder(2, {}))


@dataclass(frozen=True, eq=False)
class Embedding:
    """What ``embed`` finds. The maps are fetched on demand, since together they may not fit in memory."""

    template: Image = field(repr=False)
    table: pd.DataFrame
    """Each image's path, label, distance to the template, and principal coordinates ``pc_1`` and so on."""
    distances: pd.DataFrame = field(repr=False)
    """The LOT distance between each two images, in physical units."""
    notes: list[str]
    _embedder: Any = field(repr=False)
    _image_type: str = field(repr=False)

    def get_vectors(self) -> Array:
        """A row for each image, as ``LOTEmbedding`` gives."""
        with running():
            return np.asarray(itk.array_from_image(self._embedder.GetEmbeddingMatrix()))

    def get_map(self, row: int) -> UnbalancedMap:
        """The map from the template to one image. Without a reach, its growth and new mass are None."""
        with running():
            images = [self._embedder.GetEmbedding(row), None, None]
            if self._embedder.GetReach() != np.inf:
                images[1:] = self._embedder.GetGrowth(row), self._embedder.GetNewMass(row)
        return UnbalancedMap(*(None if each is None else from_itk(each, self._image_type) for each in images))


@command(SOLVER_OPTIONS | COHORT_OPTIONS)
def embed(
    cohort: Cohort, output: FilePath | None = None, *, template: Image = None, client: Any = None, **options: Any
) -> Embedding:
    """Maps a template, by default the barycenter, to each image. An output folder gets what the command writes.

    The images are prepared together. For vectors that do not depend on the rest of the cohort, use ``LOTEmbedding``.
    """
    cohort = listed(cohort)
    image_type = find_type(cohort, options)
    check_folder(output)
    rows = (make_training_cohort if template is None else make_cohort)(cohort, options)
    embedder = run_embedder(
        rows, options, None if template is None else to_itk(template, options.get("spacing")), client
    )
    if output is not None:
        watch(embedder, "Writing", lambda: embedder.Write(os.fspath(output)))
    numbers = range(rows.GetNumberOfRows())
    getters = {"path": rows.GetName, "label": rows.GetLabel, "distance_to_template": embedder.GetDistanceToTemplate}
    table = pd.DataFrame({name: [get(row) for row in numbers] for name, get in getters.items()})
    coordinates = pd.DataFrame([embedder.GetCoordinates(row) for row in numbers])
    table = index_like(table.join(coordinates.rename(columns=lambda column: f"pc_{column + 1}")), cohort)
    distances = pd.DataFrame([embedder.GetDistances(row) for row in numbers], table.index, table.index)
    notes = list(embedder.GetNotes())
    return Embedding(from_itk(embedder.GetOutput(), image_type), table, distances, notes, embedder, image_type)


@command(SOLVER_OPTIONS | without(COHORT_OPTIONS, ["images"]))
def barycenter(images: Cohort, *, client: Any = None, **options: Any) -> Image:
    """The Wasserstein barycenter of a cohort. A Dask client shares the work."""
    images = listed(images)
    image_type = find_type(images, options)
    embedder = run_embedder(make_training_cohort(images, options), options, None, client)
    log_notes(embedder.GetNotes())
    return from_itk(embedder.GetOutput(), image_type)
