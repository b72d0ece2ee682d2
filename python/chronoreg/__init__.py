"""Signed, quantitative gene regulatory networks from time-course expression data.

>>> import chronoreg
>>> data = chronoreg.generate(genes=30)
>>> net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators)
>>> list(net.edges.columns[:8])
['regulator', 'target', 'score', 'sign', 'effect', 'effect_sd', 'q_value', 'selected']
"""

from typing import TYPE_CHECKING

from ._engine import VERSION

__version__ = VERSION
__all__ = [
    "ChronoregNote",
    "ChronoregWarning",
    "Comparison",
    "Generated",
    "Network",
    "Simulation",
    "Svg",
    "Validation",
    "Verdict",
    "cache",
    "evaluate",
    "generate",
    "infer",
    "inspect",
    "load",
    "scan",
]

if TYPE_CHECKING:
    from ._benchmark import Generated, evaluate, generate
    from ._executor import ChronoregNote, ChronoregWarning
    from ._infer import infer, inspect
    from ._network import Network, load
    from ._priors import cache, scan
    from ._results import Comparison, Simulation, Svg, Validation, Verdict
else:
    # The command and a cluster's workers import this package too, and need not wait for pandas.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'chronoreg' has no attribute {name!r}")
        from . import _benchmark, _executor, _infer, _network, _priors, _results

        modules = _benchmark, _executor, _infer, _network, _priors, _results
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__
