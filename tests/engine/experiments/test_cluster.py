"""Against a real scheduler and worker processes on loopback."""

import pytest

import headrace
from headrace import InputError, Records
from headrace.experiments import Study
from tests.engine.experiments.queues import queue
from tests.engine.experiments.test_workers import ENDLESS, wait_for
from tests.models import model_of

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "scheduler_port": 0}
    quiet = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(**settings, **quiet) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def busy(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def test_the_numbers_are_the_same_on_a_cluster(client):
    model = queue(scenarios={"two": {"resources.staff.count": 2}})
    assert headrace.compare(model, cluster=client.scheduler.address) == headrace.compare(model)


def test_cancel_frees_the_clusters_workers(client):
    study = Study(headrace.run, model_of(ENDLESS), cluster=client.scheduler.address)
    wait_for(lambda: busy(client) == 2)
    study.close()
    wait_for(lambda: busy(client) == 0)


def test_a_killed_cluster_worker_loses_nothing(client):
    victims = list(client.run(lambda: psutil.Process().pid).values())[:1]

    def kill(progress):
        if progress.done and victims:
            psutil.Process(victims.pop()).kill()

    model = queue(length=500)
    results = headrace.run(model, 60, cluster=client.scheduler.address, progress=kill)
    assert results == headrace.run(model, 60, workers=1)
    assert not victims


def test_what_a_cluster_cannot_do_is_refused(client, tmp_path):
    with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
        headrace.run(queue(), cluster="nonsense://127.0.0.1")
    with pytest.raises(InputError, match="from a cluster"):
        records = Records(log=tmp_path / "log.csv")
        headrace.run(queue(), cluster=client.scheduler.address, records=records)
