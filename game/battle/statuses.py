"""The components that come and go on a mech."""

from typing import ClassVar

from .components import Component, Moment
from .numbers import Amount, MechId
from .squad import Slot


class Out(Component, frozen=True):
    """It is not in the fight: a wreck, unless it is also in `Reserve` or has `Escaped`."""


class Reserve(Component, frozen=True):
    round: Amount  # in which it arrives


class Escaped(Component, frozen=True):
    pass


class Carrying(Component, frozen=True):
    cargo: str


class Breached(Component, frozen=True):
    pass


class AttackJammed(Component, frozen=True):
    pass


class Spotted(Component, frozen=True):
    by: tuple[tuple[MechId, Slot], ...]


class Activated(Component, frozen=True):
    expires: ClassVar[Moment] = "round_begins"


class Exposed(Component, frozen=True):
    expires: ClassVar[Moment] = "activation_begins"


class Guarding(Component, frozen=True):
    expires: ClassVar[Moment] = "activation_begins"
    allies: tuple[tuple[Slot, MechId], ...]  # whom each shield is turned to


class Holding(Component, frozen=True):
    expires: ClassVar[Moment] = "activation_begins"

    slots: tuple[Slot, ...]  # the weapons that wait for an enemy to move


class _ForAnActivation(Component, frozen=True):
    expires: ClassVar[Moment] = "activation_ends"


class ActivationJammed(_ForAnActivation, frozen=True):
    pass


class Moved(_ForAnActivation, frozen=True):
    pass


class Dashed(_ForAnActivation, frozen=True):
    pass


class Dash(_ForAnActivation, frozen=True):
    points: Amount


class Overdrive(_ForAnActivation, frozen=True):
    bonus: Amount


class Acted(_ForAnActivation, frozen=True):
    slots: tuple[Slot, ...]


_FLAGS: dict[type, str] = {
    Out: "out",
    Escaped: "escaped",
    Breached: "breached",
    Activated: "activated",
    Exposed: "exposed",
    AttackJammed: "attack_jammed",
    ActivationJammed: "activation_jammed",
    Moved: "moved",
    Dashed: "dashed",
}
# The attribute, the field that it copies, and its value without the component.
_VALUES: dict[type, tuple[str, str, object]] = {
    Reserve: ("arrives", "round", 0),
    Carrying: ("carrying", "cargo", ""),
    Spotted: ("spotted_by", "by", ()),
    Guarding: ("guarding", "allies", ()),
    Holding: ("holding", "slots", ()),
    Acted: ("acted", "slots", ()),
    Dash: ("dash", "points", 0),
    Overdrive: ("overdrive", "bonus", 0),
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
