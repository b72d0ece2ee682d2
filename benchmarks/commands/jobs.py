"""Each piece of work, as the command line, Python and R have it."""

import os
from collections.abc import Callable
from dataclasses import dataclass

import chronoreg

from .files import FORMATS, Files
from .in_python import Session

Command = Callable[[Files], list[object]]


@dataclass(frozen=True)
class Job:
    """`python` and `r` start from tables and a fit in memory; in_r.R has the names that `r` may use."""

    name: str
    command: Command
    python: Callable[[Session], object] | None = None
    r: str | None = None
    is_long: bool = False
    """On a large input the packages skip it, since all its time is the same engine's."""


def _on_result(line: str) -> Command:
    def command(files: Files) -> list[object]:
        name, *options = (word.format(**files.names) for word in line.split())
        return [name, files.result(), *options, "-o", os.devnull]

    return command


def _inspect(layout: str | None) -> Command:
    return lambda files: ["inspect", *files.inputs(layout)]


USUAL = [
    Job(
        "inspect",
        _inspect(None),
        lambda s: chronoreg.inspect(**s.inputs),
        "do.call(inspect, inputs)",
    ),
    Job(
        "infer --prior --no-network",
        lambda f: f.infer("drivers", "--prior", f.experiment.gold, "--no-network"),
        lambda s: chronoreg.infer(**s.inputs, prior=s.gold, network=False),
        "do.call(infer, c(inputs, list(prior = gold, network = FALSE, progress = FALSE)))",
    ),
    Job(
        "infer --prior",
        lambda f: f.infer("result", "--prior", f.experiment.gold),
        lambda s: chronoreg.infer(**s.inputs, prior=s.gold),
        "do.call(infer, c(inputs, list(prior = gold, progress = FALSE)))",
        is_long=True,
    ),
    Job(
        "tables fold-changes",
        _on_result("tables fold-changes"),
        lambda s: s.fit.fold_changes,
        "fold_changes(fit)",
    ),
    Job(
        "compare",
        lambda f: ["compare", f.result(), f.names["first"], f.names["second"]],
        lambda s: s.fit.compare(s.names["first"], s.names["second"]),
        "compare_series(fit, first, second)",
    ),
    Job("report", _on_result("report"), lambda s: s.fit.report(), "report(fit, NULL)"),
    Job(
        "figure drivers",
        _on_result("figure drivers"),
        lambda s: s.fit.figure("drivers"),
        'figure(fit, "drivers", tempfile(fileext = ".svg"))',
    ),
    Job(
        "figure heatmap",
        _on_result("figure heatmap"),
        lambda s: s.fit.figure("heatmap"),
        'figure(fit, "heatmap", tempfile(fileext = ".svg"))',
    ),
    Job(
        "trace",
        _on_result("trace {target}"),
        lambda s: s.fit.trace(s.names["target"]),
        "trace_genes(fit, target)",
    ),
    Job(
        "simulate --knockout",
        _on_result("simulate --knockout {regulator}"),
        lambda s: s.fit.simulate(knockout=s.names["regulator"]),
        "simulate(fit, knockout = regulator)",
    ),
    Job(
        "simulate --screen",
        _on_result("simulate --screen"),
        lambda s: s.fit.screen(),
        "screen_knockouts(fit)",
    ),
    Job(
        "validate --no-forecast --shuffles 10",
        _on_result("validate --no-forecast --shuffles 10"),
        lambda s: s.fit.validate(forecast=False, shuffles=10),
        "validate(fit, forecast = FALSE, shuffles = 10)",
    ),
    Job(
        "evaluate",
        lambda f: ["evaluate", f.result(), f.experiment.gold],
        lambda s: chronoreg.evaluate(s.fit, s.gold),
        "evaluate(fit, gold)",
    ),
    Job(
        "export --format sbml",
        _on_result("export --format sbml"),
        lambda s: s.fit.export("sbml"),
        'export_network(fit, "sbml")',
    ),
    Job(
        "scan",
        lambda f: [
            "scan",
            "--promoters",
            f.promoters,
            "--motifs",
            f.motifs,
            "--keep-unmatched",
            "-o",
            os.devnull,
        ],
        lambda s: chronoreg.scan(promoters=s.files.promoters, motifs=s.files.motifs, keep_unmatched=True),
        "scan_motifs(motifs, promoters = promoters, keep_unmatched = TRUE)",
    ),
]

OTHERS = [
    *(Job(f"inspect {layout}", _inspect(layout)) for layout in FORMATS),
    Job("infer", lambda f: f.infer("plain")),
    Job("infer --all-edges", lambda f: f.infer("all", "--all-edges")),
    Job("infer --method sde", lambda f: f.infer("sde", "--method", "sde")),
    Job("infer --method second-order", lambda f: f.infer("second", "--method", "second-order")),
    Job("validate", _on_result("validate")),
    Job("export --format graphml", _on_result("export --format graphml")),
]
