"""Tells apart the processes of a PyTorch run, without importing PyTorch."""

import os
import sys


def get_worker_seed() -> int:
    """PyTorch's seed for this worker, which is new each time that workers start. It is zero outside one."""
    data = sys.modules.get("torch.utils.data")
    worker = data.get_worker_info() if data else None
    return 0 if worker is None else int(worker.seed)


class Rank:
    """A process's rank in a distributed run. A spawned worker is in no group, so a pickle carries its parent's."""

    def __init__(self, inherited: int | None = None) -> None:
        self._inherited = inherited

    def _find_in_group(self) -> int | None:
        group = sys.modules.get("torch.distributed")
        return int(group.get_rank()) if group and group.is_available() and group.is_initialized() else self._inherited

    def get(self) -> int:
        rank = self._find_in_group()
        return int(os.environ.get("RANK", 0)) if rank is None else rank

    def __reduce__(self) -> tuple[type["Rank"], tuple[int | None]]:
        return type(self), (self._find_in_group(),)
