"""Linear optimal transport for 2D and 3D images, with a scikit-learn interface.

This is a thin layer over the classes that the module adds to ``itk``, and holds no numerics of its own.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._running import AtypicalImageWarning, TransportError
from .deviation import Deviation
from .follow_up import Change, change
from .preparation import prepare, to_native
from .transport import UnbalancedMap, barycenter, distance, pushforward, transport_map, unbalanced_map

if TYPE_CHECKING:
    from .dataset import SyntheticDataset
    from .embedding import LOTEmbedding
    from .models import TransportClassifier, TransportMFA, TransportRegressor

__all__ = [
    "AtypicalImageWarning",
    "Change",
    "Deviation",
    "LOTEmbedding",
    "SyntheticDataset",
    "TransportClassifier",
    "TransportError",
    "TransportMFA",
    "TransportRegressor",
    "UnbalancedMap",
    "barycenter",
    "change",
    "distance",
    "prepare",
    "pushforward",
    "to_native",
    "transport_map",
    "unbalanced_map",
]


def __getattr__(name: str) -> Any:
    """The estimators are imported on first use, since scikit-learn takes a second to load."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"SyntheticDataset": ".dataset", "LOTEmbedding": ".embedding"}.get(name, ".models")
    return getattr(import_module(module, __name__), name)


def __dir__() -> list[str]:
    return __all__
