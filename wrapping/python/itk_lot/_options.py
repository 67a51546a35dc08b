"""Options, whose names and defaults all come from their declarations in the library."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import itk

Estimator = TypeVar("Estimator")

# Here, spacing is the voxel size of arrays, and scikit-learn has its own word for a seed.
RENAMED = {"spacing": "working_spacing", "seed": "random_state"}
LISTS = {"adjust", "categorical", "views"}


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


def get_options(*owners: Any) -> dict[str, Any]:
    """Returns the values of the ITK objects' options, by their names here."""
    return {
        python_name(name): _parse(name, owner.GetOption(name)) for owner in owners for name in owner.GetOptionNames()
    }


def take_options(owner: Any, options: dict[str, Any]) -> None:
    """Sets those options that the ITK object declares, and removes them. None leaves the default."""
    for name in owner.GetOptionNames():
        value = options.pop(python_name(name), None)
        if isinstance(value, bool):
            owner.SetOption(name, "yes" if value else "no")
        elif name in LISTS and not isinstance(value, str | None):
            owner.SetOption(name, "\n".join(map(str, value)))
        elif value is not None:
            owner.SetOption(name, str(value))


def with_options_of(*owners: Any) -> Callable[[type[Estimator]], type[Estimator]]:
    """Makes a dataclass that has, besides its own fields, one for each option of the ITK objects.

    The defaults are also attributes of the class, so an older pickle gets those of the options that it lacks.
    """

    def add_fields(estimator: type[Estimator]) -> type[Estimator]:
        for name, default in get_options(*owners).items():
            estimator.__annotations__[name] = Any
            setattr(estimator, name, default)
        return dataclass(eq=False, repr=False, kw_only=True)(estimator)

    return add_fields
