"""Saves small models of simulated scans, with the results and images that every later release must give for them.

Usage: make.py ITK_LOT FOLDER. Run it once for each format version, with the program that writes that version.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import SimpleITK as sitk

PLANE, SLAB, VOLUME = ((16, 14), (1, 1)), ((12, 10, 4), (1, 1, 5)), ((10, 10, 8), (3, 3, 3))
MODELS = {
    "frames": (VOLUME, ["--frames", "mean"]),
    "mask": (PLANE, ["--mask", "region.nrrd"]),
    "numbers": (PLANE, ["--outcome", "score", "--adjust", "age", "site", "--use-total"]),
    "reference-region": (PLANE, ["--reference-region", "region.nrrd"]),
    "rigid": (VOLUME, ["--align", "rigid"]),
    "templates": (PLANE, ["--templates", "2", "--rule", "transport"]),
    "thick-slices": (SLAB, ["--rule", "transport"]),
    "unlabelled": (PLANE, []),
}


def write(voxels, spacing, path):
    image = sitk.GetImageFromArray(voxels.T.astype(np.float32))
    image.SetSpacing(spacing)
    sitk.WriteImage(image, path, useCompression=True)


def simulate(random, shape, elongation):
    axes = np.meshgrid(*[np.linspace(-1, 1, side) for side in shape], indexing="ij")
    widths = np.array([0.38, 0.28, 0.22]) * np.exp(random.normal([elongation, -elongation, 0], 0.08))
    squares = sum(((axis - random.normal(0, 0.06)) / width) ** 2 for axis, width in zip(axes, widths, strict=False))
    return random.uniform(50, 70) * np.exp(-squares / 2) * (1 + 0.4 * np.tanh(3 * axes[0] + 2 * axes[1]))


def make(program, folder, scratch, grid, options):
    def run(*words, cwd=folder):
        subprocess.run([program, *words, "--quiet"], cwd=cwd, check=True, stdout=subprocess.DEVNULL)

    shape, spacing = grid
    random = np.random.default_rng(0)
    has_numbers = "--outcome" in options
    rows = ["path,label,score,age,site"]
    for number in range(20 if has_numbers else 10):
        write(simulate(random, shape, 0.08 * (-1) ** number), spacing, scratch / f"{number}.nrrd")
        label = "" if has_numbers or folder.name == "unlabelled" else ("wide", "tall")[number % 2]
        score = 20 + 8 * (-1) ** number + number % 5
        rows.append(f"{number}.nrrd,{label},{score},{60 + 7 * number % 11},{'ABB'[number % 3]}")
    (scratch / "cohort.csv").write_text("\n".join(rows))
    write(np.indices(shape)[0] > 4, spacing, scratch / "region.nrrd")
    run("fit", "cohort.csv", "-o", folder / "model.h5", "--components", "2", *options, cwd=scratch)

    for number, elongation in enumerate((0.03, -0.03)):
        probe = folder / f"probe-{number}.nrrd"
        write(simulate(random, shape, elongation), spacing, probe)
        if folder.name == "frames":
            write(simulate(random, shape, -5 * elongation), spacing, scratch / "late.nrrd")
            sitk.WriteImage(sitk.JoinSeries([sitk.ReadImage(each) for each in (probe, scratch / "late.nrrd")]), probe)
            probe.with_suffix(".json").write_text('{"FrameDuration": [60, 600]}\n')
    (folder / "probes.csv").write_text("path,age,site\nprobe-0.nrrd,62,A\nprobe-1.nrrd,69,B\n")
    if has_numbers:
        run("predict", "model.h5", "probes.csv", "-o", "predictions.csv")
    else:
        run("classify", "model.h5", "probes.csv", "-o", "posteriors.csv")
    run("deviation", "model.h5", "probes.csv", "-o", scratch / "found", *(["--controls", "wide"] if label else []))
    shutil.copy(scratch / "found" / "deviations.csv", folder)
    run("encode", "model.h5", "probe-0.nrrd", "probe-1.nrrd", "-o", "codes.csv")
    run("decode", "model.h5", "codes.csv", "-o", "decoded", "--format", "nrrd")
    (folder / "decoded" / "cohort.csv").unlink()


if __name__ == "__main__":
    for name, (grid, options) in MODELS.items():
        folder = Path(sys.argv[2], name).resolve()
        folder.mkdir(parents=True)
        with TemporaryDirectory() as scratch:
            make(Path(sys.argv[1]).resolve(), folder, Path(scratch), grid, options)
