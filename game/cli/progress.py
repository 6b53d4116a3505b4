"""Telling how far a run has got, and at its start how long it will take."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .output import complain, console

_SECONDS_TO_TIME = 1.5
_LONG_SECONDS = 5


class Progress:
    def __init__(
        self,
        total: int,
        noun: str,
        exact: bool,
        draw: Callable[[int], None] = lambda games: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Unless `exact`, the run may stop short of `total`."""
        self._left, self._noun, self._exact, self._draw, self._clock = total, noun, exact, draw, clock
        self._began: float | None = None
        self._timed = 0
        self._to_play: int | None = total  # until the forecast is made
        self._resumed = False

    def resume(self, folder: Path, games: int) -> None:
        if games and not self._resumed:
            self._resumed = True
            complain(f"Resuming {folder}: {games:,} {self._noun} are already played.")
        self._left -= games
        if self._to_play is not None:
            self._to_play -= games
        self._draw(games)

    def advance(self, games: int) -> None:
        self._left -= games
        self._draw(games)
        if self._to_play is None:
            return
        # The clock starts with the first result, since that one waits for the workers to start.
        if self._began is None:
            self._began = self._clock()
            return
        self._timed += games
        if (elapsed := self._clock() - self._began) >= _SECONDS_TO_TIME:
            if (seconds := self._left * elapsed / self._timed) >= _LONG_SECONDS:
                most = "" if self._exact else "up to "
                complain(
                    f"Playing {most}{self._to_play:,} {self._noun}, which will take {most}{about(seconds)}."
                )
            self._to_play = None


def about(seconds: float) -> str:
    if seconds < 90:
        return f"about {5 * round(seconds / 5)} seconds"
    if seconds < 90 * 60:
        return f"about {round(seconds / 60)} minutes"
    return (
        f"about {round(seconds / 3600)} hours"
        if seconds < 48 * 3600
        else f"about {round(seconds / 86_400):,} days"
    )


@contextmanager
def showing(total: int, noun: str, exact: bool) -> Iterator[Progress]:
    """With a bar, on a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield Progress(total, noun, exact)
        return
    from rich import progress

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(noun),
        progress.TimeRemainingColumn() if exact else progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(
        *columns, console=console(stderr=True), transient=True, refresh_per_second=4, redirect_stdout=False
    )
    with bar:
        task = bar.add_task("", total=total)
        yield Progress(total, noun, exact, lambda games: bar.advance(task, games))
