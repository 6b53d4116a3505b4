"""The smoke and fire that lie on the board."""

from typing import get_args

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.components import Expires, Fire, Smoke
from dicemech.game.battle.events import Lingering
from dicemech.game.battle.state import State
from dicemech.game.ui.art import lingering

from .camera import Camera

KINDS: tuple[Lingering, ...] = get_args(Lingering)
_STILLS = {"smoke": lingering.smoke, "fire": lingering.fire}
_SHAPES = 7  # few enough that all stay cached


def last_rounds(state: State, what: Lingering) -> dict[Cell, int]:
    """Each cell that it covers, and the round at whose end it goes."""
    world = state.world
    if what == "smoke":
        found = [(cell, end.round) for _, smoke, end in world.query(Smoke, Expires) for cell in smoke.cells]
    else:
        found = [(cell, end.round) for _, fire, end in world.query(Fire, Expires) for cell in fire.cells]
    return dict(sorted(found))


def shape_seed(cell: Cell) -> int:
    """The same for a cell's animation as for its still, so that one becomes the other."""
    return cell * cell // 3 % _SHAPES


def paint_still(
    surface: pygame.Surface, rect: pygame.Rect, what: Lingering, cell: Cell, opacity: float = 1
) -> None:
    picture = _STILLS[what](rect.w, shape_seed(cell))
    if opacity < 1:
        picture = picture.copy()
        picture.set_alpha(round(255 * opacity))
    surface.blit(picture, picture.get_rect(center=rect.center))


def paint_lingering(surface: pygame.Surface, camera: Camera, state: State) -> None:
    for what in reversed(KINDS):  # Smoke lies over fire.
        for cell in last_rounds(state, what):
            paint_still(surface, camera.rect(cell), what, cell)
