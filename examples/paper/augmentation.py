"""Table 2: a small CNN, trained with each kind of augmentation."""

import numpy as np
import torch
from command import Array, Command, Images
from datasets import euclidean_samples
from torch import nn
from torch.nn import functional

STEPS = 400
BATCH = 32
# Jitter is fresh at each step. So many stored variations come near to that.
VARIATIONS = 6000


def to_tensor(pixels: Array, scale: float) -> torch.Tensor:
    """At most 32 pixels on a side."""
    images = torch.from_numpy(pixels / scale).float().unsqueeze(1)
    return functional.adaptive_avg_pool2d(images, (min(32, pixels.shape[1]), min(32, pixels.shape[2])))


def jitter(images: torch.Tensor) -> torch.Tensor:
    """Turns, shears and shifts each by up to 0.2 radians, 0.2, and 7% of its side."""
    turn, shear, right, down = 2 * torch.rand(4, len(images)) - 1
    cos, sin = torch.cos(0.2 * turn), torch.sin(0.2 * turn)
    maps = torch.stack([cos, 0.2 * shear - sin, 0.14 * right, sin, cos, 0.14 * down], 1).view(-1, 2, 3)
    grid = functional.affine_grid(maps, list(images.shape), align_corners=False)
    return functional.grid_sample(images, grid, align_corners=False)


def train_and_test(pixels: Array, labels: Array, test: Images, jitters: bool, seed: int) -> float:
    torch.manual_seed(seed)
    classes, numbers = np.unique(labels, return_inverse=True)
    scale = float(np.quantile(pixels, 0.999))
    images, targets = to_tensor(pixels, scale), torch.from_numpy(numbers)
    network = nn.Sequential(
        *(nn.Conv2d(1, 16, 5), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(16, 32, 5), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Flatten(), nn.LazyLinear(100), nn.ReLU(), nn.Linear(100, len(classes))),
    )
    network(images[:1])
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=STEPS)
    for rows in torch.randint(len(images), (STEPS, BATCH)):
        optimiser.zero_grad()
        functional.cross_entropy(network(jitter(images[rows]) if jitters else images[rows]), targets[rows]).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        predicted = torch.cat([network(part).argmax(1) for part in to_tensor(test.pixels, scale).split(250)])
    return 100 * float(np.mean(classes[predicted.numpy()] == test.labels))


def compare(command: Command, training: Images, test: Images, count: int, seed: int) -> dict[str, float]:
    """Accuracies in percent, with this many samples added."""
    model = command.fit(training)
    ours = command.sample(model, count, "--seed", seed)
    plain = command.sample(model, count, "--seed", seed, "--draw", "gaussian")
    varied = command.vary(model, training, VARIATIONS // len(training.labels), "--seed", seed)
    random = np.random.default_rng(seed)
    classes = np.unique(training.labels)
    each = count // len(classes)
    linear = [euclidean_samples(training.pixels[training.labels == label], each, 20, random) for label in classes]

    def train(*added: tuple[Array, Array], jitters: bool = False) -> float:
        pixels, labels = (np.concatenate(each) for each in zip((training.pixels, training.labels), *added, strict=True))
        return train_and_test(pixels, labels, test, jitters, seed)

    return {
        "no augmentation": train(),
        "jitter": train(jitters=True),
        "PCA samples": train((np.concatenate(linear), np.repeat(classes, each))),
        "the paper's Gaussian samples": train((plain.pixels, plain.labels)),
        "our samples": train((ours.pixels, ours.labels)),
        "variations": train((varied.pixels, varied.labels)),
    }
