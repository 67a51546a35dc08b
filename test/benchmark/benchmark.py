"""Times each feature through C++, the command line and Python, and the solvers beside their peers."""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import itk
import itk_lot
import numpy as np
import peers
import SimpleITK as sitk
from peers import Array, best_time

BUILD = Path(__file__).resolve().parents[2] / "build"


def output_of(*words: object, threads: int = 0) -> str:
    environment = os.environ | ({"ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS": str(threads)} if threads else {})
    return subprocess.run([str(w) for w in words], check=True, capture_output=True, text=True, env=environment).stdout


def native(*words: object, threads: int = 0) -> dict[str, float]:
    lines = output_of(BUILD / "test/Benchmark", *words, threads=threads).splitlines()
    return {name: float(seconds) for name, seconds in map(str.split, lines)}


def command(*words: object) -> tuple[float, str]:
    """Its seconds, and a cell that shows them with its peak memory."""

    def run() -> None:
        shutil.rmtree("out", ignore_errors=True)
        output_of("/usr/bin/time", "-f", "%M", "-o", "peak", BUILD / "bin/itk-lot", *words)

    seconds = best_time(run)
    return seconds, f"{seconds:.3g} s, {int(Path('peak').read_text()) / 1000:.0f} MB"


def solve(*words: object) -> Any:
    runs = [json.loads(output_of(BUILD / "bin/itk-lot", "map", *words, "-o", "field.nrrd", "--json")) for _ in range(3)]
    return min(runs, key=lambda run: run["solve_seconds"])


def show(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def head(*cells: str) -> None:
    print()
    show(*cells)
    show(*["---"] * len(cells))


def voxels(path: Path) -> Array:
    return np.asarray(sitk.GetArrayFromImage(sitk.ReadImage(path)), np.float32)


def time_pair(name: str, first: Path, second: Path) -> None:
    seconds = native("pair", first, second)
    images = [itk.imread(path, itk.F) for path in (first, second)]
    field = itk_lot.transport_map(*images)
    in_python = best_time(lambda: itk_lot.transport_map(*images))
    show(name, "map", seconds["map"], command("map", first, second, "-o", "field.nrrd")[1], in_python)
    in_python = best_time(lambda: itk_lot.pushforward(images[0], field))
    show(name, "push", seconds["push"], command("push", first, "field.nrrd", "-o", "pushed.nrrd")[1], in_python)


def time_cohort(name: str, cohort: str) -> None:
    command("fit", cohort, "-o", "model.h5")
    model = itk_lot.TransportClassifier.load("model.h5")
    scans = sorted(Path(cohort).glob("*.nii.gz"))
    seconds = native("model", cohort, "model.h5") | native("embed", cohort, scans[0])
    images = [itk.imread(path) for path in scans]
    embedding = itk_lot.LOTEmbedding(template=images[0]).fit(images)

    def study(kind: Any, **options: str) -> None:
        rows = itk.TransportCohort.New()
        rows.Read(cohort)
        kind.New(cohort=rows, **options).Update()

    features: dict[str, tuple[list[object], Callable[[], object]]] = {
        "embed": (["embed", cohort, "--template", scans[0], "-o", "out"], lambda: embedding.transform(images)),
        "fit": (["fit", cohort, "-o", "model.h5"], lambda: itk_lot.TransportClassifier().fit(cohort)),
        "classify": (["classify", "model.h5", cohort, "-o", "out.csv"], lambda: model.predict_proba(cohort)),
        "sample": (["sample", "model.h5", "-n", 20, "-o", "out"], lambda: model.sample(20)),
        "load": (["info", "model.h5"], lambda: itk_lot.TransportClassifier.load("model.h5")),
        "evaluate": (["evaluate", cohort, "-o", "out"], lambda: study(itk.TransportCrossValidator)),
        "compare": (
            ["compare", cohort, "--by", "label", "-o", "out"],
            lambda: study(itk.TransportGroupComparison, variable="label"),
        ),
    }
    for feature, (words, work) in features.items():
        show(name, feature, seconds[feature], command(*words)[1], best_time(work))
    one_thread = native("embed", cohort, scans[0], threads=1)["embed"]
    show(name, "embed, on one thread", one_thread, "", "")


def time_interfaces(data: Path) -> None:
    head("Input", "Feature", "C++, s", "Command line, with files", "Python, s")
    start = "import itk, itk_lot; itk.OptimalTransportMapFilter"
    show("", "start-up", "", command("--version")[1], best_time(lambda: output_of(sys.executable, "-c", start)))
    time_pair("Faces, 92 x 112", data / "faces/s03/01.png", data / "faces/s07/02.png")
    time_pair("Florbetaben, 2 mm", data / "pet/amyloid/FBB_neg.nii.gz", data / "pet/amyloid/FBB_pos.nii.gz")
    for name, options in (
        ("60 simulated slices, 2 mm", ["--slice", "--count", 60]),
        ("24 simulated volumes, 4 mm", ["--voxel-mm", 4, "--count", 24]),
    ):
        output_of(sys.executable, "-B", data.parent / "tools/make_cohort.py", name, "--seed", 11, *options)
        time_cohort(name, name)


def time_peers(data: Path) -> None:
    head("Input", "Ours, s", "Round trip", "Peer", "Its seconds", "Its round trip", "Ratio")

    def round_trip(*pair: Path) -> float:
        verdict = output_of(sys.executable, "-B", data.parent / "tools/check_map.py", *pair, "field.nrrd")
        return float(json.loads(verdict)["round_trip"])

    amyloid = [data / f"pet/amyloid/FBP_{kind}.nii.gz" for kind in ("neg", "pos")]
    slices = [data / f"pet/slices/{kind}.nrrd" for kind in ("5HT2a", "GABAa")]
    for name, pair in (("Receptor slices", slices), ("Amyloid, 2 mm", amyloid)):
        ours, error = solve(*pair)["solve_seconds"], round_trip(*pair)
        reference = output_of(sys.executable, "-B", data.parent / "tools/reference_map.py", *pair, "field.nrrd")
        theirs = json.loads(reference)["solve_seconds"]
        show(name, ours, error, "NumPy reference", theirs, round_trip(*pair), theirs / ours)
    theirs = peers.ott_iteration_seconds(*map(voxels, amyloid))
    show("Amyloid, 2 mm", ours, error, "OTT-JAX, one iteration", theirs, "", theirs / ours)

    packed = gzip.decompress((data / "mnist/t10k-images-idx3-ubyte.gz").read_bytes())
    digits = np.frombuffer(packed, np.uint8, offset=16).reshape(-1, 28, 28)[:1000].astype(np.float32)
    Path("digits").mkdir()
    for path, image in [
        ("mean.nrrd", digits.mean(0)),
        *((f"digits/{n}.nrrd", digit) for n, digit in enumerate(digits)),
    ]:
        sitk.WriteImage(sitk.GetImageFromArray(image), path)
    ours = native("embed", "digits", "mean.nrrd", threads=1)["embed"] / len(digits)
    theirs = peers.pot_seconds(digits.mean(0), list(digits[:100]))
    show("Mean digit to digit, one core", ours, "", "POT emd", theirs, "", theirs / ours)
    embedding = itk_lot.LOTEmbedding(template=digits.mean(0)).fit(digits)
    ours, theirs = native("embed", "digits", "mean.nrrd")["embed"], best_time(lambda: embedding.transform(digits))
    show("1,000 digits, all cores", ours, "", "our Python", theirs, "", theirs / ours)
    pair = [data / f"dotmark/ClassicImages/64_100{number}.nrrd" for number in (1, 2)]
    ours = solve(*pair, "--solver", "exact", "--threads", 1)["solve_seconds"]
    theirs = peers.pot_seconds(voxels(pair[0]), [voxels(pair[1])])
    show("DOTmark, 64 x 64, exact, one core", ours, "", "POT emd", theirs, "", theirs / ours)


def time_scaling(data: Path) -> None:
    head("Amyloid pair at", "Voxels", "Seconds", "Evaluations", "Command line")
    for spacing in (4, 2, 1):
        for kind in ("neg", "pos"):
            image = sitk.ReadImage(data / f"pet/amyloid/FBB_{kind}.nii.gz", sitk.sitkFloat32)
            size = [2 * side // spacing for side in image.GetSize()]
            image = sitk.Resample(
                image,
                size,
                outputOrigin=image.GetOrigin(),
                outputSpacing=[spacing] * 3,
                outputDirection=image.GetDirection(),
            )
            sitk.WriteImage(image, f"{kind}.nrrd")
        summary = solve("neg.nrrd", "pos.nrrd")
        cell = command("map", "neg.nrrd", "pos.nrrd", "-o", "field.nrrd")[1]
        show(f"{spacing} mm", image.GetNumberOfPixels(), summary["solve_seconds"], summary["evaluations"], cell)
    head("Kernel, on one thread", "Seconds")
    for name, seconds in native().items():
        show(name, seconds)


def main() -> None:
    parts = {"peers": time_peers, "interfaces": time_interfaces, "scaling": time_scaling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public images, with the tools in ../tools")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    if arguments.data is None:
        print("Skipped: give the folder of public images.")
        return
    data = arguments.data.resolve()
    warnings.simplefilter("ignore", itk_lot.AtypicalImageWarning)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in [arguments.only] if arguments.only else parts:
            parts[name](data)


if __name__ == "__main__":
    main()
