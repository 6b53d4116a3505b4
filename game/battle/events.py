"""What happened, in order. The screen, the log, the replay and the statistics all read these."""

from typing import Literal

from msgspec import Struct

from dicemech.rules import Chain, Harm, Roll, Squeeze, Usage

from .board import Cell
from .plan import AttackPlan, Cause, Contest
from .squad import Slot, StatName

Ending = Literal["elimination", "zone", "round_limit", "concession"]
Exposure = Literal["push", "critical_failure", "failed_help", "setback", "jam"]
Downfall = Literal["core_wrecked", "pilot_dead", "pilot_fainted", "conceded"]


class Outcome(Struct, frozen=True):
    winner: int | None  # a side, or None for a draw
    ending: Ending


class InitiativeRoll(Struct, frozen=True, gc=False):
    side: int
    die: int
    face: int
    ability: str = ""  # the one that stepped the die up


class _Event(Struct, frozen=True, gc=False, tag=True, tag_field="event"):
    pass


class RoundBegan(_Event, frozen=True):
    round: int
    rolls: tuple[InitiativeRoll, ...]  # rerolled ties follow the first rolls
    order: tuple[int, ...]


class Activated(_Event, frozen=True):
    mech: int


class ActivationEnded(_Event, frozen=True):
    mech: int


class Moved(_Event, frozen=True):
    """One leg of a move, from the first cell of the path. A hazard check comes between legs."""

    mech: int
    slot: Slot
    path: tuple[Cell, ...]


class Checked(_Event, frozen=True):
    """A hazard or repair check. A wrecked part has no die to roll, and fails."""

    mech: int
    slot: Slot
    purpose: Literal["hazard", "repair"]
    roll: Roll | None
    advantages: tuple[Cause, ...] = ()
    impairments: tuple[Cause, ...] = ()
    item: str | None = None


class AttackRolled(_Event, frozen=True):
    plan: AttackPlan
    aim: Slot | None
    roll: Roll


class Pushed(_Event, frozen=True):
    mech: int
    slot: Slot
    spent: int
    left: Chain  # its top die is the one that was rolled
    roll: Roll
    glancing: bool  # it began as a wide miss, so a hit will roll fewer damage dice


class Missed(_Event, frozen=True):
    attacker: int
    target: int


class Contested(_Event, frozen=True):
    contest: Contest
    face: int
    total: int  # the attacker's
    stopped: bool


class Hit(_Event, frozen=True):
    attacker: int
    slot: Slot
    target: int
    aim: Slot | None
    critical: bool


class DamageRolled(_Event, frozen=True):
    """The damage that the next `Harmed` soaks."""

    die: int
    faces: tuple[int, ...]
    bonus: int


class Harmed(_Event, frozen=True):
    mech: int
    slot: Slot
    cause: Literal["aimed", "overflow", "blast", "block", "hazard"]
    harm: Harm


class PartWrecked(_Event, frozen=True):
    mech: int
    slot: Slot


class Breached(_Event, frozen=True):
    mech: int


class MechOut(_Event, frozen=True):
    mech: int
    cell: Cell
    cause: Downfall


class Exposed(_Event, frozen=True):
    mech: int
    cause: Exposure


class UsageRolled(_Event, frozen=True):
    """For a weapon's ammunition, or the core's repair kit."""

    mech: int
    slot: Slot
    usage: Usage


class ItemLost(_Event, frozen=True):
    mech: int
    item: str
    cause: Literal["broken", "dropped"]


class Guarded(_Event, frozen=True):
    mech: int
    slot: Slot
    ally: int


class Spotted(_Event, frozen=True):
    mech: int
    slot: Slot
    target: int


class Repaired(_Event, frozen=True):
    mech: int
    slot: Slot
    die: int
    chain: Chain


class Squeezed(_Event, frozen=True):
    """For a stunt, or because a hit on the core shook the pilot."""

    mech: int
    stat: StatName
    cause: Literal["stunt", "shaken"]
    squeeze: Squeeze


class Overdriven(_Event, frozen=True):
    mech: int
    bonus: int


class DashReadied(_Event, frozen=True):
    mech: int
    points: int


class Jammed(_Event, frozen=True):
    mech: int
    target: int
    lasts: Literal["attack", "activation"]


class Dazed(_Event, frozen=True):
    mech: int


class ZoneCounted(_Event, frozen=True):
    counts: tuple[int, ...]  # mechs in the zone, by side
    scorer: int | None
    points: tuple[int, ...]


class Conceded(_Event, frozen=True):
    side: int


class BattleEnded(_Event, frozen=True):
    outcome: Outcome


Event = (
    RoundBegan
    | Activated
    | ActivationEnded
    | Moved
    | Checked
    | AttackRolled
    | Pushed
    | Missed
    | Contested
    | Hit
    | DamageRolled
    | Harmed
    | PartWrecked
    | Breached
    | MechOut
    | Exposed
    | UsageRolled
    | ItemLost
    | Guarded
    | Spotted
    | Repaired
    | Squeezed
    | Overdriven
    | DashReadied
    | Jammed
    | Dazed
    | ZoneCounted
    | Conceded
    | BattleEnded
)
