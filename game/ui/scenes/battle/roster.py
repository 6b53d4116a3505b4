"""Each side's header, and a strip for each of its mechs: every part's top die, and how much is left."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import SLOTS, Slot
from dicemech.game.battle.state import State
from dicemech.game.narration import Names
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Response, Ui

from .chains import draw_chain, draw_die
from .fitting import draw_fitted
from .mech_card import draw_part_icon
from .playback import Playback
from .side_header import Standing, draw_header, header_height, standings
from .statuses import statuses
from .stills import Stills

GAP = 3
PARTS_ROW = 24
NAME_ROW = 17
NARROWEST_PART = 15
WIDEST_PART = 44
MOST_PIPS = 8
STATUS_ICONS = 3
SHORT_ROW = 18
SHORT_NAME_SHARE = 0.5


class Roster:
    def __init__(self, playback: Playback, names: Names) -> None:
        self._playback = playback
        self._names = names
        self._stills = Stills()
        self._standings: tuple[State | None, list[list[Standing]]] = None, []
        self.headers: dict[int, Response] = {}  # what is happening to each side's, in a scenario

    def _lines(self, side: int) -> list[Standing]:
        state = self._playback.state
        if self._standings[0] is not state:
            self._standings = (
                state,
                [standings(state, self._names, each) for each in range(len(state.mechs_of))],
            )
        return self._standings[1][side]

    def height(self, ui: Ui, width: float, sides: Sequence[int], one_line: bool = False) -> float:
        return sum(
            header_height(ui, width, self._lines(side), self._names, side)
            + sum(self._strip_height(ui, width, mech, one_line) + GAP for mech in self._squad(side))
            + 2 * GAP
            for side in sides
        )

    def draw(
        self,
        ui: Ui,
        column: Box,
        sides: Sequence[int],
        seats: Sequence[str],
        lit: Mech | None,
        focusable: bool,
    ) -> dict[int, Response]:
        """Cut from the top of the column. Returns what is happening to each mech's strip."""
        # In a crowded column, each name goes beside its parts.
        one_line = self.height(ui, column.w, sides) > column.h + 0.01
        scrolls = self.height(ui, column.w, sides, one_line) > column.h + 2 * GAP
        share, strips = column.h / len(sides), {}
        for side in sides:
            # When strips must scroll, each side's do so under its own header, so that no side is hidden.
            box = column.cut_top(share - GAP, gap=GAP) if scrolls else column
            self._paint_header(ui, box, side, seats[side])
            with ui.scroll(f"roster:{side}", box.inset(0, 4)) if scrolls else nullcontext(box) as room:
                for mech in self._squad(side):
                    strip = room.cut_top(self._strip_height(ui, room.w, mech, one_line), gap=GAP)
                    strips[mech.id] = ui.region(f"mech:{mech.id}", strip, focusable=focusable)
                    if ui.painting and ui.visible(strip):
                        self._paint_strip(ui, strip, mech, one_line, mech is lit)
                room.cut_top(GAP)
        return strips

    def _squad(self, side: int) -> list[Mech]:
        return [mech for mech in self._playback.state.by_id.values() if mech.side == side]

    def _paint_header(self, ui: Ui, room: Box, side: int, seat: str) -> None:
        state, lines, acting = self._playback.state, self._lines(side), self._playback.to_act == side
        box = room.cut_top(header_height(ui, room.w, lines, self._names, side), gap=GAP)
        if state.setup.scenario:
            self.headers[side] = ui.region(f"side:{side}", box, focusable=False)
        draw = partial(draw_header, ui, box, state, self._names, side, seat, acting)
        self._stills.paint(ui, f"side {side}", box, (seat, acting, lines), draw)

    def _strip_height(self, ui: Ui, width: float, mech: Mech, one_line: bool) -> float:
        if _is_short(mech):
            name = ui.text_height(self._names.short(mech.id), (width - 10) * SHORT_NAME_SHARE, 10, "heading")
            return 4 + max(SHORT_ROW, name)
        one_line &= _fits_one_line(mech)
        name_width = _name_width(width - 10) if one_line else width - 26
        name = ui.text_height(self._names.short(mech.id), name_width, 10, "heading")
        parts_width = width - 10 - one_line * name_width
        parts = PARTS_ROW * -(-len(mech.parts) // _across(parts_width, mech))
        return 4 + (max(name, parts) if one_line else max(NAME_ROW, name) + parts)

    def _paint_strip(self, ui: Ui, box: Box, mech: Mech, one_line: bool, lit: bool) -> None:
        state = self._playback.state
        progress = (mech.status.out, _absence(mech), mech.status.activated, state.turn.active == mech.id)
        looks = (one_line, self._playback.chains_of(mech), progress, statuses(state, mech))
        self._stills.paint(ui, mech.id, box, looks, partial(self._draw_strip, ui, box, mech, one_line))
        if lit:
            ui.plate(box, None, palette.WHITE, width=2, cut=6)

    def _draw_strip(self, ui: Ui, box: Box, mech: Mech, one_line: bool) -> None:
        colour, active = palette.SIDE_COLOURS[mech.side], self._playback.state.turn.active == mech.id
        fill = palette.mix(palette.PANEL, colour, 0.16) if active else palette.PANEL
        ui.plate(box, fill, colour if active else palette.RAISED, width=1 + active, cut=6)
        inside = box.inset(5, 2)
        if _is_short(mech):
            self._draw_short(ui, inside, mech)
        else:
            self._draw_full(ui, inside, mech, one_line and _fits_one_line(mech))
        if mech.status.wrecked:
            ui.fill(box, palette.BACKDROP, 0.6)

    def _draw_short(self, ui: Ui, inside: Box, mech: Mech) -> None:
        colour, absence = palette.lighten(palette.SIDE_COLOURS[mech.side], 0.35), _absence(mech)
        name, title = (
            self._names.title(mech.id, short=True),
            inside.cut_left(inside.w * SHORT_NAME_SHARE, gap=3),
        )
        draw_fitted(ui, title, name, palette.MUTED if absence else colour, size=13, weight="heading")
        if absence:
            icon, words = absence
            ui.icon(
                inside.cut_left(12, gap=3), icon, palette.GOOD if mech.status.escaped else palette.STEEL_LIGHT
            )
            ui.label(inside, words, palette.STEEL_LIGHT, size=12, weight="medium", smallest=9)
        else:
            draw_chain(ui, inside, mech, "core", 16, left=self._playback.chain(mech, "core"))

    def _draw_full(self, ui: Ui, inside: Box, mech: Mech, one_line: bool) -> None:
        active = self._playback.state.turn.active == mech.id
        title = inside.cut_left(_name_width(inside.w)) if one_line else inside
        across = _across(inside.w, mech)
        rows = -(-len(mech.parts) // across)
        parts = inside.cut_bottom(rows * PARTS_ROW).cut_left(across * WIDEST_PART)
        self._draw_title(ui, title, mech, done=mech.status.activated and not active)
        for slot, at in zip(mech.parts, parts.cut_grid(len(mech.parts), across, PARTS_ROW), strict=True):
            self._draw_part(ui, at, mech, slot)

    def _draw_title(self, ui: Ui, box: Box, mech: Mech, done: bool) -> None:
        name = self._names.short(mech.id)
        if (mech.status.out or done) and box.w - 16 >= min(100, ui.text_width(name, 10, "heading")):
            ui.icon(box.cut_right(13, gap=3), "skull" if mech.status.out else "check", palette.STEEL_LIGHT)
        for status in statuses(self._playback.state, mech)[:STATUS_ICONS]:
            if box.w - 16 >= ui.text_width(name, 13, "heading"):
                ui.icon(box.cut_right(14, gap=2), status.icon, status.colour)
        colour = palette.MUTED if done else palette.lighten(palette.SIDE_COLOURS[mech.side], 0.35)
        draw_fitted(ui, box, name, colour, size=13, weight="heading")

    def _draw_part(self, ui: Ui, box: Box, mech: Mech, slot: Slot) -> None:
        whole, left = mech.loadout.parts[slot].chain, self._playback.chain(mech, slot)
        box.w -= 3 if box.w > 24 else 1
        bar = box.cut_bottom(5).cut_top(3)
        if box.w >= 29:
            draw_part_icon(ui, box.cut_left(12), self._playback, mech, slot)
        if left:
            draw_die(ui, box, left.top, min(18, box.w))
        else:
            ui.icon(box, "close", palette.DANGER, size=14)
        if len(whole) > MOST_PIPS:
            ui.fill(bar, palette.INK)
            ui.fill(bar.cut_left(bar.w * len(left) / len(whole)), palette.STEEL_LIGHT)
            return
        for place, pip in enumerate(bar.columns(len(whole), gap=1)):
            ui.fill(pip, palette.STEEL_LIGHT if place < len(left) else palette.INK)


def _absence(mech: Mech) -> tuple[str, str] | None:
    """An icon and a word or two, for one that is off the board but is no mech's wreck."""
    if mech.status.arrives:
        return "arrival", f"Round {mech.status.arrives}"
    if mech.status.escaped:
        return "exit", "Through"
    return ("skull", "Destroyed") if mech.loadout.is_structure and mech.status.out else None


def _is_short(mech: Mech) -> bool:
    """Its strip is one line, with no parts."""
    return mech.loadout.is_structure or _absence(mech) is not None


def _fits_one_line(mech: Mech) -> bool:
    return len(mech.parts) <= len(SLOTS)


def _across(width: float, mech: Mech) -> int:
    return max(1, min(len(mech.parts), int(width // NARROWEST_PART)))


def _name_width(width: float) -> float:
    return width * 0.37
