"""Where a command plays its plans."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from .plan import Plan
from .runner import run
from .tally import Tally
from .workers import Workers


class Progress(Protocol):
    def advance(self, games: int) -> None:
        """These have just been played."""

    def resume(self, folder: Path, games: int) -> None:
        """These were played before the command was last stopped."""


@dataclass(frozen=True)
class Bench:
    local: Workers  # on this machine, for checks and replays
    workers: Workers
    progress: Progress
    warn: Callable[[str], None]

    def play(self, plan: Plan, out: Path | None) -> list[Tally]:
        """In a run folder, if there is one. Raises InputError."""
        with ExitStack() as stack:
            folder = None
            if out:
                from .folder import open_run  # slow to import

                folder = stack.enter_context(open_run(out, plan, self.local, self.warn))
                self.progress.resume(out, sum(tally.games for tally in folder.tallies))
            return run(plan, self.workers, folder, self.progress.advance, self.warn)
