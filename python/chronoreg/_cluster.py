"""A fit on a Dask cluster.

The blocks of targets are dealt into shares, and a task runs one share for one round. Its blocks stay
on the worker for the next round; only their tallies come back, to be reduced here. Every task is a
pure function of what the scheduler holds, so Dask can redo whatever a lost worker had.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import signal
import threading
import uuid
import warnings
import weakref
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

import distributed

from . import _engine
from ._executor import Progress, executing

# Enough for smooth progress, and for workers that join late to find work.
_FEWEST_SHARES = 16
_PATIENCE_SECONDS = 0.1


class Job:
    """A problem that each worker sets up once, when it first needs it, and that Dask frees at the end."""

    def __init__(self, token: str, problem: bytes) -> None:
        self._token, self._problem = token, problem
        self._lock = threading.Lock()
        self._stages: _engine.Stages | None = None

    def __reduce__(self) -> tuple[Callable[..., Job], tuple[str, bytes]]:
        return _job, (self._token, self._problem)

    def stages(self) -> _engine.Stages:
        with self._lock:
            if self._stages is None:
                with executing(distributed.get_worker().state.nthreads, progress=False) as executor:
                    self._stages = _engine.Problem.decode(self._problem).set_up(executor)
            return self._stages


_JOBS: weakref.WeakValueDictionary[str, Job] = weakref.WeakValueDictionary()


def _job(token: str, problem: bytes) -> Job:
    """This process's one copy of a job, even if another arrives with a share that Dask has moved."""
    return _JOBS.setdefault(token, Job(token, problem))


# The blocks of a share after a round, their tallies, and the job. Were later rounds to take the job
# from Dask, it would drop a worker's copy as unused between rounds, and send it again.
Share = tuple[list[bytes], list[bytes], Job]


def _run(source: Job | Share, round: int, share: int, shares: int, shared: bytes | None) -> Share:
    previous, _, job = (None, None, source) if isinstance(source, Job) else source
    stages = job.stages()
    blocks = range(share, stages.blocks, shares)
    done = [
        stages.run(round, block, shared, previous[at] if previous else None)
        for at, block in enumerate(blocks)
    ]
    return [block for block, _ in done], [tally for _, tally in done], job


def _portable(name: str) -> Callable[..., Any]:
    """The function `name` of this module, in a form that can be unpacked where chronoreg is missing.

    A local function travels whole. A reference to the package would make the scheduler need it, and
    would crash a worker that lacks it, without a word to the client.
    """

    def function(*arguments: object) -> Any:
        from chronoreg import _cluster

        return getattr(_cluster, name)(*arguments)

    return function


def _check(client: Any, workers: set[str]) -> set[str]:
    """Refuse workers without the client's version, and return those that answered."""

    def version() -> str:
        try:
            from chronoreg import _engine
        except ImportError as error:
            return f"no chronoreg ({error})"
        return f"chronoreg {_engine.VERSION}"

    found = client.run(version, workers=list(workers), on_error="ignore") if workers else {}
    for worker, theirs in found.items():
        if theirs != version():
            raise RuntimeError(
                f"the worker {worker} has {theirs}, and the client has {version()}; use one version"
            )
    return set(found)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C. One that lands while a future is made or released leaves its task on the cluster."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is None:
        yield
        return
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            signal.raise_signal(signal.SIGINT)


class _Fit:
    """The tasks of one fit."""

    def __init__(self, client: Any, progress: Progress) -> None:
        self.client, self.progress = client, progress
        self.token = uuid.uuid4().hex
        self.numbers = itertools.count()
        # Futures are released by hand and kept to the end, since a Ctrl-C that lands in a destructor is lost.
        self.futures: list[Any] = []
        self.released: list[Any] = []
        self.checked: set[str] = set()
        threads = len(self.places())
        self.shares = threads * math.ceil(_FEWEST_SHARES / threads) if threads else 4 * _FEWEST_SHARES

    def workers(self) -> dict[str, int]:
        """The workers with their threads. Those that have joined since the last call are checked."""
        workers: dict[str, int] = self.client.nthreads()
        self.checked |= _check(self.client, workers.keys() - self.checked)
        return workers

    def places(self) -> list[str]:
        """Each worker, once for each of its threads."""
        return [worker for worker, threads in sorted(self.workers().items()) for _ in range(threads)]

    @_uninterrupted()
    def submit(self, name: str, task: Callable[..., object], *arguments: object, **placing: object) -> Any:
        key = (f"chronoreg-{name}-{self.token}", next(self.numbers))
        future = self.client.submit(task, *arguments, key=key, **placing)
        self.futures.append(future)
        return future

    @_uninterrupted()
    def release(self, *kept: Any) -> None:
        """Drop every other task, even if a traceback still holds its future."""
        # Not `Client.cancel`: on tasks whose futures are gone, it can break the scheduler's connection.
        keys = {future.key for future in kept}
        for future in self.futures:
            if future.key not in keys:
                future.release()
                self.released.append(future)
        self.futures = list(kept)

    def start(self, job: Any, round: int, shared: bytes | None, previous: list[Any] | None) -> list[Any]:
        """Submit a round. While the workers stay the same, so does the worker of each share."""
        told = None if shared is None else self.submit("shared", bytes, shared)
        places, shares = self.places(), []
        for share in range(self.shares):
            placing = {"workers": places[share % len(places)], "allow_other_workers": True} if places else {}
            arguments = previous[share] if previous else job, round, share, self.shares, told
            shares.append(self.submit(f"round{round}", _portable("_run"), *arguments, **placing))
        return shares

    def fetch(self, name: str, part: int, shares: list[Any], round: int, rounds: int) -> list[bytes]:
        """One part of every share, in block order."""
        futures = [self.submit(name, itemgetter(part), share) for share in shares]
        while pending := [future for future in futures if not future.done()]:
            self.progress(
                "Fitting", min(round + 1, rounds) * self.shares - len(pending), rounds * self.shares
            )
            try:
                distributed.wait(pending[-1], timeout=_PATIENCE_SECONDS)
            except TimeoutError:
                self.workers()
        self.workers()
        parts = self.client.gather(futures)
        return [parts[block % self.shares][block // self.shares] for block in range(sum(map(len, parts)))]


def fit(problem: _engine.Problem, client: Any, executor: _engine.Executor, progress: Progress) -> _engine.Fit:
    """Fit `problem` on the workers of `client`."""
    if not isinstance(client, distributed.Client) or client.asynchronous:
        raise TypeError("client must be a synchronous dask.distributed.Client")
    tasks = _Fit(client, progress)
    with warnings.catch_warnings():
        # Scattered data would be lost with its workers, so the scheduler is meant to hold it.
        warnings.filterwarnings("ignore", "Sending large graph")
        job = tasks.submit("data", _portable("_job"), tasks.token, problem.encode())
    try:
        shares = tasks.start(job, 0, None, None)
        stages, shared = problem.set_up(executor), None
        for round in range(stages.rounds):
            if round:
                shares = tasks.start(job, round, shared, shares)
                tasks.release(job, *shares)
            shared = stages.reduce(round, shared, tasks.fetch("tallies", 1, shares, round, stages.rounds))
        assert shared is not None
        return stages.finish(shared, tasks.fetch("blocks", 0, shares, stages.rounds, stages.rounds), executor)
    finally:
        tasks.release()
