"""Whether a stored record makes sense, so that no screen trips over it and play can go on from any step.

Each check raises ValueError, with the cause. None runs a rule or makes a world.
"""

from dicemech.game.battle.agenda import Decision
from dicemech.game.battle.board import Board
from dicemech.game.battle.components import (
    BATTLE,
    COMPONENT_SLOTS,
    SLOT_COMPONENTS,
    Allegiance,
    Cargo,
    Cockpit,
    Core,
    Expires,
    Fire,
    LastEntity,
    PartState,
    Points,
    Position,
    Round,
    Smoke,
    Turn,
)
from dicemech.game.battle.loadout import loadout_for
from dicemech.game.battle.progress import Progress
from dicemech.game.battle.record import Record
from dicemech.game.battle.scenario import Scenario
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.snapshot import Removed, Snapshot, in_order
from dicemech.game.battle.statuses import Activated, Escaped, Holding, Out, Reserve
from dicemech.game.battle.tagged import tag_of
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_CHAIN_DICE, MAX_MAP_SIDE, MAX_OBJECTIVES, MAX_SIDES, MAX_STRUCTURES
from dicemech.rules import LADDER, USAGE_LADDER

from ..rulesets import objective_defects
from ..scenario_checks import scenario_defects
from ..squad_checks import defects
from .value_checks import ValueChecks, check_texts, require

_BATTLE_NEEDS = Round, Turn, Points, LastEntity
_MECH_NEEDS = Allegiance, Position, Cockpit
_NEVER_REMOVED = {tag_of(kind) for kind in (*_BATTLE_NEEDS, *_MECH_NEEDS, *COMPONENT_SLOTS)}


def check_position(record: Record) -> None:
    """The setup, and the state after the last step."""
    setup, snapshot = record.setup, record.snapshot
    check_setup(setup)
    require(record.steps, "it has no steps")
    values = ValueChecks(setup)
    for entity, held in snapshot.entities.items():
        require(held == in_order(set(held)), "an entity's components are repeated or out of order")
        for component in held:
            _check_component(setup, values, entity, component)
    _check_complete(setup, snapshot)
    _check_playable(setup, snapshot)


def check_history(record: Record) -> None:
    """Every step, and the state that each leads to."""
    setup, values = record.setup, ValueChecks(record.setup)
    for number, step in enumerate(record.steps):
        require((step.action is None) == (number == 0), "only its first step may have no action")
        values.check(step.events)
        told = [0, *(change[0] for change in step.changes), len(step.events)]
        require(told == sorted(told), f"the changes of step {number} are out of order")
        for _, entity, component in step.changes:
            _check_component(setup, values, entity, component)
    _check_complete(setup, next(record.steps[0].frames(Snapshot())))
    for snapshot in record.snapshots():
        _check_playable(setup, snapshot)
    require(snapshot == record.snapshot, "the stored state is not the one that the steps lead to")


def check_setup(setup: Setup) -> None:
    require(2 <= len(setup.sides) <= MAX_SIDES, f"a battle has 2 to {MAX_SIDES} sides")
    check_texts(
        setup.ruleset.name,
        setup.board.name,
        *(text for side in setup.sides for text in (side.name, side.team)),
    )
    require(setup.ruleset.hazard_die in USAGE_LADDER, "its hazard die is not a die")
    for defect in objective_defects(setup.ruleset):
        raise ValueError(f"its objectives: {defect}")
    _check_board(setup.board)
    if setup.scenario:
        _check_scenario(setup, setup.scenario)
    try:
        for side in setup.sides:
            for defect in defects(side.squad):
                raise ValueError(f"the squad of {side.name}: {defect}")
            side.starting_chains()
        setup.starting_cells()
    except InputError as error:
        raise ValueError(str(error)) from None


def _check_scenario(setup: Setup, scenario: Scenario) -> None:
    require(len(scenario.objectives) <= MAX_OBJECTIVES + 1, "its scenario has too many objectives")
    require(len(scenario.structures) <= MAX_STRUCTURES, "its scenario has too many structures")
    for late in scenario.reinforcements:
        for defect in defects(late.design):
            raise ValueError(f"its reinforcements: {defect}")
    for structure in scenario.structures:
        require(0 < len(structure.chain) <= MAX_CHAIN_DICE, "a structure's chain is empty or too long")
    ValueChecks(setup).check(scenario)
    for defect in scenario_defects(setup):
        raise ValueError(f"its scenario: {defect}")


def _check_board(board: Board) -> None:
    fits = 0 < board.width <= MAX_MAP_SIDE and 0 < board.height <= MAX_MAP_SIDE
    require(fits, f"a board is at most {MAX_MAP_SIDE} cells each way")
    require(len(board.terrain) == board.width * board.height, "its terrain does not fill its board")
    require(len(board.spawns) <= MAX_SIDES, f"a board has at most {MAX_SIDES} spawns")
    spawns = [cell for spawn in board.spawns for cell in spawn.cells]
    on_board = all(0 <= cell < len(board.terrain) for cell in (*spawns, *board.zone))
    require(on_board, "a spawn or the zone is off the board")
    require(len(set(spawns)) == len(spawns), "its spawns overlap")
    require(len(set(board.zone)) == len(board.zone), "its zone repeats a cell")
    walls = {cell for cell, terrain in enumerate(board.terrain) if terrain == "wall"}
    require(walls.issuperset(board.cracked), "a cracked cell is not a wall")
    require(len(set(board.cracked)) == len(board.cracked), "its cracked walls repeat a cell")


def _check_component(setup: Setup, values: ValueChecks, entity: int, component: object) -> None:
    values.check(component)
    fielded = setup.fielded.get(entity)
    match component, fielded:
        case Removed(name), _:
            fits = name not in _NEVER_REMOVED or not (fielded or entity == BATTLE)
        case Points(by_side), _:
            fits = len(by_side) == len(setup.sides)
        case Allegiance(side, team), (owner, _):
            fits = (side, team) == (owner, setup.teams[owner])
        case PartState(chain), (_, design):
            built = design.parts.get(COMPONENT_SLOTS[type(component)])
            fits = built is not None and not built.chain.lost_from(chain)
        case Cockpit(stats, items), (_, design):
            fits = (
                len(stats) == len(design.pilot.stats)
                and all(
                    now in (0, *LADDER) and now <= most
                    for now, most in zip(stats, design.pilot.stats, strict=True)
                )
                and all(place < len(design.items) for place in items)
            )
        case Holding(slots), _:
            holders = loadout_for(fielded[1], setup.ruleset).holders if fielded else {}
            fits = bool(slots) and len(holders.keys() & slots) == len(slots)
        case Expires() | Smoke() | Fire() | Cargo(), _:
            fits = not (fielded or entity == BATTLE)
        case _:
            fits = True
    require(fits, f"entity {entity} holds a {type(component).__name__} that does not fit it")


def _check_complete(setup: Setup, snapshot: Snapshot) -> None:
    needs: dict[int, tuple[type, ...]] = {BATTLE: _BATTLE_NEEDS}
    for mech, (_, design) in setup.fielded.items():
        needs[mech] = (*_MECH_NEEDS, *(SLOT_COMPONENTS[slot] for slot in design.parts))
    for entity, kinds in needs.items():
        held = {type(component) for component in snapshot.entities.get(entity, ())}
        require(held.issuperset(kinds), f"entity {entity} lacks part of its state")


def _check_playable(setup: Setup, snapshot: Snapshot) -> None:
    """For a snapshot that is complete."""
    last = snapshot.get(BATTLE, LastEntity)
    require(last and last.id >= max(snapshot.entities), "it has an entity that was never made")
    fighting = {mech: side for mech, (side, _) in setup.fielded.items() if not snapshot.get(mech, Out)}
    require(
        len({snapshot.get(mech, Position) for mech in fighting}) == len(fighting), "two mechs share a cell"
    )
    for mech in fighting:
        require(
            not (snapshot.get(mech, Reserve) or snapshot.get(mech, Escaped)), f"mech {mech} should be away"
        )
        core, cockpit = snapshot.get(mech, Core), snapshot.get(mech, Cockpit)
        require(core and core.chain and cockpit and all(cockpit.stats[:2]), f"mech {mech} should be out")
    turn = snapshot.turn
    if turn.outcome:
        return
    fighting = {mech: side for mech, side in fighting.items() if not setup.fielded[mech][1].is_structure}
    sides = set(fighting.values())
    ready = [mech for mech, side in fighting.items() if side == turn.side]
    if turn.agenda:
        can_act = isinstance(turn.agenda[-1], Decision) and turn.to_act in sides and turn.side in turn.order
    elif turn.active is None:
        can_act = not all(snapshot.get(mech, Activated) for mech in ready)
    else:
        can_act = turn.active in ready
    contested = len({setup.teams[side] for side in sides}) > 1
    require(contested and sides <= set(turn.order) and can_act, "nobody can act in it")
    require(_can_finish_attack(setup, snapshot, turn), "its unfinished attack cannot be finished")


def _can_finish_attack(setup: Setup, snapshot: Snapshot, turn: Progress) -> bool:
    if not turn.pending:
        return True
    plan = turn.pending.plan
    side, design = setup.fielded[plan.attacker]
    cockpit = snapshot.get(plan.attacker, Cockpit)
    carried = [design.items[place].name for place in cockpit.items] if cockpit else []
    return (
        side == turn.to_act
        and not (snapshot.get(plan.attacker, Out) or snapshot.get(plan.target, Out))
        and not plan.held
        and len(turn.pending.chain) > 1
        # A critical failure breaks the item. A pushed ram may have dropped it, and is no longer critical.
        and (plan.item in (None, *carried) or not turn.pending.roll.critical)
    )
