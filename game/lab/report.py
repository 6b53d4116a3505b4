"""The files that a finished run leaves in its folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from dicemech.game.storage import write_atomically

from .batch import Arena
from .plan import Plan
from .tally import Tally


def publish(
    path: Path,
    plan: Plan,
    tallies: Sequence[Tally],
    findings: object,
    backdrop: Callable[[Arena, int], bytes],
) -> None:
    write_atomically(path / "summary.json", msgspec.json.format(msgspec.json.encode(findings)) + b"\n")
