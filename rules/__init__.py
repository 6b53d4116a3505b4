"""Dice chains that are both skill and health, for any game.

Everything is an immutable value or a function of one and a roller. `odds` has the exact chances.
"""

from . import odds
from ._chain import STANDARD_CHAINS, Chain
from ._check import ABILITIES, TARGET, Opposed, Roll, can_push, check, item_limit, opposed, push
from ._dice import LADDER, DiceError, Roller, ScriptedRoller, SeededRoller, stepped
from ._harm import Harm, SoakOrder, after_losing, harm
from ._notation import Damage, parse_dice, parse_die
from ._squeeze import STAT_BUILDS, USAGE_LADDER, Squeeze, Stat, Usage, is_starting_build, squeeze, use

__all__ = [
    "ABILITIES",
    "LADDER",
    "STANDARD_CHAINS",
    "STAT_BUILDS",
    "TARGET",
    "USAGE_LADDER",
    "Chain",
    "Damage",
    "DiceError",
    "Harm",
    "Opposed",
    "Roll",
    "Roller",
    "ScriptedRoller",
    "SeededRoller",
    "SoakOrder",
    "Squeeze",
    "Stat",
    "Usage",
    "after_losing",
    "can_push",
    "check",
    "harm",
    "is_starting_build",
    "item_limit",
    "odds",
    "opposed",
    "parse_dice",
    "parse_die",
    "push",
    "squeeze",
    "stepped",
    "use",
]
