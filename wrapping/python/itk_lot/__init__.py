"""Linear optimal transport for 2D and 3D images, with a scikit-learn interface.

This is a thin layer over the classes that the module adds to ``itk``, and holds no numerics of its own.
"""

from ._running import TransportError
from .dataset import SyntheticDataset
from .embedding import LOTEmbedding
from .models import AtypicalImageWarning, TransportClassifier, TransportMFA
from .transport import barycenter, distance, pushforward, transport_map

__all__ = [
    "AtypicalImageWarning",
    "LOTEmbedding",
    "SyntheticDataset",
    "TransportClassifier",
    "TransportError",
    "TransportMFA",
    "barycenter",
    "distance",
    "pushforward",
    "transport_map",
]
