"""A line of text to edit."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from dicemech.game.ui import palette, text
from dicemech.game.ui.widgets.box import Box
from dicemech.game.ui.widgets.canvas import BODY
from dicemech.game.ui.widgets.interaction import Interaction
from dicemech.game.ui.widgets.keys import is_command


@dataclass
class _Edit:
    """The text being edited. The selection runs between `anchor` and `caret`."""

    id: str
    value: str
    anchor: int
    caret: int
    by_click: bool  # The click that takes the focus keeps the selection.
    trouble: str = ""  # What went wrong with the last key.

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move(self, place: int, selecting: bool = False) -> None:
        self.caret = max(0, min(len(self.value), place))
        if not selecting:
            self.anchor = self.caret

    def insert(self, typed: str, limit: int) -> None:
        self.trouble = ""
        start, end = self.span
        room = max(0, limit - len(self.value) + end - start)
        # Cleaned together, since an accent may arrive after its letter.
        head = text.clean(self.value[:start] + typed[:room])
        self.value = head + self.value[end:]
        self.move(len(head))

    def press(self, key: int, modifiers: int, limit: int) -> None:
        self.trouble = ""
        start, end = self.span
        shift = bool(modifiers & pygame.KMOD_SHIFT)
        places = {
            pygame.K_LEFT: self.caret - 1 if shift or start == end else start,
            pygame.K_RIGHT: self.caret + 1 if shift or start == end else end,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.value),
        }
        if key in places:
            self.move(places[key], shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(start + (1 if key == pygame.K_DELETE else -1), selecting=True)
            self.insert("", limit)
        elif is_command(modifiers):
            try:
                self._shortcut(key, limit)
            except (pygame.error, UnicodeError):  # Another program holds it, or left bytes that are not text.
                self.trouble = f"The clipboard could not be {'read' if key == pygame.K_v else 'written to'}."

    def _shortcut(self, key: int, limit: int) -> None:
        start, end = self.span
        if key == pygame.K_a:
            self.anchor, self.caret = 0, len(self.value)
        elif key == pygame.K_v and pygame.scrap.has_text():
            self.insert(pygame.scrap.get_text().strip(), limit)
        elif key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(self.value[start:end])
            if key == pygame.K_x:
                self.insert("", limit)


class TextFields(Interaction):
    def __init__(self, play: Callable[[str], object]) -> None:
        super().__init__(play)
        self._edit: _Edit | None = None

    def text_field(self, id: str, box: Box, value: str, *, placeholder: str = "", limit: int = 60) -> str:
        """Returns the text as edited, and selects all of it on taking the focus.

        Enter moves on to the default widget or the next one. Escape leaves the field.
        """
        response = self.region(id, box)
        self.regions[-1].typing = True
        inside = box.inset(12, 0)
        if self.focus_id != id:
            if self._edit and self._edit.id == id:
                self._edit = None
            self.plate(box, palette.INK, palette.MUTED if response.hovered else palette.LINE)
            self.label(inside, value or placeholder, palette.TEXT if value else palette.MUTED, smallest=10)
            return value

        shown = text.clean(value[: text.LONGEST_LINE])
        if self._edit is None or self._edit.id != id:
            self._edit = _Edit(id, shown, 0, len(shown), by_click=response.held)
        edit = self._edit
        if edit.value != shown:  # The scene changed it.
            edit.value = shown
            edit.move(edit.caret)
        if response.typed:
            edit.insert(response.typed, limit)
        elif response.key:
            edit.press(response.key, self.modifiers, limit)
        elif response.clicked and self.mouse:
            if not edit.by_click:
                edit.move(self._place_at(edit, self.mouse[0] - self._text_start(edit, inside)))
            edit.by_click = False

        self.plate(box, palette.INK, palette.ACCENT)
        self._draw_edit(edit, inside)
        if edit.trouble:
            self.tooltip(box, edit.trouble)
        if not edit.value:
            self.label(inside, placeholder, palette.MUTED)
        return value if edit.value == shown else edit.value

    def _offset(self, edit: _Edit, place: int) -> float:
        return self.text_width(edit.value[:place])

    def _text_start(self, edit: _Edit, inside: Box) -> float:
        """Long text slides left to keep the caret in view."""
        return inside.x - max(0, self._offset(edit, edit.caret) - inside.w)

    def _place_at(self, edit: _Edit, offset: float) -> int:
        return min(range(len(edit.value) + 1), key=lambda place: abs(self._offset(edit, place) - offset))

    def _draw_edit(self, edit: _Edit, inside: Box) -> None:
        x = self._text_start(edit, inside)
        line = inside.centred(h=BODY + 6)
        start, end = (self._offset(edit, place) for place in edit.span)
        with self.clipped(inside.inset(-2, 0)):
            self.fill(Box(x + start, line.y, end - start, line.h), palette.LINE)
            self.label(Box(x, line.y, self.text_width(edit.value), line.h), edit.value)
            self.fill(Box(x + self._offset(edit, edit.caret) - 1, line.y, 2, line.h), palette.ACCENT)
