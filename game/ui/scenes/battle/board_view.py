"""The board with its mechs, marks and effects, and the mouse and keys that point at it."""

import math

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.battle.components import Cargo, Position, Wreck
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.state import State
from dicemech.game.content.tiled import MapPicture
from dicemech.game.narration import Names
from dicemech.game.ui import palette, text
from dicemech.game.ui.art import icons, mechs, svg
from dicemech.game.ui.art.mechs import Figure
from dicemech.game.ui.art.sites import signs
from dicemech.game.ui.art.strokes import ease_out, phase
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import ARROWS, Box, Response, Ui
from dicemech.game.ui.widgets.box import Point
from dicemech.game.ui.widgets.focus import DIRECTIONS

from .camera import Camera
from .gauges import chain_gauge, part_gauges
from .ground import Ground
from .lingering import paint_lingering, paint_still
from .marks import Badge, Marks, paint_brackets, paint_line, paint_shove, paint_stamp
from .playback import Callout, Playback, Standing
from .statuses import is_escorted, statuses
from .team_tags import team_tag

BOARD = "board"
VEIL = 0.35  # the opacity of the smoke in front of a mech, which must stay recognisable
STIR = 6  # how far a resting mouse must move before it points again
SMALLEST_DETAIL = 20  # the cell size, in pixels, below which a mech is only its emblem
SIGN_TEXT = 12
TOP_ROW_SCALE = 1.15  # the most that a huge mech has room for there


class BoardView:
    def __init__(self, playback: Playback, picture: MapPicture) -> None:
        self.playback = playback
        self.camera = Camera(playback.state.board)
        self.cursor: Cell = playback.state.mechs[1].cell
        self.pointed: Cell | None = None  # the cell that the mouse or the keyboard is on
        self._ground = Ground(picture)
        self._followed: tuple[Cell, ...] = ()
        self._resting_at: Point | None = None
        self._names = Names(playback.state.setup)
        self._signs: tuple[object, list[tuple[pygame.Surface, pygame.Rect]]] = None, []

    def listen(self, ui: Ui, box: Box, *, default: bool = True) -> Response:
        """Pan, zoom and move the cursor. A click is on the cell that is `pointed`."""
        camera = self.camera
        camera.frame(ui.pixels(box), ui.scale)
        response = ui.region(
            BOARD, box, default=default, claims=ARROWS, draggable=True, wheel=True, ring=False
        )
        if response.drag != (0, 0):
            camera.pan(response.drag[0] * ui.scale, response.drag[1] * ui.scale)
        if response.wheel:
            camera.zoom(response.wheel, ui.pointer)
        if response.key:
            board = camera.board
            (x, y), (dx, dy) = board.xy(self.cursor), DIRECTIONS[response.key]
            stride = 5 if ui.modifiers & pygame.KMOD_SHIFT else 1
            x, y = (
                min(max(x + dx * stride, 0), board.width - 1),
                min(max(y + dy * stride, 0), board.height - 1),
            )
            self.point_at(board.cell(x, y))
        if self.playback.camera_focus != self._followed:
            self._followed = self.playback.camera_focus
            camera.reveal(*self._followed)

        self.pointed = self.cursor if response.focused else None
        if self._resting_at and ui.pointer and math.dist(self._resting_at, ui.pointer) > STIR * ui.scale:
            self._resting_at = None
        if response.hovered and ui.pointer and (response.clicked or not self._resting_at):
            self.pointed = camera.cell_at(ui.pointer)
            self.cursor = self.cursor if self.pointed is None else self.pointed
        return response

    def rest(self, pointer: Point | None) -> None:
        """The mouse was left here by an earlier choice, so it points at nothing until it moves."""
        self._resting_at = pointer

    def point_at(self, cell: Cell) -> None:
        self.cursor = cell
        self.camera.reveal(cell)

    def paint(self, ui: Ui, marks: Marks) -> None:
        surface, camera, playback = ui.surface, self.camera, self.playback
        self._ground.paint(surface, camera, playback.state, marks.areas)
        paint_lingering(surface, camera, playback.state)
        cargo = [at.cell for _, _, at in playback.state.world.query(Cargo, Position)]
        self._paint_signs(ui, cargo)
        taken = {mech.cell for mech in playback.state.fighting} | {shove.path[-1] for shove in marks.shoves}
        for stamp in marks.stamps:
            if stamp.cell not in taken and stamp.cell not in cargo:
                paint_stamp(surface, camera, stamp)
        for line in marks.lines:
            paint_line(surface, camera, line)
        if marks.cursor is not None:
            paint_brackets(surface, camera.rect(marks.cursor), palette.WHITE)

        cells = {mech.id: self._cell_rect(mech) for mech in playback.state.mechs.values()}
        places = {mech.id: self._standing(mech, cells[mech.id]) for mech in playback.state.mechs.values()}
        seen = [mech for mech in _on_board(playback.state) if places[mech.id].rect.colliderect(camera.view)]
        # A huge mech goes behind its neighbours, which it would hide.
        seen.sort(key=lambda mech: (not mech.status.out, -places[mech.id].figure.scale, cells[mech.id].y))
        for mech in seen:
            self._paint_mech(surface, mech, cells[mech.id], places[mech.id])
            if (cell := playback.cell(mech)) in playback.state.ground.smoke:
                paint_still(surface, camera.rect(cell), "smoke", cell, VEIL)
        for cell in set(cargo) - {playback.cargo_in_flight}:
            rect = mechs.cargo_rect(camera.rect(cell))
            rect = _at_feet(camera.rect(cell)) if playback.state.mech_at(cell) else rect
            surface.blit(mechs.cargo(rect.w), rect)
        ghosts = [(shove.mech, shove.path[-1]) for shove in marks.shoves if len(shove.path) > 1]
        for ghost, cell in [*ghosts, marks.ghost] if marks.ghost else ghosts:
            rect = self._standing(playback.state.by_id[ghost], camera.rect(cell)).rect
            surface.blit(_ghost(places[ghost].figure, rect.width), rect)
        for mech in seen:
            if not mech.status.out:
                self._paint_tags(surface, mech, cells[mech.id])
        for mech in seen if playback.state.setup.scenario else ():
            if not mech.status.out:
                self._paint_role(surface, mech, cells[mech.id])

        for shove in marks.shoves:
            paint_shove(surface, camera, shove)

        playback.paint_vfx(surface, places)
        for effect in playback.cell_vfx:
            effect.paint(surface, camera.rect(effect.cell), effect.span.progress(playback.clock))
        stacked: dict[Cell, int] = {}
        for badge in marks.badges:
            stacked[badge.cell] = stacked.get(badge.cell, -1) + 1
            self._draw_badge(ui, badge, stacked[badge.cell])
        called: list[pygame.Rect] = []
        for callout in reversed(playback.callouts):
            called.append(self._draw_callout(ui, callout, cells[callout.mech], called))
        if marks.beacon is not None:
            rect = camera.rect(marks.beacon)
            paint_brackets(surface, rect.inflate(rect.w // 6, rect.h // 6), palette.ACCENT)
            arrow = icons.icon("chevron_down", rect.w * 2 // 3, palette.ACCENT, outline=True)
            surface.blit(arrow, arrow.get_rect(midbottom=(rect.centerx, rect.y - rect.h // 8)))

    def _cell_rect(self, mech: Mech) -> pygame.Rect:
        return self.camera.rect(self.playback.cell(mech)).move(self.playback.offset(mech) * self.camera.size)

    def _standing(self, mech: Mech, cell: pygame.Rect) -> Standing:
        figure, on_top_row = self.playback.figure(mech), cell.centery < self.camera.origin[1] + cell.h
        scale = min(figure.scale, TOP_ROW_SCALE) if on_top_row else figure.scale
        return Standing(figure, mechs.mech_rect(cell, scale))

    def _paint_signs(self, ui: Ui, cargo: list[Cell]) -> None:
        """They keep off the mechs, and whatever else must be seen."""
        camera, state, sites = self.camera, self.playback.state, self._ground.sites
        if not sites:
            return
        cells = [*cargo, *(mech.cell for mech in state.fighting)]
        size = max(ui.px(SIGN_TEXT), min(camera.size // 5, 2 * ui.px(SIGN_TEXT)))
        looks = sites, cells, state.ground, camera.origin, camera.size, tuple(camera.view), size
        if looks != self._signs[0]:
            room = camera.board_rect().clip(camera.view)
            self._signs = looks, signs(sites, state.ground.terrain, camera.rect, size, room, cells)
        ui.surface.blits(self._signs[1])

    def _paint_mech(self, surface: pygame.Surface, mech: Mech, cell: pygame.Rect, place: Standing) -> None:
        active = mech.id == self.playback.state.turn.active
        if not mech.status.out:
            base = _base(round(cell.w * place.figure.scale), palette.SIDE_COLOURS[mech.side], active)
            surface.blit(base, base.get_rect(center=(cell.centerx, cell.y + cell.h * 0.8)))
        if cell.w >= SMALLEST_DETAIL:
            resting = mech.status.activated and not active and not self.playback.state.turn.outcome
            surface.blit((_resting if resting else mechs.mech)(place.figure, place.rect.width), place.rect)

    def _paint_tags(self, surface: pygame.Surface, mech: Mech, cell: pygame.Rect) -> None:
        """Its emblem, a gauge for each part, and its statuses."""
        if cell.w < SMALLEST_DETAIL:
            emblem = icons.emblem(mech.side, cell.w + 4)
            surface.blit(emblem, emblem.get_rect(center=cell.center))
            return
        size = round(cell.w * 0.27)
        picture = self._gauges(mech, (cell.w - size - cell.w // 14, max(8, cell.w // 6)))
        bar = picture.get_rect(bottomleft=(cell.x + size, cell.bottom))
        surface.blit(picture, bar)
        emblem = icons.emblem(mech.side, size)
        surface.blit(emblem, emblem.get_rect(midright=(bar.x + 1, bar.centery)))
        if letter := self._names.team_letter(mech.side):
            tag = team_tag(letter, mech.team == 0, size + 2)
            surface.blit(tag, tag.get_rect(bottomleft=(cell.x, bar.y - size // 4)))
        # An escort and a carrier are marked more boldly already.
        shown = [each for each in statuses(self.playback.state, mech) if each.icon not in ("escort", "cargo")]
        for row, status in enumerate(shown[:3]):
            picture = icons.icon(status.icon, size + 2, status.colour, outline=True)
            surface.blit(picture, (cell.right - size, cell.y + (row - 0.3) * size))

    def _paint_role(self, surface: pygame.Surface, mech: Mech, cell: pygame.Rect) -> None:
        """Over its head: the cargo that it carries, and a star if it is escorted."""
        size, pictures = max(10, cell.w // 2), []
        if mech.status.carrying and mech.cell != self.playback.cargo_in_flight:
            pictures.append(mechs.cargo(size))
        if is_escorted(self.playback.state, mech):
            pictures.append(icons.icon("escort", size, palette.ACCENT, outline=True))
        for place, picture in enumerate(pictures):
            rect = picture.get_rect(center=(cell.centerx - place * size, cell.y - cell.h // 5))
            surface.blit(picture, rect.move_to(y=max(rect.y, self.camera.origin[1] - size // 4)))

    def _gauges(self, mech: Mech, size: tuple[int, int]) -> pygame.Surface:
        if mech.loadout.is_structure:
            return chain_gauge(len(self.playback.chain(mech, "core")), len(mech.design.core.chain), size)
        parts = zip(self.playback.chains_of(mech), mech.loadout.parts.values(), strict=True)
        gauges = tuple((len(left), len(part.chain), left.top < part.chain.top) for left, part in parts)
        return part_gauges(gauges, size)

    def _draw_badge(self, ui: Ui, badge: Badge, level: int) -> None:
        cell = self.camera.rect(badge.cell)
        if not cell.colliderect(self.camera.view):
            return
        width = 8 + (14 if badge.icon else 0) + (ui.text_width(badge.words, 13, "bold") if badge.words else 0)
        # At the foot, it hangs into the row below so as not to cover a mech's gauges.
        across, down, aside = {"foot": (0.5, 1, 9), "top": (0.5, 0, -12), "corner": (0.06, 0, 12)}[
            badge.place
        ]
        centre = (
            (cell.x + cell.w * across) / ui.scale,
            (cell.y + cell.h * down) / ui.scale + aside - 19 * level,
        )
        view = Box(*(length / ui.scale for length in self.camera.view))
        box = Box.around(centre, max(20, width), 18).kept_in(view)
        ui.plate(box, badge.colour, palette.INK, width=1.5, cut=4)
        inside = box.inset(4, 0)
        if badge.icon:
            ui.icon(inside.cut_left(14), badge.icon, palette.INK, size=12)
        ui.label(inside, badge.words, palette.INK, size=13, weight="bold", align="centre")

    def _draw_callout(
        self, ui: Ui, callout: Callout, cell: pygame.Rect, newer: list[pygame.Rect]
    ) -> pygame.Rect:
        """It rises above any newer one in its way. Returns the room that it takes."""
        progress = callout.span.progress(self.playback.clock)
        picture = _outlined(text.clean(callout.words), ui.px(16), palette.lighten(callout.colour, 0.3))
        picture.set_alpha(round(255 * (1 - phase(progress, 0.75, 1))))
        lift = cell.h * (0.25 + 0.3 * ease_out(progress))
        rect = picture.get_rect(midbottom=(cell.centerx, cell.y - lift))
        for other in sorted(newer, key=lambda other: -other.y):
            if rect.colliderect(other):
                rect.bottom = other.top
        ui.surface.blit(picture, rect.clamp(ui.surface.get_clip()))
        return rect.inflate(0, -rect.h // 4)


def _on_board(state: State) -> list[Mech]:
    """With the wrecks. A reinforcement whose side conceded before it came has left none."""
    if not state.setup.scenario:
        return list(state.by_id.values())
    wrecks = {wreck.mech for _, wreck in state.world.query(Wreck)}
    return [mech for mech in state.by_id.values() if not mech.status.out or mech.id in wrecks]


def _at_feet(cell: pygame.Rect) -> pygame.Rect:
    """For cargo that shares a cell with a mech."""
    size = max(1, cell.w * 4 // 9)
    return pygame.Rect(0, 0, size, size).move_to(bottomright=(cell.right, cell.bottom - cell.h // 6))


@svg.keep(megabytes=2)
def _base(cell_size: int, colour: Colour, active: bool) -> pygame.Surface:
    fill, edge = palette.to_hex(colour), palette.to_hex(palette.WHITE if active else colour)
    shapes = (
        f'<ellipse rx="45" ry="19" fill="{fill}" fill-opacity="{0.7 if active else 0.3}" '
        f'stroke="{edge}" stroke-width="{7 if active else 4}"/>'
    )
    return svg.render(shapes, (-50, -25, 100, 50), (cell_size, max(1, cell_size // 2)))


@svg.keep(megabytes=12)
def _resting(figure: Figure, size: int) -> pygame.Surface:
    picture = mechs.mech(figure, size).copy()
    picture.fill((178, 180, 192), special_flags=pygame.BLEND_RGB_MULT)
    return picture


@svg.keep(megabytes=4)
def _ghost(figure: Figure, size: int) -> pygame.Surface:
    picture = mechs.mech(figure, size).copy()
    picture.fill((255, 255, 255, 170), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@svg.keep(megabytes=2)
def _outlined(words: str, size: int, colour: Colour) -> pygame.Surface:
    dark, edge = text.render(words, size, "heading", palette.INK), max(1, size // 9)
    picture = pygame.Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    picture.blits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    picture.blit(text.render(words, size, "heading", colour), (edge, edge))
    return picture
