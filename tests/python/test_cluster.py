"""Fits on a real cluster of processes, on loopback."""

import os
import signal
import threading
import time

import distributed
import pytest
from pandas.testing import assert_frame_equal

import chronoreg
from chronoreg import _cluster


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def study():
    data = chronoreg.generate(genes=300, regulators=150, series=4, missing=0.01)
    return {"expression": data.expression, "samples": data.samples, "regulators": data.regulators}


def same(one, other):
    for table in ("edges", "genes", "credible_sets"):
        assert_frame_equal(getattr(one, table), getattr(other, table), check_exact=True)
    assert (one.verdict, one.notices) == (other.verdict, other.notices)
    assert one._fit.encode() == other._fit.encode()


def wait_until_idle(client):
    for _ in range(600):
        if not client.cluster.scheduler.tasks:
            assert client.submit(sum, [1, 2]).result(timeout=60) == 3
            return
        time.sleep(0.1)
    pytest.fail("tasks are left on the cluster")


@pytest.fixture
def after_first_round(monkeypatch):
    """Calls a function when a worker has the blocks of a round, and the next is on its way."""

    def hook(action):
        start = _cluster._Fit.start

        def spy(self, job, round, *rest):
            shares = start(self, job, round, *rest)
            if round == 2:
                action()
            return shares

        monkeypatch.setattr(_cluster._Fit, "start", spy)

    return hook


@pytest.mark.parametrize("method", ["bayes", "sde", "second-order"])
def test_the_result_equals_the_local_one(client, study, method):
    same(chronoreg.infer(**study, method=method, client=client), chronoreg.infer(**study, method=method))
    wait_until_idle(client)


def test_fewer_blocks_than_shares_and_a_prior(client, data):
    options = {"samples": data.samples, "regulators": data.regulators, "prior": data.gold[::2]}
    same(
        chronoreg.infer(data.expression, **options, client=client),
        chronoreg.infer(data.expression, **options),
    )


@pytest.mark.parametrize("network", [True, False])
def test_responses_and_drivers_equal_the_local_ones(client, network):
    data = chronoreg.generate(genes=200, drivers=2, series=2, times=5, replicates=2, values="counts")
    options = {
        "samples": data.samples,
        "prior": data.prior,
        "regulators": data.regulators,
        "network": network,
    }
    spread = chronoreg.infer(data.expression, **options, client=client)
    assert spread._fit.encode() == chronoreg.infer(data.expression, **options)._fit.encode()
    assert spread.responses.responds.any()
    assert len(spread.drivers) > 0


def test_every_worker_works_and_sets_up_once(client, study, monkeypatch):
    def count_set_ups(dask_worker):
        executing, dask_worker.set_ups = _cluster.executing, []

        def counting(*arguments, **options):
            dask_worker.set_ups.append(None)
            return executing(*arguments, **options)

        _cluster.executing = counting

    def start_after_tidying(*arguments):
        client.amm.run_once()  # Dask drops the copies that no waiting task needs.
        return start(*arguments)

    start = _cluster._Fit.start
    monkeypatch.setattr(_cluster._Fit, "start", start_after_tidying)
    client.run(count_set_ups)
    chronoreg.infer(**study, client=client)
    assert list(client.run(lambda dask_worker: len(dask_worker.set_ups)).values()) == [1, 1]


@pytest.mark.parametrize("lost", [1, 2])
def test_workers_are_killed_in_mid_run(client, study, after_first_round, lost):
    client.wait_for_workers(2)
    victims = dict(list(client.run(os.getpid).items())[:lost])
    after_first_round(lambda: [os.kill(process, signal.SIGKILL) for process in victims.values()])
    same(chronoreg.infer(**study, client=client), chronoreg.infer(**study))
    assert not victims.keys() & client.nthreads().keys()


def test_ctrl_c_clears_the_cluster(client, study, after_first_round):
    after_first_round(threading.Thread(target=signal.raise_signal, args=[signal.SIGINT]).start)
    # A notebook keeps the traceback, and with it the futures.
    with pytest.raises(KeyboardInterrupt) as _traceback:
        chronoreg.infer(**study, client=client)
    wait_until_idle(client)


def test_bad_input_and_bad_clients(client, study, monkeypatch):
    with pytest.raises(ValueError, match="harmonics"):
        chronoreg.infer(**study, method="second-order", harmonics=40, client=client)
    with pytest.raises(TypeError, match="Client"):
        chronoreg.infer(**study, client=client.cluster)
    client.wait_for_workers(2)
    # The scheduler runs in this process, so only the workers differ.
    monkeypatch.setattr(chronoreg._engine, "VERSION", "0.0.0")
    with pytest.raises(RuntimeError, match=r"the worker .* use one version"):
        chronoreg.infer(**study, client=client)


def test_only_the_workers_need_the_package(data, monkeypatch):
    def hide():
        import sys

        sys.modules["chronoreg"] = None

    def infer():
        return chronoreg.infer(data.expression, samples=data.samples, method="sde", client=client)

    options = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.SubprocessCluster(**options, worker_class="distributed.Worker") as cluster,
        distributed.Client(cluster) as client,
    ):
        client.wait_for_workers(1)
        client.run_on_scheduler(hide)
        assert len(infer().edges) > 0

        client.run(hide)
        with pytest.raises(RuntimeError, match=r"the worker .* has no chronoreg"):
            infer()
        # As if it had joined only after the first check.
        start, check = _cluster._Fit.start, _cluster._check

        def start_unchecked(*arguments):
            shares = start(*arguments)
            monkeypatch.setattr(_cluster, "_check", check)
            return shares

        monkeypatch.setattr(_cluster, "_check", lambda *_: set())
        monkeypatch.setattr(_cluster._Fit, "start", start_unchecked)
        with pytest.raises(RuntimeError, match=r"the worker .* has no chronoreg"):
            infer()
