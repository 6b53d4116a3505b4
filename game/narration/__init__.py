"""The game in plain words, for the window and the terminal alike.

`Narrator(setup).lines(event)` explains an event, and `Names(setup)` names mechs and parts.
The rest are words for the engine's terms.
"""

from .grammar import capitalised, count, listed, percent, sentence
from .log import Line, Narrator, Weight
from .names import Names
from .vocabulary import ENDINGS
from .words import (
    REFUSALS,
    SLOT_NAMES,
    STAT_NAMES,
    STATUSES,
    STUNT_NAMES,
    TAGS,
    TERRAIN_NAMES,
    cause_words,
    describe,
    describe_spot,
    describe_stunt,
    describe_terrain,
    step_words,
)

__all__ = [
    "ENDINGS",
    "REFUSALS",
    "SLOT_NAMES",
    "STATUSES",
    "STAT_NAMES",
    "STUNT_NAMES",
    "TAGS",
    "TERRAIN_NAMES",
    "Line",
    "Names",
    "Narrator",
    "Weight",
    "capitalised",
    "cause_words",
    "count",
    "describe",
    "describe_spot",
    "describe_stunt",
    "describe_terrain",
    "listed",
    "percent",
    "sentence",
    "step_words",
]
