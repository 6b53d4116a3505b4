"""Playing a record again: to verify it, to scrub through it, and to undo."""

from collections.abc import Iterator

from msgspec.structs import replace

from .actions import Activate, Concede, Guard, IllegalActionError, Move, Spot
from .controller import Battle
from .record import MECHANICS, Checkpoint, Record


class ReplayError(ValueError):
    """A record's steps do not give what it says they gave."""


def handover(record: Record) -> Checkpoint | None:
    """The point before which today's mechanics cannot play a record again, if there is one."""
    if record.mechanics == MECHANICS:
        return record.handover
    return Checkpoint(len(record.steps), record.snapshot)


def first_step(record: Record) -> int:
    """The fewest steps that `rewind` can leave."""
    start = handover(record)
    return start.steps if start else 1


def replay(record: Record) -> Iterator[Battle]:
    """One battle, at `first_step` and again after each later step. Raises ReplayError where it differs."""
    start = handover(record)
    if start:
        battle = Battle.resume(replace(record, steps=record.steps[: start.steps], snapshot=start.snapshot))
    else:
        battle = Battle(record.setup, record.seed)
    done = first_step(record)
    if tuple(battle.steps) != record.steps[:done]:
        raise ReplayError("the opening roll is not the one that the seed gives")
    yield battle
    for number, step in enumerate(record.steps[done:], done):
        try:
            if isinstance(step.action, Concede):
                battle.concede(step.action.side)
            elif step.action is not None:
                battle.apply(step.action)
        except IllegalActionError as error:
            raise ReplayError(f"step {number}: {error}") from None
        if step.action is None or battle.steps[-1] != step:
            raise ReplayError(f"step {number} plays out differently from what is stored")
        yield battle


def verify(record: Record) -> None:
    """Raises ReplayError unless the seed and the actions give every stored face and event, and the state."""
    *_, battle = replay(record)
    if battle.state.snapshot() != record.snapshot:
        raise ReplayError("the stored state is not the one that the steps lead to")


def rewind(record: Record, steps: int) -> Battle:
    """The battle as it was after this many steps, ready to be played on with the dice that were to come."""
    for battle in replay(record):
        if len(battle.steps) == steps:
            return battle
    raise ValueError(f"this record runs from step {first_step(record)} to {len(record.steps)}, not {steps}")


def can_undo(battle: Battle) -> bool:
    """Whether the last step rolled no die and did not pass the turn."""
    record = battle.record()
    if len(record.steps) <= first_step(record):
        return False
    last = record.steps[-1]
    return (
        isinstance(last.action, Activate | Move | Guard | Spot)
        and not last.faces
        and bool(battle.state.active)
    )


def undo(battle: Battle) -> Battle:
    """A new battle, one step earlier."""
    if not can_undo(battle):
        raise ValueError("the last step cannot be undone")
    return rewind(battle.record(), len(battle.steps) - 1)
