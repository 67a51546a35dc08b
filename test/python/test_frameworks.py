"""Augmentation in the real PyTorch, MONAI and TorchIO. They are large, so this runs only where they are installed."""

import numpy as np
import pytest
from itk_lot import RandomTransport, SyntheticDataset, TransportError, TransportMFA

torch = pytest.importorskip("torch")
monai = pytest.importorskip("monai")
torchio = pytest.importorskip("torchio")
SPACING = (2.0, 3.0, 4.0)
AFFINE = np.diag([*SPACING, 1])


@pytest.fixture
def volumes(blob):
    random = np.random.default_rng(0)
    return np.stack([blob((16, 14, 12), random.normal((8, 7, 6)), random.normal(2, 0.2, 3)) for _ in range(8)])


@pytest.fixture
def model(volumes):
    """A file does not know the spacing of the arrays that it will be given."""
    TransportMFA(spacing=SPACING).fit(volumes).save("model.h5")
    return "model.h5"


@pytest.fixture
def pair(volumes):
    """A crop, whose spacing only an affine can tell."""
    image = volumes[:1, 1:]
    return image, (image > 0.5).astype(np.uint8)


def test_plain_tensors(model, pair):
    expected = RandomTransport(model, spacing=SPACING)(*pair)
    for varied, right in zip(RandomTransport(model, spacing=SPACING)(*map(torch.tensor, pair)), expected, strict=True):
        torch.testing.assert_close(varied, torch.tensor(right), rtol=0, atol=0)


def test_monai(model, pair):
    item = {key: monai.data.MetaTensor(each, AFFINE) for key, each in zip(("image", "label"), pair, strict=True)}
    dataset = monai.data.CacheDataset([item], monai.transforms.Compose([RandomTransport(model)]), progress=False)
    first = dataset[0]
    for key, right in zip(item, RandomTransport(model, spacing=SPACING)(*pair), strict=True):
        np.testing.assert_array_equal(first[key].numpy(), right, strict=True)
        np.testing.assert_array_equal(first[key].affine, AFFINE)
    assert not torch.equal(dataset[0]["image"], first["image"])


def test_torchio(model, pair):
    scan, lesion = torchio.ScalarImage(tensor=pair[0], affine=AFFINE), torchio.LabelMap(tensor=pair[1], affine=AFFINE)
    subject = torchio.Subject(scan=scan, lesion=lesion, age=70)
    varied = torchio.SubjectsDataset([subject], torchio.Compose([RandomTransport(model)]))[0]
    for image, right in zip(
        (varied.scan, varied["lesion"]), RandomTransport(model, spacing=SPACING)(*pair), strict=True
    ):
        np.testing.assert_array_equal(image.numpy(), right, strict=True)
    assert varied.age == 70
    assert not torch.equal(RandomTransport(model)(subject).scan.data, subject.scan.data)
    subject.add_image(torchio.LabelMap(tensor=pair[1]), "elsewhere")
    with pytest.raises(TransportError, match="different grids"):
        RandomTransport(model)(subject)


def test_torchio_in_2d(bars):
    model = TransportMFA().fit(bars[0])
    varied = RandomTransport(model)(torchio.ScalarImage(tensor=bars[0][:1, ..., None]))
    np.testing.assert_array_equal(varied.numpy()[0, ..., 0], RandomTransport(model)(bars[0][0]))


def draw_epochs(dataset, **options):
    loader = torch.utils.data.DataLoader(dataset, **options)
    return [np.asarray(item["image"]).tobytes() for _ in range(2) for item in loader]


@pytest.mark.parametrize(
    "options",
    [{}, {"num_workers": 2}, {"num_workers": 2, "persistent_workers": True, "multiprocessing_context": "spawn"}],
)
def test_no_worker_or_epoch_repeats_an_image(model, volumes, options):
    varied = monai.data.Dataset([{"image": volumes[0]}] * 4, RandomTransport(model))
    both = torch.utils.data.ConcatDataset([varied, SyntheticDataset(model, 4, keys=("image", "label"))])
    assert len(set(draw_epochs(both, **options))) == 16


def draw_as_rank(rank, store, dataset, queue):
    torch.distributed.init_process_group("gloo", f"file://{store}", rank=rank, world_size=2)
    torch.manual_seed(0)
    sampler = torch.utils.data.DistributedSampler(dataset, shuffle=False)
    queue.put(draw_epochs(dataset, sampler=sampler, num_workers=1, multiprocessing_context="fork"))


def test_ranks_with_one_seed_draw_different_images(model, volumes, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    varied = monai.data.Dataset([{"image": volumes[0]}] * 2, RandomTransport(model))
    both = torch.utils.data.ConcatDataset([varied, SyntheticDataset(model, 2, keys=("image", "label"))])
    queue = torch.multiprocessing.get_context("spawn").Queue()
    ranks = torch.multiprocessing.spawn(draw_as_rank, (tmp_path / "store", both, queue), 2, join=False)
    assert len({image for _ in range(2) for image in queue.get(timeout=300)}) == 8
    ranks.join()
