"""Maps, distances and barycenters.

An image is an ITK, SimpleITK or nibabel image, a NumPy array, or a path. A result is the same kind of thing as the
first image, or an ITK image for a path. ``spacing`` gives arrays their voxel size, in the order of their axes. Other
options have their command-line names, except that ``--spacing`` is ``working_spacing``.
"""

import logging
from typing import Any, NamedTuple

import itk

from ._cluster import update_on
from ._images import Image, Spacing, from_itk, is_path, load_row, make_cohort, to_field, to_itk, to_labels
from ._running import plain_errors, take_last_options, take_preparation, update

logger = logging.getLogger("itk_lot")


class UnbalancedMap(NamedTuple):
    """The target is the template times the growth, pushed along the field, plus the new mass."""

    field: Image
    growth: Image
    new: Image


def _get_field(mapper: Any) -> Any:
    return mapper.GetField2D() if mapper.GetImageDimension() == 2 else mapper.GetField3D()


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
    return from_itk(_get_field(_map(template, target, spacing, options)), template)


def unbalanced_map(
    template: Image, target: Image, *, reach: float | str = "auto", spacing: Spacing = None, **options: Any
) -> UnbalancedMap:
    """The map when mass may grow or fade, as it does over more than the reach, as well as move.

    The growth includes the ratio of the two totals only with ``use_total`` or a ``reference_region``.
    """
    mapper = _map(template, target, spacing, options | {"reach": reach})
    images = mapper.GetGrowthImages()
    return UnbalancedMap(
        *(from_itk(each, template) for each in (_get_field(mapper), load_row(images, 0), load_row(images, 1)))
    )


def distance(first: Image, second: Image, *, spacing: Spacing = None, **options: Any) -> float:
    """The Wasserstein distance between the two, each scaled to unit mass, in physical units.

    With a ``reach``, it counts growth too.
    """
    return float(_map(first, second, spacing, options).GetDistance())


def pushforward(
    image: Image,
    field: Image,
    time: float = 1,
    *,
    growth: Image = None,
    new: Image = None,
    spacing: Spacing = None,
    labels: bool = False,
) -> Image:
    """The image with its mass moved by time times the field, after its growth and before the new mass is added.

    With labels, it is taken for a segmentation, and the result holds doubles if floats would merge its labels.
    """
    with plain_errors():
        source = to_labels(image, spacing) if labels else to_itk(image, spacing)
        vectors = to_field(field, spacing)
        inputs = {"displacement_field": vectors}
        for name, given in (("growth_image", growth), ("new_mass_image", new)):
            if given is not None:
                inputs[name] = to_itk(given, spacing)
        if any(each.GetImageDimension() != source.GetImageDimension() for each in inputs.values()):
            raise ValueError("the image and the field must both be 2D, or both 3D, and so must the growth and new mass")
        pusher = itk.PushforwardImageFilter.New(source, time=float(time), move_labels=labels, **inputs)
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
