"""What every effect of a weapon has in common. Each is a module in `effects/`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal, cast

from msgspec import Meta, Struct

from .agenda import Task
from .board import Terrain
from .context import ActionContext
from .events import EffectBegan
from .ground import RUBBLE
from .numbers import Cell, Die, MechId
from .plan import AttackPlan
from .squad import Slot
from .state import State
from .tagged import Tagged, tag_of
from .traits import AnyEffect

AttackResult = Literal["miss", "stopped", "hit", "critical"]
Power = Annotated[int, Meta(ge=0, le=20)]


class Impact(Struct, frozen=True, gc=False):
    """An attack, as its effects see it."""

    attacker: MechId
    slot: Slot
    origin: Cell  # where the attacker stands, or would
    target: MechId
    die: Die  # the weapon's top die, after any push
    broken: tuple[Cell, ...] = ()  # in a preview, the walls that fall before the roll

    def terrain(self, state: State, cell: Cell) -> Terrain:
        """As it will be when the attack lands."""
        return RUBBLE if cell in self.broken else state.ground.terrain[cell]


class Opening:
    """Marks a task that may come before the roll, and so changes how the attack lands."""

    __slots__ = ()

    def leads_to(self, impact: Impact) -> Impact:
        raise NotImplementedError


class BeginEffect(Task, frozen=True):
    event: EffectBegan
    needs_target: bool = False  # there is no call to name one that could only move a mech which is now out

    def mechs(self) -> tuple[int, ...]:
        return (self.event.target,) * self.needs_target

    def run(self, context: ActionContext) -> None:
        context.events.append(self.event)


class Effect(AnyEffect, Tagged, frozen=True):
    """Its fields are its keys in TOML, and its name in snake case is its `type`.

    It only lists tasks from `consequences`. The odds, the window and the bots read the same that are run.
    """

    triggers: ClassVar[tuple[AttackResult, ...]] = ("hit", "critical")
    # Whether it depends on where the attacker stands, so that a bot must weigh it from each cell.
    directional: ClassVar[bool] = False

    def before(self, state: State, impact: Impact) -> Sequence[Task]:
        """What it does before the roll, which may be to move the attacker or to break walls."""
        return ()

    def preview(self, state: State, impact: Impact) -> Sequence[Task]:
        """What it does after the attack's own damage, decided before that."""
        return ()

    def power_in(self, state: State, impact: Impact) -> int:
        return state.by_id[impact.attacker].loadout.power(self, impact.slot, impact.die)

    def begin(self, state: State, impact: Impact, cells: Iterable[Cell]) -> Task:
        """The task that names it and its power, to go before the others."""
        attacker, slot = state.by_id[impact.attacker], impact.slot
        built = attacker.loadout.parts[slot].chain.top
        powers = self.power(built, impact.die), self.power(built, built)
        event = EffectBegan(tag_of(self), attacker.id, slot, impact.target, *powers, tuple(cells))
        return BeginEffect(event, self.moves_target)


def effects_of(state: State, plan: AttackPlan) -> tuple[AnyEffect, ...]:
    return () if plan.held else state.by_id[plan.attacker].loadout.weapons[plan.slot].effects + plan.effects


def impact_of(state: State, plan: AttackPlan, die: int) -> Impact:
    return Impact(plan.attacker, plan.slot, state.by_id[plan.attacker].cell, plan.target, die)


def before_roll(state: State, effects: Iterable[AnyEffect], impact: Impact) -> list[Task]:
    return [task for each in cast("Iterable[Effect]", effects) for task in each.before(state, impact)]


def after_roll(
    state: State, effects: Iterable[AnyEffect], impact: Impact, result: AttackResult
) -> list[Task]:
    fixed = state.by_id[impact.target].loadout.is_structure
    return [
        task
        for each in cast("Iterable[Effect]", effects)
        if result in each.triggers and (not each.measure or each.power_in(state, impact))
        if not (fixed and each.moves_target)
        for task in each.preview(state, impact)
    ]


def preview(
    state: State, effects: Iterable[AnyEffect], impact: Impact, result: AttackResult = "hit"
) -> list[Task]:
    """All that the effects have yet to do, if the attack has this result."""
    tasks = before_roll(state, effects, impact)
    for task in tasks:
        if isinstance(task, Opening):
            impact = task.leads_to(impact)
    return tasks + after_roll(state, effects, impact, result)
