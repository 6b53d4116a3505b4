"""The battle record: a save and a replay in one."""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct

from dicemech.rules import Chain

from .actions import Action, Concede
from .events import Event
from .setup import Setup
from .state import Snapshot

# Raise this when a change to the systems makes the same actions and faces play out differently.
# An older record then opens from its stored snapshot and events, and is not played again.
MECHANICS = 1


class Step(Struct, frozen=True, gc=False):
    action: Action | Concede | None  # None for the opening roll for initiative
    faces: tuple[int, ...]
    events: tuple[Event, ...]


class Checkpoint(Struct, frozen=True):
    """The state after this many steps."""

    steps: int
    snapshot: Snapshot


class Record(Struct, frozen=True):
    setup: Setup
    seed: int
    steps: tuple[Step, ...]
    snapshot: Snapshot  # after the last step
    mechanics: int
    # Where today's mechanics took over a battle begun under older ones.
    handover: Checkpoint | None = None


def encode_chain(value: Any) -> str:
    """msgspec's hook for the one type that it does not know."""
    if isinstance(value, Chain):
        return str(value)
    raise NotImplementedError(type(value))


def decode_chain(kind: type, value: Any) -> Chain:
    if kind is Chain and isinstance(value, str):
        return Chain(value or ())
    raise TypeError("Expected a chain of dice")


_encoder = msgspec.json.Encoder(enc_hook=encode_chain)


def digest(snapshot: Snapshot) -> str:
    """A hash of a state that is the same on every machine."""
    return hashlib.sha256(_encoder.encode(snapshot)).hexdigest()
