"""Spreads a cohort's maps over a Dask cluster.

Before each batch of maps, the filter leaves a job file in the cache for each that it lacks. Workers turn those into
cache entries, and the filter goes on as it would after any earlier run.
"""

import subprocess
import sysconfig
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ._running import TransportError, show_bar, update

JOBS_PER_TASK = 4


def _work(jobs: list[Path]) -> None:
    if not jobs[0].parent.is_dir():
        raise TransportError(f"a worker cannot see {jobs[0].parent}; give a cache on a file system that all share")
    command = [Path(sysconfig.get_path("scripts")) / "itk-lot", "work", "--threads", "1", *jobs]
    finished = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise TransportError(finished.stderr.strip())


def update_on(client: Any, process: Any, title: str) -> None:
    """Updates the filter, with its maps on the client's workers if there is a client."""
    if client is None:
        update(process, title)
        return
    with ExitStack() as cleanup:
        # Workers may start in another folder.
        cache = Path(process.GetOption("cache") or cleanup.enter_context(tempfile.TemporaryDirectory())).resolve()

        def spread() -> None:
            jobs = sorted(cache.glob("*.job"))
            batches = [jobs[first : first + JOBS_PER_TASK] for first in range(0, len(jobs), JOBS_PER_TASK)]
            for future in show_bar(client.map(_work, batches, pure=False), "Waiting for workers"):
                if process.GetAbortGenerateData():
                    return
                future.result()

        process.SetOption("cache", str(cache))
        process.DelegateMapsOn()
        update(process, title, spread)
