"""The rules, to look up at any time."""

import pygame

from dicemech.game.battle.board import Board, Terrain
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.state import State
from dicemech.game.content.library import Library
from dicemech.game.narration.briefing import scenario_rules
from dicemech.game.narration.rule import Die, Rule
from dicemech.game.narration.rulebook import rulebook
from dicemech.game.ui import palette
from dicemech.game.ui.app import App
from dicemech.game.ui.art import svg
from dicemech.game.ui.art.terrain import plain_picture
from dicemech.game.ui.art.tiles import TilePainter
from dicemech.game.ui.scene import Scene
from dicemech.game.ui.widgets import Box, Ui

from .effect_chips import effect_colour
from .portraits import draw_die

PICTURE_WIDTH = 210
INDENT = 16
DIE, SIGN, ICON = 46, 24, 40
SIGNS = ("plus", "chevron_left", "chevron_right", "check", "close")
SIGN_COLOURS = {"check": palette.GOOD, "close": palette.DANGER}


class ReferenceScene(Scene):
    """Pass a battle's ruleset to show its numbers, and its state for a page on its scenario."""

    def __init__(self, app: App, ruleset: Ruleset | None = None, state: State | None = None) -> None:
        super().__init__(app)
        self.ruleset = ruleset or Library.open().ruleset
        if state and state.setup.scenario:
            # The scenario's page takes the place of the usual ways to win, of which only conceding is left.
            usual = rulebook(self.ruleset)
            self.topics = {"This scenario": [*scenario_rules(state), usual.pop("Winning")[-1]], **usual}
        else:
            self.topics = rulebook(self.ruleset)
        self.topic = next(iter(self.topics))
        self.detailed = False

    def draw(self, ui: Ui) -> None:
        body, footer = ui.page("Rules", self.ruleset.name, width=1320)
        contents = body.cut_left(230, gap=16)
        height = min(54, (contents.h + 6) / len(self.topics) - 6)
        for topic in self.topics:
            card = ui.card(f"topic:{topic}", contents.cut_top(height, gap=6), selected=topic == self.topic)
            if card.clicked or card.focused:
                ui.unsettled |= topic != self.topic
                self.topic = topic
            ui.label(card.box.inset(16, 0), topic, weight="semibold")
        with ui.scroll(f"rules:{self.topic}", ui.panel(body)) as content:
            rules = self.topics[self.topic]
            for place, rule in enumerate(rules):
                gap = 0 if rule is rules[-1] else 10
                if rule.in_table:
                    _draw_row(ui, content, rule, shaded=place % 2 == 1)
                    content.cut_top(gap if gap and not rules[place + 1].in_table else 0)
                else:
                    _draw_rule(ui, content, rule, self.detailed, gap)
        if ui.button("back", footer.cut_left(160), "Back", key=pygame.K_ESCAPE):
            self.app.pop()
        detailed = ui.toggle("details", footer.cut_right(220), "Show every detail", self.detailed)
        ui.unsettled |= detailed != self.detailed
        self.detailed = detailed


def _draw_row(ui: Ui, content: Box, rule: Rule, shaded: bool) -> None:
    """One row of a table, whose text lines up with that of the rules around it."""
    height = ui.text_height(rule.text, content.w - PICTURE_WIDTH - 30, 15)
    row = content.cut_top(max(44, height + 12))
    ui.fill(row, palette.BACKDROP if shaded else palette.PANEL)
    name = row.cut_left(PICTURE_WIDTH, gap=20).inset(14, 0)
    for piece in rule.picture:
        if isinstance(piece, str):
            ui.icon(name.cut_left(28, gap=12), piece, effect_colour(piece))
    ui.heading(name, rule.heading, palette.ACCENT, size=17)
    row.cut_right(10)
    ui.paragraph(row.centred(h=height), rule.text, size=15)


def _draw_rule(ui: Ui, content: Box, rule: Rule, detailed: bool, gap: float) -> None:
    text_width = content.w - PICTURE_WIDTH - 20
    text_height = 28 + ui.text_height(rule.text, text_width, 16)
    details = rule.details if detailed else ()
    row = content.cut_top(max(text_height + 12, 64 if rule.terrain else 78), 0 if details else gap)
    frame = row.cut_left(PICTURE_WIDTH, gap=20)
    ui.plate(frame, palette.BACKDROP, palette.RAISED)
    if rule.terrain and ui.painting:
        ui.image(frame, _terrain_strip(rule.terrain, ui.px(frame.h - 8)))
    widths = [DIE if isinstance(piece, Die) else SIGN if piece in SIGNS else ICON for piece in rule.picture]
    strip = frame.centred(sum(widths) + 3 * (len(widths) - 1))
    for piece, width in zip(rule.picture, widths, strict=True):
        cell = strip.cut_left(width, gap=3)
        if isinstance(piece, Die):
            draw_die(ui, cell, piece.sides, piece.face, piece.state)
        else:
            ui.icon(cell, piece, SIGN_COLOURS.get(piece, palette.STEEL_LIGHT))
    words = row.centred(h=text_height)
    ui.label(words.cut_top(28), rule.heading, palette.ACCENT, size=18, weight="heading", smallest=12)
    ui.paragraph(words, rule.text, size=16)
    for detail in details:
        height = ui.text_height(detail, text_width - INDENT, 15)
        line = content.cut_top(height, gap + 4 if detail is details[-1] else 2).cut_right(text_width)
        ui.paragraph(line.cut_left(INDENT), "•", palette.MUTED, size=15)
        ui.paragraph(line, detail, palette.STEEL_LIGHT, size=15)


@svg.keep(megabytes=4)
def _terrain_strip(terrain: Terrain, cell_size: int) -> pygame.Surface:
    """One cell of it, between two of open ground."""
    cells: list[Terrain] = ["open"] * 9
    cells[4] = terrain
    strip = pygame.Surface((3 * cell_size, cell_size))
    TilePainter(plain_picture(Board("", 3, 3, tuple(cells), ()))).paint(strip, (0, -cell_size), cell_size)
    return strip
