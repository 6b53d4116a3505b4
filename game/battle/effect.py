"""What every effect of a weapon has in common. Each is a module in `effects/`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from .agenda import Task
from .context import ActionContext
from .events import EffectBegan
from .impact import AttackResult, Impact
from .numbers import Cell
from .state import State
from .tagged import Tagged, tag_of
from .traits import AnyEffect

Power = Annotated[int, Meta(ge=0, le=20)]


class Opening(Task, frozen=True):
    """A task that may come before the roll, and so change how the attack lands."""

    def leads_to(self, impact: Impact) -> Impact:
        return impact


_UNTOLD = Opening()


class BeginEffect(Opening, frozen=True):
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
    # What it takes from the attacker's place, so that a bot weighs it once for each heading or each cell.
    depends_on: ClassVar[Literal["", "heading", "cell"]] = ""

    def before(self, state: State, impact: Impact) -> Sequence[Opening]:
        """What it does before the roll, which may be to move the attacker or to break walls."""
        return ()

    def preview(self, state: State, impact: Impact) -> Sequence[Task]:
        """What it does after the attack's own damage, decided before that."""
        return ()

    def begin(self, state: State, impact: Impact, cells: Iterable[Cell]) -> Opening:
        """The task that names it and its power, to go before the others."""
        if not impact.told:
            return _UNTOLD
        now, fresh = (
            impact.power(state, self),
            state.by_id[impact.attacker].loadout.fresh_power(self, impact.slot),
        )
        event = EffectBegan(
            tag_of(self), impact.attacker, impact.slot, impact.target, now, fresh, tuple(cells)
        )
        return BeginEffect(event, self.moves_target)
