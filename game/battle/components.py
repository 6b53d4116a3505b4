"""What entities are made of. Conditions that come and go on a mech are in `statuses`.

A component is an immutable value, so forks and frames share it. Deriving from `Component`, in any module
that the engine imports, is all that it takes to be forked, undone, saved and replayed.
"""

from functools import cache
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from dicemech.rules import Chain

from .board import Terrain
from .events import Outcome
from .numbers import Amount, Cell, DieOrNone, EntityId, MechId, SideNumber
from .squad import Slot
from .tagged import AnyComponent, AnyTask, Tagged, members

# When a mech's own activation begins or ends, or a round begins.
Moment = Literal["activation_begins", "activation_ends", "round_begins"]

# The entity that holds how far the battle has got. Mechs follow it, and then all else.
BATTLE = 0


class Component(AnyComponent, Tagged, frozen=True, gc=False):
    expires: ClassVar[Moment | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        expiring.cache_clear()


@cache
def expiring(moment: Moment) -> list[type[Component]]:
    return [kind for _, kind in sorted(members(AnyComponent).items()) if kind.expires == moment]


class Round(Component, frozen=True):
    number: Amount
    order: tuple[SideNumber, ...]


class Turn(Component, frozen=True):
    side: SideNumber
    active: MechId | None


class Points(Component, frozen=True):
    by_side: tuple[Amount, ...]


class Agenda(Component, frozen=True):
    """What is left to do of an action, the next task last. It is stored only while a side must decide."""

    tasks: Annotated[tuple[AnyTask, ...], Meta(min_length=1)]
    side: SideNumber


class Ended(Component, frozen=True):
    outcome: Outcome


class LastEntity(Component, frozen=True):
    """So that an id is never used twice."""

    id: EntityId


class Allegiance(Component, frozen=True):
    side: SideNumber
    team: SideNumber


class Position(Component, frozen=True):
    cell: Cell


class PartState(Component, frozen=True):
    """One part's dice. esper keeps one component of each exact type, so each slot has its own."""

    chain: Chain
    usage: DieOrNone = 0  # the ammunition or repair kit that is left


class Core(PartState, frozen=True):
    pass


class LeftArm(PartState, frozen=True):
    pass


class RightArm(PartState, frozen=True):
    pass


class Mobility(PartState, frozen=True):
    pass


class FirstExtra(PartState, frozen=True, tag="extra_1"):
    pass


class SecondExtra(PartState, frozen=True, tag="extra_2"):
    pass


class ThirdExtra(PartState, frozen=True, tag="extra_3"):
    pass


class FourthExtra(PartState, frozen=True, tag="extra_4"):
    pass


SLOT_COMPONENTS: dict[Slot, type[PartState]] = {
    "core": Core,
    "left_arm": LeftArm,
    "right_arm": RightArm,
    "mobility": Mobility,
    "extra_1": FirstExtra,
    "extra_2": SecondExtra,
    "extra_3": ThirdExtra,
    "extra_4": FourthExtra,
}
COMPONENT_SLOTS: dict[type, Slot] = {kind: slot for slot, kind in SLOT_COMPONENTS.items()}


class Cockpit(Component, frozen=True):
    stats: tuple[DieOrNone, ...]  # the pilot's current dice, with 0 for a collapsed stat
    items: tuple[Amount, ...]  # those still carried, by their place in the design


class TerrainChange(Component, frozen=True):
    """The ground at its entity's position. Of several in one cell, the newest counts."""

    terrain: Terrain


class Wreck(Component, frozen=True):
    mech: MechId


class Region(Component, frozen=True):
    name: str
    cells: tuple[Cell, ...]


class Cargo(Component, frozen=True):
    """It lies at its entity's position. While it is carried, there is no such entity."""

    name: str


class Smoke(Component, frozen=True):
    cells: tuple[Cell, ...]


class Fire(Component, frozen=True):
    """Its cells are hazards while it lasts."""

    cells: tuple[Cell, ...]


class Expires(Component, frozen=True):
    """Its entity goes at the end of this round."""

    round: Amount
