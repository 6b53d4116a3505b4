"""Which actions are legal, and which system plays each one out."""

from typing import Any, Final

from msgspec.structs import astuple

from dicemech.rules import Roller

from .actions import (
    SHAPES,
    Action,
    Activate,
    Attack,
    Choose,
    Concede,
    End,
    Guard,
    Hold,
    IllegalActionError,
    Move,
    Push,
    Refusal,
    Repair,
    Spot,
    Stunt,
)
from .agenda import decision
from .context import ActionContext
from .mech import Mech
from .record import Step
from .state import State
from .systems import activations, attack, movement, stunts, support, targeting
from .systems.condition import why_not_ally
from .systems.tasks import ask_or_strike

END: Final = End()


def legal_actions(state: State) -> list[Action]:
    turn = state.turn
    if turn.outcome:
        return []
    if turn.agenda and (asked := decision(state)):
        return asked.options(state)
    if turn.active is None:
        return [Activate(mech.id) for mech in activations.waiting(state, turn.side)]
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


def _well_formed(action: Any) -> bool:
    """Whether it is an action with fields of exactly their types: 3.0 equals 3, but would spoil a save."""
    shapes = SHAPES.get(type(action))
    return shapes is not None and tuple([type(field) for field in astuple(action)]) in shapes


def why_not(state: State, action: Action) -> Refusal | None:
    """None exactly when the action is among the legal ones."""
    if not _well_formed(action):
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
    return _why_mech_cannot(state, state.by_id[turn.active], action)


def _why_mech_cannot(state: State, mech: Mech, action: Action) -> Refusal | None:
    if type(action) is Move:
        return movement.why_not(state, mech, action)
    if type(action) is Attack:
        return targeting.why_not(state, mech, action)
    if type(action) is Guard:
        return support.why_not_guard(state, mech, action)
    if type(action) is Spot:
        return support.why_not_spot(state, mech, action)
    if type(action) is Repair:
        return support.why_not_repair(state, mech, action)
    return stunts.why_not(state, mech, action) if type(action) is Stunt else None


def play(context: ActionContext, action: Action) -> None:
    """Play out a legal action."""
    state = context.state
    if context.agenda and (asked := decision(state)):
        context.agenda.pop()
        asked.answer(context, action)
    elif type(action) is Activate:
        activations.activate(context, state.by_id[action.mech])
    elif (active := state.turn.active) is not None:
        _act(context, state.by_id[active], action)
    activations.settle(context)


def _act(context: ActionContext, mech: Mech, action: Action) -> None:
    if type(action) is Move:
        movement.move(context, mech, action)
    elif type(action) is Attack:
        ask_or_strike(context, mech, attack.begin(context, mech, action))
    elif type(action) is Guard:
        support.guard(context, mech, action)
    elif type(action) is Spot:
        support.spot(context, mech, action)
    elif type(action) is Repair:
        support.repair(context, mech, action)
    elif type(action) is Stunt:
        stunts.stunt(context, mech, action)
    else:
        activations.end_activation(context, mech)


def step(state: State, roller: Roller, action: Any) -> Step:
    """Raises IllegalActionError, and changes nothing, unless the action is legal."""
    if refusal := why_not(state, action):
        raise IllegalActionError(action, refusal)
    context = ActionContext(state, roller)
    play(context, action)
    return step_of(action, context)


def step_of(action: Action | Concede | None, context: ActionContext) -> Step:
    return Step(action, tuple(context.faces), tuple(context.events), tuple(context.changes))
