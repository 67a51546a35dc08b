"""Times each feature through C++, the command line and Python."""

import resource
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import itk
import itk_lot
from harness import BUILD, amyloid_pair, best_time, command, head, native, output_of, show, tool
from itk_lot import TransportClassifier

Work = Callable[[], object]
ROUNDS = 7


def measure_processor_time(work: Work) -> float:
    """That of all threads, and of the programs that the work runs. Other users of the machine hardly affect it."""

    def count() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    shutil.rmtree("out", ignore_errors=True)
    start = count()
    work()
    return count() - start


def show_row(
    name: str, feature: str, in_cpp: object, in_memory: Work, with_files: Work, words: Sequence[object]
) -> None:
    """``with_files`` reads and writes all that the command does. The two take turns, and each keeps its best time."""
    rivals = with_files, lambda: output_of(BUILD / "bin/itk-lot", *words)
    ours, theirs = map(
        min, zip(*([measure_processor_time(each) for each in rivals] for _ in range(ROUNDS)), strict=True)
    )
    show(name, feature, in_cpp, best_time(in_memory), command(*words), ours / theirs)


def time_pair(name: str, first: Path, second: Path) -> None:
    seconds = native("pair", first, second)
    images = [itk.imread(path, itk.F) for path in (first, second)]
    field = itk_lot.transport_map(*images, coverage="all")
    show_row(
        name,
        "map",
        seconds["map"],
        lambda: itk_lot.transport_map(*images, coverage="all"),
        lambda: itk_lot.transport_map(first, second, "field.nrrd", coverage="all"),
        ["map", first, second, "--coverage", "all", "-o", "field.nrrd"],
    )
    show_row(
        name,
        "push",
        seconds["push"],
        lambda: itk_lot.pushforward(images[0], field),
        lambda: itk.imwrite(itk_lot.pushforward(first, "field.nrrd"), "pushed.nrrd"),
        ["push", first, "field.nrrd", "-o", "pushed.nrrd"],
    )


def time_cohort(cohort: str) -> None:
    command("fit", cohort, "-o", "model.h5")
    model = TransportClassifier.load("model.h5")
    scans = sorted(Path(cohort).glob("*.nii.gz"))
    seconds = native("model", cohort, "model.h5") | native("embed", cohort, scans[0])
    images = [itk.imread(path) for path in scans]
    embedding = itk_lot.LOTEmbedding(template=images[0]).fit(images)

    features: dict[str, tuple[Work, Work, list[object]]] = {
        "embed": (
            lambda: embedding.transform(images),
            lambda: itk_lot.embed(cohort, "out", template=scans[0]),
            ["embed", cohort, "--template", scans[0], "-o", "out"],
        ),
        "fit": (
            lambda: TransportClassifier().fit(cohort),
            lambda: TransportClassifier().fit(cohort).save("model.h5"),
            ["fit", cohort, "-o", "model.h5"],
        ),
        "classify": (
            lambda: model.predict_proba(cohort),
            lambda: TransportClassifier.load("model.h5").classify(cohort).to_csv("out.csv"),
            ["classify", "model.h5", cohort, "-o", "out.csv"],
        ),
        "sample-20": (
            lambda: model.sample(20),
            lambda: TransportClassifier.load("model.h5").sample(20, output="out"),
            ["sample", "model.h5", "-n", 20, "-o", "out"],
        ),
        "vary-20": (
            lambda: model.vary(images[0], 20),
            lambda: TransportClassifier.load("model.h5").vary(scans[0], 20, output="out"),
            ["vary", "model.h5", scans[0], "-n", 20, "-o", "out"],
        ),
        "load": (
            lambda: TransportClassifier.load("model.h5"),
            lambda: TransportClassifier.load("model.h5").describe(),
            ["info", "model.h5"],
        ),
        "evaluate": (
            lambda: itk_lot.evaluate(cohort),
            lambda: itk_lot.evaluate(cohort, "out"),
            ["evaluate", cohort, "-o", "out"],
        ),
        "compare": (
            lambda: itk_lot.compare(cohort, by="label"),
            lambda: itk_lot.compare(cohort, "out", by="label"),
            ["compare", cohort, "--by", "label", "-o", "out"],
        ),
    }
    show(cohort, "map", native("pair", *scans[:2])["map"], "", "", "")
    for feature, ways in features.items():
        show_row(cohort, feature, seconds[feature], *ways)
    show(cohort, "embed, on one thread", native("embed", cohort, scans[0], threads=1)["embed"], "", "", "")


def time_interfaces(data: Path) -> None:
    head("Input", "Feature", "C++, s", "Python, s", "Command line, with files", "Python with files, over that")
    start = "from itk_lot import transport_map"
    show("", "start-up", "", best_time(lambda: output_of(sys.executable, "-c", start)), command("--version"), "")
    time_pair("Faces, 92×112", data / "faces/s03/01.png", data / "faces/s07/02.png")
    time_pair("Sarcoma", *(data / f"pet/sarcoma/STS_0{number}.nii.gz" for number in (20, 21)))
    time_pair("Florbetaben, 2 mm", *amyloid_pair(data, "FBB"))
    for name, options in (
        ("60 slices at 2 mm", ["--slice", "--count", 60]),
        ("24 volumes at 4 mm", ["--voxel-mm", 4, "--count", 24]),
    ):
        tool(data, "make_cohort.py", name, "--seed", 11, *options)
        time_cohort(name)
