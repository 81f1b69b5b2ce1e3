"""Progress reporting for long calls."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[float], object] | None


class _ProgressBar:
    """A progress bar on standard error, which appears once the work has taken a while."""

    def __init__(self) -> None:
        self.due = time.monotonic() + 0.5
        self.is_shown = False

    def __call__(self, fraction: float) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.2
            self.is_shown = True
            print(f"\rgnomon [{'#' * int(30 * fraction):.<30}] {fraction:4.0%}", end="", file=sys.stderr, flush=True)


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


@contextlib.contextmanager
def reporter(progress: Progress) -> Iterator[Callable[[float], object] | None]:
    if callable(progress):
        yield progress
        progress(1.0)
    elif progress or (progress is None and _is_watched()):
        line = _ProgressBar()
        try:
            yield line
        finally:
            if line.is_shown:
                print(f"\r{'':44}\r", end="", file=sys.stderr, flush=True)
    else:
        yield None
