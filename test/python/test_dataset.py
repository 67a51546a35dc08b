import multiprocessing
import pickle
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from itk_lot import SyntheticDataset, TransportClassifier


@pytest.fixture
def model(bars):
    return TransportClassifier().fit(*bars)


def draw(dataset, indices):
    return [dataset[index][0].tobytes() for index in indices]


def become_worker(monkeypatch, seed):
    loader = SimpleNamespace(get_worker_info=lambda: SimpleNamespace(seed=seed))
    monkeypatch.setitem(sys.modules, "torch.utils.data", loader)


@pytest.mark.filterwarnings("ignore::itk_lot.AtypicalImageWarning")
def test_items_have_a_channel_and_their_class(model):
    items = list(SyntheticDataset(model, 4, keys=("image", "label")))
    assert items[0]["image"].shape == (1, 24, 20)
    assert model.predict([item["image"][0] for item in items]).tolist() == [[2, 10][item["label"]] for item in items]


def test_ranks_draw_different_images_in_any_order(model):
    whole = draw(SyntheticDataset(model, 6), range(6))
    assert len(set(whole)) == 6
    assert draw(SyntheticDataset(model, 6), [-1, 3, 1]) == whole[:0:-2]
    assert set(whole).isdisjoint(draw(SyntheticDataset(model, 6, seed=1), range(6)))


def test_an_epoch_fixes_the_items_in_any_worker(model, monkeypatch):
    dataset = SyntheticDataset(model, 2)
    dataset.set_epoch(3)
    third = draw(dataset, [0, 1])
    become_worker(monkeypatch, 7)
    copy = pickle.loads(pickle.dumps(dataset))
    dataset.set_epoch(4)
    assert draw(copy, [0, 1, 0, 1]) == 2 * third
    assert set(third).isdisjoint(draw(dataset, [0, 1]))


def test_without_an_epoch_no_image_is_repeated(model, monkeypatch):
    dataset = SyntheticDataset(model, 2)
    pickled = pickle.dumps(dataset)
    drawn = draw(dataset, [0, 1, 0, 1])
    for seed in (1, 2):
        become_worker(monkeypatch, seed)
        drawn += draw(pickle.loads(pickled), [0, 1])
    assert len(set(drawn)) == 8


def serve(dataset, connection):
    while connection.recv():
        connection.send(dataset[0][0])


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_an_epoch_reaches_a_worker_that_is_already_running(model, method):
    dataset, context = SyntheticDataset(model, 1), multiprocessing.get_context(method)
    ours, theirs = context.Pipe()
    worker = context.Process(target=serve, args=(dataset, theirs), daemon=True)
    worker.start()
    theirs.close()
    for epoch in (1, 2):
        dataset.set_epoch(epoch)
        ours.send(True)
        np.testing.assert_array_equal(ours.recv(), dataset[0][0])
    ours.send(False)
    worker.join()
