"""How the smooth solver stands up to contrast and size, and how near its kernel is to the processor's limits."""

import itertools
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from harness import amyloid_pair, command, head, native, show, solve, voxels, write_like


def count_evaluations(data: Path) -> None:
    head("Input", "Pairs", "Median evaluations", "Most", "With growth, median", "Most")
    random = np.random.default_rng(6)
    volumes = amyloid_pair(data, "FBB", 4)
    slices = [data / f"pet/slices/{kind}.nrrd" for kind in ("FBP_neg", "FBP_pos")]

    def add_noise(path: Path, name: str) -> Path:
        values = voxels(path)
        return write_like(random.poisson(5 * values / values.max()), path, name)

    def add_spot(path: Path, name: str) -> Path:
        values = voxels(path)
        tissue = values > values.mean()
        offsets = np.indices(values.shape).T - random.choice(np.argwhere(tissue))
        spot = np.exp(-((offsets**2).sum(-1).T) / (2 * random.uniform(0.7, 3) ** 2))
        return write_like(values + 1000 * values[tissue].mean() * spot, path, name)

    def report(name: str, pairs: Iterable[tuple[Path, Path]], align: str = "none") -> None:
        settings = (("--reach", "none"), ("--reach", "auto", "--align", align))
        counts = np.array(
            [[solve(*pair, "--coverage", "all", *each, runs=1)["evaluations"] for each in settings] for pair in pairs]
        )
        show(
            name, len(counts), *(each for column in counts.T for each in (float(np.median(column)), int(column.max())))
        )

    # Unless they are centred, most of these lie out of each other's reach, which leaves nothing to solve.
    report("Unmasked sarcoma", itertools.pairwise(sorted(data.glob("pet/sarcoma/STS_???.nii.gz"))), "centre")
    for kind, (first, second) in (("slices", slices), ("volumes", volumes)):
        noisy = ((add_noise(first, "a.nrrd"), add_noise(second, "b.nrrd")) for _ in range(10))
        report(f"Amyloid {kind}, at most 5 counts a voxel", noisy)
        report(f"Amyloid {kind}, to a hot spot", ((first, add_spot(second, "b.nrrd")) for _ in range(10)))
        report(f"Amyloid {kind}, from a hot spot", ((add_spot(first, "a.nrrd"), second) for _ in range(10)))
        between = ((add_spot(first, "a.nrrd"), add_spot(second, "b.nrrd")) for _ in range(10))
        report(f"Amyloid {kind}, between two hot spots", between)


def time_scaling(data: Path) -> None:
    head("Florbetaben at", "Voxels", "Solve, s", "Over the last", "Command line", "Bytes a voxel", "With growth, s")
    last = None
    for spacing in (4, 2, 1):
        pair = amyloid_pair(data, "FBB", spacing)
        seconds, usage, count = (
            solve(*pair)["solve_seconds"],
            command("map", *pair, "-o", "f.nrrd"),
            voxels(pair[0]).size,
        )
        growing = solve(*pair, "--reach", "auto")["solve_seconds"]
        show(f"{spacing} mm", count, seconds, seconds / last if last else "", usage, usage.peak_bytes / count, growing)
        last = seconds


def time_limits(data: Path) -> None:
    count_evaluations(data)
    time_scaling(data)
    head("For each voxel of a volume, on one thread", "Nanoseconds")
    for name, seconds in native().items():
        show(name, 1e9 * seconds)
