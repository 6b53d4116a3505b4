"""The active mech's card, in which each part is the button for its action."""

from functools import partial

from dicemech.game.battle.mech import Mech
from dicemech.game.narration import Names
from dicemech.game.ui import palette
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.controls import DISABLED, key_name

from ..fitting import docked_width, draw_docked, endless, height_of, icon_line
from ..marks import MOVE
from ..mech_card import draw_named_chain, draw_power
from ..playback import Playback
from ..wear_preview import worn_words
from .order_list import Order
from .panel import number_key

SMALL = 22
FINISH = 34
GAP = 3
KEY_WIDTH = 13
# How much each part's button says. A huge mech's card says less, until it fits.
NAME_ONLY, WITH_RANGE, EVERYTHING = range(3)


class OrderCard:
    def __init__(
        self, playback: Playback, names: Names, mech: Mech, orders: list[Order], holds: bool
    ) -> None:
        self.mech = mech
        self._playback = playback
        self._name = names.mech(mech.id)
        self._limbs = [order for order in orders if not order.key]
        self._core = [order for order in orders if order.key]
        self._holds = holds  # whether ending would hold a shot
        self._detail = EVERYTHING
        self._heights: tuple[object, list[float]] = None, []

    def draw(
        self, ui: Ui, dock: Box, *, live: bool, numbered: bool = True, selected: Order | None = None
    ) -> tuple[Order | None, Box]:
        """Returns the order that was clicked, and the row for End. Unless `live`, it declares no widgets."""
        rows = -(-len(self._core) // 2)
        rest = (len(self._limbs) + 1) * GAP + rows * (SMALL + GAP) + FINISH + 18 * self._holds
        title, core, *limbs = heights = self._measure(ui, docked_width(dock), dock.h - 12 - rest)
        box = draw_docked(ui, dock, sum(heights) + rest, palette.SIDE_COLOURS[self.mech.side])
        self._draw_title(ui, endless(box.cut_top(title)))
        places = [box.cut_top(each, gap=GAP) for each in limbs]
        self._draw_core(ui, endless(box.cut_top(core, gap=GAP)))
        places += box.cut_grid(len(self._core), 2, SMALL, GAP)
        if self._holds:
            icon_line(ui, box.cut_top(18), "held_shot", "End holds a shot", palette.STEEL_LIGHT, 12)

        given = None
        for place, (order, at) in enumerate(zip([*self._limbs, *self._core], places, strict=True)):
            key = order.key or (number_key(place) if numbered else None)
            if not live:
                ui.plate(at, palette.PANEL if order.why_not else palette.RAISED, palette.RAISED)
            elif ui.card(order.id, at, key=key, why_not=order.why_not, selected=order is selected).clicked:
                given = order
            if not ui.painting:
                continue
            if order.key:
                _draw_small(ui, at.inset(6, 0), order, order.key)
            else:
                self._draw_limb(ui, order, key, endless(at.inset(5, 3)))
        return given, box

    def draw_idle(self, ui: Ui, dock: Box) -> None:
        """While its last order is being shown, so that the next can be given where it will be."""
        row = self.draw(ui, dock, live=False)[1]
        for at, words in zip(finishing_places(row), ("End", "Undo"), strict=True):
            ui.plate(at, palette.PANEL, palette.RAISED)
            ui.label(at, words, palette.MUTED, size=14, weight="semibold", align="centre")

    def _measure(self, ui: Ui, width: float, room: float) -> list[float]:
        looks = (
            width,
            room,
            ui.scale,
            self._playback.chains_of(self._shown),
            "core" in self._shown.status.acted,
        )
        for detail in (EVERYTHING, WITH_RANGE, NAME_ONLY) if self._heights[0] != looks else ():
            self._detail = detail
            heights = [
                height_of(ui, width, partial(draw, ui)) for draw in (self._draw_title, self._draw_core)
            ]
            heights += [
                height_of(ui, width - 10, partial(self._draw_limb, ui, order, None)) + 6
                for order in self._limbs
            ]
            self._heights = looks, heights
            if sum(heights) <= room:
                break
        return self._heights[1]

    @property
    def _shown(self) -> Mech:
        return self._playback.state.by_id[self.mech.id]

    def _draw_title(self, ui: Ui, box: Box) -> None:
        colour = palette.lighten(palette.SIDE_COLOURS[self.mech.side], 0.35)
        ui.paragraph(box, self._name, colour, size=15, weight="heading", gap=2)

    def _draw_core(self, ui: Ui, box: Box) -> None:
        used = "core" in self._shown.status.acted
        rows = Box(box.x + KEY_WIDTH * used, box.y, box.w - KEY_WIDTH * used, box.h)
        if used:
            ui.icon(Box(box.x, box.y, 11, 18), "check", palette.MUTED)
        draw_named_chain(
            ui, rows, "Core", DISABLED if used else palette.TEXT, self._playback, self._shown, "core"
        )
        box.cut_top(rows.y - box.y)

    def _draw_limb(self, ui: Ui, order: Order, key: int | None, box: Box) -> None:
        mech, playback = self._shown, self._playback
        used = order.slot in self.mech.status.acted or (order.kind == "move" and self.mech.status.moved)
        used &= order.kind != "dash_move"
        margin = Box(box.x, box.y, KEY_WIDTH, 18)
        if used:
            ui.icon(margin.cut_left(11), "check", palette.MUTED)
        elif key:
            tint = DISABLED if order.why_not else palette.ACCENT if order.kind == "attack" else MOVE
            ui.label(margin, key_name(key), tint, size=13, weight="bold")
        rows = Box(box.x + KEY_WIDTH, box.y, box.w - KEY_WIDTH, box.h)
        colour = DISABLED if order.why_not else palette.TEXT
        draw_named_chain(ui, rows, order.title, colour, playback, mech, order.slot)
        if self._detail >= WITH_RANGE:
            ui.paragraph(rows, order.detail, palette.MUTED, size=12)
        if order.kind == "attack" and self._detail == EVERYTHING:
            worn = worn_words(mech.loadout.parts[order.slot], playback.chain(mech, order.slot))
            ui.paragraph(rows, worn, palette.lighten(palette.DANGER, 0.3), size=12, weight="medium")
            draw_power(ui, rows, playback, mech, order.slot)
        box.cut_top(rows.y - box.y)


def finishing_places(row: Box) -> tuple[Box, Box]:
    """End's and Undo's."""
    rest = row.copy().cut_bottom(FINISH)
    undo = rest.cut_right(rest.w * 0.4, gap=GAP)
    return rest, undo


def _draw_small(ui: Ui, box: Box, order: Order, key: int) -> None:
    colour = DISABLED if order.why_not else palette.TEXT
    ui.label(box.cut_right(10), key_name(key), palette.MUTED, size=11, weight="bold", align="right")
    if box.w >= 74:
        ui.icon(box.cut_left(13, gap=4), order.icon, colour)
    ui.label(box, order.title, colour, size=12, weight="medium", smallest=10)
