import subprocess
import time
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from dask.distributed import Client, LocalCluster, WorkerPlugin
from itk_lot import TransportClassifier, barycenter
from itk_lot._running import show_bar


def count_maps():
    return len(list(Path("cache").glob("*.map")))


def test_a_fit_that_is_killed_twenty_times_ends_as_an_unbroken_one(blob, command, executable):
    random = np.random.default_rng(0)
    for number in range(60):
        Path(f"cohort/{number % 2}").mkdir(parents=True, exist_ok=True)
        image = blob((24, 24, 24), random.normal(12, size=3), 3 + number % 2) + 0.01 * random.random((24, 24, 24))
        sitk.WriteImage(sitk.GetImageFromArray(image), f"cohort/{number % 2}/{number}.nii")
    command("fit", "cohort", "-o", "unbroken.h5")

    Path("model.h5").write_text("old")
    words = ["fit", "cohort", "-o", "model.h5", "--cache", "cache", "--memory", "10MB"]
    killed = 0
    for maps in np.sort(random.integers(1, 170, 20)):
        with subprocess.Popen([executable, *words], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and count_maps() < maps:
                time.sleep(0.001)
            time.sleep(0.01 * random.random())
            process.kill()
        killed += process.returncode < 0
        assert Path("model.h5").read_bytes() in (b"old", Path("unbroken.h5").read_bytes())
    assert killed >= 15
    command(*words)
    assert Path("model.h5").read_bytes() == Path("unbroken.h5").read_bytes()


def test_a_cluster_that_loses_a_worker_gives_the_same_model(bars):
    class DieOnce(WorkerPlugin):
        marker = Path("died").resolve()

        def setup(self, worker):
            self.is_doomed = worker.name == 0

        def transition(self, key, start, finish, **_):
            if self.is_doomed and finish == "executing" and not self.marker.exists():
                import os

                self.marker.touch()
                os._exit(1)

    TransportClassifier().fit(*bars).save("alone.h5")
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        client.register_plugin(DieOnce())
        TransportClassifier(cache="cache").fit(*bars, client=client).save("cluster.h5")
    assert Path("died").exists()
    # Only a worker removes a job, so the workers did them all.
    assert (count_maps(), list(Path("cache").glob("*.job"))) == (48, [])
    assert Path("cluster.h5").read_bytes() == Path("alone.h5").read_bytes()


def test_workers_need_no_program(bars, monkeypatch):
    with Client(
        processes=False, threads_per_worker=2, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as client:
        monkeypatch.setattr("subprocess.Popen", None)
        spread = barycenter(bars[0], client=client, cache="cache")
    assert (count_maps() >= 24, list(Path("cache").glob("*.job"))) == (True, [])
    np.testing.assert_array_equal(spread, barycenter(bars[0]))


def test_progress_needs_no_standard_error(monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    with show_bar(total=1) as bar:
        bar.refresh()
        assert bar.disable
