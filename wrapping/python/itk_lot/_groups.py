"""Finds out when scikit-learn keeps the groups from an estimator."""

import inspect

from sklearn import get_config

WITHHELD_GROUPS = (
    "scikit-learn gave groups only to its splitter, so the fit would take one subject's scans for different people; "
    "call sklearn.set_config(enable_metadata_routing=True), or pass X as a data frame with a subject column"
)


def caller_withholds_groups() -> bool:
    """Returns whether a search or a cross-validation that is running has groups of several images that it keeps.

    Without metadata routing, those tell an estimator nothing of their groups, so only their own arguments can show it.
    """
    frame = None if get_config()["enable_metadata_routing"] else inspect.currentframe()
    while frame is not None:
        if frame.f_globals.get("__name__", "").startswith("sklearn.model_selection."):
            arguments = frame.f_locals
            groups = arguments.get("groups", (arguments.get("params") or {}).get("groups"))
            if groups is not None and len(set(groups)) < len(groups):
                return True
        frame = frame.f_back
    return False
