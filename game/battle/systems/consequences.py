"""The tasks that effects are made of. The odds, the window and the bots know these, and no effect."""

from ..agenda import Task
from ..board import Terrain
from ..components import Expires, Fire, Position, Smoke, TerrainChange
from ..context import ActionContext
from ..effect import BeginEffect as BeginEffect
from ..effect import Opening
from ..events import (
    Cleared,
    Displaced,
    GroundChanged,
    HarmCause,
    Heading,
    Lingering,
    Obstacle,
    Spread,
)
from ..ground import RUBBLE
from ..impact import Impact
from ..numbers import Amount, Cell, DiceCount, Die, MechId
from ..squad import Slot
from ..state import State
from .checks import make_check
from .harm import harm_every_part, harm_with_overflow, roll_damage

_LINGERING: dict[Lingering, type[Smoke | Fire]] = {"smoke": Smoke, "fire": Fire}


class MechTask(Task, frozen=True):
    mech: MechId

    def mechs(self) -> tuple[int, ...]:
        return (self.mech,)


class HarmPart(MechTask, frozen=True):
    """What is left over goes on as for any hit. So does all of it, if the part is already wrecked."""

    slot: Slot
    count: DiceCount
    die: Die
    cause: HarmCause

    def run(self, context: ActionContext) -> None:
        damage = roll_damage(context, self.count, self.die)
        harm_with_overflow(context, context.state.by_id[self.mech], self.slot, damage, self.cause)


class HarmEveryPart(MechTask, frozen=True):
    count: DiceCount  # against each part
    die: Die
    cause: HarmCause

    def run(self, context: ActionContext) -> None:
        harm_every_part(context, context.state.by_id[self.mech], self.count, self.die, self.cause)


class HazardCheck(MechTask, frozen=True):
    slot: Slot | None = None  # by default, the best mobility that it has by then

    def run(self, context: ActionContext) -> None:
        mech, ruleset = context.state.by_id[self.mech], context.state.ruleset
        if not make_check(context, mech, self.slot or mech.parts_left.mobility, "hazard"):
            context.queue(HarmEveryPart(mech.id, ruleset.blast_dice, ruleset.hazard_die, "hazard"))


class Displace(MechTask, Opening, frozen=True):
    path: tuple[Cell, ...]  # from where it stands
    heading: Heading
    obstacle: Obstacle | None
    willing: bool = False

    def leads_to(self, impact: Impact) -> Impact:
        return impact.changed(self.path[-1], impact.broken) if self.mech == impact.attacker else impact

    def run(self, context: ActionContext) -> None:
        context.add(self.mech, Position(self.path[-1]))
        context.events.append(Displaced(self.mech, self.path, self.heading, self.obstacle, self.willing))


class ChangeGround(Task, frozen=True):
    cell: Cell
    terrain: Terrain

    def run(self, context: ActionContext) -> None:
        context.spawn(Position(self.cell), TerrainChange(self.terrain))
        context.events.append(GroundChanged(self.cell, self.terrain))


def _holds_wreck(state: State, cell: Cell) -> bool:
    return any(mech.status.wrecked and mech.cell == cell for mech in state.by_id.values())


def breakable(state: State, cell: Cell) -> bool:
    """A cracked wall, or cover that is not a wreck."""
    return not _holds_wreck(state, cell) if state.terrain(cell) == "cover" else cell in state.ground.cracked


class Break(Opening, frozen=True):
    cell: Cell
    by: MechId | None = None  # the mech that is thrown at it

    def mechs(self) -> tuple[int, ...]:
        return () if self.by is None else (self.by,)

    def leads_to(self, impact: Impact) -> Impact:
        return impact.changed(impact.origin, (*impact.broken, self.cell))

    def run(self, context: ActionContext) -> None:
        state = context.state
        # A hazard here is cover that the same attack has set alight.
        burning = state.terrain(self.cell) == "hazard" and not _holds_wreck(state, self.cell)
        if burning or breakable(state, self.cell):
            ChangeGround(self.cell, RUBBLE if self.cell in state.ground.cracked else "open").run(context)


class Linger(Task, frozen=True):
    what: Lingering
    cells: tuple[Cell, ...]
    rounds: Amount  # of which this one is the first

    def run(self, context: ActionContext) -> None:
        last = context.state.turn.round + self.rounds - 1
        context.spawn(Expires(last), _LINGERING[self.what](self.cells))
        context.events.append(Spread(self.what, self.cells, last))


def clear_lingering(context: ActionContext) -> None:
    """At the end of a round."""
    world = context.state.world
    for entity, expires in world.query(Expires):
        if expires.round <= context.state.turn.round:
            gone = [
                Cleared(what, held.cells)
                for what, kind in _LINGERING.items()
                if (held := world.get(entity, kind))
            ]
            context.despawn(entity)
            context.events += gone
