"""Losing for want of weapons: who is near it, and whether a battle ended that way."""

from collections.abc import Sequence

from dicemech.game.battle.events import MechOut, Outcome
from dicemech.game.battle.record import Step
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.activations import loses_if_disarmed
from dicemech.game.narration import ENDINGS


def last_weapon(state: State, side: int) -> tuple[int, Slot] | None:
    """The mech and slot whose wreck would lose the battle, for a team that began with more weapons."""
    if not state.mechs_of[side] or not loses_if_disarmed(state, side):
        return None
    team = [mech for mech in state.by_id.values() if mech.team == state.setup.teams[side]]
    mechs = [mech for mech in team if not mech.loadout.is_structure]
    built = [(mech, slot) for mech in mechs for slot in mech.loadout.weapons if slot != "core"]
    left = [(mech.id, slot) for mech, slot in built if mech.chain(slot) and not mech.status.out]
    return left[0] if len(left) == 1 < len(built) else None


def ending_words(outcome: Outcome, steps: Sequence[Step]) -> str:
    """They follow "wins"."""
    disarmed = any(isinstance(event, MechOut) and event.cause == "disarmed" for event in steps[-1].events)
    if disarmed and outcome.ending == "elimination":
        return "as the enemy has no weapon left"
    return ENDINGS[outcome.ending]
