"""Acting out a weapon's effects, and what they do to mechs and to the ground."""

from functools import partial

import pygame

from dicemech.game.battle import events as ev
from dicemech.game.battle.board import Cell
from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.narration.log import OBSTACLES
from dicemech.game.narration.previews import worn_power_words
from dicemech.game.narration.vocabulary import EFFECTS
from dicemech.game.ui.art import effects, weapon_effects
from dicemech.game.ui.palette import ACCENT, DANGER

from ..effect_chips import effect_colour
from .animations import PAUSE, SLIDE, Animations
from .lingering import last_rounds, paint_still, shape_seed
from .playback import CellVfx, Script, Tray

EffectEvent = ev.EffectBegan | ev.Displaced | ev.GroundChanged | ev.Spread | ev.Cleared | ev.ShotHeld

SPREADING = 0.6
CLEARING = 0.7
RIPPLE = 0.08  # the delay for each cell from the middle of a splash
_SPREADS = {"smoke": weapon_effects.smoke, "fire": weapon_effects.fire}


class EffectAnimations(Animations):
    def act_out_effect(self, event: EffectEvent, frame: Snapshot, following: ev.Event | None) -> Script:
        match event:
            case ev.EffectBegan():
                yield from self._begin(event, following)
            case ev.Displaced(mech, path, willing=True):
                yield from self.rush(self.mech(mech), path)
            case ev.Displaced():
                yield from self._displace(event, following)
            case ev.GroundChanged(cell):
                self.playback.camera_focus = (cell,)
                self.playback.show(frame)
                self.sound("demolish")
                self.flash_cell(effects.dust if self.calm else weapon_effects.demolish, cell, 0.8)
                yield PAUSE
            case ev.Spread(what, cells):
                self.sound(what)
                for cell in cells:
                    self.flash_cell(_SPREADS[what], cell, SPREADING, seed=shape_seed(cell))
                # The frame brings the stills, which take over as these thin away.
                yield SPREADING / 2
            case ev.Cleared(what, cells):
                before = last_rounds(self.playback.state, what)
                self.playback.show(frame)
                for cell in before.keys() & set(cells) - last_rounds(self.playback.state, what).keys():
                    span = self.playback.span(CLEARING)
                    self.playback.cell_vfx.append(CellVfx(span, cell, partial(_fade, what, cell)))
            case ev.ShotHeld(mech):
                self.playback.show(frame)
                self.sound("held_shot")
                self.flash_cell(weapon_effects.held_shot, self.mech(mech).cell, 0.9)
                self.call_out(self.mech(mech), "Holds a shot", DANGER)
                yield PAUSE

    def _begin(self, event: ev.EffectBegan, following: ev.Event | None) -> Script:
        playback, effect, cells = self.playback, event.effect, event.cells
        attacker, target, name = self.mech(event.mech), self.mech(event.target), EFFECTS[effect].name
        playback.camera_focus = (attacker.cell, *cells)
        # It is named where the eye is: on the target once a hit has landed, unless that is about to move.
        on_target = playback.tray and attacker.cell not in cells and not isinstance(following, ev.Displaced)
        self.call_out(
            target if on_target and effect != "held_shot" else attacker, name, effect_colour(effect)
        )
        note = f"{name}: {worn_power_words(effect, event.power, event.full_power)}"
        if playback.tray and isinstance(following, ev.DamageRolled):
            # The dice that follow are another mech's, and must not be taken for the target's.
            playback.tray = Tray(note, playback.tray.left, playback.tray.right, cells=cells)
        elif playback.tray:
            playback.tray.explain(note)
        # Smoke, fire and breaking are seen and heard with the events that follow.
        if not isinstance(following, ev.Spread | ev.GroundChanged):
            self.sound(effect)
        match effect:
            case "knockback":
                # With nowhere to go, the waves roll from the attacker instead.
                start = cells[0] if len(cells) > 1 else attacker.cell
                self.sweep(weapon_effects.knockback, start, cells[-1], 0.3 + SLIDE * len(cells))
            case "pull":
                seconds = 0.3 + SLIDE * len(cells)
                self.send(weapon_effects.pull, (attacker, event.slot), (target, "core"), seconds)
                yield 0.1
            case "charge":
                playback.face(attacker, target.cell)
                self.sweep(weapon_effects.charge, cells[0], cells[-1], 0.55)
            case "pierce":
                self.sweep(weapon_effects.pierce, target.cell, cells[-1], 0.6)
                yield 0.25
            case "splash":
                paint = effects.dust if self.calm else weapon_effects.splash
                for cell in cells:
                    delay = RIPPLE * playback.state.board.distance(cell, target.cell)
                    self.flash_cell(paint, cell, 0.65, delay=delay)
                yield 0.25
            case "demolish" if not playback.tray:
                # No roll has been shown, so this is the shot that opens the way.
                self.sweep(effects.tracer, attacker.cell, cells[0], 0.2)
                yield 0.2
            case "held_shot":
                playback.face(attacker, target.cell)
                self.flash_cell(weapon_effects.held_shot, attacker.cell, 0.8)
                yield 0.35

    def _displace(self, event: ev.Displaced, following: ev.Event | None) -> Script:
        playback, mech = self.playback, self.mech(event.mech)
        harmful = isinstance(following, ev.DamageRolled | ev.GroundChanged)
        playback.camera_focus = (event.path[0], event.path[-1])
        yield from self.slide(mech, event.path)
        if event.obstacle:
            yield from self.jolt(mech, event.heading)
            self.call_out(mech, "Collision!" if harmful else "Stopped", ACCENT)
        # A wall that it breaks falls as it hits.
        if not isinstance(following, ev.GroundChanged):
            yield PAUSE
        if event.obstacle and harmful:
            title = f"Collision with {OBSTACLES[event.obstacle]}"
            playback.tray = Tray(title, playback.tray.left if playback.tray else None, (mech.id, "mobility"))


def _fade(
    what: ev.Lingering, cell: Cell, surface: pygame.Surface, rect: pygame.Rect, progress: float
) -> None:
    paint_still(surface, rect, what, cell, 1 - progress)
