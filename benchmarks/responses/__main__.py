"""Prints how well responding genes and their drivers are found, beside limma, DESeq2 and decoupler."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from ..program import parser
from . import nulls, onsets, ranks, responders, speed
from .bench import Bench

SUITES: dict[str, Callable[[Bench], None]] = {
    "ranks": ranks.real_experiments,
    "perturbations": ranks.perturbations,
    "shuffled": nulls.shuffled_priors,
    "split": nulls.split_replicates,
    "uniform": nulls.generated,
    "onsets": onsets.run,
    "responders": responders.run,
    "speed": speed.run,
}


def main() -> None:
    """Runs the suites asked for."""
    line = parser("responses", __doc__)
    line.add_argument("data", type=Path, help="the folder of real responses")
    line.add_argument("knowledge", type=Path, help="the folder of priors and perturbations")
    line.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES), metavar="SUITE")
    line.add_argument(
        "--runs", type=int, default=200, help="runs on null data; a twentieth as many on others"
    )
    line.add_argument("--seed", type=int, default=1000, help="the first seed of generated data")
    line.add_argument("--no-peers", action="store_true", help="run chronoreg alone")
    line.epilog = "suites: " + " ".join(SUITES)
    given = line.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folders = given.data, given.knowledge, Path(scratch)
        bench = Bench(given.chronoreg, *folders, given.runs, given.seed, not given.no_peers)
        for name in given.only:
            SUITES[name](bench)


if __name__ == "__main__":
    main()
