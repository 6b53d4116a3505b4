"""A side's name, and its progress towards each of its goals."""

from collections.abc import Sequence
from typing import NamedTuple

from dicemech.game.battle.objective import goals
from dicemech.game.battle.state import State
from dicemech.game.content.saves import HUMAN
from dicemech.game.narration import Names
from dicemech.game.narration.briefing import WAY_ICONS
from dicemech.game.narration.objectives import ways_to_win
from dicemech.game.ui import palette
from dicemech.game.ui.art.icons import emblem, icon_names
from dicemech.game.ui.disarming import last_weapon
from dicemech.game.ui.widgets import Box, Ui

from .fitting import draw_fitted, endless
from .team_tags import team_tag

LINE = 16
MOST_PIPS = 9
NEED_TEXT = 12
INDENT = 15


class Standing(NamedTuple):
    """One line under a side's name. With `needed`, it has a pip for each point."""

    icon: str
    words: str
    note: str = ""
    points: int = 0
    needed: int = 0
    need: str = ""  # a scenario's, which goes above the line


def standings(state: State, names: Names, side: int) -> list[Standing]:
    """A scenario's objectives are listed once for each team, under its first side."""
    team, allies = state.setup.teams[side], state.setup.team_of(side)
    if not state.setup.scenario:
        lines = _goal_standings(state, side)
    elif side == team:
        lines = [
            Standing(WAY_ICONS[way.kind], way.progress, "", way.done, way.needed, way.brief)
            for way in ways_to_win(state, team)
        ]
    else:
        lines = [Standing("ally", f"With {names.sides[allies[0]]}")]
    return [*lines, Standing("warning", "Last weapon")] if last_weapon(state, side) else lines


def _goal_standings(state: State, side: int) -> list[Standing]:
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
    return lines or [Standing("attack", f"{len(state.mechs_of[side])} standing")]


def header_height(ui: Ui, width: float, lines: Sequence[Standing], names: Names, side: int) -> float:
    name_width = width - 54 - 19 * bool(names.team_letter(side))
    needs = sum(_need_height(ui, width - 14, line) for line in lines)
    return (
        6 + max(19, ui.text_height(names.sides[side], name_width, 11, "heading")) + needs + LINE * len(lines)
    )


def _need_height(ui: Ui, width: float, standing: Standing) -> float:
    return ui.text_height(standing.need, width - INDENT, NEED_TEXT)


def draw_header(ui: Ui, box: Box, state: State, names: Names, side: int, seat: str, acting: bool) -> None:
    colour = palette.SIDE_COLOURS[side]
    ui.plate(box, palette.mix(palette.INK, colour, 0.36 if acting else 0.08), colour, width=1 + acting)
    inside = box.inset(7, 3)
    for standing in reversed(standings(state, names, side)):
        line = inside.cut_bottom(LINE)
        if acting and inside.bottom + LINE >= box.bottom - 4:
            ui.label(line.cut_right(40), "TO ACT", size=11, weight="bold", align="right")
        need = endless(inside.cut_bottom(_need_height(ui, inside.w, standing)))
        ui.icon(Box(need.x, need.y, 12, LINE), standing.icon, palette.ACCENT)
        need.cut_left(INDENT)
        ui.paragraph(need, standing.need, palette.STEEL_LIGHT, size=NEED_TEXT)
        line.cut_left(INDENT)
        _draw_standing(ui, line, standing)
    ui.image(inside.cut_left(18, gap=5), emblem(side, ui.px(18)))
    ui.icon(inside.cut_right(14, gap=3), "human" if seat == HUMAN else "bot", palette.STEEL_LIGHT)
    if letter := names.team_letter(side):
        ui.image(inside.cut_right(17, gap=2), team_tag(letter, state.setup.teams[side] == 0, ui.px(17)))
    draw_fitted(ui, inside, names.sides[side], size=15, weight="heading")


def _draw_standing(ui: Ui, line: Box, standing: Standing) -> None:
    words = line.cut_left(ui.text_width(standing.words, 12, "bold"), gap=5)
    ui.label(words, standing.words, size=12, weight="bold", smallest=9)
    if standing.note:
        ui.label(line, standing.note, palette.STEEL_LIGHT, size=12, smallest=9)
    elif standing.needed <= MOST_PIPS and line.w >= standing.needed * 7:
        pips = line.centred(h=8).cut_left(standing.needed * 14).columns(standing.needed, gap=3)
        for point, pip in enumerate(pips):
            scored = point < standing.points
            ui.plate(pip, palette.ACCENT if scored else palette.INK, None if scored else palette.STEEL, cut=2)
