"""The compiled engine, crates/chronoreg-py. Options and small results pass as JSON."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

_Path: TypeAlias = str | PathLike[str]
# Genes, cells and their values.
_Entries: TypeAlias = tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float64]]
# A file; a name with rows of cells; a name, a header, the columns of text, and the others as rows; or a name,
# gene ids, their symbols, the cells' names, and what yields the entries.
_Source: TypeAlias = (
    _Path
    | tuple[str, Sequence[Sequence[str]]]
    | tuple[str, list[str], dict[int, list[str]], NDArray[np.float64]]
    | tuple[str, list[str], list[str] | None, list[str], Callable[[], Iterator[_Entries]]]
)
# For each column: its dtype, its bytes, and the words that its numbers stand for.
_Columns: TypeAlias = dict[str, tuple[str, bytearray, list[str] | None]]
# Options as JSON, tables by name, and the parts of the output that are wanted (none for all).
_Request: TypeAlias = tuple[str, dict[str, list[_Source]], Sequence[str]]

__all__ = ["VERSION", "Executor", "Fit", "Problem", "Stages", "call", "command", "write"]

VERSION: str

@final
class Executor:
    def __new__(
        cls,
        threads: int | None,
        progress: Callable[[str, int, int], None],
        notice: Callable[[str, bool], None],
    ) -> Self: ...

@final
class Problem:
    def __new__(cls, request: _Request, executor: Executor) -> Self: ...
    @staticmethod
    def decode(bytes: bytes) -> Problem: ...
    def encode(self) -> bytes: ...
    def fit(self, executor: Executor) -> Fit: ...
    def set_up(self, executor: Executor) -> Stages: ...

@final
class Stages:
    @property
    def rounds(self) -> int: ...
    @property
    def blocks(self) -> int: ...
    def run(
        self, round: int, block: int, shared: bytes | None, previous: bytes | None
    ) -> tuple[bytes, bytes]: ...
    def reduce(self, round: int, shared: bytes | None, tallies: list[bytes]) -> bytes: ...
    def finish(self, shared: bytes, blocks: list[bytes], executor: Executor) -> Fit: ...

@final
class Fit:
    @staticmethod
    def load(folder: _Path) -> Fit: ...
    @staticmethod
    def decode(bytes: bytes) -> Fit: ...
    def encode(self) -> bytes: ...
    def save(self, folder: _Path, force: bool, report: bool, executor: Executor) -> None: ...

def call(
    workflow: str, fit: Fit | None, request: _Request, executor: Executor
) -> list[tuple[str, _Columns | str]]: ...
def command(arguments: list[str]) -> int: ...
def write(path: _Path, content: bytes, fit: Fit | None) -> None: ...
