"""Going back in a record, and playing it again to verify it."""

from typing import NamedTuple

from .actions import Activate, Concede, Guard, IllegalActionError, Move, Spot
from .controller import Battle
from .record import Record
from .snapshot import Snapshot


class Difference(NamedTuple):
    steps: int  # how many came out as stored before it
    cause: str


def first_difference(record: Record) -> Difference | None:
    """Where today's rules, given the seed and the actions, depart from the stored faces, events or state."""
    battle = Battle(record.setup, record.seed)
    # Components that came after the record was made are no difference.
    known = {type(component) for step in record.steps for _, _, component in step.changes}
    for number, (step, stored) in enumerate(zip(record.steps, record.snapshots(), strict=True)):
        try:
            if isinstance(step.action, Concede):
                battle.concede(step.action.side)
            elif step.action is not None:
                battle.apply(step.action)
        except IllegalActionError as error:
            return Difference(number, f"step {number}: {error}")
        played = battle.steps[-1]
        if (played.action, played.faces, played.events) != (step.action, step.faces, step.events):
            where = f"step {number} plays out differently from what is stored"
            return Difference(
                number, where if number else "the opening roll is not the one that the seed gives"
            )
        if _only(known, battle.state.snapshot()) != stored:
            return Difference(number, f"the stored state is not the one that step {number} leads to")
    return None


def _only(kinds: set[type], snapshot: Snapshot) -> Snapshot:
    kept = {
        entity: [each for each in held if type(each) in kinds] for entity, held in snapshot.entities.items()
    }
    return Snapshot({entity: tuple(held) for entity, held in kept.items() if held})


def rewind(record: Record, steps: int) -> Battle:
    """The battle as it was after this many steps, ready to be played on with the dice that were to come."""
    return Battle.resume(record.until(steps))


def can_undo(battle: Battle) -> bool:
    """Whether the last step rolled no die, and left the same side to act."""
    steps, turn = battle.steps, battle.state.turn
    return (
        len(steps) > 1
        and steps[0].action is None
        and isinstance(steps[-1].action, Activate | Move | Guard | Spot)
        and not steps[-1].faces
        and turn.active is not None
        and not turn.agenda
    )


def undo(battle: Battle) -> Battle:
    """A new battle, one step earlier."""
    if not can_undo(battle):
        raise ValueError("the last step cannot be undone")
    return rewind(battle.record(), len(battle.steps) - 1)
