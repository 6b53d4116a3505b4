"""The battle record: a save and a replay in one. Reading it runs no rule."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from . import vocabulary as vocabulary  # a record may name any effect or objective
from .actions import Action, Concede
from .events import Event, Outcome
from .numbers import Amount
from .setup import Setup
from .snapshot import Change, Snapshot


class Step(Struct, frozen=True, gc=False):
    action: Action | Concede | None  # None for the opening, which ends with the roll for initiative
    faces: tuple[Amount, ...]
    events: tuple[Event, ...]
    changes: tuple[Change, ...]

    def frames(self, before: Snapshot) -> Iterator[Snapshot]:
        """The state as each event happens, and lastly after the step."""
        for told in range(len(self.events) + 1):
            before = before.changed(change for change in self.changes if change[0] == told)
            yield before


class Record(Struct, frozen=True):
    setup: Setup
    seed: int
    steps: tuple[Step, ...]
    snapshot: Snapshot  # after the last step

    def snapshots(self) -> Iterator[Snapshot]:
        """The state after each step."""
        snapshot = Snapshot()
        for step in self.steps:
            snapshot = snapshot.changed(step.changes)
            yield snapshot

    def until(self, steps: int) -> "Record":
        """As it was after this many steps."""
        if not 1 <= steps <= len(self.steps):
            raise ValueError(f"this record runs from step 1 to {len(self.steps)}, not {steps}")
        return replace(self, steps=self.steps[:steps], snapshot=after(self.steps[:steps]))


def after(steps: Iterable[Step]) -> Snapshot:
    return Snapshot().changed(change for step in steps for change in step.changes)


def digest(steps: Iterable[Step], outcome: Outcome | None) -> str:
    """A hash of the actions, the faces and the outcome. How the state is laid out plays no part in it."""
    played = [(step.action, step.faces) for step in steps]
    return hashlib.sha256(
        msgspec.json.encode((played, outcome and (outcome.winner, outcome.ending)))
    ).hexdigest()
