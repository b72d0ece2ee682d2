"""Measures what a fit on Dask costs beyond a local one.

    python -m benchmarks.cluster [--genes N] [--regulators N] [--workers N]

It needs Linux and a release build of the Python package, with the extra `dask`. Two worker processes
on loopback run as many tasks as --workers would, so the scheduler's share is measured at full size.
"""

import argparse
import time
import warnings
from collections import Counter
from typing import Any

import distributed
import psutil

import chronoreg
from chronoreg import _cluster, _engine
from chronoreg._executor import executing
from chronoreg._infer import Options, _input
from chronoreg._workflow import request

MB = 1e6


def count_payloads() -> Counter[str]:
    """From now on, adds up the bytes that a fit hands to Dask and takes from it."""
    sizes: Counter[str] = Counter()

    class Counting(_cluster._Fit):
        def start(self, job: Any, round: int, shared: bytes | None, previous: list[Any] | None) -> list[Any]:
            sizes["shared"] += len(shared or b"")
            return super().start(job, round, shared, previous)

        def fetch(self, name: str, part: int, shares: list[Any], round: int, rounds: int) -> list[bytes]:
            parts = super().fetch(name, part, shares, round, rounds)
            sizes[name] += sum(map(len, parts))
            return parts

    _cluster._Fit = Counting  # type: ignore[misc]
    return sizes


def counters(client: Any) -> tuple[float, float, int]:
    """CPU seconds of this process, which holds the scheduler, and of the workers; and bytes on loopback."""
    workers = sum(client.run(time.process_time).values())
    return time.process_time(), workers, psutil.net_io_counters(pernic=True)["lo"].bytes_sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--genes", type=int, default=20_000)
    parser.add_argument("--regulators", type=int, default=1600)
    parser.add_argument("--workers", type=int, default=100, help="the workers whose tasks are run")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", chronoreg.ChronoregWarning)
    data = chronoreg.generate(genes=arguments.genes, regulators=arguments.regulators, series=4, times=12)
    options: Options = {"samples": data.samples, "regulators": data.regulators}
    workers = arguments.workers

    start = time.process_time()
    local = chronoreg.infer(data.expression, threads=1, **options)
    alone = time.process_time() - start

    with executing() as executor:
        sent = _engine.Problem(request(*_input(data.expression, options)), executor).encode()
        start = time.process_time()
        stages = _engine.Problem.decode(sent).set_up(executor)
        set_up = time.process_time() - start

    _cluster._FEWEST_SHARES = workers
    sizes = count_payloads()
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        before = counters(client)
        spread = chronoreg.infer(data.expression, threads=1, client=client, **options)
        centre, work, moved = (new - old for new, old in zip(counters(client), before, strict=True))
    if not spread.edges.equals(local.edges):
        raise SystemExit("the cluster's edges differ from the local ones")

    genes, samples = data.expression.shape
    print(f"{genes} genes, {len(data.regulators)} regulators, {samples} samples")
    print(f"{stages.blocks} blocks, {stages.rounds} rounds; the edges equal the local ones\n")
    print(f"CPU, local fit             {alone:7.1f} s")
    print(f"CPU, workers               {work:7.1f} s, of which {set_up:.2f} s each to set up")
    print(f"CPU, client and scheduler  {centre:7.1f} s")
    print(f"Overhead                   {100 * ((work + centre) / alone - 1):7.1f} %\n")
    print(f"Data, to each worker       {len(sent) / MB:7.1f} MB")
    print(f"Rounds, to each worker     {sizes['shared'] / MB:7.1f} MB")
    print(f"Tallies, from all workers  {sizes['tallies'] / MB:7.1f} MB")
    print(f"Results, from all workers  {sizes['blocks'] / MB:7.1f} MB")
    print(f"All traffic on loopback    {moved / MB:7.1f} MB")


if __name__ == "__main__":
    main()
