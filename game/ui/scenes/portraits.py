"""Mechs, squads and chains as the menus show them."""

from collections.abc import Sequence

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Design, Slot
from dicemech.game.ui import palette
from dicemech.game.ui.art import dice, mechs
from dicemech.game.ui.art.icons import emblem
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.rules import Chain

from .dice_row import Place, draw_dice_row

# A mech's picture has room for its longest weapons, and may overlap its neighbours' by this much.
OVERHANG = 1.35


def figure_of(design: Design, side: int, fought: Mech | None = None) -> mechs.Figure:
    """As built, or as a battle has left it."""
    if fought is None:
        return mechs.Figure.of_design(design, side)
    return mechs.Figure.of_design(design, side, fought.chains_by_slot(), out=fought.status.wrecked)


def draw_mech(ui: Ui, box: Box, figure: mechs.Figure, highlight: Slot | None = None) -> None:
    """As large as fits, standing near the bottom of the box."""
    size = min(box.w * OVERHANG, box.h * 1.2)
    if ui.painting and ui.visible(box) and size >= 8:
        spare = max(0, box.h - size) / 2
        square = Box(box.centre[0] - size / 2, box.bottom - spare - size * 0.95, size, size)
        ui.image(square, mechs.mech(figure, ui.px(size), highlight))


def draw_die(ui: Ui, box: Box, sides: int, face: int | None = None, state: dice.DieState = "normal") -> None:
    if ui.painting and ui.visible(box):
        ui.image(box, dice.die(sides, ui.px(min(box.w, box.h)), face, state))


def draw_chain(ui: Ui, box: Box, chain: Chain, size: float = 22) -> None:
    draw_dice(ui, box, chain.dice[::-1], size)


def draw_dice(ui: Ui, box: Box, sizes: Sequence[int], size: float) -> None:
    draw_dice_row(ui, box, [Place(sides) for sides in sizes], size)


def draw_emblem(ui: Ui, box: Box, side: int, size: float = 24) -> None:
    if ui.painting:
        ui.image(box, emblem(side, ui.px(size)))


def draw_problem(ui: Ui, box: Box, words: str, *, middle: bool = False) -> None:
    rest = box.centred(h=min(box.h, ui.text_height(words, box.w - 28, SMALL))) if middle else box.copy()
    ui.icon(rest.cut_left(20, gap=8).cut_top(20), "warning", palette.DANGER)
    ui.paragraph(rest, words, palette.lighten(palette.DANGER, 0.4), size=SMALL)
