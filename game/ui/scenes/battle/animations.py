"""The moves that scripts are made of: throwing dice, firing, flinching and blowing up."""

import math
from collections.abc import Callable
from itertools import count, pairwise

import pygame
from pygame import Vector2

from dicemech.game.battle.board import Cell
from dicemech.game.battle.events import Heading
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.ui.app import App
from dicemech.game.ui.art import dice, effects, mechs, weapon_effects
from dicemech.game.ui.art.strokes import swell
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.sound import attack_cue, move_cue
from dicemech.game.ui.widgets.box import Point
from dicemech.rules import Chain

from .playback import Callout, CellVfx, DiceGroup, Playback, Pose, Script, ShownDie, Standing, Vfx

AtPoint = Callable[[pygame.Surface, Point, float, float, int], None]
BetweenPoints = Callable[[pygame.Surface, Point, Point, float, float, int], None]

PAUSE = 0.08
TUMBLE = 0.3
STAGGER = 0.03
STEP = 0.09
SLIDE = 0.12
RUSH = 0.08
CALLOUT = 1.6
FALLING = 1.2
JOLT = 0.3
# By a weapon's look: what it fires, how many, and the seconds that each takes.
SHOTS: dict[str, tuple[BetweenPoints, int, float]] = {
    "railgun": (effects.beam, 1, 0.28),
    "scattergun": (effects.tracer, 4, 0.16),
    "gatling": (effects.tracer, 7, 0.16),
    "flamer": (effects.flame, 1, 0.4),
    "launcher": (effects.rocket, 3, 0.32),
    "missile_pod": (effects.rocket, 3, 0.32),
    "mortar": (effects.shell, 1, 0.4),
    "harpoon": (effects.harpoon, 1, 0.3),
    "smoke_pod": (effects.canister, 1, 0.4),
    "sentry": (effects.sentry_round, 3, 0.18),
}
BULLET = (effects.tracer, 1, 0.2)
BLOW = (effects.slash, 1, 0.24)
SALVO_GAP = 0.04
FLASHING = (
    effects.sparks,
    effects.explosion,
    effects.jam_static,
    weapon_effects.knockback,
    weapon_effects.pierce,
    weapon_effects.splash,
    weapon_effects.demolish,
)


class Animations:
    def __init__(self, app: App, playback: Playback) -> None:
        self.app = app
        self.playback = playback
        self._seeds = count()
        self._lost_dice = count()

    @property
    def calm(self) -> bool:
        return self.app.settings.reduced_motion

    def mech(self, mech: int) -> Mech:
        return self.playback.state.by_id[mech]

    def sound(self, cue: str) -> None:
        if not self.playback.muted:
            self.app.sound.play(cue)

    def call_out(self, mech: Mech, words: str, colour: Colour) -> None:
        self.playback.callouts.append(Callout(self.playback.span(CALLOUT), mech.id, words, colour))

    def throw(self, group: DiceGroup, *rolled: tuple[int, int], seconds: float = TUMBLE) -> float:
        """Add dice, as (sides, face), to a group in the tray. Returns the seconds until all have landed."""
        tray = self.playback.tray
        if tray and not any(other is group for other in tray.groups):
            tray.groups.append(group)
        gap = min(STAGGER, 0.1 / max(1, len(rolled)))
        group.dice += [
            ShownDie(sides, face, self.playback.span(seconds, place * gap))
            for place, (sides, face) in enumerate(rolled)
        ]
        return seconds * dice.LANDS + gap * (len(rolled) - 1)

    def roll_dice(self, group: DiceGroup, *rolled: tuple[int, int], seconds: float = TUMBLE) -> Script:
        self.sound("dice_rattle")
        yield self.throw(group, *rolled, seconds=seconds)
        self.sound("die_land")

    def lose_die(self, mech: Mech, slot: Slot, die: int) -> None:
        """It cracks, and flies out of the part."""
        self.playback.chains[mech.id, slot] = Chain([die]).lost_from(self.playback.chain(mech, slot))
        # Dice that are lost together go different ways.
        way, calm = (0.9, -0.9, 1.3, -1.3)[next(self._lost_dice) % 4], self.calm

        def fly(surface: pygame.Surface, places: list[Standing], progress: float) -> None:
            size = places[0].cell_size
            picture = dice.die(die, max(18, round(size * 0.5)), state="spent").copy()
            picture.set_alpha(round(255 * min(1, 4 * (1 - progress))))
            flown = 1 if calm else min(1, 2 * progress)
            arc = Vector2(way * flown, 2.3 * flown**2 - 2 * flown) * size
            surface.blit(picture, picture.get_rect(center=places[0].anchor(slot) + arc))

        self.playback.vfx.append(Vfx(self.playback.span(FALLING), (mech.id,), fly))
        self.sound("die_lost")

    def flash(self, paint: AtPoint, mech: Mech, slot: Slot, seconds: float, size: float = 1) -> None:
        """An effect on one part."""
        seed = next(self._seeds)

        def on_part(surface: pygame.Surface, places: list[Standing], progress: float) -> None:
            paint(surface, places[0].anchor(slot), places[0].cell_size * size, progress, seed)

        if not (self.calm and paint in FLASHING):
            self.playback.vfx.append(Vfx(self.playback.span(seconds), (mech.id,), on_part))

    def flash_cell(
        self,
        paint: AtPoint,
        cell: Cell,
        seconds: float,
        edge: Heading = (0, 0),
        *,
        delay: float = 0,
        seed: int | None = None,
    ) -> None:
        """An effect in the middle of a cell, or on one edge of it."""
        shape = next(self._seeds) if seed is None else seed

        def on_cell(surface: pygame.Surface, rect: pygame.Rect, progress: float) -> None:
            x, y = Vector2(edge) * rect.w / 2 + rect.center
            paint(surface, (x, y), rect.w, progress, shape)

        if not (self.calm and paint in FLASHING):
            self.playback.cell_vfx.append(CellVfx(self.playback.span(seconds, delay), cell, on_cell))

    def sweep(self, paint: BetweenPoints, start: Cell, end: Cell, seconds: float) -> None:
        """An effect from one cell to another, whoever stands there."""
        seed, board = next(self._seeds), self.playback.state.board
        way = Vector2(board.xy(end)) - board.xy(start)

        def across(surface: pygame.Surface, rect: pygame.Rect, progress: float) -> None:
            x, y = way * rect.w + rect.center
            paint(surface, rect.center, (x, y), rect.w, progress, seed)

        if not (self.calm and paint in FLASHING):
            self.playback.cell_vfx.append(CellVfx(self.playback.span(seconds), start, across))

    def send(
        self,
        paint: BetweenPoints,
        source: tuple[Mech, Slot],
        target: tuple[Mech, Slot],
        seconds: float,
        *,
        delay: float = 0,
        wide: bool = False,
    ) -> None:
        """An effect from one part to another, or past it."""
        seed = next(self._seeds)

        def between(surface: pygame.Surface, places: list[Standing], progress: float) -> None:
            start = mechs.muzzle(places[0].figure, source[1], places[0].rect)
            end = Vector2(places[1].anchor(target[1]))
            size = places[1].cell_size
            if wide:
                end += (end - start + Vector2(0.01, 0)).normalize().rotate(-55) * size * 0.8
            paint(surface, start, (end.x, end.y), size, progress, seed)

        span = self.playback.span(seconds, delay)
        self.playback.vfx.append(Vfx(span, (source[0].id, target[0].id), between))

    def fire(self, mech: Mech, slot: Slot, target: Mech, aim: Slot | None, *, wide: bool = False) -> Script:
        weapon = mech.loadout.weapons[slot]
        paint, shots, seconds = BLOW if weapon.melee else SHOTS.get(weapon.look, BULLET)
        ends = (mech, slot), (target, aim or "core")
        self.sound(attack_cue(weapon.look, weapon.melee))
        self.nudge(mech, target.cell, 0.45 if weapon.melee else -0.12)
        if not weapon.melee and not self.calm:
            self.send(effects.muzzle_flash, *ends, 0.18)
        for shot in range(shots):
            self.send(paint, *ends, seconds, delay=shot * SALVO_GAP, wide=wide)
        yield seconds * 0.85 + (shots - 1) * SALVO_GAP / 2

    def nudge(self, mech: Mech, towards: Cell, cells: float, turn: float = 0) -> None:
        """A lunge, a recoil or, with a `turn` in degrees, a sidestep."""
        board = self.playback.state.board
        way = Vector2(board.xy(towards)) - board.xy(mech.cell)
        if way and not self.calm:
            reach = way.normalize().rotate(turn) * cells
            self.playback.poses[mech.id] = Pose(
                self.playback.span(0.4), lambda progress: reach * swell(progress, 0.3)
            )

    def shudder(self, mech: Mech, cells: float = 0.08) -> None:
        def shake(progress: float) -> Vector2:
            return Vector2(math.sin(progress * 6 * math.pi) * cells * (1 - progress), 0)

        if not self.calm:
            self.playback.poses[mech.id] = Pose(self.playback.span(0.35), shake)

    def walk(self, mech: Mech, slot: Slot, path: tuple[Cell, ...]) -> Script:
        playback, part = self.playback, mech.loadout.parts[slot]
        cue = "jets" if part.gait == "wings" else move_cue(part.look)
        hop = 0.07 if cue == "step" and not self.calm else 0
        playback.face(mech, path[-1])
        for number, (start, end) in enumerate(pairwise(path)):
            self._cross(mech, start, end, STEP, hop)
            if cue == "step" or not number:
                self.sound(cue)
            yield STEP
        self.flash(effects.dust, mech, "mobility", 0.4)

    def rush(self, mech: Mech, path: tuple[Cell, ...]) -> Script:
        for start, end in pairwise(path):
            self._cross(mech, start, end, RUSH)
            yield RUSH

    def slide(self, mech: Mech, path: tuple[Cell, ...]) -> Script:
        """Against its will, so it neither turns nor steps."""
        if len(path) > 1:
            self.sound("skid")
        for start, end in pairwise(path):
            self._cross(mech, start, end, SLIDE)
            self.flash_cell(effects.dust, start, 0.5)
            yield SLIDE

    def _cross(self, mech: Mech, start: Cell, end: Cell, seconds: float, hop: float = 0) -> None:
        playback = self.playback
        back = Vector2(playback.state.board.xy(start)) - playback.state.board.xy(end)

        def stride(progress: float) -> Vector2:
            return back * (1 - progress) - Vector2(0, hop * math.sin(progress * math.pi))

        playback.cells[mech.id] = end
        playback.poses[mech.id] = Pose(playback.span(seconds), stride)

    def jolt(self, mech: Mech, heading: Heading) -> Script:
        """It slams into whatever is on this side of its cell, and bounces back."""
        if not self.calm:
            self.playback.poses[mech.id] = Pose(
                self.playback.span(JOLT), lambda progress: Vector2(heading) * 0.3 * swell(progress, 0.25)
            )
        yield JOLT * 0.25
        self.sound("collision")
        self.flash_cell(effects.sparks, self.playback.cell(mech), 0.45, heading)

    def tear_off(self, mech: Mech, slot: Slot) -> None:
        """The part spins away and falls."""

        def fly(surface: pygame.Surface, places: list[Standing], progress: float) -> None:
            place = places[0]
            way = -1 if place.figure.facing_left else 1
            piece = mechs.severed(place.figure, slot, place.rect.width)
            piece = pygame.transform.rotozoom(piece, way * 500 * progress, 1)
            piece.set_alpha(round(255 * min(1, 4 * (1 - progress))))
            arc = Vector2(way * 0.9 * progress, 3.2 * progress**2 - 2.6 * progress) * place.cell_size
            surface.blit(piece, piece.get_rect(center=place.anchor(slot) + arc))

        if not self.calm and slot != "mobility":
            self.playback.vfx.append(Vfx(self.playback.span(1.0), (mech.id,), fly))
