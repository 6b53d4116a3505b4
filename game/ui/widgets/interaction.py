"""Turns mouse and keyboard events into answers from regions of the screen."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.widgets.box import Box, Point
from dicemech.game.ui.widgets.canvas import CUT, Canvas
from dicemech.game.ui.widgets.focus import DIRECTIONS, Region, neighbour, next_in_order
from dicemech.game.ui.widgets.keys import SHORTCUT_MODIFIERS, shortcut_key

ARROWS = frozenset(DIRECTIONS)
ACTIVATING_KEYS = (pygame.K_RETURN, pygame.K_SPACE)
INPUT_EVENTS = {
    *(pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL),
    *(pygame.KEYDOWN, pygame.TEXTINPUT, pygame.WINDOWLEAVE),
}
BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
DRAG_THRESHOLD = 6
TIP_WIDTH = 340
TIP_TEXT = 15


@dataclass(slots=True)
class Response:
    """What is happening to a region. An event shows in exactly one pass."""

    box: Box
    hovered: bool = False  # Under the mouse, while the mouse is in use.
    focused: bool = False  # Has the focus, while the keyboard is in use.
    held: bool = False
    clicked: bool = False  # By the mouse, Enter, Space or its hot key.
    right_clicked: bool = False
    key: int | None = None  # A key that it claims.
    typed: str = ""
    wheel: float = 0  # Positive is away from the player.
    drag: Point = (0, 0)

    @property
    def attended(self) -> bool:
        """The player is pointing at it, by mouse or by keyboard."""
        return self.hovered or self.focused


@dataclass(slots=True)
class _Press:
    id: str
    button: int
    start: Point
    draggable: bool
    dragged: bool = False


class Interaction(Canvas):
    def __init__(self, play: Callable[[str], object]) -> None:
        super().__init__()
        self.play = play
        self.pointer: Point | None = None  # In pixels; `mouse` is in logical units.
        self.keyboard = False  # Whether the keyboard, rather than the mouse, is steering.
        self.focus_id: str | None = None
        self.modifiers = 0  # Those held with the last key.
        self.regions: list[Region] = []
        self.unsettled = False  # The last pass moved something, so it needs painting again.
        self._hover_id: str | None = None
        self._press: _Press | None = None
        self._frozen = False
        self._event: tuple[str, Response] | None = None
        self._loose_key: int | None = None
        self._tip: tuple[Box, str] | None = None
        self._scroll_area: str | None = None
        self._reveal_focus = False
        self._focus_before: str | None = None

    @property
    def mouse(self) -> Point | None:
        if self.pointer is None or self._frozen:
            return None
        return self.pointer[0] / self.scale, self.pointer[1] / self.scale

    @property
    def attended_id(self) -> str | None:
        """The widget that the player points at, known before it is declared in this pass."""
        return None if self._frozen else self.focus_id if self.keyboard else self._hover_id

    @property
    def dragging(self) -> bool:
        return self._press is not None

    @property
    def typing(self) -> bool:
        """A text field has the focus."""
        focused = self._focused()
        return focused is not None and focused.typing

    def focus(self, id: str) -> None:
        """Move the focus, even to a widget that first appears in the next pass."""
        self.focus_id = id
        self._reveal_focus = True

    def pressed(self, *keys: int) -> bool:
        """Whether one of these keys was just pressed and no widget wanted it. See also `modifiers`."""
        if self._loose_key not in keys:
            return False
        self._loose_key = None
        return True

    def region(
        self,
        id: str,
        box: Box,
        *,
        key: int | None = None,
        tip: str = "",
        why_not: str = "",
        default: bool = False,
        focusable: bool = True,
        claims: Collection[int] = (),
        draggable: bool = False,
        wheel: bool = False,
        ring: bool = True,
    ) -> Response:
        """An area that answers to the mouse and keyboard, and that the caller draws.

        `why_not` disables it and says why. The `default` region gets the focus when nothing has it, and
        Enter while the mouse is steering. While it has the focus, the keys that it `claims` (say ARROWS)
        come back in `key`. A `draggable` one reports `drag` with any button, and a drag is not a click.
        """
        rect = self.pixels(box)
        shown = rect.clip(self._clip)
        region = Region(id, rect, shown, focusable, key, claims, default, draggable, wheel)
        region.scroll_area = self._scroll_area
        self.regions.append(region)

        response = self._take_event(id, box)
        if not self._frozen:
            response.hovered = id == self._hover_id
            response.focused = self.keyboard and id == self.focus_id
            if self._press and self._press.id == id and not why_not:
                response.held = self._press.button == pygame.BUTTON_LEFT
        if why_not and response.clicked:
            response.clicked = False
            self.play("deny")
            if focusable and not response.hovered:  # A hot key: bring the reason into view.
                self.keyboard = True
                self.focus(id)
        if response.attended and (why_not or tip):
            self.tooltip(box, why_not or tip)
        if response.focused and ring:
            self.plate(box.inset(-4), None, palette.WHITE, width=2, cut=CUT + 2)
        return response

    def block(self, box: Box) -> None:
        """Keep the mouse from whatever was declared beneath this box."""
        rect = self.pixels(box)
        self.regions.append(Region("", rect, rect.clip(self._clip)))

    def tooltip(self, beside: Box, words: str) -> None:
        """Show a note by a box in this pass, above everything else and inside the window."""
        self._tip = (beside.copy(), words)

    def begin(self, surface: pygame.Surface, scale: float, painting: bool, frozen: bool = False) -> None:
        """Start a pass. A frozen one, under an overlay, shows no hover or focus."""
        self._begin_drawing(surface, scale, painting)
        self._frozen = frozen
        self._hover_id = self._find_hover()
        self._focus_before = self.focus_id
        self.regions = []
        self._tip = None
        self.unsettled = False

    def end(self) -> int | None:
        """Finish a pass. Returns the key that was pressed, if nothing took it."""
        had_event = self._event is not None or self._loose_key is not None
        if self._tip and not self._frozen:
            self._draw_tip(*self._tip)
        if not had_event and self.focus_id == self._focus_before and self._focused() is None:
            fallback = self._default() or next_in_order(self._stops() if self.keyboard else [], None, 1)
            self.focus_id = fallback.id if fallback else None
        if self.focus_id != self._focus_before or self._hover_id != self._find_hover():
            self.unsettled = True
        loose_key, self._loose_key, self._event = self._loose_key, None, None
        self.surface.set_clip(None)
        return loose_key

    def let_go(self) -> None:
        """Forget a held button, whose release another scene will hear."""
        self._press = None

    def feed(self, event: pygame.Event, pointer: Point | None) -> None:
        """Aim one event at the regions of the last pass. The next pass reports it."""
        before, self.pointer = self.pointer, pointer
        if event.type == pygame.KEYDOWN:
            self.modifiers = event.mod
            self._feed_key(pygame.K_RETURN if event.key == pygame.K_KP_ENTER else shortcut_key(event))
        elif event.type == pygame.TEXTINPUT:
            if (focused := self._focused()) and focused.typing:
                self._send(focused.id).typed = event.text
        elif pointer is None:
            return
        elif event.type == pygame.MOUSEWHEEL:
            if (region := self._under_pointer(wheel=True)) and region.wheel:
                self._send(region.id).wheel = event.y
        elif event.type == pygame.MOUSEMOTION:
            self.keyboard = False
            self._feed_motion(before or pointer, pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in BUTTONS:
            self._feed_press(event.button, pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._feed_release(event.button)

    def _send(self, id: str) -> Response:
        self._event = (id, Response(Box(0, 0, 0, 0)))
        return self._event[1]

    def _take_event(self, id: str, box: Box) -> Response:
        if self._event is None or self._event[0] != id:
            return Response(box.copy())
        response = self._event[1]
        response.box = box.copy()
        return response

    def _feed_motion(self, before: Point, now: Point) -> None:
        press = self._press
        if press is None or not press.draggable:
            return
        if press.dragged or math.dist(press.start, now) > DRAG_THRESHOLD * self.scale:
            x, y = before if press.dragged else press.start
            self._send(press.id).drag = ((now[0] - x) / self.scale, (now[1] - y) / self.scale)
            press.dragged = True

    def _feed_press(self, button: int, pointer: Point) -> None:
        self.keyboard = False
        self._press = None
        region, focused = self._under_pointer(), self._focused()
        if focused and focused.typing:
            self.focus_id = None
        if region and region.id:
            self._press = _Press(region.id, button, pointer, region.draggable)
            if region.focusable:
                self.focus_id = region.id

    def _feed_release(self, button: int) -> None:
        press, region = self._press, self._under_pointer()
        if press is None or press.button != button:
            return
        self._press = None
        if region and region.id == press.id and not press.dragged:
            response = self._send(region.id)
            response.clicked = button == pygame.BUTTON_LEFT
            response.right_clicked = button == pygame.BUTTON_RIGHT

    def _feed_key(self, key: int) -> None:
        focused = self._focused()
        if key == pygame.K_TAB:
            step = -1 if self.modifiers & pygame.KMOD_SHIFT else 1
            self._steer(next_in_order(self._stops(), focused, step))
        elif focused and focused.typing and key not in (pygame.K_UP, pygame.K_DOWN):
            self._feed_field(focused, key)
        elif focused and key in focused.claims:
            self.keyboard = True
            self._send(focused.id).key = key
        elif focused and self.keyboard and key in ACTIVATING_KEYS:
            self._send(focused.id).clicked = True
        elif target := self._with_hot_key(key) or (self._default() if key == pygame.K_RETURN else None):
            self._send(target.id).clicked = True
        elif key in ARROWS:
            self._steer(
                neighbour(self._stops(), focused, key) if focused else next(iter(self._stops()), None)
            )
        else:
            self._loose_key = key

    def _feed_field(self, field: Region, key: int) -> None:
        if key not in (pygame.K_RETURN, pygame.K_ESCAPE):
            self._send(field.id).key = key
            return
        default = self._default()
        onward = default or next_in_order(self._stops(), field, 1)
        self._steer(onward)
        if key == pygame.K_ESCAPE:
            self.keyboard = False
            self.focus_id = default.id if default else None

    def _steer(self, target: Region | None) -> None:
        self.keyboard = True
        if target:
            self.focus(target.id)

    def _stops(self) -> list[Region]:
        return [region for region in self.regions if region.focusable]

    def _focused(self) -> Region | None:
        return next((stop for stop in self._stops() if stop.id == self.focus_id), None)

    def _default(self) -> Region | None:
        return next((stop for stop in reversed(self._stops()) if stop.default), None)

    def _with_hot_key(self, key: int) -> Region | None:
        if self.modifiers & (SHORTCUT_MODIFIERS | pygame.KMOD_LALT):
            return None
        return next((region for region in reversed(self.regions) if region.key == key), None)

    def _under_pointer(self, wheel: bool = False) -> Region | None:
        if self.pointer is not None:
            for region in reversed(self.regions):
                if (region.solid or wheel) and region.shown.collidepoint(self.pointer):
                    return region
        return None

    def _find_hover(self) -> str | None:
        region = None if self.keyboard else self._under_pointer()
        return region.id if region else None

    def _draw_tip(self, beside: Box, words: str) -> None:
        bounds = self.screen.inset(6)
        widest = max((self.text_width(line, TIP_TEXT) for line in words.splitlines()), default=0)
        width = min(TIP_WIDTH, widest)
        height = min(bounds.h - 16, self.text_height(words, width, TIP_TEXT))
        box = beside.centred(width + 24, height + 16)
        box.y = beside.y - box.h - 8
        if box.y < bounds.y:
            box.y = beside.bottom + 8
        box = box.kept_in(bounds)
        self.plate(box, palette.INK, palette.STEEL, cut=6)
        self.paragraph(box.inset(12, 8), words, size=TIP_TEXT)
