"""Prints the accuracy, error rates and CPU time of chronoreg at its default settings."""

import shlex
import tempfile
from pathlib import Path

import pandas as pd

from ..program import parser
from ..tables import show
from . import errors, hard, ranking
from .trial import Trials

SUITES: dict[str, ranking.Suite] = {
    "dream4_100": ranking.simple("dream4_100_*"),
    "dream4_all": ranking.simple("dream4_100_*", "samples_all.tsv"),
    "dream4_short": ranking.simple("dream4_100_*", "samples_short.tsv"),
    "dream4_10": ranking.simple("dream4_10_*"),
    "dream3": ranking.simple("dream3_50_*"),
    "irma": ranking.simple("irma_*"),
    "real": ranking.real,
    "counts_6": ranking.counts(6),
    "counts_1": ranking.counts(1),
    "beeline": ranking.beeline,
    "screening": ranking.screening,
    "errors_dream4": errors.on_dream("samples.tsv"),
    "errors_dream4_all": errors.on_dream("samples_all.tsv"),
    "errors_generated": errors.on_generated,
    "no_edges": errors.without_edges,
    "hard_cases": hard.artefacts,
    "hidden_causes": hard.hidden_causes,
    "real_panels": hard.real_panels,
    "seeds": hard.seeds,
}


def main() -> None:
    """Runs the suites asked for."""
    line = parser("accuracy", __doc__)
    line.add_argument("data", type=Path, help="the folder of public sets")
    line.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES), metavar="SUITE")
    line.add_argument("--peers", action="store_true", help="run the peers too; slow the first time")
    line.add_argument("--seed", type=int, default=1000, help="the first seed of generated data")
    line.add_argument("--infer", type=shlex.split, default=[], help="more options, as in --infer='--seed 2'")
    line.epilog = "suites: " + " ".join(SUITES)
    options = line.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        trials = Trials(
            options.chronoreg, options.data, Path(scratch), options.seed, options.peers, options.infer
        )
        summary = pd.DataFrame([row for name in options.only for row in SUITES[name](trials)])
    if "peer" in summary:
        summary["ratio"] = summary["value"] / summary["its value"]
    show("Summary (mean AUPR unless named otherwise)", summary)


if __name__ == "__main__":
    main()
