"""What a Python user holds in memory."""

import time
from collections.abc import Callable
from typing import Any

import chronoreg

from ..tables import read
from .files import Files


class Session:
    """The tables of one shape as DataFrames, and their fit."""

    def __init__(self, files: Files) -> None:
        self.files, self.names = files, files.names
        self.gold, self.fit = read(files.experiment.gold), chronoreg.load(files.result())
        self.inputs: dict[str, Any] = {
            "expression": read(files.experiment.expression).set_index("gene"),
            "samples": read(files.experiment.samples),
            "regulators": files.experiment.regulators,
        }

    def cost(self, call: Callable[["Session"], object]) -> float:
        """CPU seconds."""
        start = time.process_time()
        call(self)
        return time.process_time() - start
