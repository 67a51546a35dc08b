"""Options, whose names and defaults all come from their declarations in the library."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import itk
import numpy as np

Estimator = TypeVar("Estimator")
Options = dict[str, Any]

# Here, spacing is the voxel size of arrays, and scikit-learn has its own word for a seed.
RENAMED = {"spacing": "working_spacing", "seed": "random_state"}
LISTS = {"adjust", "categorical", "condition-on", "views"}
SEED_LIMIT = 2**32

# These are the arguments that are not text, and so have no declaration.
COMMON_OPTIONS: Options = {"threads": None, "quiet": False}
IMAGE_OPTIONS: Options = {"spacing": None, "image_type": None}
PREPARATION_IMAGES: Options = {"mask": None, "reference_region": None, "space": None}


def python_name(option: str) -> str:
    return RENAMED.get(option, option.replace("-", "_"))


@cache
def spell_options_in_python() -> None:
    """Has the library's errors and notes call options by their names here."""
    spelling = itk.TransportOptionSpelling.New()
    for option, name in RENAMED.items():
        spelling.Rename(option, name)
    spelling.Apply()


def _parse(name: str, text: str) -> Any:
    if name in LISTS:
        return text.splitlines() or None
    if text in ("yes", "no"):
        return text == "yes"
    try:
        return int(text) if text.isdigit() else float(text)
    except ValueError:
        return text or None


def to_words(values: Any) -> list[str]:
    """Returns the command line's words for one value, a sequence, or a mapping, which gives NAME=VALUE."""
    if hasattr(values, "items") and not isinstance(values, str):
        return [f"{name}={value}" for name, value in values.items()]
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    return [str(value) for value in ([values] if is_one else values)]


def _format(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, np.random.RandomState):
        return str(value.randint(SEED_LIMIT, dtype=np.int64))
    if isinstance(value, np.random.Generator):
        return str(value.integers(SEED_LIMIT))
    # A column of a data frame is a sequence here, although it has items.
    return "\n".join(to_words(list(value) if hasattr(value, "dtype") and np.ndim(value) == 1 else value))


def get_options(*owners: Any) -> Options:
    """Returns the values of the ITK objects' options, by their names here."""
    return {
        python_name(name): _parse(name, owner.GetOption(name)) for owner in owners for name in owner.GetOptionNames()
    }


def set_options(owner: Any, options: Mapping[str, Any]) -> Any:
    """Sets those options that the ITK object declares, and returns it. None leaves the default."""
    for name in owner.GetOptionNames() if options else ():
        if (value := options.get(python_name(name))) is not None:
            owner.SetOption(name, _format(value))
    return owner


def only(options: Mapping[str, Any], names: Collection[str]) -> Options:
    return {name: value for name, value in options.items() if name in names}


def without(options: Mapping[str, Any], names: Collection[str]) -> Options:
    return {name: value for name, value in options.items() if name not in names}


def with_parameters(defaults: Options) -> Callable[[type[Estimator]], type[Estimator]]:
    """Makes a dataclass that has, besides its own fields, one for each of these options.

    The defaults are also attributes of the class, so an older pickle gets those of the options that it lacks.
    """

    def add_fields(estimator: type[Estimator]) -> type[Estimator]:
        for name, default in defaults.items():
            estimator.__annotations__[name] = Any
            setattr(estimator, name, default)
        return dataclass(eq=False, repr=False, kw_only=True)(estimator)

    return add_fields


TABLE_OPTIONS = get_options(itk.TransportCohort.New())
PREPARATION_OPTIONS = get_options(itk.TransportScanPreparation.New()) | PREPARATION_IMAGES
PAIR_OPTIONS = PREPARATION_OPTIONS | only(TABLE_OPTIONS, ["series"]) | IMAGE_OPTIONS
COHORT_OPTIONS = PREPARATION_OPTIONS | TABLE_OPTIONS | IMAGE_OPTIONS
