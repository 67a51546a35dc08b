"""Times each feature through C++, the command line and Python."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import itk
import itk_lot
from harness import amyloid_pair, best_time, command, head, native, output_of, show, tool


def time_pair(name: str, first: Path, second: Path) -> None:
    seconds = native("pair", first, second)
    images = [itk.imread(path, itk.F) for path in (first, second)]
    field = itk_lot.transport_map(*images, coverage="all")
    in_python = best_time(lambda: itk_lot.transport_map(*images, coverage="all"))
    show(name, "map", seconds["map"], in_python, command("map", first, second, "--coverage", "all", "-o", "field.nrrd"))
    in_python = best_time(lambda: itk_lot.pushforward(images[0], field))
    show(name, "push", seconds["push"], in_python, command("push", first, "field.nrrd", "-o", "pushed.nrrd"))


def time_cohort(cohort: str) -> None:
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
        "sample-20": (["sample", "model.h5", "-n", 20, "-o", "out"], lambda: model.sample(20)),
        "load": (["info", "model.h5"], lambda: itk_lot.TransportClassifier.load("model.h5")),
        "evaluate": (["evaluate", cohort, "-o", "out"], lambda: study(itk.TransportCrossValidator)),
        "compare": (
            ["compare", cohort, "--by", "label", "-o", "out"],
            lambda: study(itk.TransportGroupComparison, variable="label"),
        ),
    }
    show(cohort, "map", native("pair", *scans[:2])["map"], "", "")
    for feature, (words, work) in features.items():
        show(cohort, feature, seconds[feature], best_time(work), command(*words))
    show(cohort, "embed, on one thread", native("embed", cohort, scans[0], threads=1)["embed"], "", "")


def time_interfaces(data: Path) -> None:
    head("Input", "Feature", "C++, s", "Python, s", "Command line, with files")
    start = "import itk, itk_lot; itk.OptimalTransportMapFilter"
    show("", "start-up", "", best_time(lambda: output_of(sys.executable, "-c", start)), command("--version"))
    time_pair("Faces, 92×112", data / "faces/s03/01.png", data / "faces/s07/02.png")
    time_pair("Sarcoma", *(data / f"pet/sarcoma/STS_0{number}.nii.gz" for number in (20, 21)))
    time_pair("Florbetaben, 2 mm", *amyloid_pair(data, "FBB"))
    for name, options in (
        ("60 slices at 2 mm", ["--slice", "--count", 60]),
        ("24 volumes at 4 mm", ["--voxel-mm", 4, "--count", 24]),
    ):
        tool(data, "make_cohort.py", name, "--seed", 11, *options)
        time_cohort(name)
