"""Initiative, alternating activations and the endings."""

from fractions import Fraction

from dicemech.rules import stepped

from .. import agenda, statuses
from ..components import BATTLE, Agenda, Ended, Round, Turn
from ..context import ActionContext
from ..events import (
    Activated,
    ActivationEnded,
    BattleEnded,
    Conceded,
    InitiativeRoll,
    Outcome,
    RoundBegan,
)
from ..mech import Mech
from ..objective import objectives_of, outcome_at_deadline, outcome_of, team_objectives
from ..state import State
from .arrivals import bring_due, bring_early, reserves
from .condition import end_spotting, put_out
from .consequences import clear_lingering
from .held_shots import hold


def fighting_sides(state: State) -> list[int]:
    return [side for side, mechs in enumerate(state.mechs_of) if mechs]


def waiting(state: State, side: int) -> list[Mech]:
    """A side's mechs that have yet to go in this round."""
    return [mech for mech in state.mechs_of[side] if not mech.status.activated]


def share_left(state: State, side: int) -> Fraction:
    """The share of its starting dice faces that a side's team still has in the fight."""
    setup = state.setup
    mechs = [chains for ally in setup.team_of(side) for chains in setup.sides[ally].starting_chains()]
    began = sum(chain.faces for chains in mechs for chain in chains.values())
    own = [mech for mech in state.by_id.values() if mech.team == setup.teams[side]]
    began += sum(mech.loadout.faces for mech in own[len(mechs) :])
    return Fraction(sum(mech.faces_left() for mech in own), began)


def begin_round(context: ActionContext) -> None:
    state = context.state
    context.expire_all("round_begins")
    if state.setup.scenario:
        bring_due(context, state.turn.round + 1)
    rolls: list[InitiativeRoll] = []
    number, sides = state.turn.round + 1, fighting_sides(state)
    if number == 2 and state.ruleset.second_round_reversed:
        order = tuple(side for side in reversed(state.turn.order) if side in sides)
    else:
        order = tuple(_roll_off(context, sides, rolls))
    context.add(BATTLE, Round(number, order))
    context.add(BATTLE, Turn(order[0], None))
    context.events.append(RoundBegan(number, tuple(rolls), order))


def _roll_off(context: ActionContext, sides: list[int], rolls: list[InitiativeRoll]) -> list[int]:
    """Order the sides by their best cores' rolls, with those that tie rolling again."""
    if len(sides) == 1:
        return sides
    tied: dict[int, list[int]] = {}
    for side in sides:
        die, ability = max(_initiative_die(mech) for mech in context.state.mechs_of[side])
        rolls.append(InitiativeRoll(side, die, context.roll(die), ability))
        tied.setdefault(rolls[-1].face, []).append(side)
    return [side for face in sorted(tied, reverse=True) for side in _roll_off(context, tied[face], rolls)]


def _initiative_die(mech: Mech) -> tuple[int, str]:
    top = mech.parts["core"].chain.top
    abilities = mech.abilities_for(("initiative",))
    return (stepped(top, advantage=True), abilities[0]) if abilities else (top, "")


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
        agenda.run(context)
    if turn.outcome:
        return
    if state.ruleset.disarmed_sides_lose and not turn.agenda:
        _withdraw_disarmed(context)
    if state.setup.scenario:
        bring_early(context)
    if outcome := outcome_of(state):
        _finish(context, Outcome(outcome.winner, "concession") if conceded else outcome)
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
    for side in _there_and_back(state) if turns_back else order[after:] + order[:after]:
        for mech in state.mechs_of[side]:
            if not mech.status.activated:
                context.add(BATTLE, Turn(side, None))
                return
    context.add(BATTLE, Turn(state.turn.side, None))
    _end_round(context)


def _there_and_back(state: State) -> list[int]:
    """Those that have had the fewest turns come first, and every pass but the first runs backwards."""

    def place(side: int) -> tuple[int, int]:
        turns = sum(mech.status.activated for mech in state.by_id.values() if mech.side == side)
        return turns, state.turn.order.index(side) * (-1 if turns else 1)

    return sorted(state.turn.order, key=place)


def _end_round(context: ActionContext) -> None:
    context.queue(CloseRound())
    for objective in objectives_of(context.state.setup):
        objective.update(context)


class CloseRound(agenda.Task, frozen=True):
    """A task, so that it waits for whatever the end of the round has queued."""

    def run(self, context: ActionContext) -> None:
        _close_round(context)


def _close_round(context: ActionContext) -> None:
    state = context.state
    if state.setup.scenario:
        bring_early(context)
    if outcome := outcome_of(state) or outcome_at_deadline(state):
        _finish(context, outcome)
    elif state.turn.round >= state.ruleset.round_limit:
        standing = {team: (state.turn.points[team], share_left(state, team)) for team in state.fighting_teams}
        best = [team for team in standing if standing[team] == max(standing.values())]
        _finish(context, Outcome(best[0] if len(best) == 1 else None, "round_limit"))
    else:
        clear_lingering(context)
        begin_round(context)


def _finish(context: ActionContext, outcome: Outcome) -> None:
    context.agenda.clear()
    context.remove(BATTLE, Agenda)
    context.add(BATTLE, Turn(context.state.turn.side, None))
    context.add(BATTLE, Ended(outcome))
    context.events.append(BattleEnded(outcome))
