"""The results' second page: how the dice drained away, who was lucky and where it turned."""

import dataclasses
import math

from dicemech.game.battle import events as ev
from dicemech.game.content.saves import Save
from dicemech.game.narration import Narrator, count
from dicemech.game.narration.debrief import Tally, debrief
from dicemech.game.ui import palette, routes
from dicemech.game.ui.app import App
from dicemech.game.ui.widgets import Box, Ui
from dicemech.game.ui.widgets.box import Point
from dicemech.game.ui.widgets.canvas import SMALL
from dicemech.game.ui.widgets.scrolling import BAR_ROOM

from ..portraits import draw_die, draw_emblem, draw_mech, figure_of

GAP = 12
ROOM_FOR_STORY = 195
STORY_COLOURS = {"major": palette.ACCENT, "detail": palette.MUTED}
LUCK_RANGE = 3  # standard deviations, each way
LUCK_TIP = "The faces of every die that this side rolled, added up, against what such dice show on average."


class DicePage:
    def __init__(self, app: App, save: Save) -> None:
        self.app, self.save = app, save
        self.setup = save.record.setup
        self.debrief = debrief(save.record)
        self.narrator = Narrator(self.setup)

    def draw(self, ui: Ui, body: Box) -> None:
        right = body.cut_right(body.w * 0.46, GAP)
        self._draw_chart(ui, ui.panel(body, "Dice remaining, round by round"))
        sides = len(self.setup.sides)
        row_height = 60 if sides == 2 else 42
        luck = ui.panel(right.cut_top(58 + sides * row_height, GAP), "Luck", padding=12)
        for side, (tally, row) in enumerate(zip(self.debrief.sides, luck.rows(sides), strict=True)):
            self._draw_luck(ui, row, side, tally)
        self._draw_turning_point(ui, ui.panel(right, padding=12))

    def _draw_chart(self, ui: Ui, box: Box) -> None:
        sides = self.debrief.sides
        legend = box.cut_bottom(22 * math.ceil(len(sides) / 2), gap=6)
        for side, (tally, cell) in enumerate(zip(sides, legend.cut_grid(len(sides), 2, 22), strict=True)):
            draw_emblem(ui, cell.cut_left(18, gap=6), side, 18)
            name = self.narrator.names.sides[side]
            figures = f"{tally.hits} of {tally.attacks} hit, {count(tally.pushes, 'push', 'pushes')}"
            width = min(ui.text_width(name, SMALL, "semibold"), cell.w - ui.text_width(figures, SMALL) - 16)
            ui.label(cell.cut_left(width, gap=8), name, size=SMALL, weight="semibold", smallest=9)
            ui.label(cell, figures, palette.MUTED, size=SMALL)

        rounds, scale = box.cut_bottom(22), box.cut_left(30, gap=8)
        box.cut_right(42)
        box.cut_top(10)
        most = max(1, *(max(tally.dice_left) for tally in sides))
        last_step = max(1, len(sides[0].dice_left) - 1)

        def point(step: int, dice: int) -> Point:
            return box.x + box.w * step / last_step, box.bottom - box.h * dice / most

        starts = self.debrief.round_starts
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], last_step], strict=False), 1):
            left, right = point(start, 0)[0], point(end, 0)[0]
            ui.fill(Box(left, box.y, right - left, box.h), palette.BACKDROP if number % 2 else palette.INK)
            if right - left >= 18:
                cell = Box(left, rounds.y, right - left, rounds.h)
                ui.label(cell, str(number), palette.MUTED, size=13, align="centre")
        for dice in range(0, most + 1, 10 * math.ceil(most / 70)):
            y = point(0, dice)[1]
            ui.fill(Box(box.x, y, box.w, 1), palette.RAISED)
            ui.label(Box(scale.x, y - 9, scale.w, 18), str(dice), palette.MUTED, size=13, align="right")
        if turning := self.debrief.turning_point:
            x = point(turning.step, 0)[0]
            ui.fill(Box(x - 1, box.y, 2, box.h), palette.ACCENT, 0.6)
            ui.icon(Box.around((x, box.y), 22, 22), "die", palette.ACCENT)

        ends = []
        for side, tally in enumerate(sides):
            points = [point(step, dice) for step, dice in _corners(tally.dice_left)]
            ui.line(points, palette.SIDE_COLOURS[side], 3)
            ends.append((points[-1][1], side, tally.dice_left[-1]))
        ceiling = box.bottom + 18
        for y, side, dice in sorted(ends, reverse=True):
            ceiling = min(y, ceiling - 18)  # Close finishes stack upwards, so that each can be read.
            draw_emblem(ui, Box.around((box.right, ceiling), 20, 20), side, 20)
            ui.label(Box(box.right + 13, ceiling - 10, 34, 20), str(dice), size=15, weight="semibold")

    def _draw_luck(self, ui: Ui, row: Box, side: int, tally: Tally) -> None:
        luck, colour = tally.luck, palette.SIDE_COLOURS[side]
        ui.region(f"luck:{side}", row, tip=f"{LUCK_TIP} It rolled {count(luck.dice, 'die', 'dice')}.")
        row = row.centred(h=40).inset(4, 0)
        draw_emblem(ui, row.cut_left(24, gap=10), side)
        words = row.cut_left(row.w * 0.42, gap=10)
        ui.label(words.cut_top(21), self.narrator.names.sides[side], size=16, weight="semibold", smallest=10)
        ui.label(words, f"Rolled {luck.rolled}, expected {luck.expected:g}", palette.MUTED, size=SMALL)
        ui.label(row.cut_right(82, gap=10), luck.verdict, weight="semibold", size=16, align="right")
        gauge = row.centred(h=16)
        ui.plate(gauge, palette.INK, palette.LINE, cut=3)
        reach = (gauge.w / 2 - 3) * max(-1, min(1, luck.deviations / LUCK_RANGE))
        middle = gauge.centre[0]
        ui.fill(Box(min(middle, middle + reach), gauge.y + 3, abs(reach), gauge.h - 6), colour)
        ui.fill(gauge.centred(2, 24), palette.STEEL_LIGHT)

    def _draw_turning_point(self, ui: Ui, box: Box) -> None:
        turning = self.debrief.turning_point
        heading = box.cut_top(32, gap=8)
        if turning is None:
            ui.section(heading, "The decisive roll")
            ui.paragraph(box, "No roll tipped this battle.", palette.MUTED)
            return
        tip = "The roll that tipped the balance of dice the furthest."
        if ui.button("decisive", heading.cut_right(130, gap=12), "Watch it", icon="play", size=15, tip=tip):
            self.app.push(routes.Replay(self.save, turning.step, playing=True))
        ui.section(heading, f"The decisive roll, round {turning.round}")
        attack = next((event for event in turning.events if isinstance(event, ev.AttackRolled)), None)
        die = _deciding_die(turning.events)
        if attack and die and box.h > ROOM_FOR_STORY + 90:
            self._draw_duel(ui, box.cut_top(min(170, box.h - ROOM_FOR_STORY), gap=10), attack, die)
        elif die:
            draw_die(ui, box.cut_left(72, gap=12).cut_top(min(72, box.h)), *die)
        lines = self.narrator.tell(turning.events)
        if sum(ui.text_height(line.text, box.w - BAR_ROOM, 15) for line in lines) > box.h:
            lines = [line for line in lines if line.weight != "detail"]
        with ui.scroll("story", box) as content:
            for line in lines:
                ui.paragraph(content, line.text, STORY_COLOURS.get(line.weight, palette.TEXT), size=15)

    def _draw_duel(self, ui: Ui, box: Box, attack: ev.AttackRolled, die: tuple[int, int]) -> None:
        """The attacker, its die, and the target with the part aimed at picked out."""
        attacker, target = (
            figure_of(self.setup.fielded[mech][1], self.narrator.names.side_of(mech))
            for mech in (attack.plan.attacker, attack.plan.target)
        )
        ui.plate(box, palette.BACKDROP, palette.RAISED)
        left, middle, right = box.inset(40, 8).columns(3)
        draw_mech(ui, left, attacker)
        draw_die(ui, middle.centred(72, 72), *die)
        draw_mech(ui, right, dataclasses.replace(target, facing_left=True), attack.aim)


def _corners(values: list[int]) -> list[tuple[int, int]]:
    """The points at which a line through the values bends."""
    return [
        (place, value)
        for place, value in enumerate(values)
        if place in (0, len(values) - 1) or not values[place - 1] == value == values[place + 1]
    ]


def _deciding_die(events: tuple[ev.Event, ...]) -> tuple[int, int] | None:
    """The size and face of the die that settled an action: its roll, or its last push."""
    die = None
    for event in events:
        match event:
            case ev.AttackRolled(roll=roll) | ev.Checked(roll=roll) if roll:
                die = max(zip(roll.dice, roll.faces, strict=True), key=lambda rolled: rolled[1])
            case ev.Pushed(left=left, roll=pushed):
                die = left.top, pushed.pushes[-1]
            case ev.Squeezed(cause="stunt", squeeze=squeeze):
                die = squeeze.die, squeeze.face
    return die
