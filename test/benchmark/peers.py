"""Times our solvers beside those that PyPI has."""

import contextlib
import gzip
import io
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import SimpleITK as sitk
from harness import Array, amyloid_pair, best_time, head, native, show, solve, tool, voxels, write_like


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


def run_pytranskit(template: Path, target: Path) -> float:
    """Its CLOT for slices and its 3D-TBM for volumes. Leaves field.nrrd, and returns the seconds."""
    from pytranskit.optrans.continuous.clot import CLOT
    from pytranskit.TBM3D.multVOT import multVOT

    images = [voxels(path).astype(float) for path in (template, target)]
    start = time.perf_counter()
    if images[0].ndim == 2:
        # It needs a floor, and diverges at its default rate.
        solver = CLOT(lr=1e-5)
        solver.forward(*(image / image.mean() + 0.1 for image in images))
        shifts = solver.displacements_
    else:
        with contextlib.redirect_stdout(io.StringIO()):
            result = multVOT(*images)
        shifts = np.stack([result[name] for name in ("f1", "f2", "f3")]) - np.indices(images[0].shape)
    seconds = time.perf_counter() - start
    grid = sitk.ReadImage(template)
    to_world = np.reshape(grid.GetDirection(), (len(shifts), -1)) * grid.GetSpacing()
    write_like(np.moveaxis(shifts[::-1], 0, -1) @ to_world.T, template, "field.nrrd")
    return seconds


def time_maps(data: Path) -> None:
    def run_reference(*pair: Path) -> float:
        return float(json.loads(tool(data, "reference_map.py", *pair, "field.nrrd"))["solve_seconds"])

    def round_trip(*pair: Path) -> float:
        return float(json.loads(tool(data, "check_map.py", *pair, "field.nrrd"))["round_trip"])

    def compare(name: str, pair: list[Path], peer: str, run: Callable[[Path, Path], float]) -> None:
        ours, error = solve(*pair)["solve_seconds"], round_trip(*pair)
        theirs = run(*pair)
        show(name, ours, error, peer, theirs, round_trip(*pair), theirs / ours)

    slices = [data / f"pet/slices/{kind}.nrrd" for kind in ("5HT2a", "GABAa")]
    amyloid = amyloid_pair(data, "FBP")
    compare("Receptor slices", slices, "NumPy reference", run_reference)
    compare("Receptor slices", slices, "PyTransKit's CLOT", run_pytranskit)
    compare("Amyloid, 4 mm", amyloid_pair(data, "FBP", 4), "PyTransKit's 3D-TBM", run_pytranskit)
    compare("Amyloid, 2 mm", amyloid, "NumPy reference", run_reference)
    ours, theirs = solve(*amyloid)["solve_seconds"], ott_iteration_seconds(*map(voxels, amyloid))
    show("Amyloid, 2 mm", ours, "", "One OTT-JAX iteration", theirs, "", theirs / ours)


def time_beside_pot(data: Path) -> None:
    packed = gzip.decompress((data / "mnist/t10k-images-idx3-ubyte.gz").read_bytes())
    digits = np.frombuffer(packed, np.uint8, offset=16).reshape(-1, 28, 28)[:1000].astype(np.float32)
    Path("digits").mkdir()
    for number, digit in enumerate(digits):
        sitk.WriteImage(sitk.GetImageFromArray(digit), f"digits/{number}.nrrd")
    sitk.WriteImage(sitk.GetImageFromArray(digits.mean(0)), "mean.nrrd")
    ours = native("embed", "digits", "mean.nrrd", threads=1)["embed"] / len(digits)
    theirs = pot_seconds(digits.mean(0), list(digits[:100]))
    show("Mean digit to digit, in a batch, one core", ours, "", "POT's emd", theirs, "", theirs / ours)

    pair = [data / f"dotmark/ClassicImages/64_100{number}.nrrd" for number in (1, 2)]
    ours = solve(*pair, "--solver", "exact", "--threads", 1)["solve_seconds"]
    theirs = pot_seconds(voxels(pair[0]), [voxels(pair[1])])
    show("DOTmark, 64×64, exact, one core", ours, "", "POT's emd", theirs, "", theirs / ours)


def time_peers(data: Path) -> None:
    head("Input", "Ours, s", "Round trip", "Peer", "Its seconds", "Its round trip", "Ratio")
    time_maps(data)
    time_beside_pot(data)
