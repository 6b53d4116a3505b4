"""What a move or a kill would do for a scenario's objectives. The engine's own rules are tried on a copy."""

from collections.abc import Iterable

from dicemech.game.battle import events as ev
from dicemech.game.battle.actions import Stunt
from dicemech.game.battle.board import Cell
from dicemech.game.battle.components import Cargo, Position
from dicemech.game.battle.context import ActionContext
from dicemech.game.battle.controller import View
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import goals, team_objectives
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.arrivals import bring_early
from dicemech.game.battle.systems.cargo import REACH
from dicemech.game.battle.systems.condition import put_out
from dicemech.game.battle.systems.outcomes import outcome_of
from dicemech.game.narration import count, listed
from dicemech.game.ui import palette
from dicemech.rules import ScriptedRoller

from .marks import Stamp
from .notes import Note


def _trial(state: State) -> ActionContext:
    """Nothing that is tried here rolls a die."""
    return ActionContext(State(state.setup, state.snapshot()), ScriptedRoller([]))


def _winner(trial: ActionContext) -> int | None:
    bring_early(trial)
    outcome = outcome_of(trial.state)
    return outcome.winner if outcome else None


def loss_decides(state: State, mech: Mech) -> bool:
    """Whether putting this mech or structure out would end a scenario in its enemy's favour."""
    if not state.setup.scenario:
        return False
    trial = _trial(state)
    put_out(trial, trial.state.by_id[mech.id], "core_wrecked")
    return _winner(trial) not in (None, mech.team)


def ending_at(state: State, mech: Mech, cell: Cell) -> Note | None:
    """What comes of ending the mech's activation on a cell, if anything. Its words follow "to"."""
    objectives = team_objectives(state.setup, mech.team)
    lying = (at.cell for _, _, at in state.world.query(Cargo, Position))
    in_place = any(cell in place.area for each in objectives for place in each.places())
    if not (in_place or any(state.board.distance(cell, each) <= REACH for each in lying)):
        return None
    trial = _trial(state)
    trial.add(mech.id, Position(cell))
    moved = trial.state.by_id[mech.id]
    for objective in objectives:
        if not moved.status.out:
            objective.activation_ends(trial, moved)
    deeds = [f"pick up {each.cargo}" for each in trial.events if isinstance(each, ev.PickedUp)]
    deeds += [f"leave by {each.place}" for each in trial.events if isinstance(each, ev.Escaped)]
    if not deeds:
        return None
    if (winner := _winner(trial)) == mech.team:
        return Note("trophy", listed([*deeds, "win"]), palette.GOOD)
    if winner is not None:
        return Note("warning", listed([*deeds, "lose the battle"]), palette.DANGER)
    # Not amber, or its sign on a cell would pass for more cargo.
    return Note("exit" if moved.status.escaped else "cargo", listed(deeds), palette.WHITE)


def ending_stamps(state: State, mech: Mech, cells: Iterable[Cell]) -> list[Stamp]:
    if not state.setup.scenario:
        return []
    endings = {cell: ending_at(state, mech, cell) for cell in cells}
    return [Stamp(cell, note.icon, note.colour) for cell, note in endings.items() if note]


def stake_notes(state: State, mech: Mech, cell: Cell) -> list[Note]:
    """For a cell that the mech could move to."""
    if ending := ending_at(state, mech, cell):
        return [ending._replace(words=f"End the activation here to {ending.words}.")]
    return [
        _holding_note(state, mech, each, place.name, place.area)
        for each in team_objectives(state.setup, mech.team)
        if isinstance(each, HoldZones)
        for place in each.regions
        if cell in place.area
    ]


def _holding_note(state: State, mech: Mech, objective: HoldZones, name: str, area: frozenset[Cell]) -> Note:
    inside = [each.team for own in state.mechs_of for each in own if each is mech or each.cell in area]
    ours = inside.count(mech.team)
    words = f"You would have {count(ours, 'mech')} to {len(inside) - ours} in {name}"
    if state.turn.round < objective.from_round:
        return Note("zone", f"{words}, which scores from round {objective.from_round}.", palette.ACCENT)
    if 2 * ours <= len(inside):
        return Note("zone", f"{words}: too few to score.", palette.ACCENT)
    point = (
        "the last point that you need" if state.turn.points[mech.team] + 1 == objective.points else "a point"
    )
    return Note("zone", f"{words}: {point}, if the round ends so.", palette.GOOD)


def dash_matters(battle: View) -> bool:
    """The active mech has somewhere to get to, and could still dash, so its activation should stay open."""
    state, mech = battle.state, battle.state.active
    if (
        not (mech and state.setup.scenario)
        or battle.why_not(Stunt("dex"))
        or ending_at(state, mech, mech.cell)
    ):
        return False
    return any(
        goal.kind == "reach" and mech.id in (goal.mechs or (mech.id,)) for goal in goals(state, mech.side)
    )
