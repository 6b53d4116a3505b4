"""Where a card floats over the board: beside its subject, and clear of what the player must see."""

from collections.abc import Iterable, Sequence
from itertools import product

import pygame

from dicemech.game.battle.board import Cell
from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets import Box, Ui

from .camera import Camera

# What it costs to cover the whole of a cell, in cells of distance from the subject.
SUBJECT, MARKED, BYSTANDER = 100, 14, 1.5
# On top of that, for touching the cell of the subject, or of the mech that acts on it.
TOUCHING = 2000
GAPS = (0, 1, 2, 3, 5)  # in cells


class Anchor:
    """It keeps a card in one place until the view or its size changes. The actor is marked first."""

    def __init__(
        self, camera: Camera, subject: Cell, marked: Sequence[Cell] = (), bystanders: Iterable[Cell] = ()
    ) -> None:
        self._camera = camera
        self.subject = subject
        self._essential = [subject, *marked[:1]]
        self._costs = (
            dict.fromkeys(bystanders, BYSTANDER) | dict.fromkeys(marked, MARKED) | {subject: SUBJECT}
        )
        self._placed: tuple[object, pygame.Rect] = None, pygame.Rect()

    def box(self, ui: Ui, width: float, height: float, *, on_top: bool = False) -> Box:
        """A card that is drawn `on_top` may lie over the columns too, if the board has no good place."""
        camera, size = self._camera, (ui.px(width), ui.px(height))
        view = tuple(camera.view), camera.origin, camera.size, size
        if view != self._placed[0]:
            self._placed = view, self._cheapest(size, ui.surface.width if on_top else 0)
        x, y = self._placed[1].topleft
        return Box(x / ui.scale, y / ui.scale, width, height)

    def subject_box(self, ui: Ui) -> Box:
        return Box(*(length / ui.scale for length in self._camera.rect(self.subject)))

    def draw_plate(self, ui: Ui, box: Box, colour: Colour) -> None:
        """With a line to its subject."""
        subject = self.subject_box(ui)
        start = Box.around(subject.centre, 0, 0).kept_in(box.inset(8)).centre
        end = Box.around(start, 0, 0).kept_in(subject).centre
        if ui.painting and self._camera.view.colliderect(self._camera.rect(self.subject)):
            for shade, width in ((palette.INK, 3), (palette.STEEL_LIGHT, 1.5)):
                ui.line([start, end], shade, width)
                ui.circle(end, width + 1, shade)
        ui.plate(box, palette.INK, colour, width=2, cut=10)

    def _room_of(self, cell: Cell) -> pygame.Rect:
        """A mech overhangs its cell, and words rise from it."""
        rect = self._camera.rect(cell)
        return rect.inflate(rect.w // 2, rect.h * 3 // 4).move(0, -rect.h // 4)

    def _cheapest(self, size: tuple[int, int], window_width: int) -> pygame.Rect:
        cell, subject, (width, height) = self._camera.size, self._room_of(self.subject), size
        xs = [subject.centerx - width // 2, subject.left, subject.right - width]
        ys = [subject.centery - height // 2, subject.top, subject.bottom - height]
        for gap in GAPS:
            xs += [subject.right + gap * cell, subject.left - width - gap * cell]
            ys += [subject.bottom + gap * cell, subject.top - height - gap * cell]
        view = self._camera.view.inflate(-4, -4)
        actor = self._room_of(self._essential[-1])
        xs += [view.left, view.right, actor.left - width, actor.right]
        ys += [view.top, view.bottom, actor.top - height, actor.bottom]
        bounds = [view, view.move_to(x=0, w=window_width)] if window_width else [view]
        corners = (pygame.Rect(x, y, *size).clamp(room).topleft for x, y, room in product(xs, ys, bounds))
        rooms, costs = [self._room_of(each) for each in self._costs], list(self._costs.values())

        essential = [self._camera.rect(each) for each in self._essential]

        def cost(place: pygame.Rect) -> float:
            shared = ((place.clip(rooms[index]), costs[index]) for index in place.collidelistall(rooms))
            covered = sum(each * part.w * part.h for part, each in shared) / (subject.w * subject.h)
            covered += MARKED * (not view.contains(place))
            covered += TOUCHING * len(place.collidelistall(essential))
            return covered + pygame.Vector2(place.center).distance_to(subject.center) / cell

        return min((pygame.Rect(corner, size) for corner in dict.fromkeys(corners)), key=cost)
