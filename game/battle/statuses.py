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
