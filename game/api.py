"""The public face of the game, for bots and scripts. docs/bots.md says what is promised."""

from .battle.actions import (
    Action,
    Activate,
    Attack,
    End,
    Guard,
    Hold,
    IllegalActionError,
    Move,
    Push,
    Repair,
    Spot,
    Stunt,
)
from .battle.controller import Battle, View
from .bots import Bot, make_bot, play_out
from .errors import InputError

__all__ = [
    "Action",
    "Activate",
    "Attack",
    "Battle",
    "Bot",
    "End",
    "Guard",
    "Hold",
    "IllegalActionError",
    "InputError",
    "Move",
    "Push",
    "Repair",
    "Spot",
    "Stunt",
    "View",
    "make_bot",
    "play_out",
]
