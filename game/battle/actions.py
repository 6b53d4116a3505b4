"""What a player can choose. A mech is named by its entity id, and acts with the part in a slot."""

from itertools import product
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from .numbers import Cell, MechId, SideNumber
from .squad import Slot, StatName

Aid = Literal["item", "help"]


class _Action(
    Struct,
    frozen=True,
    gc=False,
    tag=str.lower,
    tag_field="do",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """Defaults are not stored, so a new field with one leaves every digest as it was."""


class Activate(_Action, frozen=True):
    mech: MechId


class Move(_Action, frozen=True):
    """Take the safest, then cheapest, route to a cell. `dash` spends a DEX stunt's second move."""

    cell: Cell
    slot: Slot = "mobility"
    dash: bool = False


class Attack(_Action, frozen=True):
    """An attack with the core is a ram. A blast aims at no part."""

    slot: Slot
    target: MechId
    aim: Slot | None
    aid: Aid | None = None


class Push(_Action, frozen=True):
    """Spend the weapon's largest die to add the next one to the roll."""


class Hold(_Action, frozen=True):
    """Let the roll stand."""


class Guard(_Action, frozen=True):
    """Turn a shield, which otherwise guards its own mech, to an adjacent ally."""

    slot: Slot
    ally: MechId


class Spot(_Action, frozen=True):
    slot: Slot
    target: MechId


class Repair(_Action, frozen=True):
    mech: MechId
    limb: Slot
    item: bool = False


class Stunt(_Action, frozen=True):
    """STR overdrives, DEX dashes, and WIL jams the target."""

    stat: StatName
    target: MechId | None = None


class End(_Action, frozen=True):
    """End this activation."""


class Choose(_Action, frozen=True):
    """Answer a question that a rule has put to this side."""

    option: str


class Concede(_Action, frozen=True):
    """Never among the offered actions: see `Battle.concede`."""

    side: SideNumber


Action = Activate | Move | Attack | Push | Hold | Guard | Spot | Repair | Stunt | End | Choose


def _plain_types(hint: Any) -> set[type]:
    if get_origin(hint) is Literal:
        return {str}
    if get_origin(hint) is Annotated:
        return {get_args(hint)[0]}
    return {kind for option in get_args(hint) for kind in _plain_types(option)} or {hint}


# The types that each action's fields may have.
SHAPES = {
    kind: set(product(*(_plain_types(field.type) for field in fields(kind)))) for kind in get_args(Action)
}


# Why an action cannot be taken.
Refusal = Literal[
    "battle_over",
    "push_pending",
    "no_push_pending",
    "choice_pending",
    "no_choice_pending",
    "not_activated",
    "still_activating",
    "already_activated",
    "no_such_mech",
    "no_such_part",
    "mech_out",
    "not_yours",
    "not_an_enemy",
    "wrong_part",
    "part_wrecked",
    "part_acted",
    "already_moved",
    "no_dash",
    "unreachable",
    "no_ammunition",
    "still_armed",
    "always_guards",
    "out_of_range",
    "out_of_sight",
    "no_charge",
    "not_breached",
    "aim_wrecked",
    "needs_aim",
    "blast_has_no_aim",
    "no_item",
    "no_help",
    "not_adjacent",
    "no_kit",
    "undamaged",
    "dazed",
    "no_pilots",
    "takes_no_target",
    "not_an_action",
]


class IllegalActionError(ValueError):
    """The battle refused an action, and is unchanged."""

    def __init__(self, action: object, reason: Refusal) -> None:
        super().__init__(action, reason)
        self.action = action
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.action!r} is not legal now: {self.reason.replace('_', ' ')}"
