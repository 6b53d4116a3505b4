"""Initiative, the end of a round, and the end of the battle."""

from fractions import Fraction

from dicemech.rules import stepped

from ..components import BATTLE, Agenda, Ended, Round, Turn
from ..context import ActionContext
from ..events import (
    BattleEnded,
    InitiativeRoll,
    Outcome,
    RoundBegan,
)
from ..mech import Mech
from ..state import State
from .arrivals import bring_due, bring_early
from .consequences import clear_lingering
from .outcomes import outcome_at_deadline, outcome_of


def fighting_sides(state: State) -> list[int]:
    return [side for side, mechs in enumerate(state.mechs_of) if mechs]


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
        die, ability = max([_initiative_die(mech) for mech in context.state.mechs_of[side]])
        rolls.append(InitiativeRoll(side, die, context.roll(die), ability))
        tied.setdefault(rolls[-1].face, []).append(side)
    return [side for face in sorted(tied, reverse=True) for side in _roll_off(context, tied[face], rolls)]


def _initiative_die(mech: Mech) -> tuple[int, str]:
    top = mech.parts["core"].chain.top
    abilities = mech.abilities_for(("initiative",))
    return (stepped(top, advantage=True), abilities[0]) if abilities else (top, "")


def close_round(context: ActionContext) -> None:
    state = context.state
    if state.setup.scenario:
        bring_early(context)
    if outcome := outcome_of(state) or outcome_at_deadline(state):
        finish(context, outcome)
    elif state.turn.round >= state.ruleset.round_limit:
        standing = {team: (state.turn.points[team], share_left(state, team)) for team in state.fighting_teams}
        best = [team for team in standing if standing[team] == max(standing.values())]
        finish(context, Outcome(best[0] if len(best) == 1 else None, "round_limit"))
    else:
        clear_lingering(context)
        begin_round(context)


def finish(context: ActionContext, outcome: Outcome) -> None:
    context.agenda.clear()
    context.remove(BATTLE, Agenda)
    context.add(BATTLE, Turn(context.state.turn.side, None))
    context.add(BATTLE, Ended(outcome))
    context.events.append(BattleEnded(outcome))
