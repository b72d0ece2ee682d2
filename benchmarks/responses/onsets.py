"""How well the switch of a hidden activity is dated."""

import numpy as np
import pandas as pd

from ..tables import read, show
from . import peers
from .bench import Bench

USUAL = "--genes 3000 --regulators 60 --drivers 4 --series 1 --replicates 3 --values counts"
DESIGNS = {
    "7 uneven times; half-life 2": f"{USUAL} --times 0,1,2,4,8,12,24 --half-life 2",
    "7 uneven times; half-life 6": f"{USUAL} --times 0,1,2,4,8,12,24 --half-life 6",
    "13 even times; half-life 0.5": f"{USUAL} --times 13 --half-life 0.5",
    "13 even times; half-life 2": f"{USUAL} --times 13 --half-life 2",
}


def onset(course: pd.Series) -> float:
    """When half of the peak is first reached, by linear interpolation from zero at time 0."""
    times, levels = np.r_[0, course.index[course.index > 0]], np.r_[0, course[course.index > 0]]
    levels = levels / levels[np.abs(levels).argmax()]
    after = int(np.argmax(levels >= 0.5))
    return float(np.interp(0.5, levels[after - 1 : after + 1], times[after - 1 : after + 1]))


def run(bench: Bench) -> None:
    """The mean absolute error, on generated data."""
    rows = []
    for name, design in DESIGNS.items():
        for seed in bench.seeds():
            study = bench.generated(design, seed)
            truth = read(study.samples.with_name("gold_drivers.tsv")).set_index("regulator")["onset"]
            found = bench.infer(study, "drivers")[0].set_index("regulator").reindex(truth.index)
            errors = {
                "chronoreg": (found["onset"] - truth).abs().mean(),
                "selected": found["selected"].mean(),
                "within its interval": truth.between(found["onset_low"], found["onset_high"]).mean(),
            }
            if bench.peers and study.prior:
                [change] = peers.changes(study).values()
                courses = peers.ulm(change, peers.network(study.prior)).loc[truth.index]
                errors["decoupler ULM"] = (courses.apply(onset, axis=1) - truth).abs().mean()
            rows.append({"design": name} | errors)
    table = pd.DataFrame(rows).groupby("design").mean()
    if bench.peers:
        table["ratio"] = table["chronoreg"] / table["decoupler ULM"]
    show("Error of a driver's onset", table.reset_index())
