"""Alternating activations, and what follows each action."""

from typing import Any

from .. import statuses
from ..agenda import Decision, Task
from ..components import BATTLE, Agenda, Turn
from ..context import ActionContext
from ..events import (
    Activated,
    ActivationEnded,
    Conceded,
    Outcome,
)
from ..mech import Mech
from ..objective import objectives_of, team_objectives
from ..state import State
from .arrivals import bring_early, reserves
from .condition import end_spotting, put_out
from .held_shots import hold
from .outcomes import outcome_of
from .rounds import finish
from .tasks import CloseRound


def waiting(state: State, side: int) -> list[Mech]:
    """A side's mechs that have yet to go in this round."""
    return [mech for mech in state.mechs_of[side] if not mech.status.activated]


def activate(context: ActionContext, mech: Mech) -> None:
    context.add(BATTLE, Turn(mech.side, mech.id))
    context.expire(mech.id, "activation_begins")
    context.add(mech.id, statuses.Activated())
    end_spotting(context, mech)
    context.events.append(Activated(mech.id))


def end_activation(context: ActionContext, mech: Mech) -> None:
    if context.state.setup.scenario:
        for objective in team_objectives(context.state.setup, mech.team):
            if not mech.status.out:
                objective.activation_ends(context, mech)
    if mech.loadout.holders:
        hold(context, mech)
    context.expire(mech.id, "activation_ends")
    context.events.append(ActivationEnded(mech.id))
    _pass_turn(context)


def concede(context: ActionContext, side: int) -> None:
    state = context.state
    context.events.append(Conceded(side))
    for mech in state.mechs_of[side]:
        put_out(context, mech, "conceded")
    for mech, _ in reserves(state):
        if mech.side == side:
            context.remove(mech.id, statuses.Reserve)
    settle(context, conceded=True)
    turn = state.turn
    if not (turn.outcome or turn.agenda) and turn.side == side and turn.active is None:
        _pass_turn(context)
        settle(context)


def settle(context: ActionContext, *, conceded: bool = False) -> None:
    """Work through the agenda. That may be the end of the battle, or of an activation whose mech is out."""
    state = context.state
    turn = state.turn
    if context.agenda or turn.agenda:
        _run_agenda(context)
    if turn.outcome:
        return
    if state.ruleset.disarmed_sides_lose and not turn.agenda:
        _withdraw_disarmed(context)
    if state.setup.scenario:
        bring_early(context)
    if outcome := outcome_of(state):
        finish(context, Outcome(outcome.winner, "concession") if conceded else outcome)
    elif turn.active is not None and (mech := state.by_id[turn.active]).status.out and not turn.agenda:
        end_activation(context, mech)
        settle(context)


def loses_if_disarmed(state: State, side: int) -> bool:
    """Not while it has reinforcements to come, or an objective that takes no weapon."""
    team = state.setup.teams[side]
    return (
        state.ruleset.disarmed_sides_lose
        and all(objective.needs_weapons for objective in team_objectives(state.setup, team))
        and not any(mech.team == team for mech, _ in reserves(state))
    )


def _withdraw_disarmed(context: ActionContext) -> None:
    """A team that was built with no weapon has none to lose."""
    state = context.state
    for side, allies in enumerate(state.allies_of):
        if all(mech.parts_left.disarmed for mech in allies):
            team = [mech.loadout for mech in state.by_id.values() if mech.team == state.setup.teams[side]]
            if any(len(each.weapons) > 1 and not each.is_structure for each in team) and loses_if_disarmed(
                state, side
            ):
                for mech in state.mechs_of[side]:
                    put_out(context, mech, "disarmed")


def _pass_turn(context: ActionContext) -> None:
    state = context.state
    order = state.turn.order
    after = order.index(state.turn.side) + 1
    turns_back = state.turn.round == 1 and state.ruleset.first_round_turns_back
    for side in _there_and_back(state) if turns_back else list(order[after:] + order[:after]):
        for mech in state.mechs_of[side]:
            if not mech.status.activated:
                context.add(BATTLE, Turn(side, None))
                return
    context.add(BATTLE, Turn(state.turn.side, None))
    _end_round(context)


def _there_and_back(state: State) -> list[int]:
    """Those that have had the fewest turns come first, and every second pass runs backwards."""

    def place(side: int) -> tuple[int, int]:
        turns = len([mech for mech in state.by_id.values() if mech.side == side and mech.status.activated])
        return turns, state.turn.order.index(side) * (-1 if turns % 2 else 1)

    return sorted(state.turn.order, key=place)


def _end_round(context: ActionContext) -> None:
    context.queue(CloseRound())
    for objective in objectives_of(context.state.setup):
        objective.update(context)


def _run_agenda(context: ActionContext) -> None:
    """Do tasks until none is left, or the next is a decision."""
    state = context.state
    agenda: list[Any] = context.agenda
    while agenda:
        task: Task = agenda.pop()
        for mech in task.mechs():
            if state.by_id[mech].status.out:
                break
        else:
            if not isinstance(task, Decision):
                task.run(context)
            elif state.mechs_of[side := task.side(state)]:
                context.add(BATTLE, Agenda((*agenda, task), side))
                return
    if state.turn.agenda:
        context.remove(BATTLE, Agenda)
