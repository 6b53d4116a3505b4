"""A view of one mech's entity, so that systems need not look its components up again and again."""

from collections.abc import Iterable
from typing import Any

from dicemech.rules import Chain

from .components import COMPONENT_SLOTS, Allegiance, Cockpit, PartState, Position
from .loadout import Loadout, PartsLeft, parts_left_for
from .squad import STATS, Design, Item, Slot, Tag
from .statuses import Status
from .traits import AnyEffect

_WIL = STATS.index("wil")
# The components that a mech shows itself. Any other goes to its status.
FIELDS: set[type] = {Position, Cockpit, Allegiance, *COMPONENT_SLOTS}


class Mech:
    """Read it freely. The state keeps it in step with the world."""

    __slots__ = (
        "cell",
        "cockpit",
        "dazed",
        "design",
        "id",
        "loadout",
        "parts",
        "parts_left",
        "side",
        "status",
        "team",
    )

    def __init__(self, entity: int, design: Design, loadout: Loadout, components: Iterable[object]) -> None:
        self.id = entity
        self.design = design
        self.loadout = loadout
        self.status = Status()
        parts: dict[Slot, Any] = {}
        for component in components:
            if slot := COMPONENT_SLOTS.get(type(component)):
                parts[slot] = component
            else:
                self.see(type(component), component)
        self.parts: dict[Slot, PartState] = {slot: parts[slot] for slot in loadout.parts}
        self.parts_left = self._find_parts_left()

    def see(self, kind: type, component: object) -> None:
        if kind not in FIELDS:
            self.status.see(kind, component)
        elif type(component) is Position:
            self.cell: int = component.cell
        elif isinstance(component, PartState):
            self.parts[COMPONENT_SLOTS[kind]] = component
            self.parts_left = self._find_parts_left()
        elif type(component) is Cockpit:
            self.cockpit: Cockpit = component
            self.dazed: bool = not component.stats[_WIL]
        elif type(component) is Allegiance:
            self.side: int = component.side
            self.team: int = component.team

    def _find_parts_left(self) -> PartsLeft:
        loadout, parts = self.loadout, self.parts
        spent = tuple([slot for slot in loadout.limited if not parts[slot].usage]) if loadout.limited else ()
        return parts_left_for(loadout, tuple([part.chain for part in parts.values()]), spent)

    @property
    def chains(self) -> tuple[Chain, ...]:
        return self.parts_left.chains

    @property
    def exposed(self) -> bool:
        return self.status.exposed or self.parts_left.crippled

    @property
    def spotted(self) -> bool:
        return bool(self.status.spotted_by)

    @property
    def items(self) -> list[Item]:
        return [self.design.items[place] for place in self.cockpit.items]

    def chain(self, slot: Slot) -> Chain:
        return self.parts[slot].chain

    def chains_by_slot(self) -> dict[Slot, Chain]:
        return {slot: part.chain for slot, part in self.parts.items()}

    def power(self, effect: AnyEffect, slot: Slot) -> int:
        """Of an effect on this weapon as it is now."""
        return self.loadout.power(effect, slot, self.parts_left.tops[slot])

    def usage(self, slot: Slot) -> int:
        return self.parts[slot].usage

    def aims(self) -> list[Slot]:
        """The parts that can be aimed at."""
        slots = self.parts if self.status.breached else self.loadout.limbs
        return [slot for slot in slots if self.parts[slot].chain.top]

    def abilities_for(self, tags: tuple[Tag, ...]) -> tuple[str, ...]:
        return self.loadout.abilities_for(tags) if not self.dazed else ()

    def item_for(self, tags: tuple[Tag, ...]) -> Item | None:
        return self.loadout.item_for(tags, self.cockpit.items)

    def faces_left(self) -> int:
        return 0 if self.status.wrecked else sum(part.chain.faces for part in self.parts.values())

    def __repr__(self) -> str:
        return f"<Mech {self.id}: {self.design.name}>"
