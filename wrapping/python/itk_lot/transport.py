"""Maps between two images, and moving mass along them.

An image is an ITK, SimpleITK or nibabel image, a NumPy array, or a path. A result is the same type of thing as the
first image, or an ITK image for a path, unless ``image_type`` names another. ``spacing`` gives arrays their voxel size,
in the order of their axes. Other options have their command-line names, except that ``--spacing`` is
``working_spacing``.
"""

import json
import os
from typing import Any, NamedTuple

import itk

from ._cohort import make_cohort
from ._images import Image, choose_type, fetch, from_itk, has_header, stack, to_field, to_itk, to_labels, unpack
from ._inputs import make_study
from ._options import IMAGE_OPTIONS, PAIR_OPTIONS, Options, get_options, only
from ._running import FilePath, TransportError, check_folder, command, log_notes, update

MAP_OPTIONS = get_options(itk.TransportPairMap.New()) | PAIR_OPTIONS
READ_OPTIONS = get_options(itk.TransportImageFile.New())


class UnbalancedMap(NamedTuple):
    """The target is the template times the growth, pushed along the field, plus the new mass."""

    field: Image
    growth: Image
    new: Image


def _map(template: Image, target: Image, options: Options) -> Any:
    mapper = update(make_study(itk.TransportPairMap, make_cohort([template, target], options), options), "Mapping")
    log_notes(mapper.GetNotes())
    return mapper


def _get_field(mapper: Any, image_type: str, output: FilePath | None) -> Image:
    if output is not None:
        mapper.WriteField(os.fspath(output))
    return from_itk(fetch(mapper, "GetField", mapper.GetImageDimension()), image_type)


@command(MAP_OPTIONS)
def transport_map(template: Image, target: Image, output: FilePath | None = None, **options: Any) -> Image:
    """The displacement of each voxel of the template, in physical units.

    For an array, the components are on a last axis, in the order of the array's axes. Otherwise they are along ITK's
    world axes. An output file gets the field as ``itk-lot map`` writes it, with the mark that 3D Slicer needs.
    """
    image_type = choose_type(options, template)
    return _get_field(_map(template, target, options), image_type, output)


@command(MAP_OPTIONS)
def unbalanced_map(
    template: Image, target: Image, output: FilePath | None = None, *, reach: float | str = "auto", **options: Any
) -> UnbalancedMap:
    """The map when mass may grow or fade, as it does over more than the reach, as well as move.

    The growth includes the ratio of the two totals only with ``use_total`` or a ``reference_region``.
    """
    image_type = choose_type(options, template)
    mapper = _map(template, target, options | {"reach": reach})
    return UnbalancedMap(_get_field(mapper, image_type, output), *unpack(mapper.GetGrowthImages(), image_type))


@command(MAP_OPTIONS)
def distance(first: Image, second: Image, **options: Any) -> float:
    """The Wasserstein distance between the two, each scaled to unit mass, in physical units.

    With a ``reach``, it counts growth too.
    """
    return float(_map(first, second, options).GetDistance())


@command(MAP_OPTIONS)
def map_summary(template: Image, target: Image, **options: Any) -> dict[str, Any]:
    """What ``itk-lot map --json`` prints: the distance, the ratio of totals, the round trip's error, and more."""
    return dict(json.loads(_map(template, target, options).ComputeJsonSummary()))


@command(MAP_OPTIONS)
def geodesic(template: Image, target: Image, output: FilePath | None = None, *, steps: int = 5, **options: Any) -> Any:
    """Evenly spaced images from the template to the target, counting both. An output folder gets them as a cohort."""
    image_type, times = choose_type(options, template), itk.TransportPairMap.ListGeodesicTimes(max(int(steps), 0))
    check_folder(output)
    mapper = _map(template, target, options)
    if output is not None:
        mapper.WriteGeodesic(os.fspath(output), len(times))
    return stack(unpack(mapper.ComputeGeodesic(times), image_type), image_type)


@command(READ_OPTIONS | IMAGE_OPTIONS)
def pushforward(
    image: Image,
    field: Image,
    time: float = 1,
    *,
    growth: Image = None,
    new: Image = None,
    like: Image = None,
    labels: bool = False,
    **options: Any,
) -> Image:
    """The image with its mass moved by time times the field, after its growth and before the new mass is added.

    The result lies on the grid of ``like``, or else on the image's. With labels, the image is taken for a segmentation,
    and the result holds doubles if floats would merge its labels.
    """
    image_type, spacing, reading = choose_type(options, image), options.get("spacing"), only(options, READ_OPTIONS)
    if reading.get("suv") and not has_header(image):
        raise TransportError("an image in memory has no dose or body weight, which suv needs; give its path")
    source = (to_labels if labels else to_itk)(image, spacing, **reading)
    inputs = {"displacement_field": to_field(field, spacing)}
    for name, given in (("growth_image", growth), ("new_mass_image", new)):
        if given is not None:
            inputs[name] = to_itk(given, spacing)
    if like is not None:
        # Only its grid is used, which any frame has.
        inputs["reference_image"] = to_itk(like, spacing, frames=1, **only(reading, ["channel", "series"]))
    if any(each.GetImageDimension() != source.GetImageDimension() for each in inputs.values()):
        raise TransportError("the image and the field must both be 2D, or both 3D, and so must the other images")
    kind = itk.PushforwardImageFilter[type(source), type(inputs["displacement_field"]), type(source)]
    pusher = kind.New(input=source, time=float(time), move_labels=bool(labels), **inputs)
    return from_itk(update(pusher, "Pushing").GetOutput(), image_type)
