import csv
import shutil
from pathlib import Path

import numpy as np

DEFICIT_RADIUS = 18


def read_columns(path, *names):
    rows = csv.DictReader(Path(path).read_text().splitlines())
    return np.array([[float(row[name] or "nan") for name in names] for row in rows])


def list_scans(numbers):
    return [f"pool/sub-{number:04}.nii.gz" for number in numbers]


def test_deviation_finds_scattered_deficits_and_spares_healthy_scans(command, tool):
    tool("make_focal_cohort.py", "pool", "--scattered", "--controls", 200, "--patients", 60)
    centres = read_columns("pool/cohort.csv", "x", "y", "z")
    random = np.random.default_rng(0)
    found, alarms = [], []
    for _ in range(20):
        controls, healthy, _ = np.split(random.permutation(200), [40, 100])
        patients = 200 + random.permutation(60)[:20]
        Path("controls.csv").write_text("\n".join(["path", *list_scans(controls)]))
        command("fit", "controls.csv", "-o", "model.h5")
        command("deviation", "model.h5", *list_scans([*patients, *healthy]), "-o", "found")
        results = read_columns("found/deviations.csv", "p", "x", "y", "z")
        shutil.rmtree("found")
        distances = np.linalg.norm(results[:20, 1:] - centres[patients], axis=1)
        found.append(np.mean((results[:20, 0] <= 0.05) & (distances < DEFICIT_RADIUS)))
        alarms.append(np.mean(results[20:, 0] <= 0.05))
    print(f"Found {np.mean(found):.1%}, from {min(found):.0%}; alarms {np.mean(alarms):.1%}, up to {max(alarms):.0%}")
    assert np.mean(found) >= 0.9
    assert np.mean(alarms) <= 0.07
