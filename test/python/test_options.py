import pickle
import re
from pathlib import Path

import itk_lot
import numpy as np
import pytest
from itk_lot import LOTEmbedding, TransportClassifier, TransportError, TransportMFA
from sklearn.base import clone


def test_estimators_have_every_option_of_fit(command):
    flags = set(re.findall(r"^  --([a-z-]+)", command("fit", "--help"), re.MULTILINE))
    flags -= {"report", "threads", "quiet", "seed"}
    names = {flag.replace("-", "_") for flag in flags} | {"working_spacing", "random_state"}
    assert TransportMFA().get_params().keys() == names
    assert LOTEmbedding().get_params()["tolerance"] == 1e-3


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
