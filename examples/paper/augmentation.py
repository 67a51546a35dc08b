"""Table 2: a small CNN, trained with each kind of augmentation."""

import numpy as np
import torch
from command import Array, Command, Images
from datasets import euclidean_samples
from torch import nn
from torch.nn import functional

STEPS = 400
BATCH = 32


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
    ours = command.sample(command.fit(training, "--rule", "shared"), count, "--seed", seed)
    random = np.random.default_rng(seed)
    classes = np.unique(training.labels)
    each = count // len(classes)
    linear = [euclidean_samples(training.pixels[training.labels == label], each, 20, random) for label in classes]

    real = (training.pixels, training.labels)
    with_pca = (np.concatenate([real[0], *linear]), np.concatenate([real[1], np.repeat(classes, each)]))
    with_ours = (np.concatenate([real[0], ours.pixels]), np.concatenate([real[1], ours.labels]))
    return {
        "no augmentation": train_and_test(*real, test, False, seed),
        "jitter": train_and_test(*real, test, True, seed),
        "PCA samples": train_and_test(*with_pca, test, False, seed),
        "our samples": train_and_test(*with_ours, test, False, seed),
        "our samples and jitter": train_and_test(*with_ours, test, True, seed),
    }
