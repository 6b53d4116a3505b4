"""Panels, buttons and the controls that pick a value. Each of those returns the value, changed or not."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import pygame

from dicemech.game.ui import palette
from dicemech.game.ui.palette import Colour
from dicemech.game.ui.widgets.box import Box
from dicemech.game.ui.widgets.canvas import BODY, Align
from dicemech.game.ui.widgets.interaction import Interaction, Response

T = TypeVar("T")
Kind = Literal["primary", "normal", "quiet", "danger"]

# Fill, border and lettering.
LOOKS: dict[Kind, tuple[Colour | None, Colour | None, Colour]] = {
    "primary": (palette.ACCENT, palette.lighten(palette.ACCENT, 0.35), palette.INK),
    "normal": (palette.RAISED, palette.LINE, palette.TEXT),
    "quiet": (None, None, palette.STEEL_LIGHT),
    "danger": (palette.mix(palette.PANEL, palette.DANGER, 0.25), palette.DANGER, palette.TEXT),
}
DISABLED = palette.mix(palette.MUTED, palette.PANEL, 0.3)
STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
KEY_NAMES = {pygame.K_ESCAPE: "Esc", pygame.K_RETURN: "Enter", pygame.K_DELETE: "Del"}
KEY_TEXT = 12
WIDEST_PAGE = 1680


def key_name(key: int) -> str:
    return KEY_NAMES.get(key) or pygame.key.name(key).title()


class Controls(Interaction):
    def page(self, title: str, subtitle: str = "", width: float = WIDEST_PAGE) -> tuple[Box, Box]:
        """The frame of a menu screen. Returns its body and a row for buttons, at most `width` wide."""
        screen = self.screen
        width = min(width, screen.w - 48)
        header, footer = screen.cut_top(68), screen.cut_bottom(72)
        for bar, rule_y in ((header, header.bottom - 2), (footer, footer.y)):
            self.fill(bar, palette.INK)
            self.fill(Box(bar.x, rule_y, bar.w, 2), palette.RAISED)
        words = header.centred(width)
        title_box = words.cut_left(self.text_width(title, 28, "heading"), gap=20)
        self.heading(title_box, title, size=28)
        self.fill(Box(title_box.x, header.bottom - 3, title_box.w, 3), palette.ACCENT)
        self.label(words.moved(0, 3), subtitle, palette.MUTED)
        return screen.centred(width, screen.h - 32), footer.centred(width, 44)

    def panel(self, box: Box, title: str = "", *, padding: float = 16, border: Colour = palette.LINE) -> Box:
        """A plate that hides what is beneath it from the mouse. Returns the room inside."""
        self.block(box)
        self.plate(box, palette.PANEL, border, cut=14)
        inside = box.inset(padding)
        if title:
            self.section(inside.cut_top(24, gap=10), title)
        return inside

    def section(self, box: Box, title: str) -> None:
        """A small heading with a rule after it."""
        rest = box.copy()
        self.heading(
            rest.cut_left(self.text_width(title, 16, "heading"), gap=12), title, palette.ACCENT, size=16
        )
        self.fill(rest.centred(h=self.px(1) / self.scale), palette.LINE)

    def card(
        self,
        id: str,
        box: Box,
        *,
        selected: bool = False,
        colour: Colour = palette.ACCENT,
        key: int | None = None,
        tip: str = "",
        why_not: str = "",
        default: bool = False,
    ) -> Response:
        """A clickable plate for the caller to fill: a row of a list, a mech, a map."""
        response = self.region(id, box, key=key, tip=tip, why_not=why_not, default=default)
        fill, border = (palette.PANEL, palette.RAISED) if why_not else (palette.RAISED, palette.LINE)
        if response.attended and not why_not:
            fill, border = palette.lighten(fill, 0.06), palette.MUTED
        if selected:
            fill, border = palette.mix(fill, colour, 0.1), colour
        self.plate(box, fill, border, width=3 if selected else 1)
        return self._sounded(response)

    def button(
        self,
        id: str,
        box: Box,
        words: str = "",
        *,
        kind: Kind = "normal",
        icon: str = "",
        key: int | None = None,
        tip: str = "",
        why_not: str = "",
        default: bool = False,
        selected: bool = False,
        size: float = BODY,
        align: Align = "centre",
    ) -> bool:
        """True when it is activated. `region` explains the options."""
        content = box.inset(10 if words else 0, 0)
        icon_room = size + 11 if icon else 0
        needed = self.text_width(words, size, "semibold") + icon_room
        shows_key = key is not None and bool(words) and needed + self.key_width(key) + 6 <= content.w
        if not tip and needed > content.w:
            tip = words
        if key is not None and not shows_key:
            tip = f"{tip or words} ({key_name(key)})"
        response = self.region(id, box, key=key, tip=tip, why_not=why_not, default=default)

        fill, border, ink = LOOKS[kind]
        if why_not:
            fill, border, ink = (palette.PANEL if fill else None), palette.RAISED if fill else None, DISABLED
        elif response.held:
            fill = palette.darken(fill or palette.RAISED, 0.2)
        elif response.attended:
            fill = palette.lighten(fill, 0.12) if fill else palette.RAISED
            border = palette.lighten(border, 0.3) if border else None
        self.plate(box, fill, palette.ACCENT if selected else border, width=3 if selected else 1)

        if key is not None and shows_key:
            self.key_cap(
                content.cut_right(self.key_width(key), gap=6), key, palette.mix(ink, fill or ink, 0.3)
            )
        if not words:
            self.icon(box, icon, ink, size=min(box.w, box.h) * 0.55)
        else:
            if align == "centre":  # On the whole button if there is room, so that a column of them lines up.
                content = box.centred(min(needed, content.w)).kept_in(content)
            if icon:
                self.icon(content.cut_left(icon_room - 8, gap=8), icon, ink)
            self.label(content, words, ink, size=size, weight="semibold", align=align)
        return self._sounded(response).clicked

    def key_width(self, key: int) -> float:
        return max(20, self.text_width(key_name(key), KEY_TEXT, "semibold") + 10)

    def key_cap(self, box: Box, key: int, colour: Colour = palette.MUTED) -> None:
        """A key's name in a small frame, centred in the box."""
        cap = box.centred(self.key_width(key), 20)
        self.plate(cap, None, colour, cut=3)
        self.label(cap, key_name(key), colour, size=KEY_TEXT, weight="semibold", align="centre")

    def toggle(self, id: str, box: Box, words: str, value: bool, *, tip: str = "", why_not: str = "") -> bool:
        """A switch, with its words after it."""
        response = self._sounded(self.region(id, box, tip=tip, why_not=why_not))
        value ^= response.clicked
        rest = box.copy()
        track = rest.cut_left(52, gap=12).centred(h=26)
        lit = DISABLED if why_not else palette.ACCENT
        border = palette.STEEL_LIGHT if response.attended else lit if value else palette.LINE
        self.plate(track, lit if value else palette.INK, border, cut=6)
        inside = track.inset(4)
        knob = inside.cut_right(20) if value else inside.cut_left(20)
        self.plate(knob, palette.INK if value else palette.MUTED, cut=4)
        if value:
            self.icon(inside, "check", palette.INK, size=14)
        self.label(rest, words, DISABLED if why_not else palette.TEXT)
        return value

    def tabs(self, id: str, box: Box, options: Sequence[T], value: T, name: Callable[[T], str] = str) -> T:
        """A row of options, all in view. Each has the id `id:name`; Left and Right switch them."""
        response = self.region(id, box, claims=STEPS)
        if response.key or response.clicked:
            value = self._stepped(options, value, STEPS.get(response.key or 0, 1))
        self.plate(box, palette.INK, palette.LINE)
        for option, cell in zip(options, box.inset(3).columns(len(options), gap=3), strict=True):
            tab = self._sounded(self.region(f"{id}:{name(option)}", cell, focusable=False))
            if tab.clicked:
                value = option
                self.focus(id)
            chosen = option == value
            if chosen or tab.hovered:
                self.plate(cell, palette.ACCENT if chosen else palette.RAISED, cut=6)
            ink = palette.INK if chosen else palette.STEEL_LIGHT
            self.label(cell.inset(4, 0), name(option), ink, size=16, weight="semibold", align="centre")
        return value

    def chooser(
        self,
        id: str,
        box: Box,
        options: Sequence[T],
        value: T,
        name: Callable[[T], str] = str,
        *,
        tip: str = "",
        why_not: str = "",
    ) -> T:
        """One option at a time, between arrows with the ids `id:previous` and `id:next`."""
        response = self.region(id, box, claims=STEPS, tip=tip, why_not=why_not)
        step = STEPS.get(response.key or 0, int(response.clicked))
        self.plate(box, palette.INK, palette.MUTED if response.attended else palette.LINE)
        middle = box.inset(3)
        arrow_width = min(30, middle.h)
        for part, icon, direction, cell in (
            ("previous", "chevron_left", -1, middle.cut_left(arrow_width, gap=4)),
            ("next", "chevron_right", 1, middle.cut_right(arrow_width, gap=4)),
        ):
            arrow = self.region(f"{id}:{part}", cell, focusable=False, why_not=why_not)
            if arrow.clicked:
                step = direction
                self.focus(id)
            self.plate(cell, palette.LINE if arrow.hovered and not why_not else palette.RAISED, cut=6)
            self.icon(cell, icon, DISABLED if why_not else palette.ACCENT, size=16)
        if step and not why_not:
            value = self._stepped(options, value, step)
        self.label(
            middle, name(value), DISABLED if why_not else palette.TEXT, weight="medium", align="centre"
        )
        return value

    def slider(
        self, id: str, box: Box, value: int, low: int, high: int, *, step: int = 1, tip: str = ""
    ) -> int:
        """A whole number from `low` to `high`, by dragging, Left, Right, Home and End. Also a scrubber."""
        targets = {key: value + sign * step for key, sign in STEPS.items()}
        targets |= {pygame.K_HOME: low, pygame.K_END: high}
        response = self.region(id, box, claims=targets, tip=tip)
        track = box.centred(max(1, box.w - 16), 8)
        if response.key:
            value = targets[response.key]
        elif response.held and self.mouse and not self.painting:
            value = low + round((self.mouse[0] - track.x) / track.w * (high - low) / step) * step
        value = max(low, min(high, value))
        self.plate(track, palette.INK, palette.LINE, cut=2)
        filled = track.cut_left(track.w * (value - low) / max(1, high - low))
        self.fill(filled, palette.ACCENT)
        knob = Box.around((filled.right, filled.centre[1]), 16, 24)
        lit = response.attended or response.held
        self.plate(knob, palette.WHITE if lit else palette.STEEL_LIGHT, palette.INK, cut=5)
        return value

    def meter(self, box: Box, fraction: float, colour: Colour = palette.ACCENT) -> None:
        """A bar, filled from 0 to 1."""
        self.plate(box, palette.INK, palette.LINE, cut=2)
        inside = box.inset(2)
        self.fill(inside.cut_left(inside.w * max(0, fraction)), colour)

    def _sounded(self, response: Response) -> Response:
        if response.clicked:
            self.play("click")
        return response

    def _stepped(self, options: Sequence[T], value: T, step: int) -> T:
        if not options:
            return value
        self.play("click")
        return options[(options.index(value) + step) % len(options)] if value in options else options[0]
