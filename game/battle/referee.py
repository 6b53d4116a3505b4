"""Which actions are legal, and which system plays each one out."""

from collections.abc import Callable
from typing import Any

from .actions import (
    Action,
    Activate,
    Attack,
    Choose,
    End,
    Guard,
    Hold,
    Move,
    Push,
    Refusal,
    Repair,
    Spot,
    Stunt,
    well_formed,
)
from .agenda import decision
from .context import ActionContext
from .mech import Mech
from .state import State
from .systems import attack, movement, rounds, stunts, support, targeting
from .systems.condition import why_not_ally

END = End()

_Objection = Callable[[State, Mech, Any], Refusal | None]
_System = Callable[[ActionContext, Mech, Any], None]

# What an activated mech can do.
_SYSTEMS: dict[type, tuple[_Objection, _System]] = {
    Move: (movement.why_not, movement.move),
    Attack: (targeting.why_not, attack.attack),
    Guard: (support.why_not_guard, support.guard),
    Spot: (support.why_not_spot, support.spot),
    Repair: (support.why_not_repair, support.repair),
    Stunt: (stunts.why_not, stunts.stunt),
    End: (lambda *_: None, lambda context, mech, _: rounds.end_activation(context, mech)),
}


def legal_actions(state: State) -> list[Action]:
    turn = state.turn
    if turn.outcome:
        return []
    if turn.agenda and (asked := decision(state)):
        return asked.options(state)
    if turn.active is None:
        return [Activate(mech.id) for mech in rounds.waiting(state, turn.side)]
    mech = state.by_id[turn.active]
    actions: list[Action] = [*movement.offer(state, mech), *targeting.offer(state, mech)]
    if mech.loadout.shields:
        actions += support.offer_guards(state, mech)
    core_ready = not support.why_core_idle(mech)
    if core_ready or mech.loadout.sensors:
        seen = support.enemies_in_sight(state, mech)
        actions += support.offer_spots(mech, seen)
        if core_ready:
            actions += support.offer_repairs(state, mech)
            actions += stunts.offer(state, mech, seen)
    actions.append(END)
    return actions


def why_not(state: State, action: Action) -> Refusal | None:
    """None exactly when the action is among the legal ones."""
    if not well_formed(action):
        return "not_an_action"
    kind, turn = type(action), state.turn
    if turn.outcome:
        return "battle_over"
    if turn.agenda and (asked := decision(state)):
        if action in asked.options(state):
            return None
        return "push_pending" if turn.pending else "choice_pending"
    if kind is Hold or kind is Push:
        return "no_push_pending"
    if kind is Choose:
        return "no_choice_pending"
    if type(action) is Activate:
        if turn.active is not None:
            return "still_activating"
        if refusal := why_not_ally(state, turn.side, action.mech):
            return refusal
        mech = state.by_id[action.mech]
        return (
            "not_yours" if mech.side != turn.side else "already_activated" if mech.status.activated else None
        )
    if turn.active is None:
        return "not_activated"
    return _SYSTEMS[kind][0](state, state.by_id[turn.active], action)


def play(context: ActionContext, action: Action) -> None:
    """Play out a legal action."""
    state = context.state
    if context.agenda and (asked := decision(state)):
        context.agenda.pop()
        asked.answer(context, action)
    elif type(action) is Activate:
        rounds.activate(context, state.by_id[action.mech])
    elif (active := state.turn.active) is not None:
        _SYSTEMS[type(action)][1](context, state.by_id[active], action)
    rounds.settle(context)
