"""What happened, in order. The screen, the log, the replay and the statistics all read these."""

from typing import Literal

from msgspec import Struct

from dicemech.rules import Chain, Harm, Roll, Squeeze, Usage

from .board import Terrain
from .numbers import Amount, Cell, Die, MechId, SideNumber
from .plan import AttackPlan, Cause, Contest
from .squad import Slot, StatName

Ending = str  # one of an objective's `endings`, or one of these:
OTHER_ENDINGS = "round_limit", "concession"
HarmCause = Literal["aimed", "overflow", "blast", "block", "hazard", "collision", "pierce", "splash"]
Obstacle = Literal["edge", "wall", "mech", "ground"]
Heading = tuple[Literal[-1, 0, 1], Literal[-1, 0, 1]]  # across and down
Lingering = Literal["smoke", "fire"]
Exposure = Literal["push", "critical_failure", "failed_help", "setback", "jam"]
Downfall = Literal["core_wrecked", "pilot_dead", "pilot_fainted", "conceded", "disarmed"]


class Outcome(Struct, frozen=True):
    winner: SideNumber | None  # the first side of its team, or None for a draw
    ending: Ending


class InitiativeRoll(Struct, frozen=True, gc=False):
    side: SideNumber
    die: Die
    face: Amount
    ability: str = ""  # the one that stepped the die up


class _Event(Struct, frozen=True, gc=False, tag=True, tag_field="event"):
    pass


class RoundBegan(_Event, frozen=True):
    round: Amount
    rolls: tuple[InitiativeRoll, ...]  # rerolled ties follow the first rolls
    order: tuple[SideNumber, ...]


class Activated(_Event, frozen=True):
    mech: MechId


class ActivationEnded(_Event, frozen=True):
    mech: MechId


class Moved(_Event, frozen=True):
    """One leg of a move, from the first cell of the path. A hazard check comes between legs."""

    mech: MechId
    slot: Slot
    path: tuple[Cell, ...]


class EffectBegan(_Event, frozen=True):
    """What it does follows in other events."""

    effect: str
    mech: MechId
    slot: Slot
    target: MechId
    power: Amount
    full_power: Amount  # before the weapon was worn
    cells: tuple[Cell, ...]  # those that it acts on


class Spread(_Event, frozen=True):
    what: Lingering
    cells: tuple[Cell, ...]
    last_round: Amount


class Cleared(_Event, frozen=True):
    what: Lingering
    cells: tuple[Cell, ...]


class ShotHeld(_Event, frozen=True):
    mech: MechId
    slot: Slot


class Displaced(_Event, frozen=True):
    """An effect moves a mech, from the first cell of the path, which may be the only one."""

    mech: MechId
    path: tuple[Cell, ...]
    heading: Heading
    obstacle: Obstacle | None  # what stopped it short
    willing: bool = False


class GroundChanged(_Event, frozen=True):
    cell: Cell
    terrain: Terrain


class Checked(_Event, frozen=True):
    """A hazard or repair check. A wrecked part has no die to roll, and fails."""

    mech: MechId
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
    mech: MechId
    slot: Slot
    spent: Die
    left: Chain  # its top die is the one that was rolled
    roll: Roll
    glancing: bool  # it began as a wide miss, so a hit will roll fewer damage dice


class Missed(_Event, frozen=True):
    attacker: MechId
    target: MechId


class Contested(_Event, frozen=True):
    contest: Contest
    face: Amount
    total: Amount  # the attacker's
    stopped: bool


class Hit(_Event, frozen=True):
    attacker: MechId
    slot: Slot
    target: MechId
    aim: Slot | None
    critical: bool


class DamageRolled(_Event, frozen=True):
    """The damage that the next `Harmed` soaks."""

    die: Die
    faces: tuple[Amount, ...]
    bonus: Amount


class Harmed(_Event, frozen=True):
    mech: MechId
    slot: Slot
    cause: HarmCause
    harm: Harm


class PartWrecked(_Event, frozen=True):
    mech: MechId
    slot: Slot


class Breached(_Event, frozen=True):
    mech: MechId


class MechOut(_Event, frozen=True):
    mech: MechId
    cell: Cell
    cause: Downfall


class Exposed(_Event, frozen=True):
    mech: MechId
    cause: Exposure


class UsageRolled(_Event, frozen=True):
    """For a weapon's ammunition, or the core's repair kit."""

    mech: MechId
    slot: Slot
    usage: Usage


class ItemLost(_Event, frozen=True):
    mech: MechId
    item: str
    cause: Literal["broken", "dropped"]


class Guarded(_Event, frozen=True):
    mech: MechId
    slot: Slot
    ally: MechId


class Spotted(_Event, frozen=True):
    mech: MechId
    slot: Slot
    target: MechId


class Repaired(_Event, frozen=True):
    mech: MechId
    slot: Slot
    die: Die
    chain: Chain


class Squeezed(_Event, frozen=True):
    """For a stunt, or because a hit on the core shook the pilot."""

    mech: MechId
    stat: StatName
    cause: Literal["stunt", "shaken"]
    squeeze: Squeeze


class Overdriven(_Event, frozen=True):
    mech: MechId
    bonus: Amount


class DashReadied(_Event, frozen=True):
    mech: MechId
    points: Amount


class Jammed(_Event, frozen=True):
    mech: MechId
    target: MechId
    lasts: Literal["attack", "activation"]


class Dazed(_Event, frozen=True):
    mech: MechId


class Scored(_Event, frozen=True):
    """An objective's count at the end of a round. Each side is given its team's figures."""

    objective: str
    counts: tuple[Amount, ...]
    scorer: SideNumber | None  # the first side of its team
    points: tuple[Amount, ...]
    place: str = ""  # the zone's name, in a scenario


class Arrived(_Event, frozen=True):
    mech: MechId
    cell: Cell


class Escaped(_Event, frozen=True):
    mech: MechId
    cell: Cell
    place: str


class PickedUp(_Event, frozen=True):
    mech: MechId
    cargo: str
    cell: Cell  # where it lay


class Dropped(_Event, frozen=True):
    mech: MechId
    cargo: str
    cell: Cell


class Conceded(_Event, frozen=True):
    side: SideNumber


class BattleEnded(_Event, frozen=True):
    outcome: Outcome


Event = (
    RoundBegan
    | Activated
    | ActivationEnded
    | Moved
    | EffectBegan
    | Spread
    | Cleared
    | ShotHeld
    | Displaced
    | GroundChanged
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
    | Scored
    | Arrived
    | Escaped
    | PickedUp
    | Dropped
    | Conceded
    | BattleEnded
)
