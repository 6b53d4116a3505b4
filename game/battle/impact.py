"""An attack as its effects see it, and the tasks that they make of it."""

from collections.abc import Iterable
from typing import Any, Literal

from mypy_extensions import mypyc_attr

from .agenda import Task
from .board import Cell, Terrain
from .ground import RUBBLE
from .plan import AttackPlan
from .squad import Slot
from .state import State
from .traits import AnyEffect

AttackResult = Literal["miss", "stopped", "hit", "critical"]


@mypyc_attr(acyclic=True)
class Impact:
    def __init__(
        self, attacker: int, slot: Slot, origin: Cell, target: int, die: int, told: bool = True
    ) -> None:
        self.attacker = attacker
        self.slot: Slot = slot
        self.origin = origin  # where the attacker stands, or would
        self.target = target
        self.die = die  # the weapon's top die, after any push
        self.told = told  # bots do without the events that name each effect
        self.broken: tuple[Cell, ...] = ()  # in a preview, the walls that fall before the roll

    def changed(self, origin: Cell, broken: tuple[Cell, ...]) -> "Impact":
        impact = Impact(self.attacker, self.slot, origin, self.target, self.die, self.told)
        impact.broken = broken
        return impact

    def terrain(self, state: State, cell: Cell) -> Terrain:
        """As it will be when the attack lands."""
        return RUBBLE if self.broken and cell in self.broken else state.ground.terrain[cell]

    def around(self, state: State, centre: Cell, distance: int) -> list[Cell]:
        """The cells that are this near, less the walls."""
        return [cell for cell in state.grid.within(centre, distance) if self.terrain(state, cell) != "wall"]

    def power(self, state: State, effect: AnyEffect) -> int:
        return state.by_id[self.attacker].loadout.weapon(self.slot, self.die).power(effect)


def effects_of(state: State, plan: AttackPlan) -> tuple[AnyEffect, ...]:
    return () if plan.held else state.by_id[plan.attacker].weapon(plan.slot).effects + plan.effects


def impact_of(state: State, plan: AttackPlan, die: int, told: bool = True) -> Impact:
    return Impact(plan.attacker, plan.slot, state.by_id[plan.attacker].cell, plan.target, die, told)


# Each of these effects is an `Effect`, whose module imports this one.


def before_roll(state: State, effects: tuple[Any, ...], impact: Impact) -> list[Task]:
    tasks: list[Task] = []
    for effect in effects:
        tasks += effect.before(state, impact)
    return tasks


def after_roll(state: State, effects: tuple[Any, ...], impact: Impact, result: AttackResult) -> list[Task]:
    fixed = state.by_id[impact.target].loadout.is_structure
    tasks: list[Task] = []
    for effect in effects:
        acts = result in effect.triggers and not (fixed and effect.moves_target)
        if acts and (not effect.measure or impact.power(state, effect)):
            tasks += effect.preview(state, impact)
    return tasks


def preview(
    state: State, effects: tuple[AnyEffect, ...], impact: Impact, result: AttackResult = "hit"
) -> list[Task]:
    """All that the effects have yet to do, if the attack has this result."""
    tasks = before_roll(state, effects, impact)
    opening: Iterable[Any] = tasks
    for task in opening:
        impact = task.leads_to(impact)
    return tasks + after_roll(state, effects, impact, result)
