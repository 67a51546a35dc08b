"""Maps, distances and barycenters.

An image is an ITK, SimpleITK or nibabel image, a NumPy array, or a path. A result is the same kind of thing as the
first image, or an ITK image for a path. ``spacing`` gives arrays their voxel size, in the order of their axes. Other
options have their command-line names, except that ``--spacing`` is ``working_spacing``.
"""

import logging
from typing import Any

import itk

from ._cluster import update_on
from ._images import Image, Spacing, from_itk, is_path, make_cohort, to_field, to_itk, to_labels
from ._running import plain_errors, take_last_options, take_preparation, update

logger = logging.getLogger("itk_lot")


def _map(template: Image, target: Image, spacing: Spacing, options: dict[str, Any]) -> Any:
    with plain_errors():
        pair = make_cohort([template, target], spacing, options)
        mapper = itk.TransportPairMap.New(cohort=pair, preparation=take_preparation(options, spacing))
        take_last_options(mapper, options)
    update(mapper, "Mapping")
    for note in mapper.GetNotes():
        logger.warning(note)
    return mapper


def transport_map(template: Image, target: Image, *, spacing: Spacing = None, **options: Any) -> Image:
    """The displacement of each voxel of the template, in physical units.

    For an array, the components are on a last axis, in the order of the array's axes. Otherwise they are along ITK's
    world axes, as ``itk-lot map`` writes them.
    """
    mapper = _map(template, target, spacing, options)
    return from_itk(mapper.GetField2D() if mapper.GetImageDimension() == 2 else mapper.GetField3D(), template)


def distance(first: Image, second: Image, *, spacing: Spacing = None, **options: Any) -> float:
    """The Wasserstein distance between the two, each scaled to unit mass, in physical units."""
    return float(_map(first, second, spacing, options).GetDistance())


def pushforward(image: Image, field: Image, time: float = 1, *, spacing: Spacing = None, labels: bool = False) -> Image:
    """The image with its mass moved by time times the field.

    With labels, it is taken for a segmentation, and the result holds doubles if floats would merge its labels.
    """
    with plain_errors():
        source = to_labels(image, spacing) if labels else to_itk(image, spacing)
        vectors = to_field(field, spacing)
        if vectors.GetImageDimension() != source.GetImageDimension():
            raise ValueError("the image and the field must both be 2D, or both 3D")
        pusher = itk.PushforwardImageFilter.New(
            source, displacement_field=vectors, time=float(time), move_labels=labels
        )
    update(pusher, "Pushing")
    return from_itk(pusher.GetOutput(), image)


def embed(images: Any, template: Any, spacing: Spacing, client: Any, options: dict[str, Any]) -> Any:
    """Returns an updated LOTEmbeddingFilter. The template is an ITK image, or None for the barycenter."""
    with plain_errors():
        preparation = take_preparation(options, spacing)
        cohort = make_cohort(images, spacing, options, to_fit=True)
        image_type = itk.Image[itk.F, preparation.GetImageDimension(cohort)]
        embedder = itk.LOTEmbeddingFilter[image_type, image_type].New(cohort=cohort, preparation=preparation)
        if template is not None:
            embedder.SetTemplateImage(template)
        take_last_options(embedder, options)
    update_on(client, embedder, "Embedding")
    return embedder


def barycenter(images: Any, *, spacing: Spacing = None, client: Any = None, **options: Any) -> Image:
    """The Wasserstein barycenter of a sequence of images, or of the cohort at a path. A Dask client shares the work."""
    images = images if is_path(images) or hasattr(images, "ndim") else list(images)
    embedder = embed(images, None, spacing, client, options)
    for note in embedder.GetNotes():
        logger.warning(note)
    return from_itk(embedder.GetOutput(), images if is_path(images) else next(iter(images)))
