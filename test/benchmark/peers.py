"""Times the other solvers that PyPI has."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def best_time(work: Callable[[], object]) -> float:
    """The best of the runs that fit in a second."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def pot_seconds(template: Array, targets: list[Array]) -> float:
    """POT's exact solver, for each target, on the pixels that have mass. Making its cost matrix is not counted."""
    import ot

    total = 0.0
    for target in targets:
        costs = ot.dist(np.argwhere(template > 0).astype(float), np.argwhere(target > 0).astype(float))
        masses = [image[image > 0].astype(float) / image[image > 0].sum(dtype=float) for image in (template, target)]
        start = time.perf_counter()
        ot.emd(*masses, costs, numItermax=10**9)
        total += time.perf_counter() - start
    return total / len(targets)


def ott_iteration_seconds(template: Array, target: Array) -> float:
    """One of OTT-JAX's separable Sinkhorn iterations at our epsilon, once compiled."""
    import jax
    from ott.geometry.grid import Grid

    grid = Grid(x=[jax.numpy.arange(side, dtype="float32") for side in template.shape], epsilon=1.0)
    logs = [np.log(image.ravel().clip(1e-20) / image.sum()) for image in (template, target)]

    def iterate(f: Any, g: Any) -> Any:
        g = grid.update_potential(f, g, logs[1], 0, axis=0)
        return grid.update_potential(f, g, logs[0], 0, axis=1)

    compiled, zeros = jax.jit(iterate), jax.numpy.zeros(template.size)
    compiled(zeros, zeros).block_until_ready()
    return best_time(lambda: compiled(zeros, zeros).block_until_ready())
