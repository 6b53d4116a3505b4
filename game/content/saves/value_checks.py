"""Whether each stored value could belong to its battle. A new event, component or task needs nothing here."""

from collections.abc import Collection, Iterator
from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct

from dicemech.game.battle import events as ev
from dicemech.game.battle.loadout import loadout_for
from dicemech.game.battle.objective import endings_of
from dicemech.game.battle.plan import AttackPlan, Contest, Helper, PendingAttack
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.statuses import Spotted
from dicemech.game.battle.systems.consequences import Displace
from dicemech.game.battle.systems.tasks import FireHeldShot, MoveLeg
from dicemech.game.battle.vocabulary import effect_types
from dicemech.game.limits import MAX_TEXT
from dicemech.rules import LADDER, USAGE_LADDER, Harm, Roll, Squeeze, Usage

from ..squad_checks import added_effect_defects

# For the numbers in the dice library's own values, which name no set.
_ANY_NUMBER = range(1_000_001)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def check_texts(*texts: str, longest: int = MAX_TEXT) -> None:
    require(all(len(text) <= longest for text in texts), f"a name is longer than {longest} characters")


@cache
def _fields(kind: type) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(name, hints[name]) for name in getattr(kind, "__struct_fields__", hints)]


@cache
def _set_named_by(hint: Any) -> str | None:
    """The `one_of` of a type in `battle.numbers`, which may be optional."""
    if get_origin(hint) is Annotated:
        return (get_args(hint)[1].extra or {}).get("one_of")
    return next(filter(None, map(_set_named_by, get_args(hint))), None)


def _items(values: tuple[object, ...], hint: Any) -> Iterator[tuple[object, Any]]:
    hints = get_args(hint) if get_origin(hint) is tuple else (hint, ...)
    return ((value, hints[0 if hints[-1] is ... else place]) for place, value in enumerate(values))


class ValueChecks:
    def __init__(self, setup: Setup) -> None:
        self._slots = {mech: set(design.parts) for mech, (_, design) in setup.fielded.items()}
        self._loadouts = {
            mech: loadout_for(design, setup.ruleset) for mech, (_, design) in setup.fielded.items()
        }
        self._sides = len(setup.sides)
        self._objectives = endings_of(setup)
        self._sets: dict[str | None, Collection[int]] = {
            "mechs": self._slots,
            "sides": range(self._sides),
            "cells": range(len(setup.board.terrain)),
            "dice": USAGE_LADDER,
            "dice or 0": (0, *USAGE_LADDER),
        }

    def check(self, value: object, hint: Any = None, name: str = "") -> None:
        """Raises ValueError, with the cause."""
        if isinstance(value, tuple):
            for each, its_hint in _items(value, hint):
                self.check(each, its_hint, name)
        elif isinstance(value, str):
            if name != "picture":  # which is checked with its part
                check_texts(value)
        elif type(value) is int:
            # msgspec has already held it to a `Literal`.
            if not get_args(hint) or _set_named_by(hint):
                require(
                    value in self._sets.get(_set_named_by(hint), _ANY_NUMBER), f"{name} cannot be {value}"
                )
        elif isinstance(value, Struct) or is_dataclass(value):
            kind: type = type(value)
            for field, its_hint in _fields(kind):
                self.check(getattr(value, field), its_hint, field)
            require(self._is_whole(value), f"it holds an impossible {type(value).__name__}")

    def _has(self, mech: int, slot: str | None) -> bool:
        return slot is None or slot in self._slots[mech]

    def _is_whole(self, value: object) -> bool:
        """Whether its fields, each sound alone, agree with one another."""
        if hasattr(value, "mech") and hasattr(value, "slot") and not self._has(value.mech, value.slot):
            return False
        match value:
            case Roll(dice, faces) | Harm(_, dice, faces):
                rolled = len(dice) == len(faces) and all(map(_can_show, dice, faces))
                return rolled and (bool(dice) if isinstance(value, Roll) else value.lost <= len(dice))
            case Squeeze(die, face) | Usage(die, face) | ev.InitiativeRoll(_, die, face):
                return _can_show(die, face)
            case ev.DamageRolled(die, faces):
                return bool(faces) and all(_can_show(die, face) for face in faces)
            case ev.Contested(contest, face):
                return _can_show(contest.die, face)
            case AttackPlan(attacker, slot, _, chain, die, effects=effects):
                armed = slot in self._loadouts[attacker].weapons and bool(chain)
                return armed and die in LADDER and not any(added_effect_defects(effects))
            case ev.EffectBegan(effect):
                return effect in effect_types() and bool(effect_types()[effect].measure)
            case ev.ShotHeld(mech, slot) | FireHeldShot(mech, slot):
                return slot in self._loadouts[mech].holders
            case Contest(die=die):
                return die in LADDER
            case Helper(chain=chain) | ev.Repaired(chain=chain):
                return bool(chain)
            case ev.AttackRolled(plan, aim) | PendingAttack(plan, aim):
                return self._has(plan.target, aim) and plan.aimed == (aim is not None)
            case ev.Hit(attacker, slot, target, aim):
                return self._has(attacker, slot) and self._has(target, aim)
            case ev.Pushed(left=left, roll=roll):
                return bool(left and roll.pushes)
            case ev.Moved(path=path) | ev.Displaced(path=path) | MoveLeg(path=path) | Displace(path=path):
                return bool(path)
            case ev.RoundBegan(order=order):
                return bool(order)
            case ev.Scored(objective, counts, _, points):
                return objective in self._objectives and len(counts) == len(points) == self._sides
            case ev.Outcome(ending=ending):
                return ending in (*self._objectives, *ev.OTHER_ENDINGS)
            case Spotted(by):
                return all(self._has(mech, slot) for mech, slot in by)
        return True


def _can_show(die: int, face: int) -> bool:
    return die in USAGE_LADDER and 1 <= face <= die
