import inspect
import pickle
from pathlib import Path

import itk
import itk_lot
import numpy as np
import pytest
from itk_lot import LOTEmbedding, TransportClassifier, TransportError, TransportMFA
from sklearn.base import clone
from tqdm import tqdm


def test_defaults_come_from_the_library():
    assert LOTEmbedding().get_params()["tolerance"] == 1e-3
    assert inspect.signature(itk_lot.compare).parameters["permutations"].default == 999


@pytest.mark.parametrize("make", [np.random.RandomState, np.random.default_rng])
def test_a_random_state_may_be_an_object(bars, make):
    model = TransportMFA(random_state=make(1)).fit(bars[0])
    state = make(2)
    first, second = (model.sample(random_state=state)[0] for _ in range(2))
    assert not np.array_equal(first, second)
    np.testing.assert_array_equal(model.sample(random_state=make(2))[0], first)


def test_threads_and_quiet_last_for_one_call(bars, monkeypatch):
    seen = []

    def spy(*arguments, **options):
        seen.append((itk.TransportThreads.Choose("3"), options.get("disable"), itk.Object.GetGlobalWarningDisplay()))
        return tqdm(*arguments, **options)

    monkeypatch.setattr("itk_lot._running.tqdm", spy)
    TransportMFA(threads=3, quiet=True).fit(bars[0]).typicality(bars[0][0])
    with pytest.raises(TransportError):
        itk_lot.distance(bars[0][0], 0 * bars[0][0], threads=3, quiet=True)
    assert seen == [("3", True, False)] * 3
    assert (itk.TransportThreads.Choose("all"), itk.Object.GetGlobalWarningDisplay()) == ("all", True)


def test_options_survive_clone_pickle_and_load(bars):
    chosen = {"tolerance": 0.01, "working_spacing": 2, "use_total": True, "random_state": 7, "rule": "shared"}
    fitted = clone(TransportClassifier(**chosen)).fit(*bars)
    fitted.save("model.h5")
    expected = TransportClassifier().get_params() | chosen
    assert pickle.loads(pickle.dumps(fitted)).get_params() == expected
    assert TransportClassifier.load("model.h5").get_params() == expected


def test_a_pickle_gets_the_defaults_of_newer_options():
    older = TransportMFA(templates=2)
    del older.__dict__["tolerance"]
    assert pickle.loads(pickle.dumps(older)).get_params() == TransportMFA(templates=2).get_params()


def test_messages_use_pythons_names(blob, folder):
    image = blob((9, 9), (4, 4), 2)
    with pytest.raises(TransportError, match="^working_spacing must be"):
        itk_lot.distance(image, image, working_spacing=-1)
    with pytest.raises(TransportError, match="^random_state must be"):
        TransportMFA(random_state=-1).fit(np.stack([image, image]))
    with pytest.raises(TransportError, match="no option use_totals; .* use_total,"):
        itk_lot.distance(image, image, use_totals=True)

    table = Path(folder, "my --table.csv")
    table.write_text(Path(folder, "cohort.csv").read_text().replace("path", "file"))
    with pytest.raises(TransportError, match="my --table.csv: .* name another with path_column"):
        TransportMFA().fit(table)
    assert len(TransportMFA(path_column="file").fit(table).score_samples(table)) == 24
