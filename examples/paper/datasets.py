"""The public image sets, and their splits."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from command import Array, Images, read_rows
from sklearn.model_selection import RepeatedStratifiedKFold

Split = tuple[Images, Images]


def read_digits(data: Path, part: str) -> tuple[Array, Array]:
    pixels = gzip.decompress((data / f"mnist/{part}-images-idx3-ubyte.gz").read_bytes())
    labels = gzip.decompress((data / f"mnist/{part}-labels-idx1-ubyte.gz").read_bytes())
    return np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, 28, 28), np.frombuffer(labels, np.uint8, offset=8)


def save(pixels: Array, labels: Array, folder: Path) -> Images:
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number}.nrrd" for number in range(len(pixels))]
    for path, image in zip(paths, pixels, strict=True):
        sitk.WriteImage(sitk.GetImageFromArray(image), path)
    return Images(pixels.astype(np.float32), labels.astype(str), np.array(paths))


def digit_draws(data: Path, scratch: Path, per_class: int, draws: int) -> Iterator[Split]:
    """Random training sets, each with all 10,000 test digits."""
    pixels, labels = read_digits(data, "train")
    test = save(*read_digits(data, "t10k"), scratch / "test-digits")
    for draw in range(draws):
        random = np.random.default_rng([per_class, draw])
        rows = np.concatenate([random.choice(np.flatnonzero(labels == digit), per_class, False) for digit in range(10)])
        yield save(pixels[rows], labels[rows], scratch / f"digits-{per_class}-{draw}"), test


def folds(images: Images, repeats: int) -> Iterator[Split]:
    splitter = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=2018)
    for training, test in splitter.split(images.pixels, images.labels):
        yield images[training], images[test]


def nuclei(folder: Path) -> Images:
    paths = sorted(folder.glob("*/*.*"))
    return Images.from_files(paths, [path.parent.name for path in paths])


def breast(folder: Path) -> Split:
    images = Images.from_folder(folder)
    splits = np.array([row["split"] for row in read_rows(folder / "cohort.csv")])
    return images[splits == "train"], images[splits == "test"]


def faces(data: Path) -> Images:
    """Unlabelled, as in the paper."""
    paths = sorted(data.glob("faces/*/*.png"))
    return Images.from_files(paths, [""] * len(paths))


def euclidean_samples(pixels: Array, count: int, components: int, random: np.random.Generator) -> Array:
    """Samples of PCA on the pixels."""
    flat = pixels.reshape(len(pixels), -1)
    _, spreads, axes = np.linalg.svd((flat - flat.mean(0)) / np.sqrt(len(flat)), full_matrices=False)
    kept = min(components, len(flat) - 1)
    samples: Array = flat.mean(0) + random.normal(size=(count, kept)) * spreads[:kept] @ axes[:kept]
    return samples.reshape(count, *pixels.shape[1:]).astype(np.float32)
