"""A side's name, and its progress towards each of its goals."""

from typing import NamedTuple

from dicemech.game.battle.objective import goals
from dicemech.game.battle.state import State
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem, icon_names
from dicemech.game.ui.disarming import last_weapon
from dicemech.game.ui.widgets import Box, Ui

from .fitting import draw_fitted

LINE = 16
MOST_PIPS = 9


class Standing(NamedTuple):
    """One line under a side's name. With `needed`, it has a pip for each point."""

    icon: str
    words: str
    note: str = ""
    points: int = 0
    needed: int = 0


def standings(state: State, side: int) -> list[Standing]:
    points, opens = state.turn.points[side], state.ruleset.zone_opens
    lines = [
        Standing(
            goal.objective if goal.objective in icon_names() else "zone",
            f"{points}/{goal.points}",
            f"from round {opens}" * (goal.cells == state.zone and max(1, state.turn.round) < opens),
            points,
            goal.points,
        )
        for goal in goals(state, side)
    ]
    lines = lines or [Standing("attack", f"{len(state.mechs_of[side])} standing")]
    return [*lines, Standing("warning", "Last weapon")] if last_weapon(state, side) else lines


def header_height(ui: Ui, width: float, state: State, side: int, name: str) -> float:
    name_width = width - 54 - 15 * (len(state.setup.team_of(side)) - 1)
    return 6 + max(19, ui.text_height(name, name_width, 11, "heading")) + LINE * len(standings(state, side))


def draw_header(ui: Ui, box: Box, state: State, side: int, name: str, seat: str, acting: bool) -> None:
    colour = palette.SIDE_COLOURS[side]
    ui.plate(box, palette.mix(palette.INK, colour, 0.36 if acting else 0.08), colour, width=1 + acting)
    inside = box.inset(7, 3)
    for standing in reversed(standings(state, side)):
        line = inside.cut_bottom(LINE)
        if acting and inside.bottom + LINE >= box.bottom - 4:
            ui.label(line.cut_right(40), "TO ACT", size=11, weight="bold", align="right")
        _draw_standing(ui, line, standing)
    ui.image(inside.cut_left(18, gap=5), emblem(side, ui.px(18)))
    ui.icon(inside.cut_right(14, gap=3), "human" if seat == HUMAN else "bot", palette.STEEL_LIGHT)
    for ally in reversed(state.setup.team_of(side)):
        if ally != side:
            ui.image(inside.cut_right(13, gap=2), emblem(ally, ui.px(13)))
    draw_fitted(ui, inside, name, size=15, weight="heading")


def _draw_standing(ui: Ui, line: Box, standing: Standing) -> None:
    ui.icon(line.cut_left(12, gap=3), standing.icon, palette.ACCENT)
    words = line.cut_left(ui.text_width(standing.words, 12, "bold"), gap=5)
    ui.label(words, standing.words, size=12, weight="bold")
    if standing.note:
        ui.label(line, standing.note, palette.STEEL_LIGHT, size=12, smallest=9)
    elif standing.needed <= MOST_PIPS:
        pips = line.centred(h=8).cut_left(standing.needed * 14).columns(standing.needed, gap=3)
        for point, pip in enumerate(pips):
            scored = point < standing.points
            ui.plate(pip, palette.ACCENT if scored else palette.INK, None if scored else palette.STEEL, cut=2)
