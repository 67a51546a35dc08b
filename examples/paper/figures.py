"""Figures 2 to 5."""

from pathlib import Path

import numpy as np
from command import Array, Command, Images, read_image
from datasets import euclidean_samples
from matplotlib.figure import Figure


def sheet(path: Path, rows: dict[str, Array], columns: int = 12) -> None:
    """A titled strip of images for each entry, on the grey scale of the real ones, which come first."""
    top = np.quantile(next(iter(rows.values())), 0.999)
    strips = [
        np.vstack([np.hstack(list(line)) for line in np.split(r, max(1, len(r) // columns))]) for r in rows.values()
    ]
    heights = [12 * len(strip) / strip.shape[1] + 0.35 for strip in strips]
    figure = Figure(figsize=(12, sum(heights)), layout="constrained")
    for axes, title, strip in zip(figure.subplots(len(rows), height_ratios=heights), rows, strips, strict=True):
        axes.imshow(strip, cmap="gray", vmin=0, vmax=top)
        axes.set_title(title, loc="left")
        axes.axis("off")
    figure.savefig(path, dpi=130)


def eigenvectors(command: Command, digits: Images, output: Path) -> None:
    model = command.fit_balanced(digits, "--rule", "shared")
    figure = Figure(figsize=(15, 4.8), layout="constrained")
    for (component, digit), axes in np.ndenumerate(figure.subplots(3, 10)):
        walk = command.run("walk", model, "--plane", digit, "--component", component + 1, "--steps", 2, "--fields")
        template = read_image(walk / f"templates/plane-{digit}.nrrd")
        arrows = (read_image(walk / "fields/sample-0001.nrrd") - read_image(walk / "fields/sample-0000.nrrd")) / 2
        y, x = np.nonzero((template > 0.15 * template.max()) & (np.indices(template.shape) % 2 == 0).all(0))
        axes.imshow(template, cmap="gray_r", vmax=2 * template.max())
        axes.quiver(x, y, *arrows[y, x].T, color="crimson", angles="xy", scale_units="xy", scale=1, width=0.012)
        axes.set(xticks=[], yticks=[], ylabel=f"component {component + 1}" if digit == 0 else "")
    figure.savefig(output / "figure-2-eigenvectors.png", dpi=130)


def samples(command: Command, name: str, images: Images, templates: int, output: Path) -> None:
    """Figure 3, with figure 5 beneath it."""
    random = np.random.default_rng(0)
    ours = command.sample(command.fit(images, "--templates", templates, "--rule", "shared"), 24)
    linear = [euclidean_samples(images.pixels[images.labels == label], 1, 20, random)[0] for label in ours.labels]
    rows = {
        "Real": random.permutation(images.pixels)[:12],
        "Our samples": ours.pixels,
        "Euclidean PPCA": np.stack(linear),
    }
    sheet(output / f"figures-3-and-5-{name}.png", rows)


def few_faces(command: Command, faces: Images, output: Path) -> str:
    """Figure 4. Returns a sentence on how far the samples are from the training faces."""
    real = faces[np.arange(19) * 10]
    drawn = command.sample(command.fit(real), 38).pixels

    def distances(first: Array) -> Array:
        return np.asarray(np.sqrt(((first[:, None] - real.pixels) ** 2).mean((2, 3))))

    nearest = distances(drawn)
    rows = {
        "The 19 training faces": real.pixels,
        "Samples": drawn,
        "Their nearest training faces": real.pixels[nearest.argmin(1)],
    }
    sheet(output / "figure-4-few-faces.png", rows, 19)
    return (
        f"In RMS grey levels, samples from 19 faces lie a median of {np.median(nearest.min(1)):.1f} and at "
        f"least {nearest.min():.1f} from the nearest training face. Those lie a median of "
        f"{np.median(np.sort(distances(real.pixels))[:, 1]):.1f} from one another."
    )
