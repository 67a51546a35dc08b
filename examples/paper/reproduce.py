"""Redoes the figures and tables of Park and Thorpe (CVPR 2018) on public images."""

import argparse
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import augmentation
import classifiers
import datasets
import figures
import numpy as np
from command import Command, Images

DRAWS = 5


def summarise(title: str, results: Iterable[dict[str, float]], per_draw: int = 1) -> str:
    """The mean and standard deviation over draws, each of which may be several folds."""
    runs = list(results)
    lines = [f"### {title}", "", "| | Mean | Standard deviation |", "|---|---|---|"]
    for name in runs[0]:
        draws = np.reshape([run[name] for run in runs], (-1, per_draw)).mean(1)
        lines.append(f"| {name} | {draws.mean():.1f} | {draws.std(ddof=1):.1f} |")
    return "\n".join(lines)


def table_3(command: Command, data: Path, pet: Images) -> Iterator[str]:
    yield "## Table 3: accuracy in percent"
    for per_class, align in ((80, "none"), (80, "moments"), (8, "moments")):
        splits = datasets.digit_draws(data, command.scratch, per_class, DRAWS)
        results = (classifiers.compare(command, *split, align) for split in splits)
        yield summarise(f"MNIST, {per_class} per class, --align {align}", results)
    for name, images, repeats in (("Nuclei", datasets.nuclei(data / "nuclei64"), DRAWS), ("Simulated PET", pet, 1)):
        results = (classifiers.compare(command, *split, "none") for split in datasets.folds(images, repeats))
        yield summarise(f"{name}, five folds, {repeats} times", results, 5 if repeats > 1 else 1)


def table_2(command: Command, data: Path, pet: Images) -> Iterator[str]:
    yield "## Table 2: a CNN's accuracy in percent"
    for title, splits, count in (
        ("MNIST, 8 per class", datasets.digit_draws(data, command.scratch, 8, DRAWS), 900),
        ("Nuclei, five folds", datasets.folds(datasets.nuclei(data / "nuclei64"), 1), 500),
        ("Simulated PET, five folds", datasets.folds(pet, 1), 200),
        ("Breast ultrasound, the official split", [datasets.breast(data / "breast")] * DRAWS, 900),
    ):
        results = (augmentation.compare(command, *split, count, seed) for seed, split in enumerate(splits))
        yield summarise(f"{title}, {count} samples", results)


def draw_figures(command: Command, data: Path, pet: Images, output: Path) -> Iterator[str]:
    digits, _ = next(datasets.digit_draws(data, command.scratch, 80, 1))
    faces = datasets.faces(data)
    figures.eigenvectors(command, digits, output)
    figures.samples(command, "digits", digits, 1, output)
    figures.samples(command, "faces", faces, 20, output)
    figures.samples(command, "simulated-pet", pet, 2, output)
    figures.samples(command, "nuclei", datasets.nuclei(data / "nuclei192"), 1, output)
    yield "## Figures\n\n" + figures.few_faces(command, faces, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public images")
    parser.add_argument("-o", "--output", type=Path, default=Path("build/paper"))
    parser.add_argument("--command", type=Path, default=Path("build/bin/itk-lot"))
    parser.add_argument("--simulator", type=Path, help="the PET simulator (default: DATA/../tools/make_cohort.py)")
    parser.add_argument("--only", choices=["figures", "table-2", "table-3"])
    arguments = parser.parse_args()
    data, output = arguments.data.resolve(), arguments.output
    output.mkdir(parents=True, exist_ok=True)

    with TemporaryDirectory() as folder:
        command = Command(arguments.command.resolve(), Path(folder))
        simulator = arguments.simulator or data.parent / "tools/make_cohort.py"
        subprocess.run([sys.executable, simulator, command.scratch / "pet", "--slice", "--voxel-mm", "1"], check=True)
        pet = Images.from_folder(command.scratch / "pet")
        parts = {
            "figures": draw_figures(command, data, pet, output),
            "table-3": table_3(command, data, pet),
            "table-2": table_2(command, data, pet),
        }
        for name in [arguments.only] if arguments.only else parts:
            with (output / f"{name}.md").open("w", encoding="utf-8") as results:
                for section in parts[name]:
                    print(section, end="\n\n", flush=True)
                    print(section, end="\n\n", file=results)


if __name__ == "__main__":
    main()
