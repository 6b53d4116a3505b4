"""The tasks that effects are made of. The odds, the window and the bots know these, and no effect."""

from ..agenda import Task
from ..board import Terrain
from ..components import Position, TerrainChange
from ..context import ActionContext
from ..events import Displaced, GroundChanged, HarmCause, Heading, Obstacle
from ..numbers import Cell, DiceCount, Die, MechId
from ..squad import Slot
from .checks import make_check
from .harm import harm_every_part, harm_with_overflow, roll_damage


class MechTask(Task, frozen=True):
    mech: MechId

    def mechs(self) -> tuple[int, ...]:
        return (self.mech,)


class HarmPart(MechTask, frozen=True):
    """The core soaks any overflow, or all of it if the part is already wrecked."""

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


class Displace(MechTask, frozen=True):
    path: tuple[Cell, ...]  # from where it stands
    heading: Heading
    obstacle: Obstacle | None

    def run(self, context: ActionContext) -> None:
        context.add(self.mech, Position(self.path[-1]))
        context.events.append(Displaced(self.mech, self.path, self.heading, self.obstacle))


class ChangeGround(Task, frozen=True):
    cell: Cell
    terrain: Terrain

    def run(self, context: ActionContext) -> None:
        context.spawn(Position(self.cell), TerrainChange(self.terrain))
        context.events.append(GroundChanged(self.cell, self.terrain))
