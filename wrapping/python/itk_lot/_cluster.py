"""Spreads a cohort's maps over a Dask cluster.

Before each batch of maps, the filter leaves a job file in the cache for each that it lacks. Workers turn those into
cache entries, and the filter goes on as it would after any earlier run.
"""

import os
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import itk

from ._running import FilePath, TransportError, command, show_bar, update

JOBS_PER_TASK = 4


@command({})
def work(jobs: Iterable[FilePath]) -> None:
    """Computes the maps that another process has asked for with these ``.job`` files. Other threads run meanwhile."""
    worker = itk.TransportMapWorker.New()
    for job in jobs:
        if not (cache := Path(job).parent).is_dir():
            raise TransportError(f"a worker cannot see {cache}; give a cache on a file system that all share")
        worker.AddJob(os.fspath(job))
    worker.UpdateConcurrently()


def update_on(client: Any, process: Any, title: str) -> Any:
    """Updates and returns the filter, with its maps on the client's workers if there is a client."""
    if client is None:
        return update(process, title)
    with ExitStack() as cleanup:
        # Workers may start in another folder.
        cache = Path(process.GetOption("cache") or cleanup.enter_context(tempfile.TemporaryDirectory())).resolve()

        def spread() -> None:
            jobs = sorted(cache.glob("*.job"))
            batches = [jobs[first : first + JOBS_PER_TASK] for first in range(0, len(jobs), JOBS_PER_TASK)]
            for future in show_bar(client.map(work, batches, threads=1, pure=False), "Waiting for workers"):
                if process.GetAbortGenerateData():
                    return
                future.result()

        process.SetOption("cache", str(cache))
        process.DelegateMapsOn()
        return update(process, title, spread)
