"""What several of a campaign's screens draw."""

from collections import Counter

from dicemech.game.campaign import Campaign, Force, Machine, Option, Progress, rules_words
from dicemech.game.content.tiled import MapPicture
from dicemech.game.narration import count
from dicemech.game.ui import palette
from dicemech.game.ui.art.mechs import Figure
from dicemech.game.ui.art.terrain import stored_picture
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.rules import Chain

from ..dice_row import Place, draw_dice_row
from ..portraits import draw_mech

GAP = 10
TRACK = 56


def colour_of(progress: Progress, side: int) -> int:
    """The place of a campaign's side in its next battle, or else in its last."""
    if progress.option:
        return progress.option.order(progress.picker).index(side)
    return progress.results[-1].order.index(side)


def art_of(option: Option) -> MapPicture:
    return stored_picture(option.setup.board, option.map, option.map_art)


def machine_figure(mech: Machine, colour: int) -> Figure:
    return Figure.of_design(mech.design, colour, mech.chains)


def draw_force(ui: Ui, box: Box, force: Force, colour: int) -> None:
    for mech, cell in zip(force.mechs, box.columns(max(3, len(force.mechs))), strict=False):
        ui.label(
            cell.cut_bottom(18), mech.design.name, palette.STEEL_LIGHT, size=13, align="centre", smallest=9
        )
        draw_mech(ui, cell, machine_figure(mech, colour))


def draw_worn_chain(ui: Ui, box: Box, whole: Chain, left: Chain, size: float = 20) -> None:
    """Its largest die first, with a hollow place for each that is lost."""
    lost = Counter(left.lost_from(whole))
    places = []
    for die in reversed(whole.dice):
        places.append(Place(die, lost[die] > 0))
        lost[die] -= 1
    draw_dice_row(ui, box, places, size)


def draw_track(ui: Ui, box: Box, progress: Progress) -> None:
    """Every stage in a row, with its winner or what it is worth."""
    stages, fought = progress.campaign.stages, len(progress.results)
    for number, (stage, cell) in enumerate(zip(stages, box.columns(len(stages), 6), strict=True)):
        stars, is_next = count(stage.stars, "star"), number == fought and progress.phase != "over"
        icon, note = ("play", f"Next, for {stars}") if is_next else ("hourglass", stars)
        if number < fought:
            winner = progress.results[number].winner
            icon, note = (
                ("swap", "A draw")
                if winner is None
                else ("trophy", f"{progress.players[winner].name}, {stars}")
            )
        elif progress.phase == "over":
            icon, note = "close", "Not needed"
        ui.plate(cell, palette.PANEL, palette.ACCENT if is_next else palette.LINE, width=1 + is_next)
        inside, reached = cell.inset(10, 6), is_next or number < fought
        ui.icon(inside.cut_left(22, gap=8), icon, palette.ACCENT if reached else palette.STEEL_DARK)
        ui.label(inside.cut_top(inside.h / 2), stage.name, size=16, weight="semibold", smallest=11)
        ui.label(inside, note, palette.STEEL_LIGHT if reached else palette.MUTED, size=SMALL, smallest=10)


def draw_rules(ui: Ui, box: Box, campaign: Campaign, size: float) -> None:
    """Cut from the top of the box."""
    for heading, words in rules_words(campaign):
        width = size * 6
        row = box.cut_top(ui.text_height(words, box.w - width, size), gap=size * 0.4)
        ui.paragraph(row.cut_left(width), heading, palette.ACCENT, size=size, weight="semibold")
        ui.paragraph(row, words, palette.STEEL_LIGHT, size=size)
