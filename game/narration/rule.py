"""One illustrated entry of the rulebook."""

from dataclasses import dataclass
from typing import Literal

from dicemech.game.battle.board import Terrain


@dataclass(frozen=True)
class Die:
    sides: int
    face: int | None = None
    state: Literal["normal", "lost", "spent", "dimmed", "critical"] = "normal"


@dataclass(frozen=True)
class Rule:
    heading: str
    text: str
    picture: tuple[Die | str, ...] = ()  # dice, and the names of icons
    terrain: Terrain | None = None
    details: tuple[str, ...] = ()  # what a first game can do without
    in_table: bool = False  # a row to look up, in the manual
