"""What every effect of a weapon has in common. Each is a module in `effects/`."""

from collections.abc import Sequence
from typing import ClassVar, Literal, cast

from msgspec import Struct

from .agenda import Task
from .context import ActionContext
from .numbers import Cell, Die, MechId
from .squad import Part
from .state import State
from .tagged import AnyEffect, Tagged

AttackResult = Literal["miss", "stopped", "hit", "critical"]


class Impact(Struct, frozen=True, gc=False):
    """An attack, as its effects see it."""

    attacker: MechId
    origin: Cell  # where the attacker stands, or would
    target: MechId
    die: Die  # the weapon's top die, after any push


class Effect(AnyEffect, Tagged, frozen=True):
    """Its fields are its keys in TOML, and its name in snake case is its `type`."""

    triggers: ClassVar[tuple[AttackResult, ...]] = ("hit", "critical")
    # Whether it depends on where the attacker stands, so that a bot must weigh it from each cell.
    directional: ClassVar[bool] = False

    def preview(self, state: State, impact: Impact) -> Sequence[Task]:
        """What it would do, as tasks from `consequences`. The odds, the window and the bots read these."""
        raise NotImplementedError

    def apply(self, context: ActionContext, impact: Impact) -> None:
        """After the attack's own damage. By default, exactly what was previewed."""
        context.queue(*self.preview(context.state, impact))


class ApplyEffect(Task, frozen=True):
    effect: AnyEffect
    impact: Impact

    def run(self, context: ActionContext) -> None:
        cast(Effect, self.effect).apply(context, self.impact)


def effects_of(part: Part) -> tuple[Effect, ...]:
    return cast("tuple[Effect, ...]", part.effects)


def triggered(weapon: Part, result: AttackResult) -> list[Effect]:
    return [effect for effect in effects_of(weapon) if result in effect.triggers]


def preview(state: State, weapon: Part, impact: Impact, result: AttackResult = "hit") -> list[Task]:
    return [task for effect in triggered(weapon, result) for task in effect.preview(state, impact)]
