"""Calls of the engine, and what the user sees meanwhile: progress and warnings."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING, Any

from . import _engine

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 0.5
_BAR = "{desc} {bar:30} {percentage:.0f}%, {remaining} left"


class ChronoregWarning(UserWarning):
    """Something about the input or the fit that you should check."""


class ChronoregNote(ChronoregWarning):
    """A choice that chronoreg made for you."""


class Progress:
    """A bar on standard error for the task at hand; by default only in terminals and notebooks."""

    def __init__(self, shown: bool | None) -> None:
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._shown = watched if shown is None else shown
        self._bar: tqdm[Any] | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        if not (self._shown and total):
            return
        if self._bar is None or (self._bar.desc, self._bar.total) != (task, total):
            from tqdm import tqdm

            self.clear()
            self._bar = tqdm(
                desc=task, total=total, initial=done, leave=False, delay=_QUIET_SECONDS, bar_format=_BAR
            )
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def notice(self, text: str, is_note: bool) -> None:
        self.clear()
        warnings.warn(text, ChronoregNote if is_note else ChronoregWarning, stacklevel=_depth())


def _depth() -> int:
    """The stack level of the user's own line."""
    frame: FrameType | None = sys._getframe(1)
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


@contextmanager
def executing(threads: int | None = 1, progress: Progress | bool | None = None) -> Iterator[_engine.Executor]:
    """Threads for calls of the engine; `None` takes all cores."""
    bar = progress if isinstance(progress, Progress) else Progress(progress)
    try:
        yield _engine.Executor(threads, bar, bar.notice)
    finally:
        bar.clear()
