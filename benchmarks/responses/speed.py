"""The CPU time of responses and drivers, each tool from a matrix in memory."""

import time
import warnings
from collections.abc import Callable

import pandas as pd

from ..tables import read, show
from . import peers
from .bench import Bench

REPEATS = 5


def _seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(REPEATS))


def run(bench: Bench) -> None:
    """On `mouse_bcell_ikaros`; the least of five runs. It needs the Python package."""
    import chronoreg

    warnings.simplefilter("ignore", chronoreg.ChronoregWarning)

    study = bench.study("mouse_bcell_ikaros")
    assert study.prior
    counts, samples, prior = read(study.expression).set_index("gene"), read(study.samples), read(study.prior)

    def ours() -> object:
        fit = chronoreg.infer(
            counts, samples=samples, prior=prior, control=study.control, network=False, threads=1
        )
        return fit.responses, fit.drivers

    [change], net = peers.changes(study).values(), peers.network(study.prior)
    output = bench.scratch / "peer.tsv"
    seconds = {
        "chronoreg": _seconds(ours),
        "limma-voom": min(peers.differential("limma-voom", study, output)[1] for _ in range(REPEATS)),
        "decoupler ULM": _seconds(lambda: peers.ulm(change, net)),
        "DESeq2": peers.differential("DESeq2", study, output)[1],
    }
    seconds["ratio, limma-voom with ULM"] = (seconds["limma-voom"] + seconds["decoupler ULM"]) / seconds[
        "chronoreg"
    ]
    show("CPU seconds", pd.DataFrame([seconds]))
