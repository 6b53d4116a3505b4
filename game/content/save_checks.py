"""Whether a stored record makes sense. Each check raises ValueError, with the cause.

Playing a record again proves most of it. But what older mechanics wrote cannot be played again, so every
mech, part, side, cell and die that it names is checked here, before a screen can trip over it.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from msgspec import Struct

from dicemech.game.battle import events as ev
from dicemech.game.battle.board import Board
from dicemech.game.battle.components import SLOT_COMPONENTS, MechState
from dicemech.game.battle.plan import AttackPlan, Contest, Helper
from dicemech.game.battle.record import Record
from dicemech.game.battle.replay import handover
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.squad import Design
from dicemech.game.battle.state import PendingAttack, Snapshot
from dicemech.game.limits import MAX_DAMAGE_DICE, MAX_MAP_SIDE, MAX_SIDES, MAX_TEXT
from dicemech.rules import LADDER, USAGE_LADDER, Harm, Roll, Squeeze, Usage

from .squad_checks import defects

_LARGEST_NUMBER = 100_000


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def check_texts(*texts: str, longest: int = MAX_TEXT) -> None:
    _require(all(len(text) <= longest for text in texts), f"a name is longer than {longest} characters")


def check_position(record: Record) -> None:
    """The setup, and the state after the last step."""
    _check_setup(record.setup)
    _require(record.steps, "it has no steps")
    _Stock(record.setup).check_snapshot(record.snapshot)


def check_history(record: Record) -> None:
    """The steps that will not be played again, and the state that they lead to."""
    if start := handover(record):
        _require(1 <= start.steps <= len(record.steps), "its handover is outside its steps")
        stock = _Stock(record.setup)
        stock.check_snapshot(start.snapshot)
        stock.check(record.steps[: start.steps])


def _check_setup(setup: Setup) -> None:
    _require(2 <= len(setup.sides) <= MAX_SIDES, f"a battle has 2 to {MAX_SIDES} sides")
    check_texts(setup.ruleset.name, setup.board.name, *(side.name for side in setup.sides))
    _require(setup.ruleset.hazard_die in USAGE_LADDER, "its hazard die is not a die")
    _check_board(setup.board)
    for side in setup.sides:
        for defect in defects(side.squad):
            raise ValueError(f"the squad of {side.name}: {defect}")


def _check_board(board: Board) -> None:
    fits = 0 < board.width <= MAX_MAP_SIDE and 0 < board.height <= MAX_MAP_SIDE
    _require(fits, f"a board is at most {MAX_MAP_SIDE} cells each way")
    _require(len(board.terrain) == board.width * board.height, "its terrain does not fill its board")
    _require(len(board.spawns) <= MAX_SIDES, f"a board has at most {MAX_SIDES} spawns")
    spawns = [cell for spawn in board.spawns for cell in spawn.cells]
    on_board = all(0 <= cell < len(board.terrain) for cell in (*spawns, *board.zone))
    _require(on_board, "a spawn or the zone is off the board")
    _require(len(set(spawns)) == len(spawns), "its spawns overlap")
    _require(len(set(board.zone)) == len(board.zone), "its zone repeats a cell")


def _fields(value: object) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Struct):
        yield from ((name, getattr(value, name)) for name in value.__struct_fields__)
    elif is_dataclass(value):
        yield from ((field.name, getattr(value, field.name)) for field in fields(value))


class _Stock:
    """Everything that one battle has."""

    def __init__(self, setup: Setup) -> None:
        fielded = [(number, design) for number, side in enumerate(setup.sides) for design in side.squad.mechs]
        self._owners = {mech: side for mech, (side, _) in enumerate(fielded, 1)}
        self._designs = {mech: design for mech, (_, design) in enumerate(fielded, 1)}
        self._sides = range(len(setup.sides))
        # What a number may be, by the name of the field that holds it.
        self._allowed = {
            **dict.fromkeys(
                ("mech", "attacker", "target", "ally", "active", "guarding"), tuple(self._designs)
            ),
            **dict.fromkeys(("side", "winner", "scorer", "order"), self._sides),
            **dict.fromkeys(("cell", "path", "wrecks"), range(len(setup.board.terrain))),
            **dict.fromkeys(("die", "dice", "spent", "left", "usage"), (0, *USAGE_LADDER)),
            **dict.fromkeys(
                ("weapon_dice", "exposed_dice", "critical_dice", "glancing_dice"), range(MAX_DAMAGE_DICE + 1)
            ),
            "stats": (0, *LADDER),
        }

    def check(self, value: object, name: str = "") -> None:
        if isinstance(value, tuple):
            for each in value:
                self.check(each, name)
        elif isinstance(value, str):
            check_texts(value)
        elif isinstance(value, int):
            _require(value in self._allowed.get(name, range(_LARGEST_NUMBER)), f"{name} cannot be {value}")
        else:
            for field, each in _fields(value):
                self.check(each, field)
            _require(self._is_whole(value), f"it holds an impossible {type(value).__name__}")

    def _has(self, mech: int, slot: str | None) -> bool:
        return slot is None or slot in self._designs[mech].parts

    def _is_whole(self, value: object) -> bool:
        """Whether its fields, each sound alone, agree with one another."""
        match value:
            case Roll(dice, faces) | Harm(_, dice, faces):
                rolled = len(dice) == len(faces) and all(map(_can_show, dice, faces))
                return rolled and (bool(dice) if isinstance(value, Roll) else value.lost <= len(dice))
            case Squeeze(die, face) | Usage(die, face) | ev.InitiativeRoll(_, die, face):
                return _can_show(die, face)
            case ev.DamageRolled(die, faces):
                return bool(faces) and all(_can_show(die, face) for face in faces)
            case ev.Contested(contest, face):
                return _can_show(contest.die, face)
            case AttackPlan(attacker, slot, _, chain, die):
                return self._has(attacker, slot) and bool(chain) and die in LADDER
            case Contest(_, mech, slot, die):
                return self._has(mech, slot) and die in LADDER
            case Helper(mech, slot, chain) | ev.Repaired(mech, slot, _, chain):
                return self._has(mech, slot) and bool(chain)
            case ev.AttackRolled(plan, aim) | PendingAttack(plan, aim):
                return self._has(plan.target, aim) and plan.blast == (aim is None)
            case ev.Hit(attacker, slot, target, aim):
                return self._has(attacker, slot) and self._has(target, aim)
            case ev.Pushed(mech, slot, spent, left, roll):
                return self._has(mech, slot) and bool(spent and left and roll.pushes)
            case ev.Moved(mech, slot, path):
                return self._has(mech, slot) and bool(path)
            case (
                ev.Checked() | ev.Harmed() | ev.PartWrecked() | ev.UsageRolled() | ev.Guarded() | ev.Spotted()
            ):
                return self._has(value.mech, value.slot)
            case ev.RoundBegan(order=order):
                return bool(order)
            case ev.ZoneCounted(counts, _, points):
                return len(counts) == len(points) == len(self._sides)
        return True

    def check_snapshot(self, snapshot: Snapshot) -> None:
        self.check(snapshot)
        turn = snapshot.turn
        _require(len(snapshot.mechs) == len(self._designs), "its state does not have one entry for each mech")
        _require(len(turn.points) == len(self._sides), "its points do not fit its sides")
        mechs = dict(enumerate(snapshot.mechs, 1))
        for mech, state in mechs.items():
            design = self._designs[mech]
            spotters = all(
                other in mechs and self._has(other, slot) for other, slot in state.status.spotted_by
            )
            _require(spotters and _fits(state, design), f"the state of {design.name} does not fit its design")
        fighting = {mech: state for mech, state in mechs.items() if not state.status.out}
        _require(
            len({state.position.cell for state in fighting.values()}) == len(fighting),
            "two mechs share a cell",
        )
        if turn.outcome:
            return
        sides = {self._owners[mech] for mech in fighting}
        ready = {mech: state for mech, state in fighting.items() if self._owners[mech] == turn.side}
        waiting = any(not state.status.activated for state in ready.values())
        can_act = waiting if turn.active is None else turn.active in ready
        _require(len(sides) > 1 and sides <= set(turn.order) and can_act, "nobody can act in it")
        if pending := turn.pending:
            plan = pending.plan
            in_play = plan.attacker == turn.active and plan.target in fighting and len(pending.chain) > 1
            carried = [
                self._designs[plan.attacker].items[place].name for place in mechs[plan.attacker].cockpit.items
            ]
            _require(in_play and plan.item in (None, *carried), "its unfinished attack cannot be finished")


def _can_show(die: int, face: int) -> bool:
    return 1 <= face <= die


def _fits(state: MechState, design: Design) -> bool:
    if [type(part) for part in state.parts] != [SLOT_COMPONENTS[slot] for slot in design.parts]:
        return False
    stats, items = state.cockpit.stats, state.cockpit.items
    built = zip(state.parts, design.parts.values(), strict=True)
    return (
        all(not whole.chain.lost_from(part.chain) for part, whole in built)
        and len(stats) == len(design.pilot.stats)
        and all(now <= most for now, most in zip(stats, design.pilot.stats, strict=True))
        and all(place < len(design.items) for place in items)
        and (state.status.out or bool(state.parts[0].chain and stats[0] and stats[1]))
    )
