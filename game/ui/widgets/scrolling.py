"""Areas that hold more than they can show."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.widgets.box import Box
from dicemech.game.ui.widgets.focus import Region
from dicemech.game.ui.widgets.interaction import Interaction

ENDLESS = 1e7
BAR_ROOM = 14
RING_ROOM = 5
NOTCH = 56


@dataclass
class _Scroll:
    offset: float = 0
    limit: float = 0
    holds_controls: bool = False


class Scrolling(Interaction):
    def __init__(self, play: Callable[[str], object]) -> None:
        super().__init__(play)
        self._scrolls: defaultdict[str, _Scroll] = defaultdict(_Scroll)

    @contextmanager
    def scroll(self, id: str, box: Box, *, follow_end: bool = False) -> Iterator[Box]:
        """Yields a box with no bottom. Cut rows and paragraphs from its top, and what is cut scrolls.

        It follows the focus, or takes the focus itself if it holds only text. `follow_end` suits a log.
        Each id keeps its own position. In a long list, skip drawing the rows that are not `ui.visible`.
        """
        state = self._scrolls[id]
        view = box.copy()
        bar = view.cut_right(BAR_ROOM)
        self._scroll_by_input(id, box, bar, state)
        top = view.y - state.offset
        content = Box(view.x, top, view.w, ENDLESS)
        first = len(self.regions)
        outer_area, self._scroll_area = self._scroll_area, id
        with self.clipped(view.inset(-RING_ROOM)):
            yield content
        self._scroll_area = outer_area

        stops = [region for region in self.regions[first:] if region.focusable]
        limit = max(0, round(content.y - top - view.h))
        offset = limit if follow_end and state.offset >= state.limit else state.offset
        for stop in stops:
            if self._reveal_focus and stop.id == self.focus_id:
                self._reveal_focus = False
                offset = state.offset + self._distance_out(stop, view)
        settled = _Scroll(max(0, min(limit, offset)), limit, bool(stops))
        self.unsettled |= settled != state
        self._scrolls[id] = settled
        # Declared last, so that it hears the wheel over its own contents.
        rect = self.pixels(box)
        self.regions.append(Region(id, rect, rect.clip(self._clip), wheel=limit > 0, solid=False))

    def _distance_out(self, stop: Region, view: Box) -> float:
        above = stop.rect.top / self.scale - view.y
        below = stop.rect.bottom / self.scale - view.bottom
        return min(above, max(0, below))

    def _scroll_by_input(self, id: str, box: Box, bar: Box, state: _Scroll) -> None:
        if not state.limit:
            return
        moves = {pygame.K_PAGEUP: -box.h, pygame.K_PAGEDOWN: box.h}
        moves |= {pygame.K_HOME: -ENDLESS, pygame.K_END: ENDLESS}
        # At either end, the arrow goes back to moving the focus.
        if state.offset > 0:
            moves[pygame.K_UP] = -NOTCH
        if state.offset < state.limit:
            moves[pygame.K_DOWN] = NOTCH
        area = self.region(id, box, focusable=not state.holds_controls, claims=moves)
        offset = state.offset + moves.get(area.key or 0, 0) - area.wheel * NOTCH

        grip = self.region(f"{id}:bar", bar, focusable=False, draggable=True)
        length = max(28, bar.h * box.h / (box.h + state.limit))
        travel = max(1, bar.h - length)
        if grip.clicked and self.mouse:
            offset = (self.mouse[1] - bar.y - length / 2) / travel * state.limit
        offset += grip.drag[1] / travel * state.limit
        state.offset = max(0, min(state.limit, offset))

        track = Box(bar.right - 6, bar.y, 6, bar.h)
        self.fill(track, palette.INK)
        thumb = Box(track.x, track.y + travel * state.offset / state.limit, track.w, length)
        self.plate(thumb, palette.STEEL_LIGHT if grip.hovered or grip.held else palette.STEEL_DARK, cut=2)
