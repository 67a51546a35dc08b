"""Linear optimal transport for 2D and 3D images, with a scikit-learn interface.

This is a thin layer over the classes that the module adds to ``itk``, and holds no numerics of its own.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._cluster import work as work
    from ._running import AtypicalImageWarning as AtypicalImageWarning
    from ._running import TransportError as TransportError
    from .augmentation import RandomTransport as RandomTransport
    from .cohorts import Embedding as Embedding
    from .cohorts import barycenter as barycenter
    from .cohorts import embed as embed
    from .dataset import SyntheticDataset as SyntheticDataset
    from .deviation import Deviation as Deviation
    from .deviation import Deviations as Deviations
    from .embedding import LOTEmbedding as LOTEmbedding
    from .follow_up import Change as Change
    from .follow_up import change as change
    from .models import Explanation as Explanation
    from .models import TransportClassifier as TransportClassifier
    from .models import TransportMFA as TransportMFA
    from .models import TransportRegressor as TransportRegressor
    from .preparation import Prepared as Prepared
    from .preparation import prepare as prepare
    from .preparation import to_native as to_native
    from .reports import Report as Report
    from .simulation import demo as demo
    from .studies import Comparison as Comparison
    from .studies import Evaluation as Evaluation
    from .studies import compare as compare
    from .studies import evaluate as evaluate
    from .transport import UnbalancedMap as UnbalancedMap
    from .transport import distance as distance
    from .transport import geodesic as geodesic
    from .transport import map_summary as map_summary
    from .transport import pushforward as pushforward
    from .transport import transport_map as transport_map
    from .transport import unbalanced_map as unbalanced_map

_NAMES_BY_MODULE = {
    "._cluster": ["work"],
    "._running": ["AtypicalImageWarning", "TransportError"],
    ".augmentation": ["RandomTransport"],
    ".cohorts": ["Embedding", "barycenter", "embed"],
    ".dataset": ["SyntheticDataset"],
    ".deviation": ["Deviation", "Deviations"],
    ".embedding": ["LOTEmbedding"],
    ".follow_up": ["Change", "change"],
    ".models": ["Explanation", "TransportClassifier", "TransportMFA", "TransportRegressor"],
    ".preparation": ["Prepared", "prepare", "to_native"],
    ".reports": ["Report"],
    ".simulation": ["demo"],
    ".studies": ["Comparison", "Evaluation", "compare", "evaluate"],
    ".transport": [
        "UnbalancedMap",
        "distance",
        "geodesic",
        "map_summary",
        "pushforward",
        "transport_map",
        "unbalanced_map",
    ],
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, since ITK, pandas and scikit-learn each take up to a second to load."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_MODULES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
