"""Other tools, run from their own environment."""

import hashlib
import json
import sys
from dataclasses import astuple
from functools import cache
from pathlib import Path

from ..program import TARGET, Cost, run
from ..sets import Experiment

STAND_IN, RUSTSCENIC = "dynGENIE3 stand-in", "rustscenic"
HOME = TARGET / "peers"
SCRIPT, REQUIREMENTS = (Path(__file__).with_name(name) for name in ("fit.py", "requirements.txt"))


@cache
def _python() -> Path:
    python = HOME / "environment" / "bin" / "python"
    if not python.exists():
        run(sys.executable, "-m", "venv", python.parent.parent)
    run(python, "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS)
    return python


def fit(peer: str, experiment: Experiment, output: Path, *options: object) -> tuple[Cost, Cost]:
    """Writes a peer's edges to `output`; returns the cost of its whole command, and of its fit alone."""
    printed, whole = run(_python(), SCRIPT, peer, *experiment.inputs(), "-o", output, *options)
    cpu, wall = map(float, printed.split()[-2:])
    return whole, Cost(cpu, wall, whole.memory)


def moods(motifs: Path, promoters: Path) -> tuple[Cost, float]:
    """The cost of MOODS' whole command, and the CPU seconds of its scan alone."""
    printed, whole = run(_python(), SCRIPT.with_name("moods.py"), motifs, promoters)
    return whole, float(printed)


def edges(peer: str, experiment: Experiment, *options: str) -> tuple[Path, Cost]:
    """A peer's edges and their cost, kept from an earlier run if the script and its input are the same."""
    digest = hashlib.sha256(repr((peer, options)).encode())
    for file in (SCRIPT, REQUIREMENTS, experiment.expression, experiment.samples, experiment.regulators):
        digest.update(file.read_bytes() if file else b"")
    table = HOME / f"{digest.hexdigest()[:16]}.tsv"
    record = table.with_suffix(".json")
    if not record.exists():
        whole, _ = fit(peer, experiment, table, *options)
        record.write_text(json.dumps(astuple(whole)))
    return table, Cost(*json.loads(record.read_text()))
