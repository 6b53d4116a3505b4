"""Mechs arriving and leaving, and cargo changing hands."""

import math
from typing import assert_never

import pygame
from pygame import Vector2

from dicemech.game.battle import events as ev
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.ui.art import effects, mechs
from dicemech.game.ui.art.strokes import ease_out
from dicemech.game.ui.palette import ACCENT, GOOD

from .animations import Animations
from .playback import CellVfx, Pose, Script, Standing, Vfx

ScenarioEvent = ev.Arrived | ev.Escaped | ev.PickedUp | ev.Dropped
FALL = 0.35
FADE = 0.7
TOSS = 0.4


class ScenarioAnimations(Animations):
    def act_out_scenario(self, event: ScenarioEvent, frame: Snapshot) -> Script:
        self.playback.camera_focus = (event.cell,)
        match event:
            case ev.Arrived(mech, cell):
                self.playback.show(frame)
                yield from self._land(self.mech(mech), cell)
            case ev.Escaped(mech):
                self.playback.show(frame)
                yield from self._leave(self.mech(mech))
            case ev.PickedUp(mech, cargo, cell):
                self.sound("pick_up")
                self._toss(cell, self.mech(mech).cell)
                yield TOSS
                self.call_out(self.mech(mech), f"Picks up {cargo}", ACCENT)
            case ev.Dropped(mech, cargo, cell):
                self._toss(cell, cell)
                yield TOSS
                self.sound("drop")
                self.flash_cell(effects.dust, cell, 0.5)
                self.call_out(self.mech(mech), f"Drops {cargo}", ACCENT)
            case _:
                assert_never(event)

    def _land(self, mech: Mech, cell: Cell) -> Script:
        playback = self.playback
        self.sound("arrive")
        if not self.calm:
            playback.poses[mech.id] = Pose(
                playback.span(FALL), lambda fallen: Vector2(0, 3 * (fallen**2 - 1))
            )
        yield FALL
        self.flash_cell(effects.dust, cell, 0.6)
        self.call_out(mech, "Arrives", ACCENT)
        yield FALL

    def _leave(self, mech: Mech) -> Script:
        """It is off the board already, so this is its picture, fading."""
        rise = 0 if self.calm else 0.9

        def fade(surface: pygame.Surface, places: list[Standing], progress: float) -> None:
            figure, rect = places[0].figure, places[0].rect
            picture = mechs.mech(figure, rect.width).copy()
            picture.set_alpha(round(255 * (1 - progress**2)))
            surface.blit(picture, rect.move(0, -rise * places[0].cell_size * progress**2))

        self.sound("escape")
        # It begins just before now, so that no frame goes without it.
        self.playback.vfx.append(Vfx(self.playback.span(FADE, delay=-0.001), (mech.id,), fade))
        self.flash_cell(effects.dust, mech.cell, 0.6)
        self.call_out(mech, "Through!", GOOD)
        yield FADE

    def _toss(self, start: Cell, end: Cell) -> None:
        board = self.playback.state.board
        way = Vector2(board.xy(end)) - board.xy(start)

        def fly(surface: pygame.Surface, cell: pygame.Rect, progress: float) -> None:
            rect = mechs.cargo_rect(cell)
            arc = way * ease_out(progress) - Vector2(0, 0.7 * math.sin(progress * math.pi))
            surface.blit(mechs.cargo(rect.w), rect.move(arc * cell.w))

        if not self.calm:
            self.playback.cell_vfx.append(CellVfx(self.playback.span(TOSS), start, fly))
        self.playback.cargo_in_flight = None if self.calm else start
