"""Initiative, alternating activations and the endings."""

from fractions import Fraction

from dicemech.rules import stepped

from ..components import Allegiance, Position, Status
from ..context import ActionContext
from ..events import (
    Activated,
    ActivationEnded,
    BattleEnded,
    Conceded,
    Ending,
    InitiativeRoll,
    Outcome,
    RoundBegan,
)
from ..mech import Mech
from ..state import State
from . import zone
from .condition import end_spotting, put_out


def fighting_sides(state: State) -> list[int]:
    return [side for side, mechs in enumerate(state.allies) if mechs]


def waiting(state: State, side: int) -> list[Mech]:
    """A side's mechs that have yet to go in this round."""
    return [mech for mech in state.allies[side] if not mech.status.activated]


def share_left(state: State, side: int) -> Fraction:
    """The share of its starting dice faces that a side still has in the fight."""
    mechs = [mech for mech in state.mechs.values() if mech.side == side]
    return Fraction(sum(mech.faces_left() for mech in mechs), sum(mech.loadout.faces for mech in mechs))


def begin_round(context: ActionContext) -> None:
    state = context.state
    for _, (_, _, status) in state.query(Allegiance, Position, Status):
        status.activated = False
    rolls: list[InitiativeRoll] = []
    turn = state.turn
    turn.round += 1
    sides = fighting_sides(state)
    if turn.round == 2 and state.ruleset.second_round_reversed:
        turn.order = tuple(side for side in reversed(turn.order) if side in sides)
    else:
        turn.order = tuple(_roll_off(context, sides, rolls))
    turn.side = turn.order[0]
    context.events.append(RoundBegan(turn.round, tuple(rolls), turn.order))


def _roll_off(context: ActionContext, sides: list[int], rolls: list[InitiativeRoll]) -> list[int]:
    """Order the sides by their best cores' rolls, with those that tie rolling again."""
    if len(sides) == 1:
        return sides
    tied: dict[int, list[int]] = {}
    for side in sides:
        die, ability = max(_initiative_die(mech) for mech in context.state.allies[side])
        rolls.append(InitiativeRoll(side, die, context.roll(die), ability))
        tied.setdefault(rolls[-1].face, []).append(side)
    return [side for face in sorted(tied, reverse=True) for side in _roll_off(context, tied[face], rolls)]


def _initiative_die(mech: Mech) -> tuple[int, str]:
    top = mech.parts["core"].chain.top
    abilities = mech.abilities_for(("initiative",))
    return (stepped(top, advantage=True), abilities[0]) if abilities else (top, "")


def activate(context: ActionContext, mech: Mech) -> None:
    context.state.turn.active = mech.id
    mech.status.activated, mech.status.exposed = True, False
    for slot in mech.loadout.shields:
        mech.parts[slot].guarding = None
    end_spotting(context.state, mech)
    context.events.append(Activated(mech.id))


def end_activation(context: ActionContext, mech: Mech) -> None:
    context.state.turn.active = None
    status = mech.status
    status.moved = status.dashed = status.activation_jammed = False
    status.dash = status.overdrive = 0
    for part in mech.parts.values():
        part.acted = False
    context.events.append(ActivationEnded(mech.id))
    _pass_turn(context)


def concede(context: ActionContext, side: int) -> None:
    state = context.state
    context.events.append(Conceded(side))
    for mech in state.allies[side]:
        put_out(context, mech, "conceded")
    pending = state.turn.pending
    if pending and side in (state.turn.side, state.mechs[pending.plan.target].side):
        state.turn.pending = None
    count_losses(context, "concession")
    if not state.turn.outcome and state.turn.side == side and state.turn.active is None:
        _pass_turn(context)


def count_losses(context: ActionContext, ending: Ending = "elimination") -> None:
    """Once a mech is out, that may be the end of the battle, or of its own activation."""
    state = context.state
    sides = fighting_sides(state)
    if len(sides) < 2:
        _finish(context, sides[0] if sides else None, ending)
    elif state.active and state.active.status.out:
        end_activation(context, state.active)


def _pass_turn(context: ActionContext) -> None:
    state = context.state
    order = state.turn.order
    after = order.index(state.turn.side) + 1
    for side in order[after:] + order[:after]:
        for mech in state.allies[side]:
            if not mech.status.activated:
                state.turn.side = side
                return
    _end_round(context)


def _end_round(context: ActionContext) -> None:
    state = context.state
    zone.score(context)
    points = state.turn.points
    sides = fighting_sides(state)
    leader = max(sides, key=points.__getitem__)
    if points[leader] >= state.ruleset.points_to_win:
        _finish(context, leader, "zone")
    elif state.turn.round >= state.ruleset.round_limit:
        standing = {side: (points[side], share_left(state, side)) for side in sides}
        best = [side for side in sides if standing[side] == max(standing.values())]
        _finish(context, best[0] if len(best) == 1 else None, "round_limit")
    else:
        begin_round(context)


def _finish(context: ActionContext, winner: int | None, ending: Ending) -> None:
    turn = context.state.turn
    turn.outcome = Outcome(winner, ending)
    turn.active = turn.pending = None
    context.events.append(BattleEnded(turn.outcome))
