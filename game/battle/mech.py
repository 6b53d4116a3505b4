"""A view of one mech's entity, so that systems need not look its components up again and again."""

from collections.abc import Iterable
from typing import Any, Final

from dicemech.rules import Chain

from . import statuses
from .components import COMPONENT_SLOTS, Allegiance, Cockpit, PartState, Position
from .loadout import Loadout, PartsLeft, loadout_for, parts_left_for
from .roll_terms import FIRST_ITEM
from .ruleset import Ruleset
from .squad import STATS, Design, Item, Slot, Tag
from .traits import AnyEffect
from .weapon import Weapon

_WIL: Final = STATS.index("wil")
# The components that a mech shows itself. Any other goes to its status.
FIELDS: Final[set[type]] = {Position, Cockpit, Allegiance, *COMPONENT_SLOTS}

_FLAGS: Final[dict[type, str]] = {
    statuses.Out: "out",
    statuses.Escaped: "escaped",
    statuses.Breached: "breached",
    statuses.Activated: "activated",
    statuses.Exposed: "exposed",
    statuses.AttackJammed: "attack_jammed",
    statuses.ActivationJammed: "activation_jammed",
    statuses.Moved: "moved",
    statuses.Dashed: "dashed",
}
# The attribute, the field that it copies, and its value without the component.
_VALUES: Final[dict[type, tuple[str, str, object]]] = {
    statuses.Reserve: ("arrives", "round", 0),
    statuses.Carrying: ("carrying", "cargo", ""),
    statuses.Spotted: ("spotted_by", "by", ()),
    statuses.Guarding: ("guarding", "allies", ()),
    statuses.Holding: ("holding", "slots", ()),
    statuses.Acted: ("acted", "slots", ()),
    statuses.Dash: ("dash", "points", 0),
    statuses.Overdrive: ("overdrive", "bonus", 0),
}


class Status:
    """A view of the statuses that bots read thousands of times a battle. Read any other from the world."""

    def __init__(self) -> None:
        self.out = self.breached = self.activated = self.exposed = False
        self.attack_jammed = self.activation_jammed = self.moved = self.dashed = False
        self.spotted_by: tuple[tuple[int, Slot], ...] = ()
        self.guarding: tuple[tuple[Slot, int], ...] = ()
        self.holding: tuple[Slot, ...] = ()
        self.acted: tuple[Slot, ...] = ()
        self.dash = self.overdrive = self.arrives = 0
        self.escaped = False
        self.carrying = ""

    @property
    def wrecked(self) -> bool:
        return self.out and not (self.arrives or self.escaped)

    def see(self, kind: type, component: object) -> None:
        if kind in _FLAGS:
            setattr(self, _FLAGS[kind], component is not None)
        elif kind in _VALUES:
            name, field, absent = _VALUES[kind]
            setattr(self, name, getattr(component, field, absent))


class Mech:
    """Read it freely. The state keeps it in step with the world."""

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

    def __reduce__(self) -> tuple[object, ...]:
        held = [Position(self.cell), self.cockpit, Allegiance(self.side, self.team), *self.parts.values()]
        return _copy, (self.id, self.design, self.loadout.ruleset, held, self.status)

    def see(self, kind: type, component: Any) -> None:
        if kind not in FIELDS:
            self.status.see(kind, component)
        elif kind is Position:
            self.cell: int = component.cell
        elif kind in COMPONENT_SLOTS:
            self.parts[COMPONENT_SLOTS[kind]] = component
            self.parts_left = self._find_parts_left()
        elif kind is Cockpit:
            self.cockpit: Cockpit = component
            self.dazed: bool = not component.stats[_WIL]
            self.item_facts: int = sum([FIRST_ITEM << place for place in component.items])
        elif kind is Allegiance:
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
        return self.parts_left.by_slot.copy()

    def weapon(self, slot: Slot) -> Weapon:
        return self.loadout.weapon(slot, self.parts_left.tops[slot])

    def power(self, effect: AnyEffect, slot: Slot) -> int:
        """Of an effect on this weapon as it is now."""
        return self.loadout.power(effect, slot, self.parts_left.tops[slot])

    def usage(self, slot: Slot) -> int:
        return self.parts[slot].usage

    def aims(self) -> list[Slot]:
        """The parts that can be aimed at."""
        breached = self.status.breached
        return [slot for slot, top in self.parts_left.tops.items() if top and (breached or slot != "core")]

    def abilities_for(self, tags: tuple[Tag, ...]) -> tuple[str, ...]:
        return self.loadout.abilities_for(tags) if not self.dazed else ()

    def item_for(self, tags: tuple[Tag, ...]) -> Item | None:
        return self.loadout.item_for(tags, self.cockpit.items)

    def faces_left(self) -> int:
        return 0 if self.status.wrecked else self.parts_left.faces

    def __repr__(self) -> str:
        return f"<Mech {self.id}: {self.design.name}>"


def _copy(entity: int, design: Design, ruleset: Ruleset, components: list[object], status: Status) -> Mech:
    mech = Mech(entity, design, loadout_for(design, ruleset), components)
    mech.status = status
    return mech
