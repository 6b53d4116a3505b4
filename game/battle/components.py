"""The esper components of a mech. Each holds only immutable values, so a shallow copy is a full one."""

from msgspec import Struct

from dicemech.rules import Chain

from .board import Cell
from .squad import Slot


class Allegiance(Struct, frozen=True, gc=False):
    side: int


class Position(Struct, gc=False):
    cell: Cell


class PartState(Struct, gc=False, tag=True, tag_field="slot"):
    """One part's dice. esper keeps one component of each exact type, so each slot has its own."""

    chain: Chain
    usage: int = 0  # the ammunition or repair kit that is left
    acted: bool = False
    guarding: int | None = None  # the ally that a shield is turned to


class Core(PartState, tag="core"):
    pass


class LeftArm(PartState, tag="left_arm"):
    pass


class RightArm(PartState, tag="right_arm"):
    pass


class Mobility(PartState, tag="mobility"):
    pass


class FirstExtra(PartState, tag="extra_1"):
    pass


class SecondExtra(PartState, tag="extra_2"):
    pass


SlotComponent = Core | LeftArm | RightArm | Mobility | FirstExtra | SecondExtra
SLOT_COMPONENTS: dict[Slot, type[SlotComponent]] = {
    "core": Core,
    "left_arm": LeftArm,
    "right_arm": RightArm,
    "mobility": Mobility,
    "extra_1": FirstExtra,
    "extra_2": SecondExtra,
}


class Cockpit(Struct, gc=False):
    stats: tuple[int, ...]  # the pilot's current dice, with 0 for a collapsed stat
    items: tuple[int, ...]  # those still carried, by their place in the design


class Status(Struct, gc=False):
    out: bool = False
    breached: bool = False
    activated: bool = False  # in this round
    exposed: bool = False
    attack_jammed: bool = False
    activation_jammed: bool = False
    spotted_by: tuple[tuple[int, Slot], ...] = ()
    # These last for one activation.
    moved: bool = False
    dashed: bool = False
    dash: int = 0
    overdrive: int = 0


class MechState(Struct, frozen=True, gc=False):
    """One mech's components, as a snapshot holds them."""

    position: Position
    parts: tuple[SlotComponent, ...]  # in the order of the design's slots
    cockpit: Cockpit
    status: Status
