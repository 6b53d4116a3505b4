"""What a lesson is made of, and its battle: one round, with dice that the player knows beforehand."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.squad import Design, Slot
from dicemech.game.battle.state import State

from .training import RULES, Damage, training_setup

HALF_DICE = "No luck here: every die rolls half its size, so a d8 hits and a d6 misses."
_INITIATIVE = (2, 1)


class Goal(NamedTuple):
    words: str
    is_met: Callable[[State], bool]


SCORE = Goal("Score the zone's point at the end of this round.", lambda state: state.turn.points[0] > 0)
DENY = Goal(
    "Stop Orange from scoring the zone this round.",
    lambda state: state.turn.outcome is not None and not state.turn.points[1],
)


def defeat(words: str) -> Goal:
    return Goal(words, lambda state: not state.mechs_of[1])


def survive(words: str) -> Goal:
    return Goal(words, lambda state: state.turn.outcome is not None and not state.by_id[1].status.out)


def battered(mech: int, core: str = "d4/d6", wrecked: Slot = "left_arm") -> tuple[Damage, Damage]:
    """Breached, and with little of its core left."""
    return (mech, wrecked, ""), (mech, "core", core)


@dataclass(frozen=True)
class Lesson:
    id: str  # stored once it is solved, so it never changes
    title: str
    icon: str
    rule: str
    goal: Goal
    hint: str
    why: str
    drawing: str
    yours: tuple[Design, ...]
    theirs: tuple[Design, ...]
    damage: tuple[Damage, ...] = ()
    switches: tuple[str, ...] = ()  # the optional rules that are on
    first_faces: tuple[int, ...] = ()  # rolled before the dice settle to half their size
    enemy_advances: bool = False  # into the zone

    @property
    def dice_words(self) -> str:
        if not self.first_faces:
            return HALF_DICE
        faces = " and then ".join(map(str, self.first_faces))
        return f"No luck here: the first dice roll {faces}, and the rest half their size."

    def battle(self) -> Battle:
        ruleset = replace(RULES, pushing=False, round_limit=1, **dict.fromkeys(self.switches, True))
        setup = training_setup(ruleset, self.drawing, self.yours, self.theirs, self.damage)
        return Battle(setup, roller=HalfRoller((*_INITIATIVE, *self.first_faces)))


class HalfRoller:
    """Gives the listed faces, and after them half of each die."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._faces = iter(faces)

    def roll(self, die: int) -> int:
        return min(die, next(self._faces, die // 2))
